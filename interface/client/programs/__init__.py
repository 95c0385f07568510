"""Running the agent that a CI file names. Only the command may import this package, so that no server starts code."""
