"""Whether one type can stand for another: by descent, or by having its members."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.units import Decl

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


def is_subtype(resolver: "Resolver", decl: Decl, ancestor: Decl) -> bool:
    """Whether a value declared as `ancestor` can be a `decl`."""
    rules = decl.unit.rules
    if decl is ancestor:
        return True
    if ancestor in resolver.hierarchy.lineage(decl).types and (
        not rules.embedding or resolver.hierarchy.is_interface(ancestor)
    ):
        return True
    if rules.structural_bases and ancestor.bases:
        names = {
            terms.last_name(each.partition(terms.STEP + terms.INDEX)[0])
            for each in ancestor.bases.split(terms.ITEM)
        }
        return not names.isdisjoint(rules.structural_bases) and _conforms(resolver, decl, ancestor)
    return (
        rules.structural and resolver.hierarchy.is_interface(ancestor) and _conforms(resolver, decl, ancestor)
    )


def _conforms(resolver: "Resolver", decl: Decl, interface: Decl) -> bool:
    lineage = resolver.hierarchy.lineage(decl)
    names = list(required(resolver, interface))
    missing = [name for name in names if not resolver.declared.member(decl, name, True)]
    # A library's type, embedded, may supply the rest.
    return len(missing) < len(names) and (not missing or bool(lineage.foreign))


def required(resolver: "Resolver", interface: Decl) -> Iterator[str]:
    for each in resolver.hierarchy.lineage(interface).types:
        for member in each.children:
            if blob.OPTIONAL not in member.flags:
                yield member.name
