"""What the API, the console, MCP and the sandbox share in handling a request."""
