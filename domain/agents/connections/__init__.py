"""How to reach an agent, and which parts of that are secret."""
