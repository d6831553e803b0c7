"""The store of facts, and refresh: bringing it level with the disk before every answer.

The index is a cache. Any process may refresh it, any may die doing so, and a damaged one is rebuilt.
"""
