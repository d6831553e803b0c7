"""One thing that can be used, and the verdict on whether a given term uses it."""

import re
from functools import cached_property
from typing import NamedTuple

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.edges import Reason
from codepith.graph.infer.heirs import heirs_of
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit
from codepith.graph.usages.dispatch import Dispatch
from codepith.graph.values import (
    UNKNOWN,
    UNRESOLVED,
    Absent,
    Foreign,
    ForeignMember,
    Instance,
    Module,
    Named,
    Outside,
    Value,
    Values,
)
from codepith.model import Kind

MAX_ALIASES = 6


class Verdict(NamedTuple):
    reason: Reason
    indirect: bool = False


_CERTAIN, ALIASED = Verdict(Reason.NONE), Verdict(Reason.NONE, True)
_DISPATCHED, _UNPROVED = Verdict(Reason.DISPATCH), Verdict(Reason.UNKNOWN_RECEIVER)


def declarations_of(resolver: Resolver, decl: Decl) -> list[Decl]:
    """The declarations that a caller cannot tell from `decl`."""
    hierarchy, unit = resolver.hierarchy, decl.unit
    if decl.kind == Kind.EXTENSION:
        decl = hierarchy.type_at(decl) or decl
        unit = decl.unit
    if blob.LOCAL in decl.flags:
        return [decl]
    found = [decl] if blob.CONSTRUCTS in decl.flags else [decl, *unit.members(decl.parent, decl.name)]
    if owner := hierarchy.owner_of(decl):
        found += resolver.declared.own(owner, decl.name)
        if blob.CONSTRUCTS in decl.flags:
            found += resolver.declared.own(owner, blob.CONSTRUCTOR)
    elif unit.rules.namespaces and decl.namespace is not None and blob.PRIVATE not in decl.flags:
        found += [each for each in resolver.namespaces.everywhere(decl) if _is_counterpart(each, decl)]
    if (decl.is_type or decl.is_module) and decl.is_merged:
        found += hierarchy.parts(hierarchy.canonical(decl))
    if unit.rules.separate_calls:
        found = [each for each in found if each.is_callable == decl.is_callable]
    skipped = (blob.IMPORT_KIND, Kind.EXTENSION)
    return [each for each in dict.fromkeys(found) if each is decl or each.kind not in skipped]


def _is_counterpart(other: Decl, decl: Decl) -> bool:
    """A prototype goes with its bodies. Two bodies in different files belong to different programs."""
    if blob.PRIVATE in other.flags or other.is_type != decl.is_type:
        return False
    if blob.TWIN in decl.flags:
        return blob.TWIN in other.flags
    return decl.unit.rules.merged_types and blob.PROTOTYPE in other.flags + decl.flags


def meanings(resolver: Resolver, unit: Unit, term: str) -> Values:
    """What a use can refer to. Never empty."""
    values = resolver.denote(unit, term) or UNRESOLVED
    if len(values) > 1 and unit.rules.static:
        # A module and a function can share a name, and only one is a symbol.
        return tuple(each for each in values if type(each) is not Module) or values
    return values


