"""The diff of two versions of some files, by symbol. A symbol that only moved within its file has not changed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import Indel

from codepith.facts.signatures import Signature
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, VALUE_KINDS, Kind, Symbol
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import spec_of

_RENAMED_SIMILARITY = 0.85
_TELLING_TOKENS = 20  # Shorter bodies, such as `pass` or `return nil`, are alike by chance.
_MOST_PAIRS = 20_000
_TOKEN = re.compile(rb"[\w\x80-\xff]+|\S")


@dataclass(eq=False)
class SymbolGroup:
    """The symbols that share a name in one scope: a function's overloads, or a getter and its setter."""

    source: SourceFile
    symbols: list[Symbol]

    @property
    def symbol(self) -> Symbol:
        """The last, which stands for them all."""
        return self.symbols[-1]

    @property
    def text(self) -> bytes:
        return b" ".join(self.source.text[each.start : each.end] for each in self.symbols)

    @property
    def documented_text(self) -> list[bytes]:
        return [self.source.text[each.doc_start : each.end] for each in self.symbols]

    @cached_property
    def tokens(self) -> list[bytes]:
        """Its text without its own name."""
        name = self.symbol.name.encode()
        return [token for token in _TOKEN.findall(self.text) if token != name]

    @cached_property
    def modifiers(self) -> set[str]:
        """The words before its name."""
        before = re.split(rf"\b{re.escape(self.symbol.name)}\b", self.symbol.signature)[0]
        return set(re.findall(r"\w+", before))

    @cached_property
    def signatures(self) -> list[Signature]:
        """Those that can be read."""
        return [*filter(None, map(self.source.signature_of, self.symbols))]

    @property
    def bases(self) -> set[str]:
        return {name for each in self.symbols for name in self.source.bases.get(each.ordinal, ())}

    @property
    def has_getter(self) -> bool:
        return self._has_head(self.source.spec.calls.getter)

    @property
    def has_setter(self) -> bool:
        return self._has_head(self.source.spec.calls.setter)

    @property
    def is_read(self) -> bool:
        """A value or a property: naming it gives its value."""
        return self.symbol.kind in VALUE_KINDS or self.has_getter or self.has_setter

    @property
    def is_called(self) -> bool:
        return self.symbol.kind in CALLABLE_KINDS and not self.is_read

    def _has_head(self, pattern: str) -> bool:
        return bool(pattern) and any(re.search(pattern, self.source.head_of(each)) for each in self.symbols)


class ChangeKind(StrEnum):
    """Most serious first."""

    REMOVED = "removed"
    RENAMED = "renamed"
    MOVED = "moved"
    SIGNATURE = "new signature"
    CHANGED = "changed"
    ADDED = "added"


class SymbolChange(NamedTuple):
    kind: ChangeKind
    old: SymbolGroup | None
    new: SymbolGroup | None

    @property
    def symbol(self) -> Symbol:
        """As it is now, or else as it was."""
        group = self.new or self.old
        assert group is not None
        return group.symbol


class SymbolDiff(NamedTuple):
    old: SourceFile
    new: SourceFile
    changes: list[SymbolChange]  # Members of an added, removed or renamed symbol are not listed.
    changed_outside: bool  # Imports, comments or statements that belong to no symbol.


def diff_symbols(versions: Sequence[tuple[SourceFile, SourceFile]]) -> list[SymbolDiff]:
    """One diff for each old and new version. A symbol that moved between files is listed at its new home."""
    diffs = [_diff_file(old, new) for old, new in versions]
    removed = {
        (change.symbol.qualified, tuple(change.old.tokens)): change.old
        for diff in diffs
        for change in diff.changes
        if change.kind is ChangeKind.REMOVED and change.old and change.symbol.kind not in OUTLINE_KINDS
    }
    moved = set()
    for diff in diffs if removed else ():
        for position, (_, old, new) in enumerate(diff.changes):
            if new and not old and (origin := removed.pop((new.symbol.qualified, tuple(new.tokens)), None)):
                diff.changes[position] = SymbolChange(ChangeKind.MOVED, origin, new)
                moved.add(origin)
    for diff in diffs:
        diff.changes[:] = [each for each in diff.changes if each.new or each.old not in moved]
    return diffs


def is_open_block(symbol: Symbol) -> bool:
    """An extension or a namespace: other files may have one of that name, and only its members are its own."""
    is_namespace = symbol.kind == Kind.MODULE and spec_of(symbol.file.language).modules.namespaces
    return symbol.kind == Kind.EXTENSION or (
        is_namespace and symbol.signature.startswith(("namespace", "package"))
    )


class _Outline:
    """A file's symbols, by parent."""

    def __init__(self, source: SourceFile) -> None:
        self._source = source
        self._children: defaultdict[int, list[Symbol]] = defaultdict(list)
        for symbol in source.symbols:
            if not symbol.is_local:  # Those are lines of their function.
                self._children[symbol.parent].append(symbol)

    def members(self, parents: Sequence[int]) -> dict[tuple[str, bool, bool], SymbolGroup]:
        """A constant that becomes a function keeps its key, but a type and its `impl` have one each."""
        groups: dict[tuple[str, bool, bool], SymbolGroup] = {}
        for parent in parents:
            owner = f"{self._source.symbols[parent].qualified}." if parent >= 0 else ""
            for symbol in self._children[parent]:
                name = symbol.qualified.removeprefix(owner)
                key = name, symbol.kind in TYPE_KINDS, symbol.kind == Kind.EXTENSION
                groups.setdefault(key, SymbolGroup(self._source, [])).symbols.append(symbol)
        return groups

    def own_lines(self, ordinal: int) -> list[bytes]:
        """A symbol's lines, less its members', blank ones and the separators that come and go with members."""
        text = self._source.text
        start, end = 0, len(text)
        if ordinal >= 0:
            start, end = self._source.symbols[ordinal].doc_start, self._source.symbols[ordinal].end
            if not self._children[ordinal]:
                return [line for line in text[start:end].splitlines() if line.strip()]
        parts = []
        for child in self._children[ordinal]:
            parts.append(text[start : child.doc_start])
            start = child.end
        lines = b"\n".join([*parts, text[start:end]]).splitlines()
        return [line for line in lines if line.strip(b" \t,;")]


