"""Chooses the symbols of a context pack: a trace's frames, then the best of the search's hits.

A search ranks by likeness to the question. A pack also needs the code that does the work, what that code is
tied to, and no two symbols that say the same. Rerun `benchmarks.packs` and `benchmarks.search_tasks`
after a change.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from codepith.analysis.budget import Budget
from codepith.embedding.encoder import Encoder
from codepith.graph.edges import EdgeKind
from codepith.graph.relations import Relations
from codepith.index.passages import NO_ORDINAL
from codepith.index.view import IndexView
from codepith.index.words import split_words
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, File, Symbol
from codepith.search.engine import Answer
from codepith.search.pack.symbol_lines import lines_of
from codepith.search.ranking.hits import Hit
from codepith.search.traces.locations import Fit, Location

HITS = 150
# In verbosity. A short question asks how something works. For a task, neighbours crowd out the code to change.
_FOLLOWS_EDGES_BELOW = 0.25
_WEIGHED = 40  # How many have their code read.
_LEADERS = 8  # How many pass some of their score on.
_EMBEDDED, _EMBEDDED_TOKENS, _READ_CHARS = 16, 64, 4000
_DECLARING_LEADERS, _USERS_WORK, _FEW_USERS = 2, 100, 4
_ENOUGH_LINES = 40
_BY_A_FRAMEWORK = (EdgeKind.REQUEST, EdgeKind.INJECT, EdgeKind.EVENT)

# In units of the search's score.
_NAMED = 2.5  # The question spells its name.
_SUBSTANCE = 0.4  # For each factor of e in its lines of code.
_UNRANKED = -3.5  # Where a callee starts, from its leader, if the search passed it over.
_PULL = 0.4  # The share of its distance from a leader that it makes up.
_USER = -1.5  # Where one of the few users of a leading constant or type starts, from it.
_TWIN = -6.0
_MEANING = 10.0  # For a cosine of 1.

_KEYWORDS = frozenset({"self", "this", "def", "func", "function", "const", "public", "return", "if"})
_IDENTIFIER = re.compile(r"\b\w*[^\W_](?:_|(?<=[a-z])[A-Z])\w+")

LINES = "lines"  # The kind and name of a stand-in symbol, for code outside every definition.
_LINES_ROUND_A_FRAME = 5
_FRAME_FOCUS = 100.0  # Against at most 1 for a line that matches.
_MOST_IN_FOCUS = 12  # For each hit.


@dataclass
class Pick:
    symbol: Symbol
    score: float
    focus: dict[int, float] = field(default_factory=dict)  # The lines that matter, and how much.
    frames: list[Location] = field(default_factory=list)  # Those of the question that lie here.
    callees: dict[Symbol, str] = field(
        default_factory=dict
    )  # Among the other picks, each with its edge's `how`.


Picks = dict[Symbol, Pick]


def picks_for(
    view: IndexView,
    relations: Relations,
    encoder: Encoder | None,
    answer: Answer,
    count: int,
    handlers: Sequence[Symbol] = (),
) -> list[Pick]:
    """Frames come first, from the innermost, and may alone be more than `count`. Then the best.

    `handlers` serve the URLs in the question, and count as much as the best hit.
    """
    picks = _of_hits(answer.hits, set(_IDENTIFIER.findall(answer.title)))
    top = max((pick.score for pick in picks.values()), default=0.0)
    for handler in handlers:
        picks.setdefault(handler, Pick(handler, top)).score = top
    if answer.verbosity < _FOLLOWS_EDGES_BELOW:
        _share_with_users(view, relations, picks)
        _share_along_calls(view, relations, picks)
    _drop_async_twins(picks)
    if answer.verbosity < 1:  # A report's own words pick the function better than these two do.
        _weigh_substance(view, _best(picks, _WEIGHED))
        if encoder is not None and picks:
            _weigh_meaning(view, encoder, answer.title, _best(picks, _EMBEDDED))
    framed = _of_frames(answer.frames, picks)
    others = [pick for pick in _best(picks, count + len(framed)) if not pick.frames]
    chosen = framed + others[: max(count - len(framed), 0)]
    symbols = {pick.symbol for pick in chosen}
    for pick in chosen[:count]:
        if pick.symbol.kind not in {*TYPE_KINDS, LINES} and relations.is_resolved(pick.symbol.file):
            called = {edge.target: edge.how for edge in relations.outgoing(pick.symbol) if edge.certain}
            pick.callees = {
                each: how for each, how in called.items() if each in symbols and each != pick.symbol
            }
    return chosen


def _of_hits(hits: Sequence[Hit], named: set[str]) -> Picks:
    """The parts of a long symbol make one pick, whose focus is strongest in the best part."""
    picks: Picks = {}
    best_scores: dict[Symbol, float] = {}
    for hit in hits:
        symbol = hit.symbol or _lines_as_symbol(hit.file, hit.start_line, hit.end_line)
        pick = picks.setdefault(symbol, Pick(symbol, hit.score + _NAMED * (symbol.name in named)))
        weight = math.exp((hit.score - best_scores.setdefault(symbol, hit.score)) / 2)
        lines = sorted(hit.matching_lines.items(), key=lambda each: -each[1])[:_MOST_IN_FOCUS]
        pick.focus |= {line: weight * worth / lines[0][1] for line, worth in lines}
    return picks


def _of_frames(frames: Sequence[Location], picks: Picks) -> list[Pick]:
    least = min((pick.score for pick in picks.values()), default=0.0)
    framed: Picks = {}
    for frame in frames:
        first, last = frame.line - _LINES_ROUND_A_FRAME, frame.line + _LINES_ROUND_A_FRAME
        symbol = frame.symbol or _lines_as_symbol(frame.file, max(first, 1), min(last, frame.file.lines))
        pick = framed[symbol] = picks.setdefault(symbol, Pick(symbol, least))
        pick.frames.append(frame)
        if frame.fit != Fit.STALE:
            pick.focus[frame.line] = _FRAME_FOCUS
    return list(framed.values())


def _lines_as_symbol(file: File, first: int, last: int) -> Symbol:
    return Symbol(file, NO_ORDINAL, LINES, LINES, LINES, -1, first, 1, first, last, first, 0, 0, 0, "", "")


def _best(picks: Picks, count: int) -> list[Pick]:
    return sorted(picks.values(), key=lambda pick: -pick.score)[:count]


def _pull(picks: Picks, symbol: Symbol, leader_score: float) -> None:
    pick = picks.setdefault(symbol, Pick(symbol, leader_score + _UNRANKED))
    pick.score += _PULL * max(0, leader_score - pick.score)


def _share_with_users(view: IndexView, relations: Relations, picks: Picks) -> None:
    """A setting or an annotation says what can happen. The few functions that read it say how."""
    for leader in _best(picks, _DECLARING_LEADERS):
        if leader.symbol.kind in {*CALLABLE_KINDS, *OUTLINE_KINDS, LINES} or not Budget(
            view, _USERS_WORK
        ).spend(leader.symbol):
            continue
        uses = (each for each in relations.incoming(leader.symbol) if each.certain and not each.file.is_test)
        users = {each.source_symbol(view): None for each in uses if each.file != leader.symbol.file}
        functions = [each for each in users if each and each.kind in CALLABLE_KINDS]
        for function in functions if len(functions) <= _FEW_USERS else ():
            _pull(picks, function, leader.score)
            picks[function].score = max(picks[function].score, leader.score + _USER)


def _share_along_calls(view: IndexView, relations: Relations, picks: Picks) -> None:
    """With what the leaders call, and with what calls them in their own files."""
    leaders = {
        pick.symbol: pick.score for pick in _best(picks, _LEADERS) if pick.symbol.kind not in TYPE_KINDS
    }
    pulls: dict[Symbol, float] = {}
    for file in filter(relations.is_resolved, dict.fromkeys(each.file for each in leaders)):
        symbols = view.symbols_in(file)
        for edge in relations.certain_edges_in(file, (EdgeKind.CALL, EdgeKind.READ, *_BY_A_FRAMEWORK)):
            target, ordinal = edge.target, edge.source.ordinal
            user = symbols[ordinal] if ordinal >= 0 else target
            for leader, other in ((user, target), (target, user)):
                # A callee elsewhere that the search passed over is most often a general helper.
                is_near = other.file == file or other in picks or edge.kind in _BY_A_FRAMEWORK
                if leader in leaders and other != leader and other.kind in CALLABLE_KINDS and is_near:
                    pulls[other] = max(pulls.get(other, -math.inf), leaders[leader])
    for symbol, score in pulls.items():
        _pull(picks, symbol, score)


def _weigh_substance(view: IndexView, leaders: Sequence[Pick]) -> None:
    for pick in leaders:
        if pick.symbol.kind not in TYPE_KINDS | OUTLINE_KINDS:
            lines = len(lines_of(pick.symbol, view.lines(pick.symbol.file)).code)
            pick.score += _SUBSTANCE * math.log(min(max(lines, 1), _ENOUGH_LINES))


def _weigh_meaning(view: IndexView, encoder: Encoder, query: str, finalists: Sequence[Pick]) -> None:
    """The index embeds only names and doc comments. For these few, the words of the code itself are affordable."""
    texts = []
    for symbol in (pick.symbol for pick in finalists):
        code = " ".join(view.lines(symbol.file)[symbol.doc_line - 1 : symbol.end_line])
        words = split_words(f"{symbol.qualified} {code[:_READ_CHARS]}")
        texts.append(" ".join(dict.fromkeys(word for word in words if word not in _KEYWORDS)))
    question, *bodies = encoder.encode([query, *texts], _EMBEDDED_TOKENS, queries=1)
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
    if symbol.kind == LINES or symbol.path != plain.path or symbol.parent != plain.parent:
        return False
    name, stem = (each.name.replace("_", "").lower() for each in (symbol, plain))
    return name in (f"async{stem}", f"{stem}async") or (name == f"a{stem}" and "async" in symbol.signature)
