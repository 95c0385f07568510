"""Running the tools of a world."""
