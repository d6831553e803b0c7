"""Finds the calls that run a constructor without naming it."""

from codepith.cancellation import checkpoint
from codepith.facts import terms
from codepith.graph.edges import Edge
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit
from codepith.graph.usages.incoming import spellings
from codepith.graph.usages.occurrences import edges_of
from codepith.graph.usages.overrides import heir_at
from codepith.graph.usages.target import ALIASED, Target, combined
from codepith.graph.values import Instance, Module, Named, OwnType, Super, Value
from codepith.model import Symbol

# The words with which a constructor calls another.
_DELEGATES = ("super", "this", "base", "self", "Self", "static")


def constructions(resolver: Resolver, target: Target, symbol: Symbol) -> list[Edge]:
    found: list[Edge] = []
    for (unit, name), rows in _candidates(resolver, target).items():
        checkpoint()
        for marked, offsets in rows:
            if marked[0].lower() != terms.CALLS:
                continue
            callees = resolver.denote(unit, marked[1:] + terms.STEP + terms.EVALUATE)
            runs = [
                not target.identity.isdisjoint(constructors_run(resolver, unit, each)) for each in callees
            ]
            if verdict := combined([ALIASED if each else None for each in runs]):
                found += edges_of(symbol, unit, name, marked[0], offsets, verdict.reason, True)
    return found


def _candidates(resolver: Resolver, target: Target) -> dict[tuple[Unit, str], list[list[str]]]:
    """The uses of each type that has this constructor, and of the words that stand for a type in those files."""
    assert target.owner is not None
    rules, types = target.decl.unit.rules, [target.owner]
    found: dict[tuple[Unit, str], list[list[str]]] = {}
    for decl in types:
        for unit, name in spellings(resolver, Target(resolver, decl)):
            if (unit, name) not in found:
                found[unit, name] = unit.body.rows(name)
            # Only a constructor with a name of its own is inherited.
            for marked, offsets in found[unit, name] if rules.constructors else ():
                for offset in offsets.split() if marked[0] == terms.EXTENDS else ():
                    heir = heir_at(resolver, unit, int(offset), decl)
                    if heir and heir not in types and target.decl in resolver.declared.constructors(heir):
                        types.append(heir)
    units = {each.path: each for each in (*(unit for unit, _ in found), *(decl.unit for decl in types))}
    for word in (*_DELEGATES, *rules.class_names, *rules.instantiators):
        for file in resolver.units.view.files_using(word):
            if user := units.get(file.path):
                found[user, word] = user.body.rows(word)
    return found


def constructors_run(resolver: Resolver, unit: Unit, callee: Value) -> list[Decl]:
    hierarchy = resolver.hierarchy
    types: list[Decl] = []
    if type(callee) is Module:
        whole = resolver.exports.default(unit, callee)
        callee = whole[0] if whole else callee
    if type(callee) is Named:
        types = [hierarchy.canonical(each) for each in callee.decls if each.is_type]
    elif type(callee) is OwnType or (
        type(callee) is Instance and callee.is_self and not unit.rules.self_names
    ):
        types = [callee.decl]
    elif type(callee) is Super:
        types = list(hierarchy.lineage(callee.decl).types[1:2])
    return [each for decl in types for each in resolver.declared.constructors(decl)]
