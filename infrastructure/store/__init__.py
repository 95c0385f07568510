"""The event store and its read models, on SQLite and PostgreSQL."""
