"""Organisations, projects, people, API keys and OAuth grants."""
