"""Questions that take several steps through the graph."""
