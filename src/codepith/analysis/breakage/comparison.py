"""Compares the symbols of two versions of some files. A symbol that only moved in its file has not changed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from rapidfuzz.distance import Indel

from codepith.analysis.breakage.entities import Entity, is_open_block
from codepith.analysis.breakage.signatures import parameters_of
from codepith.analysis.breakage.versions import Version
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, Kind, Symbol
from codepith.syntax.rules import rules_of

_RENAMED_SIMILARITY = 0.85
# Short bodies, such as `pass` or `return nil`, are alike by chance.
_TELLING_TOKENS = 20
_MOST_PAIRS = 20_000


class Verb(StrEnum):
    """Most serious first."""

    REMOVED = "removed"
    RENAMED = "renamed"
    MOVED = "moved"
    SIGNATURE = "new signature"
    CHANGED = "changed"
    ADDED = "added"


class SymbolChange(NamedTuple):
    verb: Verb
    old: Entity | None
    new: Entity | None

    @property
    def symbol(self) -> Symbol:
        """As it is now, or else as it was."""
        entity = self.new or self.old
        assert entity is not None
        return entity.symbol


class Comparison(NamedTuple):
    changes: list[SymbolChange]  # Members of an added, removed or renamed symbol are not listed.
    changed_outside: bool  # Imports, comments or statements that belong to no symbol.


def compare(pairs: Sequence[tuple[Version, Version]]) -> list[Comparison]:
    """One result for each old and new version. A symbol that moved between files is listed at its new home."""
    results = [_compare_file(old, new) for old, new in pairs]
    removed = {
        (change.symbol.qualified, tuple(change.old.tokens)): change.old
        for result in results
        for change in result.changes
        if change.verb is Verb.REMOVED and change.old and change.symbol.kind not in OUTLINE_KINDS
    }
    for result in results if removed else ():
        for position, change in enumerate(result.changes):
            added = change.new if change.verb is Verb.ADDED else None
            if added and (origin := removed.pop((added.symbol.qualified, tuple(added.tokens)), None)):
                result.changes[position] = SymbolChange(Verb.MOVED, origin, added)
    moved = {id(change.old) for result in results for change in result.changes if change.verb is Verb.MOVED}
    for result in results:
        result.changes[:] = [each for each in result.changes if each.new or id(each.old) not in moved]
    return results


def _compare_file(old: Version, new: Version) -> Comparison:
    before, after = _Tree(old), _Tree(new)
    changes = list(_compare_members(before, [-1], after, [-1]))
    changes.sort(key=lambda change: change.symbol.line)
    return Comparison(changes, before.own_text(-1) != after.own_text(-1))


class _Tree:
    def __init__(self, version: Version) -> None:
        self.version = version
        self._children: defaultdict[int, list[Symbol]] = defaultdict(list)
        for symbol in version.symbols:
            self._children[symbol.parent].append(symbol)

    def members(self, parents: Sequence[int]) -> dict[tuple[str, str], Entity]:
        entities: dict[tuple[str, str], Entity] = {}
        for parent in parents:
            owner = f"{self.version.symbols[parent].qualified}." if parent >= 0 else ""
            for symbol in self._children[parent]:
                key = symbol.qualified.removeprefix(owner), _sort_of(symbol)
                entities.setdefault(key, Entity(self.version, [])).symbols.append(symbol)
        return entities

    def own_text(self, ordinal: int) -> list[bytes]:
        """Its lines, less its members', blank ones and the separators that come and go with members."""
        text = self.version.text
        start, end = 0, len(text)
        if ordinal >= 0:
            start, end = self.version.symbols[ordinal].doc_start, self.version.symbols[ordinal].end
        if ordinal >= 0 and not self._children[ordinal]:
            return [line for line in text[start:end].splitlines() if line.strip()]
        parts = []
        for child in self._children[ordinal]:
            parts.append(text[start : child.doc_start])
            start = child.end
        lines = b"\n".join([*parts, text[start:end]]).splitlines()
        return [line for line in lines if line.strip(b" \t,;")]


