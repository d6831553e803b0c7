"""The files of one root: which of them count, how they are read, and where our own data goes.

The tree is untrusted. Nothing here runs its code, follows its links, or lets its settings name anything
outside it. This package knows nothing about languages or the index.
"""
