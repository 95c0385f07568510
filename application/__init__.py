"""Use cases, the runner, and the ports that they need."""
