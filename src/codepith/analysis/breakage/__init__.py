"""Breakage: the uses that a change breaks, and the tests to run. It writes nothing, and marks a guess as a guess.

    def total(price):    became    def total(price, tax):    and pay.py still has    total(1)

    code = Codebase(view, relations)
    diffs = diff_symbols([(code.past_version("lib.py", old_text), code.current_version("lib.py"))])
    breakage = find_breakage(code, diffs, test_work=600)

`symbol_diff` pairs the symbols of both versions, and finds that `total` has a new signature. `check.find_breakage`,
the entry point, puts each such change to the checks: `calls`, `access` and `inheritance`. `calls`
asks the graph for the edges into `total`, and `arguments` binds each call to the old and the new parameters.
`total(1)` bound before and does not now, so it is a certain `Break`, with the problem "lacks tax".

The new code is checked too. `line_diff` finds the lines that were written, `new_calls` binds the calls on them, and
`graph.unresolved` gives the names and imports that now lead nowhere.
"""
