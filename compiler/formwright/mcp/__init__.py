"""Serve MCP tools with which an agent fills in forms (`sessions`) and collects answers (`collection`)."""

from formwright.mcp.sessions.llm_validation import Assessment, LlmClient

__all__ = ["Assessment", "LlmClient"]
