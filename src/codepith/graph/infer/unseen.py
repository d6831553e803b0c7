"""A bare name that the project does not declare, as a member that the type around it gets from a library."""

import re
from typing import TYPE_CHECKING

from codepith.facts import terms
from codepith.graph.units import Decl, Unit
from codepith.graph.values import UNKNOWN, Absent, Foreign, ForeignMember, Instance, Value
from codepith.model import Kind

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver

_INTERFACE_NAME = re.compile("I[A-Z]")  # An interface lends no properties to bare names.


def unseen_member(
    resolver: "Resolver", unit: Unit, owner: Decl | None, space: str, name: str
) -> Value | None:
    """None if it cannot be one."""
    rules = unit.rules
    if rules.bare_members != "all" or space == terms.TYPE_NAME:
        return None
    if space == terms.CALLED_NAME and (found := _inherited_method(resolver, owner, name)):
        return found
    return UNKNOWN if rules.static and owner and _may_hold_own_types(resolver, owner, space, name) else None


def _inherited_method(resolver: "Resolver", owner: Decl | None, name: str) -> Value | None:
    if owner is None:
        return UNKNOWN
    lineage = resolver.hierarchy.lineage(owner)
    is_capital = name[:1].isupper()
    if is_capital and (lineage.foreign or owner.kind == Kind.EXTENSION) and _is_added(resolver, owner, name):
        return UNKNOWN
    if is_capital and not owner.unit.rules.outer_namespaces:
        return None
    if lineage.is_open:
        return UNKNOWN
    if lineage.foreign and not is_capital:
        return ForeignMember(name, Foreign(lineage.foreign[0].name), Instance(owner))
    return None if owner.unit.rules.static or is_capital else Absent(Instance(owner))


def _is_added(resolver: "Resolver", viewer: Decl, name: str) -> bool:
    """Whether the project adds a member of this name to a library's type."""
    rows = resolver.units.named(name, viewer.unit.family) if viewer.unit.rules.open_traits else []
    decls = (resolver.units.at(path).decl(ordinal) for path, ordinal, kind in rows if kind == Kind.METHOD)
    return any(map(resolver.hierarchy.foreign_owner, decls))


def _may_hold_own_types(resolver: "Resolver", owner: Decl, space: str, name: str) -> bool:
    """A library's generic type, as a base or extended, can have members that hold the project's types."""
    generic = [each.name for each in resolver.hierarchy.lineage(owner).foreign if each.arguments]
    if space == terms.VALUE_NAME and name == owner.unit.namespace.partition(".")[0]:
        return False  # A package.
    if space == terms.VALUE_NAME and name[:1].isupper():
        return owner.unit.rules.capital_members and not all(map(_INTERFACE_NAME.match, generic))
    return bool(generic) or owner.kind == Kind.EXTENSION
