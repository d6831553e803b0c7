"""Exact text search over the indexed files."""
