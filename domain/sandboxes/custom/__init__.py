"""Worlds that a team describes in a file: their tables, and tools that are code, canned answers or forwarded."""
