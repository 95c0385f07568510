"""MCP: the service's tools and the sandbox's. The SDK is slow to import, so the server loads this on first use."""
