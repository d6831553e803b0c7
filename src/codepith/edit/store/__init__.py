"""Writes files as one, also across a crash, and keeps what they overwrote.

`transaction.commit` of `a.py` and `b.py` records their old bytes in the `history` as pending, stages the new
files beside them, renames each into place, and marks the record done. If the process dies between the two
renames, `recovery` finds the pending record at the next start, and puts `a.py` back. `snapshots` are records too.
"""
