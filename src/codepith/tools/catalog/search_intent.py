from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from codepith.model import Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Range
from codepith.tools.core.table import Group, tool
from codepith.tools.render.searching import Query, ask, caveats, nothing_found
from codepith.tools.wording import span_of


@dataclass(frozen=True, kw_only=True)
class SearchIntent:
    """code_search's ranking, symbols only, one line each."""

    query: Query
    limit: Annotated[int, Range(most=100)] = 10
    path_prefix: str = ""


@dataclass(frozen=True)
class RankedSymbol:
    symbol: Symbol
    score: float
    parts: dict[str, float]


@dataclass(frozen=True)
class RankedSymbols:
    hits: list[RankedSymbol]
    weak: bool
    corrections: dict[str, str]
    notes: list[str]

    def __bool__(self) -> bool:
        return bool(self.hits)


def render_symbols(found: RankedSymbols) -> Iterator[str]:
    yield from found.notes
    for hit in found.hits:
        yield f"{span_of(hit.symbol)} {hit.symbol.kind} {hit.symbol.qualified} ({hit.score:.1f})"


@tool(render=render_symbols, group=Group.FIND, example='"retry a failed payment"')
def search_intent(call: Call, args: SearchIntent) -> RankedSymbols:
    from codepith.search.engine import Scope

    is_under = call.workspace.prefix(args.path_prefix)
    scope = Scope((lambda file: is_under(file.path)) if args.path_prefix else None, symbols_only=True)
    answer = ask(call, args.query, args.limit, scope)
    hits = [RankedSymbol(hit.symbol, hit.score, hit.parts) for hit in answer.hits if hit.symbol]
    notes = caveats(call, answer)
    if not hits:
        notes.append(nothing_found(args.query, answer, args.path_prefix and f"pathPrefix={args.path_prefix}"))
    return RankedSymbols(hits, answer.is_weak, answer.corrections, notes)
