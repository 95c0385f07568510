"""The master key and password hashes."""
