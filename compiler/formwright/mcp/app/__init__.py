"""Render forms in the conversation, for clients that support the MCP Apps extension."""
