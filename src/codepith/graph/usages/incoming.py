"""Finds the uses of a target: in the files that use its name, or a name that stands for it."""

from collections.abc import Iterator

from codepith.cancellation import checkpoint
from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.edges import Edge, Reason
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Unit
from codepith.graph.usages.occurrences import edges_of
from codepith.graph.usages.spellings import by_convention, in_any_case
from codepith.graph.usages.target import Target, Verdict
from codepith.model import Symbol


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
            for term, alias, reach in unit.body.extras.rows(blob.ALIAS_KEY + name):
                if reach == blob.MEMBER_ALIAS and not decl.is_callable:
                    continue
                entry = (alias, unit if reach == blob.FILE_ALIAS else None)
                if entry not in pending and _is_meant(target.judge(unit, term)):
                    pending.append(entry)


def _is_meant(verdict: Verdict | None) -> bool:
    return verdict is not None and verdict.reason != Reason.UNKNOWN_RECEIVER


def uses_of(resolver: Resolver, target: Target, symbol: Symbol) -> list[Edge]:
    found: list[Edge] = []
    own_name = target.decl.name
    for unit, name in spellings(resolver, target):
        is_alias = name != own_name and not unit.rules.ignores_case
        for marked, offsets in unit.body.rows(name):
            verdict = target.judge(unit, marked[1:])
            if verdict is None or (
                verdict.reason == Reason.UNKNOWN_RECEIVER and (is_alias or _is_bare(marked))
            ):
                continue
            spelt = name if is_alias else own_name
            found += edges_of(
                symbol, unit, spelt, marked[0], offsets, verdict.reason, verdict.indirect or is_alias
            )
    for unit, name, marked, offsets in by_convention(resolver, target.decl):
        if verdict := target.judge(unit, marked[1:]):
            found += edges_of(
                symbol, unit, name, marked[0], offsets, verdict.reason or Reason.CONVENTION, True
            )
    return found


def _is_bare(marked: str) -> bool:
    """A type that cannot be resolved is not a member reached through an unknown receiver. Nor is a method."""
    is_type = marked[0] in (terms.TYPES, terms.EXTENDS) and terms.STEP not in marked
    return is_type or marked[0] == terms.OVERRIDES
