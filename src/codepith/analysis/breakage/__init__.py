"""Reviews a change by its symbols, and finds the uses that it breaks. Reads git and files; writes nothing.

`working_tree` asks git which files differ, and `comparison` compares the symbols of both versions. `breakage`
puts each change to the checks: `callers` (with `signatures`, `call_sites` and `fitting`), `reach`, `forms` and
`ancestry`. What cannot be proved is marked as a guess.
"""
