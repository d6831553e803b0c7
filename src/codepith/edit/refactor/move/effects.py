"""Code that runs for its effect as a module loads. A move changes when it runs, and whether it does."""

import re
from collections.abc import Mapping, Sequence

from codepith.edit.refactor.move.companions import is_addition
from codepith.edit.refactor.move.modules import ModuleMover
from codepith.edit.refactor.move.parcel import cut_out_statement
from codepith.syntax.questions.imports.records import NameUse

_CALL = re.compile(rb"[\w$.]+\(")


def cut_out_additions(mover: ModuleMover) -> None:
    """The statements that go on building a moved symbol move with it."""
    outline = mover.outline(mover.origin)
    for use in (use for name in mover.names for use in outline.uses_named(name)):
        if is_addition(outline, use):
            cut_out_statement(mover, mover.origin, outline.statement_at(use.start))


def doubt_effects(mover: ModuleMover, needs: Mapping[str, Sequence[NameUse]]) -> None:
    """Those who import only one of the two files no longer run the other's code."""
    outline, draft = mover.outline(mover.origin), mover.draft(mover.origin)
    decorators = {start + len(b"@") for start in outline.source.attributes if draft.is_cut(start)}
    has_users = bool(mover.drafts.keys() - {mover.origin, mover.target})
    # The project's own decorator may register it, as `@app.route` does.
    for name, uses in needs.items() if not draft.added else ():
        meaning = mover.meaning(mover.origin, name)
        for use in uses if meaning and meaning.module in mover.view.files else ():
            if (
                use.start in decorators
                and outline.runs_at_load(use.start)
                and not outline.source.indent_at(use.start)
            ):
                mover.doubt(mover.origin, use.start)
    # A call that stays may complete it, as `Object.assign(Cart.prototype, …)` does.
    for use in (use for name in mover.names for use in outline.uses_named(name) if has_users):
        start = outline.source.code_after(outline.statement_at(use.start).start)
        if not draft.is_cut(start) and _CALL.match(outline.text, start) and outline.runs_at_load(use.start):
            mover.doubt(mover.origin, use.start)
    if decorators and mover.is_new and not has_users and not draft.added:
        mover.warnings.append(f"nothing imports {mover.target}, so its decorators will not run")
