"""Settles unknown receivers by the types that an installed library declares.

In `httpx.get(url).json()`, the project cannot tell what `get` returns, so the call may be of its own `Report.json`.
The library says that `get` returns its `Response`, which proves that the call is something else.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from codepith.facts.paths import AccessPath
from codepith.graph.edges import Edge, Reason
from codepith.graph.infer.resolver import Resolver
from codepith.graph.usages.target import Target
from codepith.graph.values import ExternalInstance, ExternalMember, ExternalName, Named
from codepith.model import Symbol

MAX_PARSED_BYTES = 1_000_000
MAX_EDGES = 100
_EXTERNAL = (ExternalName, ExternalInstance, ExternalMember)


class Settled(NamedTuple):
    uses: Sequence[Edge]
    others: Sequence[Edge]  # Proved to be of a library's member.


def settle(resolver: Resolver, symbol: Symbol, edges: Sequence[Edge]) -> Settled:
    """Only libraries inside the root count, so that the answer does not vary with the shell's environment."""
    unknown = [each for each in edges if each.reason is Reason.UNKNOWN_RECEIVER and each.target == symbol]
    paths = {each: path for each in unknown[:MAX_EDGES] if (path := _through_library(resolver, each))}
    if not paths:
        return Settled(edges, ())
    from codepith.graph.installed.units import InstalledUnits, OverBudget

    units = InstalledUnits(resolver.units, MAX_PARSED_BYTES, only_inside_root=True)
    deeper, certain, others = Resolver(units), set(), set()
    with suppress(OverBudget):
        decl, target = units.decl_of(symbol), None
        for edge, path in paths.items():
            unit = units.at(edge.file.path)
            values = deeper.resolve(unit, path)
            if decl and values and all(type(each) is Named for each in values):
                target = target or Target(deeper, decl)
                verdict = target.judge(unit, path)
                if verdict is None:
                    others.add(edge)
                elif not verdict.reason and not verdict.indirect:
                    certain.add(edge)
    uses = [
        each._replace(reason=Reason.NONE) if each in certain else each for each in edges if each not in others
    ]
    return Settled(uses, [each for each in paths if each in others])


def _through_library(resolver: Resolver, edge: Edge) -> AccessPath | None:
    """The edge's path, if a library's name or value lies on it."""
    unit = resolver.units.at(edge.file.path)
    path = next(
        (each.path for each in unit.occurrences.named(edge.name) if edge.offset in each.offsets), None
    )
    prefixes = (path.root, *path.steps[:-1]) if path else ()
    values = (value for prefix in prefixes for value in resolver.evaluate(unit, prefix))
    return path if any(isinstance(each, _EXTERNAL) for each in values) else None
