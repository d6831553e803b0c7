from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from codepith.analysis.choice import principal
from codepith.edit.refactor.rename.conflicts import check_new_name, check_visibility
from codepith.edit.refactor.rename.places import places_of
from codepith.edit.refactor.rename.planner import plan_rename
from codepith.edit.refactor.rename.proof import prove
from codepith.errors import AmbiguousSymbol, UserError
from codepith.index.text.search import TextSearch
from codepith.model import Kind, Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Positional
from codepith.tools.core.table import Effect, Group, tool
from codepith.tools.core.targets import find_indexed
from codepith.tools.render.dependencies import library_needs
from codepith.tools.render.edits import (
    carry_out,
    diff_of,
    note_written,
    render_diff,
    render_undo,
    worktree_of,
)
from codepith.tools.render.nearby_notes import note_lines
from codepith.tools.render.places import Places, places_at, render_places
from codepith.tools.wording import counted, definition_line, some_of

_LISTED = 20


@dataclass(frozen=True, kw_only=True)
class RenameSymbol:
    """Rename a definition with its overrides, imports and uses, in every file at once."""

    name: Annotated[str, Positional] = ""
    new_name: Annotated[str, Positional]
    path: str = ""
    line: int = 0
    possible: Annotated[Literal["skip", "include"] | None, Help("What to do with unproved uses")] = None
    dry_run: bool = False


@dataclass(frozen=True)
class Rename:
    name: str
    new_name: str
    status: Literal["renamed", "dry run", "undecided"]
    places: dict[str, int]  # How many in each file.
    definitions: int
    possible: Places
    possible_included: bool
    strings: Places
    aliased: int  # Uses that keep the old name, through an alias or an exported key.
    other_mentions: int
    unread_files: int
    outside_override: Symbol | None  # A method that seems to override a library's.
    library: Sequence[str] = ()  # Where an installed library needs the old name.
    warnings: Sequence[str] = ()
    moved: dict[str, str] = field(default_factory=dict)
    undo: str = ""
    worktree: str = ""
    diff: Sequence[str] = ()
    notes: Sequence[str] = ()  # Saved notes that use the old name.

    def __bool__(self) -> bool:
        return self.status != "undecided"


def render(rename: Rename) -> Iterator[str]:
    places = f"{counted(sum(rename.places.values()), 'place')} in {counted(len(rename.places), 'file')}"
    what = f"{rename.name} to {rename.new_name}: {places}"
    what += f", {rename.definitions} of them definitions" if rename.definitions > 1 else ""
    if rename.status == "undecided" and not rename.possible.total:
        yield "nothing was written. To rename it all the same, call again with possible=skip."
    elif rename.status == "undecided":
        split = f"certain for {places}, and possible for {rename.possible.total} more"
        yield f"nothing was written: renaming {rename.name} to {rename.new_name} is {split}"
        yield "Call again with possible=include to rename those as well, or possible=skip to leave them."
    elif rename.status == "dry run":
        yield f"dry run, nothing was written: would rename {what}"
        yield from render_diff(rename.diff)
    else:
        yield f"renamed {what}"
        yield some_of([f"{path} ({count})" for path, count in rename.places.items()], _LISTED)
    yield from (f"moved {old} to {new}" for old, new in rename.moved.items())
    yield from (f"warning: {warning}" for warning in rename.warnings)
    if rename.undo:
        yield render_undo(rename.undo, rename.worktree)
    yield from rename.notes
    yield from rename.library
    if (method := rename.outside_override) and not rename.library:
        yield "possible override of a library's method, which the library would no longer call"
        yield definition_line(method)
    fate = "renamed too" if rename.possible_included else "not renamed"
    yield from render_places(f"possible uses, {fate}", rename.possible, "find_references")
    yield from render_places(
        "possible in strings or data, not renamed: edit any that mean it", rename.strings, "find_references"
    )
    if rename.aliased:
        yield f"the old name still works, and stays, in {counted(rename.aliased, 'use')} of an alias or exported key"
    if rename.other_mentions:
        yield f"{counted(rename.other_mentions, 'mention')} in comments and docs left; search_code lists them"
    if rename.unread_files:
        yield f"{counted(rename.unread_files, 'file')} could not be searched; find_references names them"


@tool(
    render=render, group=Group.CHANGE, effect=Effect.WRITES_SOURCE, lean=True, example="Cart.total amount_due"
)
def rename_symbol(call: Call, args: RenameSymbol) -> Rename:
    view = call.index
    if call.is_partial:
        raise UserError("A rename needs every file. Call index_repo, which waits for them, then call again.")
    relations, search = call.relations, call.service(TextSearch)
    found = find_indexed(call, args.name, path=args.path, line=args.line)
    symbol, new_name = principal(found)[0], args.new_name.strip()
    places = places_of(view, relations, search, symbol)
    if any(each not in places.family and each.kind != Kind.EXTENSION for each in found):
        raise AmbiguousSymbol(args.name or f"{args.path}:{args.line}", found)
    check_new_name(view, relations, places.family, new_name)
    includes = args.possible == "include"
    chosen = [*places.certain, *(places.possible if includes else ())]
    check_visibility(view, relations, symbol, [each.location for each in chosen], new_name)
    plan = plan_rename(view, relations, search, places, chosen, new_name)
    possible, data = [each.location for each in places.possible], [each.location for each in places.data]
    rename = Rename(
        name=symbol.qualified,
        new_name=new_name,
        status="undecided",
        places=dict(Counter(each.location.file.path for each in chosen)),
        definitions=len(places.family),
        possible=places_at(view, possible),
        possible_included=includes,
        strings=places_at(view, data),
        aliased=places.aliased,
        other_mentions=len(places.prose),
        unread_files=len(places.unread),
        outside_override=places.external_override,
        library=library_needs(call, symbol),
    )
    is_undecided = args.possible is None and (places.has_doubt or bool(rename.library))
    if args.dry_run or not is_undecided:
        prove(view, relations, plan, (symbol.name, new_name), {*data, *(() if includes else possible)})
    summary = f"rename {symbol.qualified} to {new_name}"
    change = carry_out(call, summary, lambda: plan, dry_run=args.dry_run or is_undecided)
    rename = replace(rename, warnings=change.warnings)
    if args.dry_run:
        return replace(rename, status="dry run", diff=diff_of(change, context=0))
    if is_undecided:
        return rename
    note_written(call, change, [symbol.qualified])
    rename = replace(rename, status="renamed", moved=dict(plan.moves), notes=note_lines(call, [symbol]))
    return replace(rename, undo=change.undo_id, worktree=worktree_of(call))
