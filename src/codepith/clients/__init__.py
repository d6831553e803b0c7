"""Registers codepith with editors and agents.

Only our own entry in a client's file ever changes. A file that cannot be understood is left as it is.
Every change is planned first, as a `Change`, so that a dry run and a real one cannot differ.

For `codepith install cursor`, `catalog` says where Cursor keeps its settings, `registration` plans the entry,
`formats` splices it into the file's text, and `change` backs the file up and replaces it.
"""
