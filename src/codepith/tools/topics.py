"""Chooses the symbols of a context pack. A search ranks by likeness to the question; a pack also needs the code
that does the work, what that code is tied to, and no two symbols that say the same."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from codepith.graph.relations import Relations
from codepith.graph.results import Role
from codepith.graph.walks import Key, key_of
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, Symbol
from codepith.search.hits import Hit
from codepith.tools.excerpts import Cutter

HITS = 150
_WEIGHED = 40  # Of those, how many have their code read and their calls resolved.

# All in units of the search's score.
W = dict(size=0.6, cap=40, cls=0.5, clspen=1.0, link=0.4, twin=2.0, file=0.15, doc=1.0, name=0.6, margin=2.5,named=2.5,gl=240,first=2,kb=4,more=0,gp=0)

_TWIN_MARKS = re.compile(r"^_*(?:a(?=[a-z_]{3}))?_*|_?[Aa]sync$")


@dataclass
class Pick:
    symbol: Symbol
    key_lines: Sequence[int]
    score: float
    callees: list[Symbol] = field(default_factory=list)


def picks_for(view: IndexView, relations: Relations, query: str, hits: Sequence[Hit], count: int) -> list[Pick]:
    """Best first. Each one's `callees` are among the others."""
    picks = {key_of(hit.symbol): Pick(hit.symbol, hit.key_lines, hit.score) for hit in hits if hit.symbol}
    if not picks:
        return []
    # Words that can only be identifiers: `get_or_create`, `toJson`.
    named = set(re.findall(r"\w*[^\W_](?:_|(?<=[a-z])[A-Z])\w+", query))
    for pick in picks.values():
        pick.score += W["named"] * (pick.symbol.name in named)
    _share_with_members(view, picks)
    ranked = sorted(picks.values(), key=lambda pick: -pick.score)[: max(_WEIGHED, count)]
    _share_along_calls(relations, ranked, picks)
    for pick in ranked:
        pick.score += _substance(view, pick.symbol)
    chosen = _varied(ranked, count)
    symbols = {pick.symbol for pick in chosen}
    for pick in chosen:
        pick.callees = [each for each in pick.callees if each in symbols]
    return chosen


def _share_with_members(view: IndexView, picks: dict[Key, Pick]) -> None:
    for owner in list(picks.values())[:10]:
        if owner.symbol.kind not in TYPE_KINDS:
            continue
        members = [
            each
            for each in view.symbols_in(owner.symbol.file)
            if each.parent == owner.symbol.ordinal and each.kind in CALLABLE_KINDS
        ]
        for member in members:
            pick = picks.setdefault(key_of(member), Pick(member, (), owner.score - W["margin"]))
            pick.score += W["cls"] * max(0, owner.score - pick.score)
        owner.score -= W["clspen"] * bool(members)


def _share_along_calls(relations: Relations, ranked: list[Pick], picks: dict[Key, Pick]) -> None:
    gains: defaultdict[Key, float] = defaultdict(float)
    for pick in ranked:
        if pick.symbol.kind in TYPE_KINDS or not relations.is_resolved(pick.symbol.file):
            continue
        links = relations.callees(pick.symbol, (Role.CALL, Role.READ))
        pick.callees = list({link.target: None for link in links if link.reference.certain and link.target != pick.symbol})
        for callee in pick.callees:
            if other := picks.get(key_of(callee)):
                for a, b in ((pick, other), (other, pick)):
                    gains[key_of(a.symbol)] = max(gains[key_of(a.symbol)], W["link"] * (b.score - a.score))
    for key, gain in gains.items():
        picks[key].score += gain


def _substance(view: IndexView, symbol: Symbol) -> float:
    if symbol.kind in OUTLINE_KINDS:
        return 0
    lines = 1 if symbol.kind in TYPE_KINDS else len(Cutter(symbol, view.lines(symbol.file)).code)
    return W["size"] * math.log(min(max(lines, 1), W["cap"]))


def _varied(ranked: list[Pick], count: int) -> list[Pick]:
    chosen: list[Pick] = []
    left = list(ranked)
    while left and len(chosen) < count:
        best = max(left, key=lambda pick: pick.score - sum(_overlap(pick.symbol, each.symbol) for each in chosen))
        left.remove(best)
        chosen.append(best)
    return chosen


def _overlap(one: Symbol, other: Symbol) -> float:
    is_twin = _are_twins(one.name, other.name)
    if one.path != other.path:
        return W["name"] * is_twin
    return W["file"] + W["twin"] * is_twin


def _are_twins(one: str, other: str) -> bool:
    short, long = sorted((one.lstrip("_"), other.lstrip("_")), key=len)
    return long.replace("_", "").lower() in {form.format(short.replace("_", "").lower()) for form in ("{}", "a{}", "async{}", "{}async")}
