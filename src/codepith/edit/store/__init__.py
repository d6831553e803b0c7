"""Writes changes, and keeps what they overwrote."""
