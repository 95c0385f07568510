"""The ports, built on databases, queues and networks."""
