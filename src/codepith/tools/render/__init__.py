"""The parts of replies that several tools share.

A part is a record, a function that gathers it and a function that words it: `Body`, `body_of` and
`render_body`. What only one tool says stays in that tool's module, and algorithms belong in `analysis`.

Two modules do more than gather and word. `edit_forms` turns an edit's arguments into requests, and `edits` has
`carry_out`, through which a refactoring's plan is written.
"""
