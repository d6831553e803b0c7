"""Chooses the symbols of a context pack.

A search ranks by likeness to the question. A pack also needs the code that does the work, what that code is
tied to, and no two symbols that say the same. Rerun `benchmarks.tokens.packs` after a change.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from codepith.analysis.budget import Budget
from codepith.embedding.encoder import Encoder
from codepith.graph.edges import EdgeKind
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.index.words import split_words
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, Symbol
from codepith.search.pack.symbol_lines import lines_of
from codepith.search.ranking.hits import Hit

HITS = 150
_WEIGHED = 40  # How many have their code read.
_LEADERS = 8  # How many pass some of their score on.
_EMBEDDED, _EMBEDDED_TOKENS, _READ_BYTES = 16, 64, 4000
_DECLARING_LEADERS, _USERS_WORK, _FEW_USERS = 2, 100, 4
_ENOUGH_LINES = 40

# In units of the search's score.
_NAMED = 2.5  # The question spells its name.
_SUBSTANCE = 0.4  # For each factor of e in its lines of code.
_HAS_MEMBERS = -1.0  # A class says less than its best method.
_UNRANKED = -3.5  # Where a member or a callee starts, from its leader, if the search passed it over.
_PULL = 0.4  # The share of its distance from a leader that it makes up.
_USER = -1.5  # Where one of the few users of a leading constant or type starts, from it.
_TWIN = -6.0
_MEANING = 10.0  # For a cosine of 1.

_KEYWORDS = frozenset({"self", "this", "def", "func", "function", "const", "public", "return", "if"})
_IDENTIFIER = re.compile(r"\w*[^\W_](?:_|(?<=[a-z])[A-Z])\w+")


@dataclass
class Pick:
    symbol: Symbol
    key_lines: Sequence[int]
    score: float
    callees: list[Symbol] = field(default_factory=list)  # Among the other picks.


Picks = dict[Symbol, Pick]


def picks_for(
    view: IndexView,
    relations: Relations,
    encoder: Encoder | None,
    query: str,
    hits: Sequence[Hit],
    count: int,
) -> list[Pick]:
    """Best first."""
    named = set(_IDENTIFIER.findall(query))
    picks = {
        hit.symbol: Pick(hit.symbol, hit.key_lines, hit.score + _NAMED * (hit.symbol.name in named))
        for hit in hits
        if hit.symbol
    }
    _share_with_users(view, relations, picks)
    _share_with_members(view, picks)
    _share_along_calls(view, relations, picks)
    for pick in _best(picks, _WEIGHED):
        if pick.symbol.kind not in TYPE_KINDS | OUTLINE_KINDS:
            lines = len(lines_of(pick.symbol, view.lines(pick.symbol.file)).code)
            pick.score += _SUBSTANCE * math.log(min(max(lines, 1), _ENOUGH_LINES))
    _drop_async_twins(picks)
    if encoder is not None and picks:
        _weigh_meaning(view, encoder, query, _best(picks, _EMBEDDED))
    chosen = _best(picks, count)
    symbols = {pick.symbol for pick in chosen}
    for pick in chosen:
        if pick.symbol.kind not in TYPE_KINDS and relations.is_resolved(pick.symbol.file):
            called = {edge.target: None for edge in relations.outgoing(pick.symbol) if edge.certain}
            pick.callees = [each for each in called if each in symbols and each != pick.symbol]
    return chosen


def _best(picks: Picks, count: int) -> list[Pick]:
    return sorted(picks.values(), key=lambda pick: -pick.score)[:count]


def _pull(picks: Picks, symbol: Symbol, leader_score: float) -> None:
    pick = picks.setdefault(symbol, Pick(symbol, (), leader_score + _UNRANKED))
    pick.score += _PULL * max(0, leader_score - pick.score)


def _share_with_users(view: IndexView, relations: Relations, picks: Picks) -> None:
    """A setting or an annotation says what can happen. The few functions that read it say how."""
    for leader in _best(picks, _DECLARING_LEADERS):
        if leader.symbol.kind in CALLABLE_KINDS | OUTLINE_KINDS or not Budget(view, _USERS_WORK).spend(
            leader.symbol
        ):
            continue
        uses = (each for each in relations.incoming(leader.symbol) if each.certain and not each.file.is_test)
        users = {each.source_symbol(view): None for each in uses if each.file != leader.symbol.file}
        functions = [each for each in users if each and each.kind in CALLABLE_KINDS]
        for function in functions if len(functions) <= _FEW_USERS else ():
            _pull(picks, function, leader.score)
            picks[function].score = max(picks[function].score, leader.score + _USER)


def _share_with_members(view: IndexView, picks: Picks) -> None:
    for owner in (pick for pick in _best(picks, _LEADERS) if pick.symbol.kind in TYPE_KINDS):
        siblings = view.symbols_in(owner.symbol.file)
        members = [
            each for each in siblings if each.parent == owner.symbol.ordinal and each.kind in CALLABLE_KINDS
        ]
        for member in members:
            _pull(picks, member, owner.score)
        owner.score += _HAS_MEMBERS * bool(members)


def _share_along_calls(view: IndexView, relations: Relations, picks: Picks) -> None:
    """With what the leaders call, and with what calls them in their own files."""
    leaders = {
        pick.symbol: pick.score for pick in _best(picks, _LEADERS) if pick.symbol.kind not in TYPE_KINDS
    }
    pulls: dict[Symbol, float] = {}
    for file in filter(relations.is_resolved, dict.fromkeys(each.file for each in leaders)):
        symbols = view.symbols_in(file)
        for edge in relations.certain_edges_in(file, (EdgeKind.CALL, EdgeKind.READ)):
            target, ordinal = edge.target, edge.source.ordinal
            user = symbols[ordinal] if ordinal >= 0 else target
            for leader, other in ((user, target), (target, user)):
                # A callee elsewhere that the search passed over is most often a general helper.
                is_near = other.file == file or other in picks
                if leader in leaders and other != leader and other.kind in CALLABLE_KINDS and is_near:
                    pulls[other] = max(pulls.get(other, -math.inf), leaders[leader])
    for symbol, score in pulls.items():
        _pull(picks, symbol, score)


def _weigh_meaning(view: IndexView, encoder: Encoder, query: str, finalists: Sequence[Pick]) -> None:
    """The index embeds only names and doc comments. For these few, the words of the code itself are affordable."""
    texts = []
    for symbol in (pick.symbol for pick in finalists):
        code = view.text(symbol.file)[symbol.doc_start : min(symbol.end, symbol.doc_start + _READ_BYTES)]
        words = split_words(f"{symbol.qualified} {code.decode(errors='ignore')}")
        texts.append(" ".join(dict.fromkeys(word for word in words if word not in _KEYWORDS)))
    question, *bodies = encoder.encode([query, *texts], _EMBEDDED_TOKENS)
    for pick, body in zip(finalists, bodies, strict=True):
        pick.score += _MEANING * max(0, float(question @ body))


def _drop_async_twins(picks: Picks) -> None:
    best = _best(picks, _WEIGHED)
    for twin in best:
        if plain := next((each for each in best if _is_async_of(twin.symbol, each.symbol)), None):
            plain.score = max(plain.score, twin.score)
            twin.score += _TWIN


def _is_async_of(symbol: Symbol, plain: Symbol) -> bool:
    """`aget` or `getAsync` beside `get`: the same code twice."""
    if symbol.path != plain.path or symbol.parent != plain.parent:
        return False
    name, stem = (each.name.replace("_", "").lower() for each in (symbol, plain))
    return name in (f"async{stem}", f"{stem}async") or (name == f"a{stem}" and "async" in symbol.signature)
