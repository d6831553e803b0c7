"""Plans what `replace_symbol` is sent: declarations, text, lines, imports and whole files, in any mix.

The `planner` reads each file once, and hands it the `requests` that name it. `text` finds old text or lines.

Given a fenced, unindented `def total(self): ...` for a decorated method, `declarations` finds the method in the
file as it is now. `body` takes off the fence, `indentation` moves the code to the method's depth, and `placement`
chooses the span, keeping the decorator. Afterwards `outcome` gives the new lines and hash, and says what was kept.
"""
