"""Reviews a change by its symbols, and finds the uses that it breaks. Reads git and files; writes nothing.

`working_tree` asks git which files differ, `comparison` compares the symbols of both versions, `signatures`
reads parameters and arguments from the parse, `fitting` judges one against the other, and `breakage` does so
for every caller. What cannot be proved is marked as a guess.
"""
