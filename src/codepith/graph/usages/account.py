"""The account of a name: every whole word that spells it, each in exactly one class.

Text search is the floor, and leaving a place out needs proof. So a gap in the resolver costs a guess:

    def total(self): ...       a declaration
    cart.total()               a certain use, as the resolver says
    {{ cart.total }}           a possible use, since nothing proves otherwise
    bill.total()               something else: it resolves to `Bill.total`
    # Adds up the total.       prose

`places` decides what the resolver has not, and `likelihood` orders the guesses.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from codepith.facts.records import Position
from codepith.graph.edges import RANKS, Edge, Location
from codepith.graph.usages.likelihood import likeliest_first
from codepith.graph.usages.places import SIGILS, NotUse, Places
from codepith.graph.usages.proofs import Prover
from codepith.index.text.words import WordMatches, WordSearch
from codepith.model import Symbol

_Key: TypeAlias = tuple[int, int, int]  # A file's id, a line and a column: quicker to hash than a `Location`.


class Account(NamedTuple):
    declarations: Sequence[Location]
    # Certain ones first, then the possible, likeliest first. They include uses under another name, such as an alias.
    uses: Sequence[Edge]
    doubtful: int  # How many of the last uses have only their spelling to speak for them.
    others: Sequence[Location]  # Proved to be something else.
    prose: Sequence[Location]  # In comments, documents and longer strings.
    unread: Sequence[str]  # The paths of files that could not be searched.

    @property
    def certain(self) -> list[Edge]:
        return [each for each in self.uses if each.certain]

    @property
    def possible(self) -> list[Edge]:
        return [each for each in self.uses if not each.certain]


def account_of(
    prover: Prover,
    words: WordSearch,
    declared: Sequence[Symbol],
    edges: Sequence[Edge],
    others: Sequence[Edge] = (),
) -> Account:
    """`edges` are what the resolver found for the prover's subject, less the `others` that a library disproved."""
    view, subject, symbol = prover.resolver.units.view, prover.subject, prover.subject.symbol
    declarations = list(dict.fromkeys(Location(each.file, each.line, each.column) for each in declared))
    uses = _distinct(edges, declarations)
    known: defaultdict[int, set[int]] = defaultdict(set)  # Offsets, by file id.
    for edge in (*uses, *others):
        known[edge.file.id].add(edge.offset)
    # A provider that knows a line gives its edge no offset.
    located = {_key(each) for each in (*declarations, *(each.location for each in uses if not each.offset))}
    namesakes = {_key(each): each for each in view.symbols_named(symbol.name)}
    not_uses: dict[NotUse, list[Location]] = {
        NotUse.OTHER: [each.location for each in others],
        NotUse.PROSE: [],
    }
    found, unread = words.find(view, symbol.name) if symbol.name.strip() else ([], [])
    for matches in found:
        file, text, _ = matches
        unknown = [each for each in _unknown(matches, known[file.id]) if located.isdisjoint(each[-1])]
        if not unknown:
            continue
        places = Places(prover, file, text)
        if shared := places.of_all:
            not_uses[shared] += [location for _, location, _ in unknown]
            continue
        for offset, location, keys in unknown:
            kind, verdict = places.judge(offset, namesakes.get(keys[0]) or namesakes.get(keys[-1]))
            if isinstance(verdict, NotUse):
                not_uses[verdict].append(location)
            else:
                position = Position(location.line, location.column, places.enclosing(offset))
                locate = {offset: position}.__getitem__
                uses.append(Edge(symbol, kind, verdict, symbol.name, False, file, offset, locate))
    ranked, doubtful = likeliest_first(subject, uses, {each.file.id: each.text for each in found})
    return Account(declarations, ranked, doubtful, not_uses[NotUse.OTHER], not_uses[NotUse.PROSE], unread)


def _key(place: Location | Symbol) -> _Key:
    return place.file.id, place.line, place.column


def _distinct(edges: Sequence[Edge], declarations: Sequence[Location]) -> list[Edge]:
    """The surest edge at each place that is no declaration."""
    homes, found = {each.file.id for each in declarations}, dict[object, Edge]()
    for edge in sorted(edges, key=lambda each: (RANKS[each.reason], each.indirect)):
        if edge.file.id not in homes or edge.location not in declarations:
            found.setdefault((edge.file.id, edge.offset or edge.location), edge)
    return list(found.values())


def _unknown(matches: WordMatches, known: set[int]) -> Iterator[tuple[int, Location, tuple[_Key, ...]]]:
    """The matches at which the resolver has no edge, each with the keys of a symbol that is named there."""
    file, text, offsets = matches
    line, line_start, reached = 1, 0, 0
    for offset in offsets:
        if offset in known or (offset - 1 in known and text[offset - 1] in SIGILS):
            continue
        if ends := text.count("\n", reached, offset):
            line, line_start = line + ends, text.rfind("\n", reached, offset) + 1
        reached = offset
        column = offset - line_start + 1
        # A name's position can be that of its sigil or its quote.
        key, is_marked = (file.id, line, column), offset and text[offset - 1] in SIGILS
        yield (
            offset,
            Location(file, line, column),
            (key, (file.id, line, column - 1)) if is_marked else (key,),
        )
