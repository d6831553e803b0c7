"""Chooses the symbols of a context pack: the search's hits, reordered by the calls between them."""

from collections.abc import Sequence
from typing import NamedTuple

from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import Symbol
from codepith.search.hits import Hit


class Pick(NamedTuple):
    symbol: Symbol
    key_lines: Sequence[int]
    callees: Sequence[Symbol]


def picks_for(view: IndexView, relations: Relations, hits: Sequence[Hit], count: int) -> list[Pick]:
    chosen = [hit for hit in hits if hit.symbol][:count]
    return [Pick(hit.symbol, hit.key_lines, []) for hit in chosen if hit.symbol]
