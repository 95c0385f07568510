"""`/api/v1/public`, in camelCase."""
