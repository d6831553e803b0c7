"""Words the errors that lower layers raise as facts."""

from collections.abc import Iterator
from functools import singledispatch

from codepith.errors import AmbiguousSymbol, CodepithError, SymbolNotFound
from codepith.tools.wording import definition_lines, near_names, under

_LISTED = 20


@singledispatch
def explain(error: CodepithError) -> Iterator[str]:
    yield str(error)


@explain.register
def _(error: SymbolNotFound) -> Iterator[str]:
    advice = near_names(error.near) or " Try search_symbols for part of a name, or search_code for text."
    yield f"No symbol {error.name}{under(error.under)}.{advice}"


@explain.register
def _(error: AmbiguousSymbol) -> Iterator[str]:
    total = len(error.matches)
    yield f"{error.name} has {total} definitions. Call again with the path and line of the one you mean."
    yield from definition_lines(error.matches[:_LISTED], total, "the rest")
