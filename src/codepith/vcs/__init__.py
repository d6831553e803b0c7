"""Reads git's diffs."""
