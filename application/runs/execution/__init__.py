"""Executing a run on a worker: the runner and its parts."""
