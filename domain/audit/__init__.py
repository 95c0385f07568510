"""What the log says of itself, and how it reads to a person."""
