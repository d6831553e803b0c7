"""Incoming edges: the uses of a symbol."""

from collections.abc import Iterator, Sequence

from codepith.cancellation import checkpoint
from codepith.facts.paths import Evaluate, Step
from codepith.facts.records import Flag, Occurrence, Role
from codepith.graph.edges import Edge, Reason
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit
from codepith.graph.usages.joint_target import JointTarget
from codepith.graph.usages.overrides import subtypes_in
from codepith.graph.usages.spellings import by_convention, spellings
from codepith.graph.usages.target import Target, constructors_run
from codepith.graph.usages.verdicts import ALIASED, Match, Verdict, combined, edges_of
from codepith.model import Kind, Symbol

# The words with which a constructor calls another.
_DELEGATES = ("super", "this", "base", "self", "Self", "static")


def incoming_edges(resolver: Resolver, symbols: Sequence[Symbol]) -> list[Edge]:
    """Methods of one name count as one, and their edges lead to the first."""
    methods: dict[str, list[Decl]] = {}
    searches: list[tuple[Symbol, list[Decl]]] = []
    for symbol in symbols:
        decl = resolver.units.decl_of(symbol)
        if decl is None or not decl.name:
            continue
        is_method = decl.kind == Kind.METHOD and Flag.CONSTRUCTOR not in decl.flags
        together = methods.setdefault(decl.name, []) if is_method else []
        if not together:
            searches.append((symbol, together))
        together.append(decl)
    return [edge for symbol, decls in searches for edge in _uses_of(resolver, symbol, decls)]


def _uses_of(resolver: Resolver, symbol: Symbol, decls: Sequence[Decl]) -> list[Edge]:
    decl = decls[0]
    target = JointTarget(resolver, decls) if len(decls) > 1 else Target(resolver, decl)
    is_named_as_type = target.is_constructor and target.owner and target.owner.name == decl.name
    matches = [] if is_named_as_type else list(_matches(resolver, target))
    if target.is_constructor:
        matches += _constructions(resolver, target)
    edges = edges_of(symbol, matches)
    if any(each.owner for each in target.decls):
        declared = {(each.file, each.line, each.column) for each in resolver.units.symbols_of(target.decls)}
        homes = {file for file, _, _ in declared}
        return [edge for edge in edges if edge.file not in homes or edge.location not in declared]
    return edges


def _matches(resolver: Resolver, target: Target) -> Iterator[Match]:
    own_name = target.decl.name
    for unit, name in spellings(resolver.units, target):
        is_alias = name != own_name and not unit.spec.scopes.ignores_case
        for occurrence in unit.occurrences.named(name):
            verdict = target.judge(unit, occurrence.path)
            if not verdict or (
                verdict.reason is Reason.UNKNOWN_RECEIVER and (is_alias or _is_bare(occurrence))
            ):
                continue
            if is_alias:
                yield unit, occurrence, Verdict(verdict.reason, indirect=True)
            else:
                yield unit, occurrence if name == own_name else occurrence._replace(name=own_name), verdict
    for unit, occurrence in by_convention(resolver, target.decl):
        if verdict := target.judge(unit, occurrence.path):
            yield unit, occurrence, Verdict(verdict.reason or Reason.CONVENTION, indirect=True)


def _constructions(resolver: Resolver, target: Target) -> Iterator[Match]:
    """The calls that run a constructor without naming it."""
    for unit, name in dict.fromkeys(_type_spellings(resolver, target)):
        checkpoint()
        for occurrence in (each for each in unit.occurrences.named(name) if each.role is Role.CALL):
            callees = resolver.resolve(unit, Evaluate(occurrence.path))
            run = (constructors_run(resolver, unit, each) for each in callees)
            if verdict := combined([None if target.identity.isdisjoint(each) else ALIASED for each in run]):
                yield unit, occurrence, verdict


def _type_spellings(resolver: Resolver, target: Target) -> Iterator[tuple[Unit, str]]:
    """The spellings of each type that has this constructor, and in those files the words that stand for a type."""
    assert target.owner is not None
    spec, types = target.decl.unit.spec, [target.owner]
    units: dict[str, Unit] = {}
    for decl in types:
        units[decl.unit.path] = decl.unit
        for unit, name in spellings(resolver.units, Target(resolver, decl)):
            units[unit.path] = unit
            yield unit, name
            # Only a constructor with a name of its own is inherited.
            for subtype in subtypes_in(resolver, unit, name, decl) if spec.methods.constructors else ():
                if subtype not in types and target.decl in resolver.members.constructors(subtype):
                    types.append(subtype)
    for word in (*_DELEGATES, *spec.scopes.class_names, *spec.methods.instantiators):
        yield from ((unit, word) for unit in units.values())


def _is_bare(occurrence: Occurrence) -> bool:
    """Whether it has no receiver that could be unknown: it is a type's plain name, or an override's."""
    is_type = occurrence.role in (Role.TYPE, Role.BASE) and not isinstance(occurrence.path, Step)
    return (is_type or occurrence.role is Role.OVERRIDE) and not occurrence.is_indirect
