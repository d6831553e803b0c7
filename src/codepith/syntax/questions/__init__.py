"""What an edit asks of a `SourceFile`'s tree. The answers are spans, flags and records, never nodes.

    source = SourceFile.of("a.js", "javascript", b"let a = 1, b = { a };")
    statement_of(source, source.symbols[1]).span  # All of `let a = 1, b = { a };`
    Word(source, 17).is_shorthand                 # True

Most grammars name like things alike, as `comment`, `string` and `identifier`, and the questions lean on that.
Where a language needs an answer of its own, the `[edits]` table of its spec names the nodes.
"""
