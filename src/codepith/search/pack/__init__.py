"""Chooses the code of a context pack."""
