"""Cases: what a run sends to an agent."""
