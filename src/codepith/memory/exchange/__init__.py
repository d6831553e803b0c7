"""Notes in files: the export that a team commits, and what slimdex-mcp left behind.

To import a teammate's notes, `jsonl` reads the export, `parsing` checks each line's fields and makes a note of them,
and `merging` brings the notes into the store. `jsonl` also writes the export.
"""
