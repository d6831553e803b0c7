"""The tool table, and what runs a call: its arguments, its context, its failures and its journal entry.

`engine` holds an open root, and `runner` takes one request through to its reply.
"""