def _diff_file(old: SourceFile, new: SourceFile) -> SymbolDiff:
    before, after = _Outline(old), _Outline(new)
    changes = [*_diff_members(before, [-1], after, [-1]), *_new_local_signatures(old, new)]
    changes.sort(key=lambda change: change.symbol.line)
    return SymbolDiff(old, new, changes, before.own_lines(-1) != after.own_lines(-1))


def _new_local_signatures(old: SourceFile, new: SourceFile) -> Iterator[SymbolChange]:
    """A nested function has callers too. One whose name is not its own in both versions cannot be paired."""

    def functions(source: SourceFile) -> dict[str, SymbolGroup]:
        found = [each for each in source.symbols if each.is_local and each.kind in CALLABLE_KINDS]
        counts = Counter(each.qualified for each in found)
        return {each.qualified: SymbolGroup(source, [each]) for each in found if counts[each.qualified] == 1}

    olds = functions(old)
    for name, group in functions(new).items():
        if name in olds and olds[name].text != group.text and _has_new_signature(olds[name], group):
            yield SymbolChange(ChangeKind.SIGNATURE, olds[name], group)


def _diff_members(
    before: _Outline, old_parents: Sequence[int], after: _Outline, new_parents: Sequence[int]
) -> Iterator[SymbolChange]:
    olds, news = before.members(old_parents), after.members(new_parents)
    gone = [group for key, group in olds.items() if key not in news]
    come = [group for key, group in news.items() if key not in olds]
    renames = _renames(gone, come)
    for old, new in ({olds[key]: news[key] for key in olds if key in news} | renames).items():
        if old.documented_text == new.documented_text and old not in renames:
            continue
        is_type = new.symbol.kind in TYPE_KINDS
        if old in renames:
            yield SymbolChange(ChangeKind.RENAMED, old, new)
        elif sorted(map(before.own_lines, _ordinals(old))) != sorted(map(after.own_lines, _ordinals(new))):
            kind = ChangeKind.SIGNATURE if _has_new_signature(old, new) else ChangeKind.CHANGED
            yield SymbolChange(kind, old, new)
        elif is_type and set(old.signatures) != set(new.signatures):
            yield SymbolChange(ChangeKind.SIGNATURE, old, new)  # Its parameters are members too.
        elif is_type and new.source.spec.types.embedding and old.bases - new.bases:
            yield SymbolChange(ChangeKind.CHANGED, old, new)  # And so are its bases.
        yield from _diff_members(before, _ordinals(old), after, _ordinals(new))
    paired = {*renames, *renames.values()}
    for old in (group for group in gone if group not in paired):
        if is_open_block(old.symbol):
            yield from _diff_members(before, _ordinals(old), after, [])
        else:
            yield SymbolChange(ChangeKind.REMOVED, old, None)
    for new in (group for group in come if group not in paired):
        if is_open_block(new.symbol) and new.symbol.kind != Kind.EXTENSION:
            yield from _diff_members(before, [], after, _ordinals(new))
        else:
            yield SymbolChange(ChangeKind.ADDED, None, new)


def _ordinals(group: SymbolGroup) -> list[int]:
    return [each.ordinal for each in group.symbols]


def _has_new_signature(old: SymbolGroup, new: SymbolGroup) -> bool:
    if (old.is_called and new.has_getter) or (old.has_getter and new.is_called):
        return True
    if not {old.symbol.kind, new.symbol.kind} <= (CALLABLE_KINDS | TYPE_KINDS) - {Kind.TEST}:
        return False

    def spelt(group: SymbolGroup) -> list[str]:
        return sorted(re.sub(r"\s+|,(?=\s*\))", "", each.signature) for each in group.symbols)

    # The text is cut when long, and leaves out decorators such as `@staticmethod`.
    return spelt(old) != spelt(new) or set(old.signatures) != set(new.signatures)


def _renames(gone: Sequence[SymbolGroup], come: Sequence[SymbolGroup]) -> dict[SymbolGroup, SymbolGroup]:
    """For each that is gone, the newcomer with nearly the same text, if there is one."""
    if len(gone) * len(come) > _MOST_PAIRS:
        return {}
    scored = []
    for old in gone:
        for new in (group for group in come if group.symbol.kind == old.symbol.kind):
            least = _RENAMED_SIMILARITY if len(old.tokens) >= _TELLING_TOKENS else 1.0
            if similarity := Indel.normalized_similarity(old.tokens, new.tokens, score_cutoff=least):
                scored.append((similarity, old, new))
    # Where two candidates are equally good, either choice would be made up.
    ties = Counter((score, group) for score, old, new in scored for group in (old, new))
    renames, taken = {}, set[SymbolGroup]()
    for score, old, new in sorted(scored, key=lambda each: -each[0]):
        if taken.isdisjoint((old, new)) and ties[score, old] == ties[score, new] == 1:
            renames[old] = new
        taken.update((old, new))
    return renames
