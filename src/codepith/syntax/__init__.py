"""Turns the bytes of one file into symbols and facts. No other package touches a tree or names a grammar's node.

    facts = extract(b"def pay(cart):\\n    return cart.total()\\n", detect_language("shop.py", b""))
    facts.symbols[0].signature  # "def pay(cart)"
    facts.names                 # ("total",)

`registry` picks the language, and `spec` reads its settings. `extract` then takes the text through `parsing`, which
gives trees, `symbols`, which finds the definitions, and `lower`, which builds the records of `codepith.facts`.
To ask about one version of a file, as an edit does, use `source_file.SourceFile`, with `questions` and `calls`.

Extraction is pure: no I/O beyond loading a language's data, and no knowledge of other files. Broken code is
normal input. A language is a folder under `languages/`. Outside those, only `questions.imports` has code for
particular ones.
"""
