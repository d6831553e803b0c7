"""The MCP server on stdio. It adds no behaviour of its own to the tools.

For `tools/list`, `listing` turns the tool table into schemas. For `tools/call`, `stdio` runs the tool on
a thread of its own, in one of the roots that `roots` allows, and sends back the reply's text.
"""
