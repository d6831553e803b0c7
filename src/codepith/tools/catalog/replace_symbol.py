from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import partial
from typing import Annotated

from codepith.edit.refactor.replace.outcome import Outcome, outcomes
from codepith.edit.refactor.replace.planner import StaleSymbol, plan_symbol_edits
from codepith.edit.source_change import Action, Intent
from codepith.edit.store.files import check_own_worktree
from codepith.errors import UserError
from codepith.tools.core.context import Call
from codepith.tools.core.failures import explain
from codepith.tools.core.parameters import Help, Longest, Positional, Unlisted
from codepith.tools.core.runner import FAILURES
from codepith.tools.core.table import Effect, Group, tool
from codepith.tools.core.targets import one_symbol
from codepith.tools.render.bodies import body_of, render_body
from codepith.tools.render.consequences import Consequences, consequences_of, render_consequences
from codepith.tools.render.edits import (
    carry_out,
    diff_of,
    note_written,
    render_diff,
    render_undo,
    worktree_of,
)
from codepith.tools.render.nearby_notes import note_lines

_BODY = Longest(2_000_000)
_LISTED = 40
_DONE = {Action.REPLACE: "replaced", Action.DELETE: "deleted"}


@dataclass(frozen=True, kw_only=True)
class Edit:
    name: str = ""
    body: Annotated[str, _BODY] = ""
    path: str = ""
    line: int = 0
    after: str = ""
    before: str = ""
    path_prefix: Annotated[str, Unlisted] = ""
    hash: str = ""
    delete: bool = False


@dataclass(frozen=True, kw_only=True)
class ReplaceSymbol:
    """Replace, insert or delete a symbol by sending only the new code. Checked for syntax; can be undone."""

    name: Annotated[str, Positional] = ""
    body: Annotated[str, Help("The whole declaration"), _BODY] = ""
    path: str = ""
    line: int = 0
    after: Annotated[str, Help("Insert after this symbol")] = ""
    before: str = ""
    path_prefix: str = ""
    hash: Annotated[str, Help("As last read; refuses if stale")] = ""
    delete: bool = False
    edits: Annotated[tuple[Edit, ...], Help("Several, all or nothing"), Longest(200)] = ()
    dry_run: bool = False
    allow_syntax_errors: bool = False


@dataclass(frozen=True)
class Edits:
    items: Sequence[Outcome]
    undo: str  # Empty if nothing was written.
    worktree: str
    warnings: Sequence[str]
    diff: Sequence[str] | None = None  # Only in a dry run.
    consequences: Consequences | None = None
    notes: Sequence[str] = ()  # Saved notes about what was edited.


def render(edits: Edits) -> Iterator[str]:
    if edits.diff is not None:
        yield "dry run: the checks pass, and nothing was written"
        yield from render_diff(edits.diff)
    elif not edits.undo:
        notes = (note for item in edits.items[:_LISTED] for note in item.notes)
        yield "; ".join(["nothing was written: the code is already that", *notes])
    for item in edits.items[:_LISTED] if edits.undo else ():
        span = f"{item.start_line}" if item.action == Action.DELETE else f"{item.start_line}-{item.end_line}"
        defined = ", ".join(f"{name} hash={digest}" for name, digest in list(item.hashes.items())[:5])
        what = defined or (item.target if item.action == Action.DELETE else f"code beside {item.target}")
        yield "; ".join([f"{item.path}:{span} {_DONE.get(item.action, 'inserted')} {what}", *item.notes])
    if edits.undo and len(edits.items) > _LISTED:
        yield f"showing {_LISTED} of {len(edits.items)} edits; all were written"
    yield from (f"warning: {warning}" for warning in edits.warnings)
    if edits.undo:
        yield render_undo(edits.undo, edits.worktree)
    yield from edits.notes
    if edits.consequences:
        yield from render_consequences(edits.consequences)


@explain.register
def _(error: StaleSymbol) -> Iterator[str]:
    yield f"{error.symbol.qualified} has changed since that hash was read, so nothing was written. It is now:"
    yield from render_body(body_of(error.symbol, error.text, (), max_lines=200))


@tool(
    render=render,
    group=Group.CHANGE,
    effect=Effect.WRITES_SOURCE,
    lean=True,
    example='Cart.total --body "$(cat total.py)" --dry-run',
)
def replace_symbol(call: Call, args: ReplaceSymbol) -> Edits:
    intents = _intents(call, args)
    if call.is_partial:
        raise UserError("Until then a name may match more than is known. Give its path too, or call again.")
    call.release_index()
    call.has_written = not args.dry_run
    first, more = intents[0], len(intents) - 1
    summary = f"{first.action} {first.target.path}:{first.target.qualified}" + f" and {more} more" * (
        more > 0
    )
    plan = partial(plan_symbol_edits, call.workspace, intents)
    change = carry_out(
        call, summary, plan, dry_run=args.dry_run, allow_syntax_errors=args.allow_syntax_errors
    )
    items = [outcome for file in change.edited for outcome in outcomes(file)]
    if not change.undo_id:
        return Edits(items, "", "", change.warnings, diff_of(change) if args.dry_run else None)
    changed = [each.target for each in intents if each.action in (Action.REPLACE, Action.DELETE)]
    names = [*(each.qualified for each in changed), *(name for item in items for name in item.hashes)]
    note_written(call, change, dict.fromkeys(names))
    try:
        consequences = consequences_of(call, {file.old.path: file.old.text for file in change.edited})
    except FAILURES as error:  # The edit is written, and the caller must hear so.
        consequences = Consequences(failure=str(error))
    notes = note_lines(call, changed)
    return Edits(items, change.undo_id, worktree_of(call), change.warnings, None, consequences, notes)


def _intents(call: Call, args: ReplaceSymbol) -> list[Intent]:
    single = Edit(**{field.name: getattr(args, field.name) for field in fields(Edit)})
    if not args.edits:
        return [_intent(call, single, args)]
    if single != Edit(path=args.path, path_prefix=args.path_prefix):
        raise UserError("Give either one edit or edits, not both. Only path and pathPrefix apply to all.")
    intents = []
    for number, edit in enumerate(args.edits, 1):
        try:
            intents.append(_intent(call, edit, args))
        except UserError:
            call.notice(f"Nothing was changed, because of edit {number} of {len(args.edits)}:")
            raise
    return intents


def _intent(call: Call, edit: Edit, shared: ReplaceSymbol) -> Intent:
    if sum(map(bool, (edit.after, edit.before, edit.delete))) > 1 or (edit.delete and edit.body.strip()):
        raise UserError("Give only one of after, before and delete, and no body with delete.")
    action = Action.DELETE if edit.delete else Action.REPLACE
    action = Action.AFTER if edit.after else Action.BEFORE if edit.before else action
    name, path = edit.after or edit.before or edit.name, edit.path or shared.path
    if path:
        check_own_worktree(call.workspace, call.workspace.relative(path))
    target = one_symbol(call, name, path=path, line=edit.line, prefix=edit.path_prefix or shared.path_prefix)
    return Intent(action, target, edit.body, edit.hash.strip().removeprefix("hash="))
