"""OAuth: the MCP clients that have registered, and what users have granted them."""
