"""The other direction: what a file, or a part of it, uses."""

from collections.abc import Collection, Iterator

from codepith.cancellation import checkpoint
from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.edges import EdgeKind, Reason
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit
from codepith.graph.usages.constructors import constructors_run
from codepith.graph.usages.occurrences import ROLES
from codepith.graph.usages.target import MAX_ALIASES, meanings
from codepith.graph.values import Absent, Module, Named, Value


def links_in(
    resolver: Resolver, unit: Unit, roles: Collection[EdgeKind], lines: range | None = None
) -> Iterator[tuple[Decl, tuple[str, str, str, Reason, bool]]]:
    """Each use that resolves to something in the project, with the first declaration of that."""
    wanted = {mark for mark, role in ROLES.items() if role in roles}
    if unit.body.is_empty:
        return
    span = unit.places.span(lines) if lines else None
    for name, marked, offsets in unit.body.uses():
        if marked[0].lower() not in wanted:
            continue
        if span and not (offsets := " ".join(each for each in offsets.split() if int(each) in span)):
            continue
        checkpoint()
        values = [each for each in meanings(resolver, unit, marked[1:]) if type(each) is not Absent]
        targets = [_targets(resolver, unit, each, marked[0].lower() == terms.CALLS) for each in values]
        reason = Reason.NONE if all(each == targets[0] for each in targets) else Reason.AMBIGUOUS
        for decl in dict.fromkeys(decl for each in targets for decl in each):
            indirect = decl.name != name or blob.CONSTRUCTS in decl.flags
            yield decl, (name, marked[0], offsets, reason, indirect)


def _targets(resolver: Resolver, unit: Unit, value: Value, is_call: bool, depth: int = 0) -> list[Decl]:
    if type(value) is Module and is_call:
        value = (resolver.exports.default(unit, value) or (value,))[0]
    found = constructors_run(resolver, unit, value)[:1] if is_call else []
    if type(value) is not Named:
        return found
    real = [each for each in value.decls if blob.IMPLIED not in each.flags]
    # A body says more than its prototype.
    found[:0] = sorted(real, key=lambda each: blob.PROTOTYPE in each.flags)[:1]
    holder = value.decls[0]
    is_alias = not (holder.is_callable or holder.is_type or blob.TYPED in holder.flags) and holder.holds
    if is_call and is_alias and depth < MAX_ALIASES:
        held = resolver.denote(holder.unit, holder.holds)
        if len(held) == 1 and type(held[0]) in (Named, Module):
            found += _targets(resolver, holder.unit, held[0], True, depth + 1)
    return found
