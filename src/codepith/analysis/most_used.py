"""The most used symbols of a folder."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from codepith.cancellation import checkpoint
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Kind, Symbol
from codepith.syntax.constructors import is_constructor

if TYPE_CHECKING:
    from codepith.graph.relations import Relations

_MAP_WORK = 2500
_SAMPLE_BYTES = 1_000_000
_MOST_CANDIDATES = 1500
_RANKED_KINDS = (CALLABLE_KINDS | TYPE_KINDS) - {Kind.TEST}


class Used(NamedTuple):
    symbol: Symbol
    files: int


@dataclass(frozen=True)
class MostUsed:
    symbols: Sequence[Used]
    is_complete: bool  # No symbol that was passed over could belong in the list.


def most_used(view: IndexView, relations: "Relations", files: Sequence[File], top: int) -> MostUsed:
    """Ranks the functions, types and methods in `files` by how many other files use them for certain."""
    from codepith.analysis.budget import Budget

    source = sorted([file for file in files if not file.is_test] or files, key=lambda file: file.path)
    source = [file for file in source if file.symbols and relations.is_resolved(file)]
    budget = Budget(view, _MAP_WORK)
    is_complete = sum(file.symbols for file in source) <= _MOST_CANDIDATES
    if is_complete:
        symbols = (each for file in source for each in view.symbols_in(file) if _is_ranked(each))
        candidates = list({(each.file, each.qualified): each for each in symbols}.values())
        # The files that hold a name bound its count. For a method the bound is loose, so methods wait.
        candidates.sort(key=lambda each: (each.kind == Kind.METHOD, -budget.cost(each)))
    else:
        candidates = _sampled(relations, source, 4 * top)
    ranked: list[Used] = []
    for symbol in candidates:
        checkpoint()
        if budget.cost(symbol) - 1 <= (ranked[-1].files if len(ranked) == top else 0):
            continue
        if not budget.spend(symbol):
            is_complete = False
            continue
        declarations = relations.declarations(symbol)  # A reopened class, or a prototype and its body.
        users = {each.file.id for each in relations.incoming(symbol) if each.certain} - {symbol.file.id}
        if users and not any(each.symbol in declarations for each in ranked):
            ranked = sorted([*ranked, Used(symbol, len(users))], key=lambda each: -each.files)[:top]
    return MostUsed(ranked, is_complete)


def _sampled(relations: "Relations", source: Sequence[File], count: int) -> list[Symbol]:
    """Candidates from a folder too large to rank whole: what an even sample of its own files uses most."""
    inside = {file.id for file in source}
    small = [file for file in source if file.size <= _SAMPLE_BYTES // 10]
    votes: Counter[Symbol] = Counter()
    for file in small[:: 1 + sum(file.size for file in small) // _SAMPLE_BYTES]:
        used = {
            edge.target: None for edge in relations.certain_edges_in(file) if edge.target.file.id != file.id
        }
        votes.update(each for each in used if each.file.id in inside and _is_ranked(each))
    return [each for each, _ in votes.most_common(count)]


def _is_ranked(symbol: Symbol) -> bool:
    """A constructor would only repeat its class."""
    return symbol.kind in _RANKED_KINDS and not symbol.is_local and not is_constructor(symbol)
