"""Planners. Each turns a request into a `SourceChange`, or refuses it, and writes nothing.

A new refactoring is a function here that returns one, and a tool that hands it to `carry_out`, in
`tools.render.edits`:

    def plan_header(source: SourceFile, line: bytes) -> SourceChange:
        return SourceChange(edits=[FileEdit(source, [TextEdit(0, 0, line)])])

The syntax check, the file's encoding, the dry run, crash safety and undo come with that. The tool then calls
`note_written`, and `consequences_of` if it is to say what broke.

The planners are `replace`, `rename` and `move`; `imports` and `headers` are helpers. A planner that rewrites uses
takes them from `Relations.account`, as `rename.places` does, and asks `syntax.questions` what stands at each.
"""
