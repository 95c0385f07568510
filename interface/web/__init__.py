"""The web server, and what the API, the console and MCP share of handling a request."""
