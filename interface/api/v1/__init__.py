"""`/v1`, in snake_case."""
