"""Text in, vectors out, on this machine.

Only `models.download` uses the network. Nothing here knows about repositories or the index.
"""
