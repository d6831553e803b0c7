"""Incoming edges: the uses of a symbol."""

from collections.abc import Iterator

from codepith.facts.paths import Step
from codepith.facts.records import Occurrence, Role
from codepith.graph.edges import Edge, Reason
from codepith.graph.infer.resolver import Resolver
from codepith.graph.usages.constructors import constructions
from codepith.graph.usages.spellings import by_convention, spellings
from codepith.graph.usages.target import Target
from codepith.graph.usages.verdicts import Match, Verdict, edges_of, is_at_name
from codepith.model import Symbol


def incoming_edges(resolver: Resolver, symbol: Symbol) -> list[Edge]:
    decl = resolver.units.decl_of(symbol)
    if decl is None or not decl.name:
        return []
    target = Target(resolver, decl)
    is_named_as_type = target.is_constructor and target.owner and target.owner.name == decl.name
    matches = [] if is_named_as_type else list(_matches(resolver, target))
    if target.is_constructor:
        matches += constructions(resolver, target)
    edges = edges_of(symbol, matches)
    if any(each.owner for each in target.decls):
        declared = resolver.units.symbols_of(target.decls)
        return [edge for edge in edges if not any(is_at_name(edge, each) for each in declared)]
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
    for unit, occurrence in by_convention(resolver.units, target.decl):
        if verdict := target.judge(unit, occurrence.path):
            yield unit, occurrence, Verdict(verdict.reason or Reason.CONVENTION, indirect=True)


def _is_bare(occurrence: Occurrence) -> bool:
    """Whether it has no receiver that could be unknown: it is a type's plain name, or an override's."""
    is_type = occurrence.role in (Role.TYPE, Role.BASE) and not isinstance(occurrence.path, Step)
    return (is_type or occurrence.role is Role.OVERRIDE) and not occurrence.is_indirect
