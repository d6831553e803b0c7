from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from codepith.model import OUTLINE_KINDS, Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Positional
from codepith.tools.core.table import Group, tool
from codepith.tools.render.checkout import not_compared_lines, printable, unfinished_lines
from codepith.tools.render.consequences import Consequences, render_consequences, summarise
from codepith.tools.render.paging import Limit
from codepith.tools.wording import counted, some_names, some_of
from codepith.vcs.companions import Companion, forgotten_companions
from codepith.vcs.status import Unfinished, checkouts, unfinished

if TYPE_CHECKING:
    from codepith.analysis.breakage.codebase import Codebase
    from codepith.analysis.breakage.symbol_diff import SymbolChange, SymbolDiff
    from codepith.syntax.source_file import SourceFile
    from codepith.vcs.diff import FileDiff

_MOST_BYTES_PARSED = 6_000_000
_CONFLICTS = 20
_SYMBOLS_A_FILE = 12
_SIGNATURE_CHARS = 160
_NAMED_ROUTES = 4


@dataclass(frozen=True, kw_only=True)
class ChangedFiles:
    """Review the git diff by symbol: what changed, what it breaks, tests to run."""

    base: Annotated[str, Help("Default HEAD"), Positional] = ""
    limit: Limit = 30


@dataclass(frozen=True)
class ChangedSymbol:
    change: str
    symbol: Symbol  # As it was, if it is removed.
    was: str  # Its old name, path or signature.


@dataclass(frozen=True)
class ChangedFile:
    path: str
    status: str
    old_path: str
    added: int
    removed: int
    remark: str
    symbols: Sequence[ChangedSymbol]
    changed_outside_symbols: bool


@dataclass(frozen=True)
class Review:
    base: str
    files: Sequence[ChangedFile]
    total: int
    consequences: Consequences
    unfinished: Sequence[Unfinished]
    not_compared: Sequence[str]  # Touched files that only a clean filter could tell from the base's.
    companions: Sequence[Companion]  # Left alone, though they nearly always change with one of `files`.
    routes: Sequence[str]  # Those whose handlers changed.
    _symbols_a_file: int

    def __bool__(self) -> bool:
        return self.total > 0


def render(review: Review) -> Iterator[str]:
    yield f"{counted(review.total, 'file') if review.total else 'Nothing'} changed since {review.base}"
    yield from unfinished_lines(review.unfinished, _CONFLICTS)
    for file in review.files:
        status = f"renamed from {file.old_path}" if file.old_path else file.status
        counts = [f"+{file.added}"] * bool(file.added) + [f"-{file.removed}"] * bool(file.removed)
        words = [printable(file.path), *[printable(status)] * (status != "modified"), *counts]
        remark = file.remark or "also outside symbols" * (file.changed_outside_symbols and bool(file.symbols))
        yield " ".join(words) + (f" ({remark})" if remark else "")
        yield from _render_symbols(file.symbols, review._symbols_a_file)
    if len(review.files) < review.total:
        yield f"showing {len(review.files)} of {review.total} files; raise limit for more"
    yield from not_compared_lines(review.not_compared, 3)
    if review.routes:
        yield f"serves {some_of(review.routes, _NAMED_ROUTES)}"
    yield from render_consequences(review.consequences)
    if review.companions:
        first, more = review.companions[0], len(review.companions) - 1
        others = f" (and {more} more like it)" * bool(more)
        habit = f"changed with {printable(first.of)} in {first.together} of {first.commits} commits"
        yield f"not changed: {printable(first.path)}, which {habit}{others}"


def _render_symbols(symbols: Sequence[ChangedSymbol], most: int) -> Iterator[str]:
    plain: dict[str, list[str]] = {"removed": [], "changed": [], "added": []}
    # In some languages methods stand outside their type, yet they come and go with it.
    whole = {(each.change, each.symbol.qualified) for each in symbols if each.change != "changed"}
    for each in symbols:
        if each.change in plain and (each.change, each.symbol.qualified.rpartition(".")[0]) not in whole:
            line = "" if each.change == "removed" else f":{each.symbol.line}"
            plain[each.change].append(each.symbol.qualified + line)
    special = [each for each in symbols if each.change not in plain]
    for each in special[:most]:
        place = f"{each.symbol.qualified}:{each.symbol.line}"
        if each.change == "new signature":
            yield f" new signature {place}: {each.symbol.signature[:_SIGNATURE_CHARS]}"
        else:
            yield f" {each.change} {place} from {each.was}"
    if len(special) > most:
        yield f" and {len(special) - most} more renamed, moved or with a new signature"
    yield from (f" {verb} {some_names(names, most)}" for verb, names in plain.items() if names)


