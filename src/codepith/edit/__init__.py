"""Writes code by name, and never loses a byte.

An edit takes the lock, reads the file, finds the symbol in those bytes, splices, checks, saves the old bytes
and renames the new file into place. Bytes outside the span never change. An edit of several files is all or
nothing, also across a crash.
"""
