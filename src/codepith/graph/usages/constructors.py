"""Constructions: calls that run a constructor without naming it, as `Cart()` runs `Cart.__init__`."""

from collections.abc import Iterator

from codepith.cancellation import checkpoint
from codepith.facts.paths import Evaluate
from codepith.facts.records import Role
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit
from codepith.graph.usages.overrides import subtypes_in
from codepith.graph.usages.spellings import spellings
from codepith.graph.usages.target import Target
from codepith.graph.usages.verdicts import ALIASED, Match, combined
from codepith.graph.values import Instance, Module, Named, OwnType, Super, Value

# The words with which a constructor calls another.
_DELEGATES = ("super", "this", "base", "self", "Self", "static")


def constructions(resolver: Resolver, target: Target) -> Iterator[Match]:
    for unit, name in dict.fromkeys(_candidates(resolver, target)):
        checkpoint()
        for occurrence in unit.occurrences.named(name):
            callees = (
                resolver.resolve(unit, Evaluate(occurrence.path)) if occurrence.role is Role.CALL else ()
            )
            run = (constructors_run(resolver, unit, each) for each in callees)
            if verdict := combined([None if target.identity.isdisjoint(each) else ALIASED for each in run]):
                yield unit, occurrence, verdict


def _candidates(resolver: Resolver, target: Target) -> Iterator[tuple[Unit, str]]:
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
        yield from (
            (units[file.path], word) for file in resolver.units.view.files_using(word) if file.path in units
        )


def constructors_run(resolver: Resolver, unit: Unit, callee: Value) -> list[Decl]:
    hierarchy = resolver.hierarchy
    types: list[Decl] = []
    if type(callee) is Module:
        callee = (resolver.exports.default(unit, callee) or (callee,))[0]
    if type(callee) is Named:
        types = [hierarchy.canonical(each) for each in callee.decls if each.is_type]
    elif type(callee) is OwnType or (
        type(callee) is Instance and callee.is_self and not unit.spec.scopes.self_names
    ):
        types = [callee.decl]
    elif type(callee) is Super:
        types = list(hierarchy.mro(callee.decl).types[1:2])
    return [each for decl in types for each in resolver.members.constructors(decl)]
