"""Finds the uses of a target: in the files that use its name, or a name that stands for it."""

from collections.abc import Callable, Iterator

from codepith.cancellation import checkpoint
from codepith.graph.resolver import Resolver
from codepith.graph.results import Doubt, Reference, Role
from codepith.graph.spellings import by_convention, in_any_case
from codepith.graph.targets import Target, Verdict
from codepith.graph.units import Decl, Unit
from codepith.syntax.uses import blob, terms

ROLES = {
    terms.CALLS: Role.CALL,
    terms.READS: Role.READ,
    terms.WRITES: Role.WRITE,
    terms.TYPES: Role.TYPE,
    terms.EXTENDS: Role.BASE,
    terms.OVERRIDES: Role.OVERRIDE,
    terms.IMPORTS: Role.IMPORT,
}
# The words with which a constructor calls another.
_DELEGATES = ("super", "this", "base", "self", "Self", "static")


def spellings(resolver: Resolver, target: Target) -> Iterator[tuple[Unit, str]]:
    """Each file that may use the target, with a name that it may use it by."""
    decl, units = target.decl, resolver.units
    pending: list[tuple[str, Unit | None]] = [(decl.name, decl.unit if blob.BOUND in decl.flags else None)]
    if decl.unit.rules.ignores_case:
        yield from in_any_case(units, decl)
        return
    done: set[tuple[Unit, str]] = set()
    for name, only in pending:
        for unit in [only] if only else units.using(name, decl.unit.family):
            checkpoint()
            if (unit, name) in done:
                continue
            done.add((unit, name))
            yield unit, name
            for term, alias, reach in unit.body.rows(blob.ALIAS_KEY + name):
                if reach == blob.MEMBER_ALIAS and not decl.is_callable:
                    continue
                entry = (alias, unit if reach == blob.FILE_ALIAS else None)
                if entry not in pending and _is_meant(target.judge(unit, term)):
                    pending.append(entry)


def _is_meant(verdict: Verdict | None) -> bool:
    return verdict is not None and verdict.doubt != Doubt.UNKNOWN


def uses_of(resolver: Resolver, target: Target, role: str = "") -> list[Reference]:
    found: list[Reference] = []
    own_name = target.decl.name
    for unit, name in spellings(resolver, target):
        for marked, offsets in unit.body.rows(name):
            if role and marked[0] != role:
                continue
            verdict = target.judge(unit, marked[1:])
            is_alias = name != own_name and not unit.rules.ignores_case
            if verdict is None or (verdict.doubt == Doubt.UNKNOWN and (is_alias or _is_bare(marked))):
                continue
            spelt = name if is_alias else own_name
            collect(found, unit, spelt, marked[0], offsets, verdict.doubt, verdict.indirect or is_alias)
    for unit, name, marked, offsets in by_convention(resolver, target.decl) if not role else ():
        if verdict := target.judge(unit, marked[1:]):
            collect(found, unit, name, marked[0], offsets, verdict.doubt or Doubt.CONVENTION, True)
    return found


def _is_bare(marked: str) -> bool:
    """A type that cannot be resolved is not a member reached through an unknown receiver. Nor is a method."""
    is_type = marked[0] in (terms.TYPES, terms.EXTENDS) and terms.STEP not in marked
    return is_type or marked[0] == terms.OVERRIDES


def constructions(resolver: Resolver, target: Target, heirs: Callable[[Decl], list[Decl]]) -> list[Reference]:
    """The calls that run a constructor without naming it. `heirs` gives a type's direct subtypes."""
    assert target.owner is not None
    rules, units = target.decl.unit.rules, resolver.units
    types = [target.owner]
    places: dict[tuple[Unit, str], None] = {}
    for decl in types:
        for unit, name in spellings(resolver, Target(resolver, decl)):
            places[unit, name] = None
            for word in (*_DELEGATES, *rules.class_names, *rules.instantiators):
                places[unit, word] = None
        for word in (*_DELEGATES, *rules.class_names):
            places[units.at(decl.unit.path), word] = None
        for heir in heirs(decl) if rules.constructors else ():
            if heir not in types and target.decl in resolver.hierarchy.constructors(heir):
                types.append(heir)
    found: list[Reference] = []
    for unit, name in places:
        checkpoint()
        for marked, offsets in unit.body.rows(name):
            is_call = marked[0].lower() == terms.CALLS
            if is_call and (verdict := target.judge_construction(unit, marked[1:])):
                collect(found, unit, name, marked[0], offsets, verdict.doubt, True)
    return found


def collect(
    found: list[Reference], unit: Unit, name: str, mark: str, offsets: str, doubt: Doubt, indirect: bool
) -> None:
    role, file, locate = ROLES[mark.lower()], unit.file, unit.places.locate
    indirect = indirect or mark.isupper()
    for offset in offsets.split():
        found.append(Reference(file, *locate(int(offset)), role, name, doubt, indirect))


def in_order(references: list[Reference]) -> list[Reference]:
    """Certain first, then by the kind of doubt, source before tests, and position. One for each place."""
    ranks = {doubt: rank for rank, doubt in enumerate(Doubt)}
    references.sort(
        key=lambda each: (ranks[each.doubt], each.file.is_test, each.file.path, each.line, each.column)
    )
    distinct: dict[tuple[str, int, int], Reference] = {}
    for each in references:
        distinct.setdefault((each.file.path, each.line, each.column), each)
    return list(distinct.values())
