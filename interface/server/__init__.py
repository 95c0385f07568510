"""The HTTP server. It puts the API, the console, MCP, the sandbox and monitoring together on one port."""
