"""Well-known kinds of endpoint: what each is sent, and how its answer is read."""
