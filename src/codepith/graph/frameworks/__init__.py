"""Edges that frameworks add."""
