"""The testigo command."""
