"""Planners of changes."""
