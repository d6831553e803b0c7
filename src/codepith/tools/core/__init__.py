"""The tool table and what runs it."""
