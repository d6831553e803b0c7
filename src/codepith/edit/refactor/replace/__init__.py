"""Replaces, inserts and deletes whole declarations.

Given a fenced, unindented `def total(self): ...` for a decorated method, the `planner` finds the method in the
file as it is now. `body` takes off the fence, `indentation` moves the code to the method's depth, and `placement`
chooses the span, keeping the decorator. Afterwards `outcome` gives the new lines and hash, and says what was kept.
"""
