"""Symbols as nested signatures, thinned to fit a budget."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from codepith.index.document import Document
from codepith.index.view import file_hash
from codepith.model import VALUE_KINDS, Kind, Symbol
from codepith.tools.wording import clipped, counted, truncated

_SIGNATURE_CHARS = 160
_LONG_LINES = 50


@dataclass(frozen=True)
class Skeleton:
    symbols: Sequence[Symbol]
    values_left_out: int
    others_left_out: int
    names_only: bool
    _lines: Sequence[str]


def skeleton_of(symbols: Sequence[Symbol], max_chars: int) -> Skeleton:
    """Gives up detail before coverage: first fields and constants, then parameters, then the inner levels."""
    symbols = _without_minor_locals(symbols)
    depths: dict[int, int] = {}
    for symbol in symbols:
        depths[symbol.ordinal] = depths.get(symbol.parent, -1) + 1
    parents = {symbol.parent for symbol in symbols}
    major = [each for each in symbols if each.kind not in VALUE_KINDS or each.ordinal in parents] or symbols
    outer = [each for each in major if not each.is_local]
    choices = [(symbols, False), (major, False), (outer, False), (outer, True)]
    for depth in range(min(max(depths.values(), default=0), 4), 0, -1):
        choices.append(([each for each in outer if depths[each.ordinal] < depth], True))
    for shown, names_only in choices:
        lines = truncated((_line(each, depths[each.ordinal], names_only) for each in shown), max_chars)
        if len(lines) == len(shown):
            break
    values = 0 if shown is symbols else len(symbols) - len(major)
    return Skeleton(shown[: len(lines)], values, len(symbols) - values - len(lines), names_only, lines)


def _without_minor_locals(symbols: Sequence[Symbol]) -> list[Symbol]:
    """What a function declares is part of its body. Only a long function's parts are listed, and a store's actions."""
    long = {each.ordinal for each in symbols if each.end_line - each.line >= _LONG_LINES}
    outer = {each.ordinal for each in symbols if not each.is_local}
    return [
        each
        for each in symbols
        if not each.is_local or each.parent in long or (each.kind == Kind.METHOD and each.parent in outer)
    ]


def _line(symbol: Symbol, depth: int, names_only: bool) -> str:
    text = symbol.name if names_only or symbol.is_local else symbol.signature or symbol.name
    return f"{symbol.line}: {' ' * depth}{clipped(text, _SIGNATURE_CHARS)}"


def render_skeleton(skeleton: Skeleton, way_out: str) -> Iterator[str]:
    yield from dict.fromkeys(skeleton._lines)  # The names of `a, b = pair` share one line.
    left_out = [
        *["parameters"] * skeleton.names_only,
        *[counted(skeleton.values_left_out, "field or constant", "fields and constants")]
        * bool(skeleton.values_left_out),
        *[counted(skeleton.others_left_out, "other symbol")] * bool(skeleton.others_left_out),
    ]
    if left_out:
        yield f"left out: {', '.join(left_out)}; {way_out}"


def file_heading(document: Document) -> str:
    """Says why, when there is nothing to list."""
    size = f"{document.path}, {counted(len(document.lines), 'line')}"
    if document.symbols:
        return f"{size}, {counted(len(document.symbols), 'symbol')} hash={file_hash(document.hash)}"
    cause = document.problem or (
        "declares nothing" if document.file.language else "is in no language that codepith parses"
    )
    return f"{size}, no symbols: it {cause}. read_lines shows its text."
