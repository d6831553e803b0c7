from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from codepith.analysis.choice import principal
from codepith.edit.refactor.move.planner import Request, plan_move
from codepith.errors import UserError
from codepith.index.text.words import WordSearch
from codepith.model import File, Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Positional
from codepith.tools.core.table import Effect, Group, tool
from codepith.tools.core.targets import file_named, find_indexed, indexed_file
from codepith.tools.render.consequences import Consequences, consequences_of, render_consequences
from codepith.tools.render.edit_forms import check_no_link, creatable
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
from codepith.tools.wording import counted, some_of

_LISTED = 20


@dataclass(frozen=True, kw_only=True)
class MoveSymbol:
    """Move a top-level symbol, or the file `path`, to a file, and mend every import."""

    name: Annotated[str, Help("a, or a,b"), Positional] = ""
    to: Annotated[str, Help("New or existing file"), Positional]
    path: str = ""
    possible: Annotated[Literal["skip", "include"] | None, Help("Strings that name it")] = None
    dry_run: bool = False


@dataclass(frozen=True)
class Moved:
    names: Sequence[str]  # Empty for a whole file.
    path: str
    to: str
    status: Literal["moved", "dry run", "undecided"]
    mended: Sequence[str]  # The other files that change.
    created: Sequence[str]
    proved: int  # Uses that resolve as they did.
    possible: Places  # Strings and settings, which `possible=include` rewrites.
    possible_included: bool
    doubtful: Places  # Never rewritten.
    other_mentions: int
    along: Sequence[str]  # Private helpers that only the moved code uses.
    exposed: Sequence[str]  # What stays, and becomes public or exported.
    warnings: Sequence[str] = ()
    undo: str = ""
    worktree: str = ""
    diff: Sequence[str] = ()
    notes: Sequence[str] = ()
    consequences: Consequences | None = None

    def __bool__(self) -> bool:
        return self.status != "undecided"


def render(move: Moved) -> Iterator[str]:
    what = f"{', '.join(move.names)} from " * bool(move.names) + f"{move.path} to {move.to}"
    if move.status == "undecided":
        places = counted(move.possible.total + move.doubtful.total, "possible place")
        yield f"nothing was written: moving {what} would leave {places} behind"
        include = "possible=include to rewrite the strings as well, or " * bool(move.possible.total)
        yield f"Call again with {include}possible=skip to move it and leave them."
    elif move.status == "dry run":
        yield f"dry run, nothing was written: would move {what}"
        yield from render_diff(move.diff)
    else:
        yield f"moved {what}" + f"; {counted(move.proved, 'use')} checked, none lost" * bool(move.proved)
        if move.mended:
            yield f"mended {some_of(move.mended, _LISTED)}"
    extras = {"new": move.created, "taken along": move.along, "now public": move.exposed}
    for heading, names in extras.items() if move.status != "undecided" else ():
        yield from [f"{heading}: {some_of(names, _LISTED)}"] if names else ()
    yield from (f"warning: {warning}" for warning in move.warnings)
    if move.undo:
        yield render_undo(move.undo, move.worktree)
    yield from move.notes
    fate = "rewritten too" if move.possible_included else "not rewritten"
    yield from render_places(
        f"possible mentions in strings and settings, {fate}", move.possible, "search_code"
    )
    yield from render_places("possible breaks, to mend with a text edit", move.doubtful, "search_code")
    if move.other_mentions and move.status != "undecided":
        yield f"{counted(move.other_mentions, 'mention')} in comments or docs left; search_code lists them"
    if move.consequences:
        yield from render_consequences(move.consequences)


@tool(
    render=render, group=Group.CHANGE, effect=Effect.WRITES_SOURCE, lean=True, example="total shop/prices.py"
)
def move_symbol(call: Call, args: MoveSymbol) -> Moved:
    view = call.index
    if call.is_partial:
        raise UserError("A move needs every file. Call index_repo, which waits for them, then call again.")
    origin, symbols = _chosen(call, args)
    to, includes = creatable(call.guarded(args.to)), args.possible == "include"
    if args.to.endswith("/") and not symbols:
        to = f"{to}/{origin.path.rpartition('/')[2]}".lstrip("/")
    plan = plan_move(view, call.relations, call.service(WordSearch), Request(origin, symbols, to, includes))
    names = list(dict.fromkeys(each.qualified for each in symbols))
    is_undecided = args.possible is None and bool(plan.rewritable or plan.doubtful)
    summary = f"move {', '.join(names) or origin.path} to {to}"
    change = carry_out(call, summary, lambda: plan.change, dry_run=args.dry_run or is_undecided)
    move = Moved(
        names=names,
        path=origin.path,
        to=to,
        status="undecided",
        mended=sorted({each.old.path for each in change.edited} - {origin.path, to}),
        created=[each.path for each in plan.change.creates],
        proved=plan.proved,
        possible=places_at(view, plan.rewritable),
        possible_included=includes,
        doubtful=places_at(view, plan.doubtful),
        other_mentions=plan.prose,
        along=plan.along,
        exposed=plan.exposed,
        warnings=change.warnings,
    )
    if args.dry_run:
        return replace(move, status="dry run", diff=diff_of(change, context=0))
    if is_undecided:
        return move
    noted = symbols or [each for each in view.symbols_in(origin) if each.parent < 0]
    old_texts = {origin.path: view.text(origin)} | {each.old.path: each.old.text for each in change.edited}
    note_written(call, change, names)
    return replace(
        move,
        status="moved",
        undo=change.undo_id,
        worktree=worktree_of(call),
        notes=note_lines(call, noted),
        consequences=consequences_of(call, old_texts, dict(plan.change.moves)),
    )


def _chosen(call: Call, args: MoveSymbol) -> tuple[File, list[Symbol]]:
    """The file that the code is in, and its symbols that move. With none, all of it does."""
    names = [name for each in args.name.split(",") if (name := each.strip())]
    if not names and not args.path:
        raise UserError("Give name, the symbol to move, or path, the file to move.")
    symbols: list[Symbol] = []
    if not names or (not args.path and file_named(call, args.name)):
        check_no_link(call, args.path or args.name, "move")
        path = call.document(args.path or args.name).path
    else:
        path = args.path
        for name in names:
            found = find_indexed(call, name, path=path)
            found = [each for each in found if each.parent < 0 and each.qualified == each.name] or found
            path = principal(found)[0].path
            if len(paths := sorted({each.path for each in principal(found)})) > 1:
                raise UserError(
                    f"{name} is defined in {some_of(paths, _LISTED)}. Call again with one as path."
                )
            symbols += [each for each in found if each.path == path]
    return indexed_file(call.index, path), symbols
