"""Checks of a planned change."""
