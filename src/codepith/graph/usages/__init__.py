"""Finds usages."""
