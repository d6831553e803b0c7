"""The smallest pieces of a reply: counts, lists, the line format, and truncation to a budget."""

from collections.abc import Iterable, Iterator, Sequence

from codepith.model import Symbol


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def span_of(symbol: Symbol) -> str:
    return f"{symbol.path}:{symbol.start_line}-{symbol.end_line}"


def definition_line(symbol: Symbol) -> str:
    """`shop/cart.py:41:9 method Cart.total: def total(self)`"""
    head = f"{symbol.path}:{symbol.line}:{symbol.column} {symbol.kind} {symbol.qualified}"
    return f"{head}: {symbol.signature}" if symbol.signature else head


def definition_lines(shown: Sequence[Symbol], total: int, rest: str = "all") -> Iterator[str]:
    yield from map(definition_line, shown)
    if total > len(shown):
        yield f"showing {len(shown)} of {total}; find_definition lists {rest}"


def numbered(lines: Iterable[str], first: int) -> Iterator[str]:
    for number, line in enumerate(lines, first):
        yield f"{number}: {line}" if line else f"{number}:"


def window(line: str, column: int, width: int = 160) -> tuple[str, int]:
    """The line without its indentation, cut to `width` round `column`; and where `column` then is."""
    text = line.lstrip()
    position = max(0, column - 1 - (len(line) - len(text)))
    if len(text) <= width:
        return text.rstrip(), position + 1
    start = max(0, min(position - width // 3, len(text) - width))
    before, after = "…" * (start > 0), "…" * (start + width < len(text))
    return before + text[start : start + width] + after, position - start + len(before) + 1


def under(prefix: str) -> str:
    return f" under {prefix}" if prefix else ""


def near_names(names: Sequence[str]) -> str:
    return f" Near names: {', '.join(names)}." if names else ""


def truncated(lines: Iterable[str], max_chars: int) -> list[str]:
    """As many of the first lines as fit, counting their line ends."""
    kept = []
    for line in lines:
        max_chars -= len(line) + 1
        if max_chars < -1:
            break
        kept.append(line)
    return kept


def some_of(items: Sequence[str], most: int) -> str:
    """`a, b and 3 more`"""
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")


def some_names(names: Iterable[str], most: int = 3) -> str:
    """`some_of`, without repeats."""
    return some_of(list(dict.fromkeys(names)), most)


def clipped(text: str, max_chars: int) -> str:
    return text if len(text) <= max_chars else text[:max_chars] + "…"


def size_of(lines: Iterable[str]) -> int:
    """In characters, with their line ends."""
    return sum(len(line) + 1 for line in lines)
