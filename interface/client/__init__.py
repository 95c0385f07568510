"""The CI client: one way of working, in this process or against a server."""
