from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import partial
from itertools import groupby
from typing import Annotated

from codepith.edit.apply import Preview
from codepith.edit.refactor.replace.outcome import Outcome, outcomes, whole_file
from codepith.edit.refactor.replace.planner import plan_edits
from codepith.edit.refactor.replace.requests import (
    CreateFile,
    Mismatch,
    RemoveFile,
    ReplaceLines,
    Request,
    Shown,
    StaleSymbol,
    SymbolEdit,
)
from codepith.edit.source_change import Action
from codepith.errors import UserError
from codepith.index.view import file_hash, symbol_hash
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Longest, MayBeEmpty, Positional, Range
from codepith.tools.core.runner import FAILURES
from codepith.tools.core.table import Effect, Group, tool
from codepith.tools.render.consequences import Consequences, consequences_of, render_after_edit
from codepith.tools.render.edit_forms import MOST_EDITS, TEXT, Edit, requests_of
from codepith.tools.render.edits import (
    carry_out,
    diff_of,
    new_hashes,
    note_written,
    render_diff,
    render_undo,
    worktree_of,
)
from codepith.tools.render.nearby_notes import note_lines
from codepith.tools.render.patches import edits_in, with_paths
from codepith.tools.render.short_names import name_in_file, short_name
from codepith.tools.wording import counted, some_names, some_of
from codepith.workspace.text import NotText

_LISTED = 40
_LISTED_PLACES = 12
_FILE_ACTIONS: dict[type, Action] = {CreateFile: Action.CREATE, RemoveFile: Action.REMOVE}
_DONE = {Action.REPLACE: "replaced", Action.DELETE: "deleted"}


@dataclass(frozen=True, kw_only=True)
class ReplaceSymbol:
    """Edit any file: a symbol, text or lines. Checked; can be undone."""

    name: Annotated[str, Positional] = ""
    body: Annotated[str, Help("The whole declaration, or new file"), TEXT] = ""
    path: str = ""
    line: int = 0
    old: Annotated[str, Help("Text that occurs once in name or path"), TEXT] = ""
    new: Annotated[str | None, Help("Replaces old, or lines start-end"), TEXT, MayBeEmpty] = None
    all: bool = False
    start: int = 0
    end: Annotated[int | None, Help("start-1 inserts"), Range(0)] = None
    imports: Annotated[tuple[str, ...], Help("Statements to add", for_agents=False)] = ()
    after: Annotated[str, Help("Insert after this symbol")] = ""
    before: str = ""
    path_prefix: str = ""
    hash: Annotated[str, Help("As read; needed for lines")] = ""
    create: bool = False
    delete: bool = False
    edits: Annotated[
        tuple[Edit, ...],
        Help("Several; lines as read; path and hash carry on"),
        Longest(MOST_EDITS),
    ] = ()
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
    hashes: Mapping[str, str] = field(default_factory=dict)  # Of each file that was written, by path.
    _lines_deleted: Mapping[str, int] = field(default_factory=dict)  # With nothing in their place, by path.


def render(edits: Edits) -> Iterator[str]:
    if edits.diff is not None:
        yield "dry run: the checks pass, and nothing was written"
        yield from (f"{each.path} would be removed" for each in edits.items if each.action == Action.REMOVE)
        yield from render_diff(edits.diff)
    elif not edits.undo:
        notes = (note for item in edits.items[:_LISTED] for note in item.notes)
        yield "; ".join(["nothing was written: the code is already that", *notes])
    lines: list[str] = []
    for path, items in groupby(edits.items if edits.undo else (), key=lambda item: item.path):
        lines += _file_lines(list(items))
        if deleted := edits._lines_deleted.get(path):
            lines[-1] += f"; {counted(deleted, 'line')} deleted"
        lines[-1] += f"; file hash={edits.hashes[path]}" if path in edits.hashes else ""
    yield from lines[:_LISTED]
    if len(lines) > _LISTED:
        yield f"showing {_LISTED} of {len(lines)} edits; all were written"
    yield from (f"warning: {warning}" for warning in edits.warnings)
    if edits.undo:
        yield from render_after_edit(render_undo(edits.undo, edits.worktree), edits.consequences)
    yield from edits.notes


def _file_lines(items: Sequence[Outcome]) -> Iterator[str]:
    """One line for each declaration, and one for all the edits of text."""
    for item in items:
        span = f"{item.start_line}" if item.action == Action.DELETE else f"{item.start_line}-{item.end_line}"
        defined = ", ".join(
            f"{short_name(name)} hash={digest}" for name, digest in list(item.hashes.items())[:5]
        )
        if item.action == Action.REMOVE:
            yield f"{item.path} removed"
        elif item.action == Action.CREATE:
            yield f"{item.path}:{span} created"
        elif item.action != Action.EDIT:
            what = defined or (item.target if item.action == Action.DELETE else f"code beside {item.target}")
            yield "; ".join([f"{item.path}:{span} {_DONE.get(item.action, 'inserted')} {what}", *item.notes])
    if texts := [item for item in items if item.action == Action.EDIT]:
        spans = ("-".join(map(str, sorted({each.start_line, each.end_line}))) for each in texts)
        first, *others = dict.fromkeys(spans)
        names = some_names(name_in_file(each.target, each.path) for each in texts if each.target)
        also = f" (and {some_of(others, _LISTED_PLACES)})" if others else ""
        yield f"{texts[0].path}:{first} edited{also}{f' in {names}' if names else ''}"


