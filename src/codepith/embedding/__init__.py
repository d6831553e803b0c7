"""Text in, vectors out, on this machine.

Only `models.download` uses the network. Nothing here knows about repositories or the index.

To embed "apply the discount", `loader` finds the model that `models` put on disk, and its `encoder` returns
a unit vector, pooled as `usage` says. `store` keeps vectors by the hash of their text, so that no clone embeds
a text twice.
"""
