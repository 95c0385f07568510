"""How jobs get from the command that made them to a worker."""
