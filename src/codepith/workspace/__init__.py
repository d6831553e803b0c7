"""The files of one root: which of them count, how they are read, and where our own data goes.

The tree is untrusted. Nothing here runs its code, follows its links, or lets its settings name anything
outside it. This package knows nothing about languages or the index.

Say `src/cart.py` is created. `survey` notices that `src` changed, and `listing` lists that folder again.
`rules` finds no ignore file or setting against the name, so the next poll reports the path. Whoever reads it
gets clean text from `text.decode`. A path that a caller sent goes through `Workspace.relative` first, which
refuses anything outside the root.
"""
