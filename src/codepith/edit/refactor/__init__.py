"""Planners. Each turns a request into a `SourceChange`, or refuses it, and writes nothing.

A new refactoring is a function here that returns one, and a tool that hands it to `apply`:

    def plan_header(source: SourceFile, line: bytes) -> SourceChange:
        return SourceChange(edits=[FileEdit(source, [TextEdit(0, 0, line)])])

The syntax check, the file's encoding, the dry run, crash safety and undo come with that.
"""
