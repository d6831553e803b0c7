"""Changes source files, all of them or none, and never loses a byte.

Every write is a `SourceChange`, and takes one path. To replace the method `Cart.total`:

    with editing(workspace) as history:  # Takes the edit lock.
        change = plan_edits(workspace, [SymbolEdit(total.path, Intent(Action.REPLACE, total, "def total(self): 0"))])
        applied = apply(history, "replace Cart.total", change)

1. A planner, in `refactor`, only reads. This one finds the method in the file as it is now, indents the new
   code, and returns one `TextEdit`. Plans add up with `+`, so any mix of them is one change.
2. `apply.preview` makes the edits in memory, has `validate` judge each file, and works out its new bytes in
   its own encoding. Bytes outside an edit never change. A dry run ends here.
3. `store` saves the old bytes, then renames the new files into place. `undo` plans its change from those bytes.
4. The caller hands `applied.edited`, the old and new version of each file, to `analysis.breakage`.
"""
