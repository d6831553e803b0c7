"""Chooses the symbol that a caller means, when a name fits several.

`Cart` may fit a class, its constructor, a heading in the README and `describe("Cart")`. Every tool that reads
takes the class. `total` may fit `Cart.total` and `Order.total`: then there is no choice, and the tool asks.
A tool that writes never guesses. It takes `only` one match, or proves that all of them are one thing.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from codepith.errors import AmbiguousSymbol
from codepith.model import OUTLINE_KINDS, TYPE_KINDS, Kind, Symbol

_SHORT_LINES = 120

# The graph's answer to which declarations are one thing. It is asked only if the names alone cannot tell.
DeclarationsOf = Callable[[Symbol], Sequence[Symbol]]


class Choice(NamedTuple):
    """One thing, which may be declared several times: overloads, a getter and setter, a prototype and body."""

    declarations: list[Symbol]

    @property
    def is_short(self) -> bool:
        """Whether a reader can be shown every declaration: there is one, or a few short ones in one file."""
        lines = sum(each.end_line - each.doc_line + 1 for each in self.declarations)
        are_overloads = len({(each.path, each.qualified) for each in self.declarations}) == 1
        return len(self.declarations) == 1 or (are_overloads and lines <= _SHORT_LINES)

    @property
    def implementation(self) -> Symbol:
        """The declaration with the code. It follows the signatures of its overloads; otherwise it is the longest."""
        if self.is_short:
            return self.declarations[-1]
        return max(self.declarations, key=lambda each: each.end - each.start)


def choose(
    matches: Sequence[Symbol], declarations_of: DeclarationsOf, *, strict: bool = False
) -> Choice | None:
    """The one thing that `matches` most plainly stand for, or None if the caller must be asked.

    Short namesakes in one file count as one thing, unless `strict`. Then the graph must agree, as it does
    for overloads but not for two tests with one title.
    """
    best = principal(prefer(matches, is_code, is_source))
    if any(each.kind in TYPE_KINDS for each in best):
        best = prefer(best, lambda each: not _is_named_after_its_type(each))
    is_one = len(best) == 1 or (not strict and Choice(best).is_short)
    return Choice(best) if is_one or set(best) <= set(declarations_of(best[0])) else None


def _is_named_after_its_type(symbol: Symbol) -> bool:
    """As the field `Hub *Hub` is."""
    return symbol.kind == Kind.FIELD and re.findall(r"\w+", symbol.signature).count(symbol.name) > 1


def only(name: str, matches: Sequence[Symbol]) -> Symbol:
    """The one match. Raises `AmbiguousSymbol` if there are several, however unlikely the others are."""
    if len(matches) > 1:
        raise AmbiguousSymbol(name, matches)
    return matches[0]


def principal(matches: Sequence[Symbol]) -> list[Symbol]:
    """The matches without headings named after code, or the constructors and `impl` blocks of a matching type."""
    code = prefer(matches, is_code)
    types = {each.qualified for each in code if each.kind in TYPE_KINDS}

    def is_part_of_a_type(symbol: Symbol) -> bool:
        return symbol.qualified.rpartition(".")[0] in types or (bool(types) and symbol.kind == Kind.EXTENSION)

    return [each for each in code if each.kind in TYPE_KINDS or not is_part_of_a_type(each)]


def outermost(matches: Sequence[Symbol]) -> list[Symbol]:
    """A name means a nested symbol, or a file's component, only if it fits no other code."""
    others = [each for each in matches if not each.is_local and each.kind != Kind.COMPONENT]
    return others if any(map(is_code, others)) else list(matches)


def prefer(symbols: Sequence[Symbol], *preferences: Callable[[Symbol], bool]) -> list[Symbol]:
    """The symbols that meet each preference in turn. A preference that none meets is ignored."""
    best = list(symbols)
    for is_preferred in preferences:
        best = list(filter(is_preferred, best)) or best
    return best


def is_code(symbol: Symbol) -> bool:
    return symbol.kind not in OUTLINE_KINDS


def is_source(symbol: Symbol) -> bool:
    return not symbol.is_test
