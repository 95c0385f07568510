"""The agents under test: how to reach them, their builds, and what is said to them."""