@tool(render=render, group=Group.RELATE, lean=True, example="main")
def changed_files(call: Call, args: ChangedFiles) -> Review:
    from codepith.analysis.breakage.check import find_breakage
    from codepith.analysis.breakage.codebase import Codebase
    from codepith.analysis.breakage.symbol_diff import diff_symbols
    from codepith.analysis.budget import WORK
    from codepith.vcs.diff import Status, diff_files, find_base

    base = find_base(call.workspace.git, args.base.strip())
    found = diff_files(call.index, base)
    files = [each for each in found if each.status is not Status.TOUCHED]
    code = Codebase(call.index, call.relations)
    diffs = {each.new.path: each for each in diff_symbols(list(_versions(code, files)))}
    consequences = summarise(call, find_breakage(code, list(diffs.values()), WORK), max(args.limit, 30))
    broken = {each.symbol for each in consequences.broken}

    def gravity(file: "FileDiff") -> tuple[int, bool]:
        """Which files to list when not all can be."""
        changes = diffs[file.path].changes if file.path in diffs else []
        changes = [each for each in changes if each.symbol.kind not in OUTLINE_KINDS]
        if any(each.old and each.old.symbol.qualified in broken for each in changes):
            return -1, False
        is_serious = any(each.kind not in ("changed", "added") for each in changes)
        return 0 if is_serious else 1 if changes else 2, any(each.symbol.is_test for each in changes)

    shown = sorted(sorted(files, key=gravity)[: args.limit], key=lambda each: each.path)
    described = [_described(each, diffs.get(each.path)) for each in shown]
    git, paths = call.workspace.git, {each.old_path or each.path for each in files}
    return Review(
        base.label,
        described,
        len(files),
        consequences,
        unfinished(list(checkouts(git))),
        [each.path for each in found if each.status is Status.TOUCHED],
        forgotten_companions(git, paths, base.commit) if base.commit else [],
        _routes(call, described),
        max(_SYMBOLS_A_FILE, args.limit // 3),
    )


def _routes(call: Call, files: Sequence[ChangedFile]) -> list[str]:
    changed = (each.symbol for file in files for each in file.symbols if each.change != "removed")
    indexed = (each for each in changed if each.file.id in call.index.files_by_id)
    served = (route for each in indexed for route in call.relations.routes_served_by(each))
    return list(dict.fromkeys(each.symbol.name for each in served))


def _versions(code: "Codebase", files: Sequence["FileDiff"]) -> "Iterator[tuple[SourceFile, SourceFile]]":
    """Both versions of each file that can be compared. The others gain a remark."""
    from codepith.analysis.rendered import as_template
    from codepith.syntax.parsing import ParseTimeout

    view, room = code.view, _MOST_BYTES_PARSED
    for diff in sorted(files, key=lambda each: each.path in view.files and view.files[each.path].is_test):
        if diff.remark:
            continue
        file = view.files.get(diff.path)
        if diff.new and (file is None or file.path in view.problems):
            diff.remark = "not indexed"
        elif file is None or file.language or as_template(code.relations, file):
            if (room := room - len(diff.old)) < 0 and diff.old:
                diff.remark = "symbols not compared, the diff is too large"
                continue
            try:
                yield code.past_version(diff.old_path or diff.path, diff.old), code.current_version(diff.path)
            except ParseTimeout:
                diff.remark = "its old version could not be parsed"


def _described(file: "FileDiff", diff: "SymbolDiff | None") -> ChangedFile:
    symbols = (
        [ChangedSymbol(str(each.kind), each.symbol, _was(each)) for each in diff.changes] if diff else []
    )
    outside = bool(diff and diff.changed_outside and file.old and file.new)
    return ChangedFile(
        file.path, file.status, file.old_path, *file.line_counts(), file.remark, symbols, outside
    )


def _was(change: "SymbolChange") -> str:
    if change.old is None:
        return ""
    old = change.old.symbol
    return {"renamed": old.name, "moved": old.path, "new signature": old.signature}.get(change.kind, "")
