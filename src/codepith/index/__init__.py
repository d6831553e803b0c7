"""The store of facts, brought up to date with the disk before every answer. Only this package runs SQL on it.

The index is a cache. Any process may refresh it, any may die doing so, and a damaged one is rebuilt.

    with Index(workspace).view() as view:
        [total] = view.symbols_named("total")
        code = view.text(total.file)[total.start : total.end]

Say `cart.py` was saved a moment before. `refresh.planning` sees that its size or times differ from its row in
`file_table`. `refresh.reading` parses it into an `Entry`, in a worker process if there is much to read, and
`refresh.writing` commits that under a new file id. The `view` is one read transaction, opened after the commit.

A large change, such as a first index, is not parsed at once. Its files get their rows and their filters of words, then
their declarations, then their uses: see `entries.Part`. If `view.symbols_named("total")` comes before that is done,
`on_demand` parses the files that spell `total`, so the answer is the same.
"""
