from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from codepith.model import OUTLINE_KINDS, Kind, Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Positional
from codepith.tools.core.table import Group, tool
from codepith.tools.render.consequences import Consequences, assess, render_consequences
from codepith.tools.render.paging import Limit
from codepith.tools.render.relating import some_names
from codepith.tools.render.wording import counted

if TYPE_CHECKING:
    from codepith.analysis.breakage.comparison import Comparison, SymbolChange
    from codepith.analysis.breakage.versions import Version
    from codepith.vcs.working_tree import FileChange

_MOST_BYTES_PARSED = 6_000_000
_SYMBOLS_A_FILE = 12
_SIGNATURE_CHARS = 160


@dataclass(frozen=True, kw_only=True)
class ChangedFiles:
    """Review the git diff by symbol: what changed, the callers it breaks, tests to run."""

    base: Annotated[str, Help("Branch or commit; default HEAD"), Positional] = ""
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
    _symbols_a_file: int

    def __bool__(self) -> bool:
        return self.total > 0


def render(review: Review) -> Iterator[str]:
    yield f"{counted(review.total, 'file') if review.total else 'Nothing'} changed since {review.base}"
    for file in review.files:
        status = f"renamed from {file.old_path}" if file.old_path else file.status
        counts = [f"+{file.added}"] * bool(file.added) + [f"-{file.removed}"] * bool(file.removed)
        words = [_printable(file.path), *[_printable(status)] * (status != "modified"), *counts]
        remark = file.remark or "also outside symbols" * (file.changed_outside_symbols and bool(file.symbols))
        yield " ".join(words) + (f" ({remark})" if remark else "")
        yield from _render_symbols(file.symbols, review._symbols_a_file)
    if len(review.files) < review.total:
        yield f"showing {len(review.files)} of {review.total} files; raise limit for more"
    yield from render_consequences(review.consequences)


def _printable(path: str) -> str:
    return path if path.isprintable() else ascii(path)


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
    from codepith.analysis.breakage.comparison import compare
    from codepith.analysis.breakage.entities import is_open_block
    from codepith.analysis.walks import WORK
    from codepith.vcs.working_tree import file_changes, find_base

    base = find_base(call.workspace.git, args.base.strip())
    changes = file_changes(call.index, base)
    versions = _versions(call, changes)
    comparisons = dict(zip(versions, compare(list(versions.values())), strict=True))
    symbol_changes = [each for comparison in comparisons.values() for each in comparison.changes]
    listed = {each.old.symbol for each in symbol_changes if each.old and each.verb in ("removed", "renamed")}
    displaced = [
        symbol
        for old, new in versions.values()
        if old.file.path != new.file.path
        for symbol in old.symbols
        if symbol.parent < 0
        and symbol.kind not in OUTLINE_KINDS | {Kind.TEST}
        and symbol not in listed
        and not is_open_block(symbol)
    ]

    consequences = assess(call, symbol_changes, displaced, max(args.limit, 30), WORK)
    broken = {each.symbol for each in consequences.broken}

    def gravity(change: "FileChange") -> tuple[int, bool]:
        """Which files to list when not all can be."""
        found = comparisons[change.path].changes if change.path in comparisons else []
        code = [each for each in found if each.symbol.kind not in OUTLINE_KINDS]
        if any(each.old and each.old.symbol.qualified in broken for each in code):
            return -1, False
        is_serious = any(each.verb not in ("changed", "added") for each in code)
        return 0 if is_serious else 1 if code else 2, any(each.symbol.is_test for each in code)

    shown = sorted(sorted(changes, key=gravity)[: args.limit], key=lambda change: change.path)
    files = [_described(change, comparisons.get(change.path)) for change in shown]
    return Review(base.label, files, len(changes), consequences, max(_SYMBOLS_A_FILE, args.limit // 3))


def _versions(call: Call, changes: Sequence["FileChange"]) -> "dict[str, tuple[Version, Version]]":
    """Both versions of each file that can be compared. The others gain a remark."""
    from codepith.analysis.breakage.versions import current_version, past_version
    from codepith.syntax.parsing import ParseTimeout

    view, room, versions = call.index, _MOST_BYTES_PARSED, {}
    for change in sorted(changes, key=lambda each: each.path in view.files and view.files[each.path].is_test):
        if change.remark:
            continue
        file = view.files.get(change.path)
        if change.new and (file is None or file.path in view.problems):
            change.remark = "not indexed"
        elif file is None or file.language:
            if (room := room - len(change.old)) < 0 and change.old:
                change.remark = "symbols not compared, the diff is too large"
                continue
            try:
                old = past_version(view.workspace, change.old_path or change.path, change.old)
            except ParseTimeout:
                change.remark = "its old version could not be parsed"
            else:
                versions[change.path] = old, current_version(view, change.path)
    return versions


def _described(change: "FileChange", comparison: "Comparison | None") -> ChangedFile:
    added, removed = (0, 0) if change.remark == "binary" else change.line_counts()
    symbols = (
        [ChangedSymbol(str(each.verb), each.symbol, _was(each)) for each in comparison.changes]
        if comparison
        else []
    )
    outside = bool(comparison and comparison.changed_outside and change.old and change.new)
    return ChangedFile(
        change.path, change.status, change.old_path, added, removed, change.remark, symbols, outside
    )


def _was(change: "SymbolChange") -> str:
    if change.old is None:
        return ""
    old = change.old.symbol
    return {"renamed": old.name, "moved": old.path, "new signature": old.signature}.get(change.verb, "")