def _sort_of(symbol: Symbol) -> str:
    """A constant that becomes a function is still the same name to its users; a type and its `impl` are not."""
    return "type" if symbol.kind in TYPE_KINDS else symbol.kind if symbol.kind == Kind.EXTENSION else ""


def _compare_members(
    before: _Tree, old_parents: Sequence[int], after: _Tree, new_parents: Sequence[int]
) -> Iterator[SymbolChange]:
    olds, news = before.members(old_parents), after.members(new_parents)
    gone = [entity for key, entity in olds.items() if key not in news]
    come = [entity for key, entity in news.items() if key not in olds]
    renames = _renames(gone, come)
    for old, new in [*((olds[key], news[key]) for key in olds if key in news), *renames]:
        old_ordinals, new_ordinals = (
            [each.ordinal for each in old.symbols],
            [each.ordinal for each in new.symbols],
        )
        if any(new is renamed for _, renamed in renames):
            yield SymbolChange(Verb.RENAMED, old, new)
        elif sorted(map(before.own_text, old_ordinals)) != sorted(map(after.own_text, new_ordinals)):
            yield SymbolChange(Verb.SIGNATURE if _has_new_signature(old, new) else Verb.CHANGED, old, new)
        elif new.symbol.kind in TYPE_KINDS and _parameters(old) != _parameters(new):
            yield SymbolChange(Verb.SIGNATURE, old, new)  # Its parameters are members too.
        elif (
            new.symbol.kind in TYPE_KINDS
            and rules_of(new.symbol.file.language).embedding
            and old.bases - new.bases
        ):
            yield SymbolChange(Verb.CHANGED, old, new)  # And so are its bases.
        yield from _compare_members(before, old_ordinals, after, new_ordinals)
    paired = {id(entity) for pair in renames for entity in pair}
    for old in (entity for entity in gone if id(entity) not in paired):
        if is_open_block(old.symbol):
            yield from _compare_members(before, [each.ordinal for each in old.symbols], after, [])
        else:
            yield SymbolChange(Verb.REMOVED, old, None)
    for new in (entity for entity in come if id(entity) not in paired):
        if is_open_block(new.symbol) and new.symbol.kind != Kind.EXTENSION:
            yield from _compare_members(before, [], after, [each.ordinal for each in new.symbols])
        else:
            yield SymbolChange(Verb.ADDED, None, new)


def _has_new_signature(old: Entity, new: Entity) -> bool:
    if (old.is_called and new.has_getter) or (old.has_getter and new.is_called):
        return True
    if not {old.symbol.kind, new.symbol.kind} <= (CALLABLE_KINDS | TYPE_KINDS) - {Kind.TEST}:
        return False

    def spelt(entity: Entity) -> list[str]:
        return sorted(re.sub(r"\s+|,(?=\s*\))", "", each.signature) for each in entity.symbols)

    # A signature is cut when long, and leaves out decorators such as `@staticmethod`.
    return spelt(old) != spelt(new) or _parameters(old) != _parameters(new)


def _parameters(entity: Entity) -> set[object]:
    return {parameters_of(entity.version, each) for each in entity.symbols}


def _renames(gone: Sequence[Entity], come: Sequence[Entity]) -> list[tuple[Entity, Entity]]:
    if len(gone) * len(come) > _MOST_PAIRS:
        return []
    scored = []
    for old in gone:
        for new in (entity for entity in come if entity.symbol.kind == old.symbol.kind):
            least = _RENAMED_SIMILARITY if len(old.tokens) >= _TELLING_TOKENS else 1.0
            if similarity := Indel.normalized_similarity(old.tokens, new.tokens, score_cutoff=least):
                scored.append((similarity, old, new))
    # Where two candidates are equally good, either choice would be made up.
    ties = Counter((score, id(entity)) for score, old, new in scored for entity in (old, new))
    pairs, taken = [], set[int]()
    for score, old, new in sorted(scored, key=lambda each: -each[0]):
        if taken.isdisjoint((id(old), id(new))) and ties[score, id(old)] == ties[score, id(new)] == 1:
            pairs.append((old, new))
        taken.update((id(old), id(new)))
    return pairs
