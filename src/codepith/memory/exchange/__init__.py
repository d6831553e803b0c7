"""Notes in files: the export that a team commits, and what slimdex-mcp left behind."""
