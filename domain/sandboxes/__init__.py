"""Sandboxes: the private copy of a world that an agent acts on, and the record of its calls."""
