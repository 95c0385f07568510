"""OAuth: registering MCP clients, consenting to them, and their tokens."""
