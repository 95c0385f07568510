"""The sandbox as an agent reaches it, over HTTP and MCP."""