class Target:
    def __init__(self, resolver: Resolver, decl: Decl) -> None:
        self._resolver, self._hierarchy = resolver, resolver.hierarchy
        self.decls = declarations_of(resolver, decl)
        self.decl = decl = self.decls[0]
        self.identity = frozenset(self.decls)
        self.owner = self._hierarchy.owner_of(decl)
        self.is_constructor = blob.CONSTRUCTS in decl.flags and self.owner is not None
        self._foreign_owner = self._hierarchy.foreign_owner(decl) if decl.unit.rules.open_types else None
        is_member = self.owner is not None or bool(decl.owner) or decl.kind in (Kind.METHOD, Kind.FIELD)
        is_loose = blob.LENT in decl.flags or (blob.LOCAL in decl.flags and blob.BOUND not in decl.flags)
        # Whether `x.name` can reach it when nothing is known of `x`. Where modules are values, `x` may be one.
        self._is_reachable = is_member or is_loose or not (decl.unit.rules.static or blob.LOCAL in decl.flags)
        can_override = blob.PRIVATE not in decl.flags and not self.is_constructor
        self._dispatch = Dispatch(resolver, self.decls, self.owner) if self.owner and can_override else None

    def judge(self, unit: Unit, term: str) -> Verdict | None:
        """None if the term is proved to be something else."""
        values = meanings(self._resolver, unit, term)
        if len(values) == 1:
            return self._judge(unit, values[0], 0)
        return combined([self._judge(unit, each, 0) for each in values])

    def _judge(self, unit: Unit, value: Value, depth: int) -> Verdict | None:
        if type(value) is Named:
            if not self.identity.isdisjoint(value.decls):
                return ALIASED if depth else _CERTAIN
            if value.receiver and (
                (self._dispatch and self._dispatch.from_member(value)) or self._is_overridden_locally(value)
            ):
                return _DISPATCHED
            return self._through_alias(value, depth)
        if value is UNKNOWN:
            return _UNPROVED if self._is_reachable and not depth else None
        if type(value) is Module:
            whole = self._resolver.exports.default(unit, value)
            return self._judge(unit, whole[0], depth) if whole and type(whole[0]) is Named else None
        if depth:
            return None
        if type(value) in (Absent, ForeignMember) and self._is_lent:
            return _UNPROVED
        if type(value) is Outside and self._may_be_in_namespace(unit, value):
            return Verdict(Reason.AMBIGUOUS)
        if type(value) is Absent:
            return self._absent(value)
        if type(value) is ForeignMember:
            return self._foreign(value)
        if type(value) is Outside and self._may_be_of_extended_type(unit, value):
            return _UNPROVED
        if type(value) is Outside and value.name == self.decl.full_name and self._is_script_global():
            return Verdict(Reason.AMBIGUOUS)
        return None

    @cached_property
    def _is_lent(self) -> bool:
        if blob.LENT in self.decl.flags:
            return True
        if self.owner is None or not self.decl.unit.rules.open_traits:
            return False
        return self._hierarchy.is_interface(self.owner) and heirs_of(self._resolver, self.owner).has_foreign

    def _may_be_of_extended_type(self, unit: Unit, name: Outside) -> bool:
        """A library's value, such as `Center.default`, may be of the type that the target is added to."""
        if self._foreign_owner is None or self.decl.is_type:
            return False
        return name.name.count(".") >= (1 if unit.rules.capital_members else 2)

    def _may_be_in_namespace(self, unit: Unit, name: Outside) -> bool:
        rules, namespace = self.decl.unit.rules, self.decl.namespace
        if name.last != self.decl.name or namespace is None or blob.PRIVATE in self.decl.flags:
            return False
        around = name.name.rpartition(".")[0]
        if rules.file_class and unit.rules is not rules:
            return around.endswith(rules.file_class)
        if not (rules.loose_namespaces and unit.rules.loose_namespaces) or self.owner is not None:
            return False
        return namespace.startswith(f"{around}.") if around else self.decl.is_callable

    def _is_overridden_locally(self, named: Named) -> bool:
        """An override that is no symbol has no uses of its own, so they are listed with what it overrides."""
        found = named.decls[0]
        if blob.IMPLIED not in found.flags or not found.is_callable or found.name != self.decl.name:
            return False
        return bool(named.receiver and self.owner in self._hierarchy.lineage(named.receiver.decl).types[1:])

    def _through_alias(self, named: Named, depth: int) -> Verdict | None:
        holder = named.decls[0]
        # A copy of a value, or of what a getter gives, is another thing, unless it only passes the name on.
        is_copy = not (self.decl.is_callable or self.decl.is_type) or self.decl.is_getter
        is_setting = self.decl.is_type and named.receiver  # Such as `model = Book`, which subtypes change.
        if ((is_copy or is_setting) and not _is_passed_on(holder, self.decl.name)) or depth > MAX_ALIASES:
            return None
        if holder.is_callable or holder.is_type or not holder.holds or blob.TYPED in holder.flags:
            return None
        if not terms.last_name(holder.holds) and holder.holds[0] not in (terms.DECLARED, terms.GROUP):
            return None
        values = self._resolver.denote(holder.unit, holder.holds)
        return combined([self._judge(holder.unit, each, depth + 1) for each in values])

    def _absent(self, value: Absent) -> Verdict | None:
        if type(value.of) is not Instance:
            return None
        if self._dispatch and self._dispatch.from_instance(value.of):
            return _DISPATCHED
        if self._foreign_owner is not None:
            return _UNPROVED
        # Members can be added at run time, and the declared type may have been narrowed.
        is_member = self.owner is not None or bool(self.decl.owner) or self.decl.kind == Kind.METHOD
        is_loose = blob.LOCAL in self.decl.flags and self._is_reachable
        is_dynamic = not self.decl.unit.rules.static or self.decl.unit.rules.hidden_members
        return _UNPROVED if is_dynamic and (is_member or is_loose) and not self.is_constructor else None

    def _foreign(self, member: ForeignMember) -> Verdict | None:
        if self._foreign_owner is not None:
            return _UNPROVED
        if member.receiver is not None:
            return _DISPATCHED if self._dispatch and self._dispatch.from_instance(member.receiver) else None
        if self._dispatch and self._dispatch.from_foreign(member.of):
            return _DISPATCHED
        return _UNPROVED if self._may_be_wrapped(member.of) else None

    def _may_be_wrapped(self, value: Foreign) -> bool:
        """A library's smart pointer, or its mapped type such as `Mocked<Cart>`, has its argument's members."""
        rules = self.decl.unit.rules
        is_mapped = rules.mapped_types and re.match(rules.mapped_types, value.name)
        if self.owner is None or not (rules.hidden_members or is_mapped):
            return False
        inner = [each for argument in value.arguments for each in self._resolver.generics.force(argument)]
        return any(
            type(each) is Instance and self.owner in self._hierarchy.lineage(each.decl).types
            for each in inner
        )

    def _is_script_global(self) -> bool:
        """A file with no imports or exports may be a script, whose names are seen by all other scripts."""
        unit = self.decl.unit
        is_module = any(map(unit.head.extras.has_prefix, (blob.EXPORT_KEY, blob.INCLUDE_KEY)))
        return unit.rules.explicit_exports and not self.decl.owner and not is_module


def _is_passed_on(holder: Decl, name: str) -> bool:
    """An entry of a literal that gathers names, as in `module.exports = { LIMIT }`."""
    is_entry = blob.IMPLIED in holder.flags and holder.container is not None and not holder.container.name
    return is_entry and holder.name == name


def combined(verdicts: list[Verdict | None]) -> Verdict | None:
    found = [each for each in verdicts if each is not None]
    certain = [each for each in found if not each.reason]
    if certain and len(certain) < len(verdicts):
        return Verdict(Reason.AMBIGUOUS, certain[0].indirect)
    return next(iter(certain or found), None)
