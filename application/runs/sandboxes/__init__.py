"""Answering agents' calls to their sandboxes."""
