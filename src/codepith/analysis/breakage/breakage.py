"""Finds the uses that a change of symbols breaks."""

import re
from collections.abc import Iterator, Sequence

from codepith.analysis.breakage.ancestry import Ancestry, dropped_bases, is_abstract
from codepith.analysis.breakage.callers import Callers
from codepith.analysis.breakage.comparison import SymbolChange, Verb
from codepith.analysis.breakage.damage import Break, Damage
from codepith.analysis.breakage.entities import Entity, is_constructor
from codepith.analysis.breakage.forms import Shift, shift_of
from codepith.analysis.breakage.reach import has_adapted, lost_reach
from codepith.analysis.breakage.signatures import parameters_of
from codepith.analysis.walks import ancestors
from codepith.graph.relations import Relations
from codepith.graph.results import Role
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, Kind, Symbol
from codepith.syntax.conventions import convention_of


def risky(changes: Sequence[SymbolChange]) -> Iterator[SymbolChange]:
    """Those that can break a use. An added function that takes a removed one's name is given it as its past."""
    removed = {each.symbol.qualified: each.old for each in changes if each.verb is Verb.REMOVED}
    for change in changes:
        (verb, old, new), symbol = change, change.symbol
        if symbol.kind in OUTLINE_KINDS | {Kind.TEST, Kind.EXTENSION}:
            continue
        if verb is Verb.ADDED and new:
            if symbol.kind in CALLABLE_KINDS and (symbol.qualified in removed or is_constructor(symbol)):
                yield change._replace(old=removed.get(symbol.qualified))
            elif is_abstract(new):
                yield change
        elif verb is not Verb.CHANGED or (
            old and new and (lost_reach(old, new) or shift_of(old, new) or dropped_bases(old, new))
        ):
            yield change


class Inspector:
    def __init__(self, view: IndexView, relations: Relations) -> None:
        self._view, self._relations = view, relations
        self._callers, self._ancestry = Callers(view, relations), Ancestry(view, relations)

    def damage(self, change: SymbolChange) -> Damage:
        verb, old, new = change
        damage = Damage()
        if verb is Verb.ADDED and new and _is_secondary(new):
            return damage
        if new and not old and is_abstract(new):
            return Damage(list(self._ancestry.lacking_heirs(new)))
        if old and verb in (Verb.REMOVED, Verb.RENAMED, Verb.MOVED):
            damage.breaks += self.remaining_uses(old.symbol)
        if old and verb is Verb.REMOVED and is_constructor(old.symbol) and not _is_secondary(old):
            damage.breaks += self._constructions(old.symbol.path, old.symbol.qualified.rpartition(".")[0])
        if old and new:
            damage.breaks += self._out_of_reach(old, new)
            if shift := shift_of(old, new):
                damage.breaks += self._misspelt(new, shift)
        is_explained = verb is Verb.SIGNATURE and bool(damage.breaks)
        if old and new:
            self._judge_bases(old, new, damage)
        is_callable = new and not new.has_getter and not (old and old.is_read)
        if new and is_callable and verb not in (Verb.MOVED, Verb.CHANGED) and not is_explained:
            self._callers.judge(old, new, damage)
        # A place is listed once, under its surest fault.
        places: dict[object, Break] = {}
        for each in sorted(damage.breaks, key=lambda each: not each.certain):
            places.setdefault(each.reference[:3], each)
        damage.breaks = list(places.values())
        return damage

    def remaining_uses(self, gone: Symbol) -> list[Break]:
        found = self._relations.references_to_missing(gone.path, gone.qualified)
        return [Break(reference, "", reference.certain) for reference in found]

    def _out_of_reach(self, old: Entity, new: Entity) -> Iterator[Break]:
        if problem := lost_reach(old, new):
            for use in self._relations.references(new.symbol):
                if use.file != new.symbol.file and not has_adapted(self._view.text(use.file), new, problem):
                    yield Break(use, problem, use.certain)

    def _misspelt(self, new: Entity, shift: Shift) -> Iterator[Break]:
        symbol = new.symbol
        owner = re.escape("".join(symbol.qualified.split(".")[-2:-1]))
        # Where fields and methods are looked up apart, a use of the old form finds nothing.
        yield from (
            each._replace(problem=shift.problem) for each in self.remaining_uses(symbol) if each.certain
        )
        for use in self._relations.references(symbol):
            before = self._view.lines(use.file)[use.line - 1][: use.column - 1]
            through_type = re.search(rf"\b(?:{owner}\.|(?:{owner}|self|static)::)\$?$", before) is not None
            if use.role is not Role.IMPORT and shift.breaks(use, self._callers.arguments(use), through_type):
                yield Break(use, shift.problem, shift.certain and use.certain)

    def _judge_bases(self, old: Entity, new: Entity, damage: Damage) -> None:
        heir, dropped = new.symbol, dropped_bases(old, new)
        if not dropped:
            return
        kept = ancestors(self._relations, heir)
        damage.lost_bases = [name for name in dropped if all(each.name != name for each in kept)]
        lost = self._ancestry.lost_members(heir, damage.lost_bases)
        damage.breaks += self._ancestry.orphaned_uses(heir, lost)
        if any(map(is_constructor, lost)) and not self._ancestry.has_constructor(heir):
            damage.breaks += self._constructions(heir.path, heir.qualified)

    def _constructions(self, path: str, owner: str) -> Iterator[Break]:
        """Calls that still pass arguments to a type that lost its constructor. It may inherit another."""
        for each in self._view.symbols_named(owner.rpartition(".")[2]):
            is_owner = each.kind in TYPE_KINDS and (each.path, each.qualified) == (path, owner)
            for use in self._relations.references(each) if is_owner else ():
                passed = self._callers.arguments(use) if use.role is Role.CALL else None
                if passed and (passed.positional or passed.keywords):
                    yield Break(use, "still passes arguments", False)


def _is_secondary(entity: Entity) -> bool:
    """A constructor of a type that has another in its header, in its main block, or by default as a C# struct does."""
    if not is_constructor(entity.symbol) or entity.symbol.parent < 0:
        return False
    mark = convention_of(entity.symbol.file.language).secondary
    if mark and re.search(mark, entity.symbol.signature):
        return True
    owner = entity.version.symbols[entity.symbol.parent]
    return owner.kind in (Kind.STRUCT, Kind.EXTENSION) or parameters_of(entity.version, owner) is not None
