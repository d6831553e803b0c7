"""What a type breaks by losing a base, and what it asks of its subtypes by gaining an abstract method."""

import re
from collections.abc import Iterator, Sequence

from codepith.analysis.breakage.damage import Break, left_behind
from codepith.analysis.breakage.entities import Entity, is_constructor
from codepith.analysis.walks import ancestors, descendants
from codepith.cancellation import checkpoint
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import TYPE_KINDS, Kind, Symbol
from codepith.syntax.conventions import convention_of
from codepith.syntax.parsing import spec_of
from codepith.syntax.rules import rules_of

_BASE_KINDS = TYPE_KINDS | {Kind.MODULE}  # Ruby's mixins are modules.
_OPEN_KINDS = (Kind.INTERFACE, Kind.TRAIT)
_ABSTRACT_TYPE = re.compile(r"\b(?:abstract|ABC)\b")


def dropped_bases(old: Entity, new: Entity) -> list[str]:
    """The names that it was written to derive from, and is no more."""
    if old.symbol.kind not in _BASE_KINDS:
        return []
    return sorted(old.bases - new.bases - set(rules_of(old.symbol.file.language).empty_bases))


class Ancestry:
    def __init__(self, view: IndexView, relations: Relations) -> None:
        self._view, self._relations = view, relations

    def lost_members(self, heir: Symbol, bases: Sequence[str]) -> list[Symbol]:
        """Those of every type so named. A namesake's do no harm: only uses that now find nothing are listed."""
        family = spec_of(heir.file.language).family
        named = [
            each
            for name in bases
            for each in self._view.symbols_named(name)
            if each.kind in _BASE_KINDS and each != heir and spec_of(each.file.language).family == family
        ]
        kept = ancestors(self._relations, heir)
        lines = (each for base in named for each in [base, *ancestors(self._relations, base)])
        lost = [each for each in dict.fromkeys(lines) if each not in kept]
        return [member for base in lost for member in self._members(base)]

    def orphaned_uses(self, heir: Symbol, lost: Sequence[Symbol]) -> Iterator[Break]:
        # A library's type that is still among its bases may have a member of the same name.
        members = self._members(heir)
        is_sure = not (members and self._relations.has_outside_ancestor(members[0]))
        owners = {each.name: each.qualified.rpartition(".")[0] for each in reversed(lost)}
        for name, owner in sorted(owners.items()):
            checkpoint()
            for use in self._relations.references_to_missing(heir.path, f"{heir.qualified}.{name}"):
                if use.certain:
                    yield Break(use, f"{name} came from {owner}", is_sure)

    def has_constructor(self, heir: Symbol) -> bool:
        return any(
            is_constructor(each)
            for owner in [heir, *ancestors(self._relations, heir)]
            for each in self._members(owner)
        )

    def lacking_heirs(self, method: Entity) -> Iterator[Break]:
        """The concrete subtypes of an abstract method's owner that neither have nor inherit their own."""
        symbol = method.symbol
        overriding = {each.qualified.rpartition(".")[0] for each in self._relations.overrides(symbol)}
        for heir in descendants(self._relations, method.version.symbols[symbol.parent]):
            is_concrete = heir.kind not in _OPEN_KINDS and not _ABSTRACT_TYPE.search(heir.signature)
            if is_concrete and overriding.isdisjoint(
                each.qualified for each in [heir, *ancestors(self._relations, heir)]
            ):
                yield left_behind(heir, "does not implement it")

    def _members(self, owner: Symbol) -> list[Symbol]:
        """Also those that stand outside it, as Go's methods do, in the files of its folder."""
        folder = owner.path.rpartition("/")[0]
        files = [owner.file]
        if rules_of(owner.file.language).open_types:
            files += [
                each for each in self._view.files_using(owner.name) if each.path.rpartition("/")[0] == folder
            ]
        symbols = (each for file in dict.fromkeys(files) for each in self._view.symbols_in(file))
        return [each for each in symbols if each.qualified.rpartition(".")[0] == owner.qualified]


def is_abstract(method: Entity) -> bool:
    symbol, pattern = method.symbol, convention_of(method.symbol.file.language).abstract
    if symbol.kind != Kind.METHOD or symbol.parent < 0 or is_constructor(symbol):
        return False
    text = method.version.text[symbol.start : symbol.end].decode()
    is_bodiless = not re.search(r"[{=]|\?\s*[(<]", text) and not method.modifiers & {"optional", "static"}
    is_in_interface = method.version.symbols[symbol.parent].kind in _OPEN_KINDS
    return (
        "abstract" in method.modifiers
        or (is_in_interface and is_bodiless)
        or bool(pattern and re.search(pattern, text))
    )
