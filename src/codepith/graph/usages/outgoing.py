"""Outgoing edges: what a file, or a part of it, uses."""

from collections.abc import Collection, Iterator
from itertools import chain

from codepith.cancellation import checkpoint
from codepith.facts.records import Flag, Occurrence, Role
from codepith.graph.edges import Edge, EdgeKind, Reason
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit
from codepith.graph.usages.target import MAX_ALIASES, alternatives, constructors_run, held_by
from codepith.graph.usages.verdicts import Verdict, edges_at, is_at_name
from codepith.graph.values import Absent, Module, Named, Value
from codepith.model import File, Symbol


def outgoing_edges(
    resolver: Resolver, file: File, kinds: Collection[EdgeKind], lines: range | None
) -> Iterator[Edge]:
    unit, roles = resolver.units.at(file.path), [role for role in Role if EdgeKind(role) in kinds]
    symbols: dict[Decl, list[Symbol]] = {}  # Empty for a synthetic declaration.
    for decl, occurrence, verdict in resolved_in(resolver, unit, roles, lines):
        if decl not in symbols:
            symbols[decl] = resolver.units.symbols_of([decl])
        for symbol in symbols[decl]:
            yield from (
                edge for edge in edges_at(symbol, unit, occurrence, verdict) if not is_at_name(edge, symbol)
            )


def resolved_in(
    resolver: Resolver, unit: Unit, roles: Collection[Role] = tuple(Role), lines: range | None = None
) -> Iterator[tuple[Decl, Occurrence, Verdict]]:
    """Each occurrence that resolves to something in the project, with the first declaration of that."""
    if unit.occurrences.is_empty:
        return
    for occurrence in unit.occurrences.all(roles, unit.layout.span(lines) if lines else None):
        checkpoint()
        values = [each for each in alternatives(resolver, unit, occurrence.path) if type(each) is not Absent]
        targets = [_targets(resolver, unit, each, occurrence.role is Role.CALL) for each in values]
        reason = Reason.NONE if all(each == targets[0] for each in targets[1:]) else Reason.AMBIGUOUS
        for decl in dict.fromkeys(chain(*targets)):
            yield (
                decl,
                occurrence,
                Verdict(reason, decl.name != occurrence.name or Flag.CONSTRUCTOR in decl.flags),
            )


def _targets(resolver: Resolver, unit: Unit, value: Value, is_call: bool, aliases: int = 0) -> list[Decl]:
    """The value's declaration. A call also reaches a class's constructor, and what a variable holds."""
    if type(value) is Module and is_call:
        value = (resolver.exports.default(unit, value) or (value,))[0]
    found = constructors_run(resolver, unit, value)[:1] if is_call else []
    if type(value) is not Named:
        return found
    real = [each for each in value.decls if Flag.SYNTHETIC not in each.flags]
    # A body says more than its prototype.
    found[:0] = sorted(real, key=lambda each: Flag.PROTOTYPE in each.flags)[:1]
    if is_call and aliases < MAX_ALIASES and (path := held_by(value)):
        home = value.decls[0].unit
        held = resolver.resolve(home, path)
        if len(held) == 1 and type(held[0]) in (Named, Module):
            found += _targets(resolver, home, held[0], True, aliases + 1)
    return found