@tool(
    render=render,
    group=Group.CHANGE,
    effect=Effect.WRITES_SOURCE,
    lean=True,
    example='Cart.total --old "self.net" --new "self.gross" --dry-run',
)
def replace_symbol(call: Call, args: ReplaceSymbol) -> Edits:
    outer = Edit(**{each.name: getattr(args, each.name) for each in fields(Edit)})
    if args.body and not args.edits and replace(outer, body="", path="", new=outer.new or None) == Edit():
        requests = requests_of(call, Edit(), with_paths(call, edits_in(args.body), args.path))
    else:
        requests = requests_of(call, outer, args.edits)
    if call.is_partial:
        raise UserError("Until then a name may match more than is known. Give its path too, or call again.")
    call.release_index()
    call.has_written = not args.dry_run
    plan = partial(plan_edits, call.workspace, requests, Shown(call.session.shown, call.hashes_shown()))
    try:
        change = carry_out(
            call, _summary(requests), plan, dry_run=args.dry_run, allow_syntax_errors=args.allow_syntax_errors
        )
    except Mismatch as error:  # A refusal shows a hash, which the second try may send without a path.
        call.session.shown |= {error.file.source.path: error.file.digest} if error.places else {}
        raise
    except StaleSymbol as error:
        call.note_shown(error.symbol, symbol_hash(error.text, error.symbol))
        raise
    result = Edits(list(_outcomes(requests, change)), "", "", change.warnings)
    if not change.undo_id:
        return replace(result, diff=diff_of(change) if args.dry_run else None)
    intents = [edit.intent for file in change.edited for edit in file.edits if edit.intent]
    changed = [each.target for each in intents if each.action in (Action.REPLACE, Action.DELETE)]
    inside = {(item.path, item.target) for item in result.items if item.action == Action.EDIT}
    changed += (
        each for file in change.edited for each in file.old.symbols if (each.path, each.qualified) in inside
    )
    names = [*(each.qualified for each in changed), *(name for item in result.items for name in item.hashes)]
    note_written(call, change, dict.fromkeys(names))
    _note_symbols_shown(call, change)
    try:
        consequences = consequences_of(call, _old_texts(call, change))
    except FAILURES as error:  # The edit is written, and the caller must hear so.
        consequences = Consequences(failure=str(error))
    return replace(
        result,
        undo=change.undo_id,
        worktree=worktree_of(call),
        consequences=consequences,
        notes=note_lines(call, changed),
        hashes={path: file_hash(digest) for path, digest in new_hashes(change).items()},
        _lines_deleted=_lines_deleted(requests),
    )


def _lines_deleted(requests: Sequence[Request]) -> Counter[str]:
    counts = Counter[str]()
    for each in requests:
        if isinstance(each, ReplaceLines) and not each.new:
            counts[each.path] += each.end - each.start + 1
    return counts


def _summary(requests: Sequence[Request]) -> str:
    first, more = requests[0], len(requests) - 1
    if isinstance(first, SymbolEdit):
        summary = f"{first.intent.action} {first.path}:{first.intent.target.qualified}"
    else:
        summary = f"{_FILE_ACTIONS.get(type(first), Action.EDIT)} {first.path}"
    return f"{summary} and {more} more" if more else summary


def _outcomes(requests: Sequence[Request], change: Preview) -> Iterator[Outcome]:
    created = {each.path for each in requests if isinstance(each, CreateFile)}
    for file in change.edited:
        path = file.new.path
        yield from (
            [whole_file(Action.CREATE, path, len(file.new.lines))] if path in created else outcomes(file)
        )
    yield from (whole_file(Action.REMOVE, each.path, 1) for each in change.writes if each.new is None)


def _note_symbols_shown(call: Call, change: Preview) -> None:
    for file in change.edited:
        for edit, span in file.spans():
            for symbol in file.new.defined_in(*span) if edit.intent else ():
                call.note_shown(symbol, symbol_hash(file.new.text, symbol))


def _old_texts(call: Call, change: Preview) -> dict[str, bytes]:
    """The clean text that each written file had, which is empty for a new one."""
    texts: dict[str, bytes] = {}
    for path, old, new, _ in change.writes:
        with suppress(NotText):
            texts |= {path: call.workspace.decode(path, old or b"").text} if old != new else {}
    return texts
