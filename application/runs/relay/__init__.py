"""Carrying turns from a worker to the client that runs the agent, and its answers back, through any server."""
