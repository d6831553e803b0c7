"""The MCP server on stdio. It adds no behaviour of its own to the tools."""
