"""One thing that can be used, and the verdict on whether a given term uses it."""

import re
from functools import cached_property
from typing import NamedTuple

from codepith.graph.heirs import Heirs, heirs_of
from codepith.graph.overloads import may_override
from codepith.graph.resolver import Resolver
from codepith.graph.results import Doubt
from codepith.graph.units import Decl, Unit
from codepith.graph.values import (
    UNKNOWN,
    Absent,
    Foreign,
    ForeignMember,
    Instance,
    Module,
    Named,
    Outside,
    OwnType,
    Super,
    Value,
)
from codepith.model import Kind
from codepith.syntax.uses import blob, terms

MAX_ALIASES = 6


class Verdict(NamedTuple):
    doubt: Doubt
    indirect: bool = False


_CERTAIN, _ALIASED = Verdict(Doubt.NONE), Verdict(Doubt.NONE, True)
_DISPATCHED, _UNPROVED = Verdict(Doubt.DISPATCH), Verdict(Doubt.UNKNOWN)


def one_target(resolver: Resolver, decl: Decl) -> list[Decl]:
    """The declarations that a caller cannot tell from `decl`."""
    hierarchy, unit = resolver.hierarchy, decl.unit
    if decl.kind == Kind.EXTENSION:
        decl = hierarchy.type_at(decl) or decl
        unit = decl.unit
    if blob.LOCAL in decl.flags:
        return [decl]
    found = [decl, *unit.keyed(f"{decl.parent}.{decl.name}")]
    if blob.CONSTRUCTS in decl.flags:
        found = [decl]
    if owner := hierarchy.owner_of(decl):
        found += hierarchy.own(owner, decl.name)
        if blob.CONSTRUCTS in decl.flags:
            found += hierarchy.own(owner, blob.CONSTRUCTOR)
    elif unit.rules.namespaces and decl.namespace is not None and blob.PRIVATE not in decl.flags:
        found += [each for each in resolver.names.everywhere(decl) if _is_counterpart(each, decl)]
    if decl.is_type and unit.rules.merged_types:
        found += hierarchy.parts(hierarchy.canonical(decl))
    if unit.rules.separate_calls:
        found = [each for each in found if each.is_callable == decl.is_callable]
    skipped = (blob.IMPORT_KIND, Kind.EXTENSION)
    return [each for each in dict.fromkeys(found) if each is decl or each.kind not in skipped]


def _is_counterpart(other: Decl, decl: Decl) -> bool:
    """A prototype goes with its bodies. Two bodies in different files belong to different programs."""
    if blob.PRIVATE in other.flags or other.is_type != decl.is_type:
        return False
    return decl.unit.rules.merged_types and blob.PROTOTYPE in other.flags + decl.flags


class Target:
    def __init__(self, resolver: Resolver, decl: Decl) -> None:
        self._resolver, self._hierarchy = resolver, resolver.hierarchy
        self.decls = one_target(resolver, decl)
        self.decl = decl = self.decls[0]
        self._identity = frozenset(self.decls)
        self.owner = self._hierarchy.owner_of(decl)
        self.is_constructor = blob.CONSTRUCTS in decl.flags and self.owner is not None
        self._foreign_owner = self._hierarchy.foreign_owner(decl) if decl.unit.rules.open_types else None
        is_member = self.owner is not None or bool(decl.owner) or decl.kind in (Kind.METHOD, Kind.FIELD)
        is_loose = blob.LOCAL in decl.flags and blob.BOUND not in decl.flags
        # Whether `x.name` can reach it when nothing is known of `x`. Where modules are values, `x` may be one.
        self._is_reachable = is_member or is_loose or not (decl.unit.rules.static or blob.LOCAL in decl.flags)
        self._is_overriding = (
            self.owner is not None and blob.PRIVATE not in decl.flags and not self.is_constructor
        )
        self._dispatches: dict[Decl, bool] = {}

    def judge(self, unit: Unit, term: str) -> Verdict | None:
        """None if the term is proved to be something else."""
        values = self._resolver.denote(unit, term) or (UNKNOWN,)
        if len(values) > 1 and unit.rules.static:
            # A module and a function can share a name, and only one is a symbol.
            values = tuple(each for each in values if type(each) is not Module) or values
        if len(values) == 1:
            return self._judge(unit, values[0], 0)
        return _combined([self._judge(unit, each, 0) for each in values])

    def _judge(self, unit: Unit, value: Value, depth: int) -> Verdict | None:
        if type(value) is Named:
            if not self._identity.isdisjoint(value.decls):
                return _ALIASED if depth else _CERTAIN
            if value.receiver and (self._can_override(value) or self._is_overridden_locally(value)):
                return _DISPATCHED
            return self._through_alias(value, depth)
        if value is UNKNOWN:
            return _UNPROVED if self._is_reachable and not depth else None
        if type(value) is Module:
            whole = self._resolver.names.in_module(unit, value, blob.DEFAULT_EXPORT)
            return self._judge(unit, whole[0], depth) if whole and type(whole[0]) is Named else None
        if depth:
            return None
        if type(value) in (Absent, ForeignMember) and self._is_lent:
            return _UNPROVED
        if type(value) is Outside and self._may_be_in_namespace(unit, value):
            return Verdict(Doubt.SEVERAL)
        if type(value) is Absent:
            return self._absent(value)
        if type(value) is ForeignMember:
            return self._foreign(value)
        if type(value) is Outside and self._foreign_owner is not None and value.name.count(".") > 1:
            return _UNPROVED  # A library's value, such as `Center.default`, may be of the extended type.
        if type(value) is Outside and value.name == self.decl.full_name and self._is_script_global():
            return Verdict(Doubt.SEVERAL)
        return None

    def _can_override(self, named: Named) -> bool:
        found = named.decls[0]
        is_namesake = found.name == self.decl.name or found.unit.rules.ignores_case
        if not is_namesake or blob.PRIVATE in found.flags or named.receiver is None:
            return False
        if found.unit.rules.separate_calls and found.is_callable != self.decl.is_callable:
            return False
        if found.unit.rules.overloads and not any(
            may_override(a, b) for a in self.decls for b in named.decls
        ):
            return False
        if found.unit.rules.embedding:
            # Only an interface dispatches, even one that a struct embeds.
            declaring = self._hierarchy.owner_of(found)
            is_direct = self._hierarchy.is_interface(named.receiver.decl)
            return declaring is not None and self._reaches(
                named.receiver if is_direct else Instance(declaring)
            )
        return self._reaches(named.receiver) or self._is_mixed_in(named.receiver)

    def _is_mixed_in(self, receiver: Instance) -> bool:
        """Whether a type derives from both the receiver's type and the target's, and finds the target first."""
        if not self._is_overriding or (receiver.is_exact and not receiver.is_self):
            return False
        if (
            not (receiver.is_self or self._hierarchy.is_interface(receiver.decl))
            or self.decl.unit.rules.embedding
        ):
            return False
        for types in self._heirs.mixed:
            if receiver.decl in types:
                # The receiver of a call on `super` is exact, and the search starts after it.
                sought = types[types.index(receiver.decl) + 1 :] if receiver.is_exact else types
                if (
                    next((each for each in sought if self._hierarchy.own(each, self.decl.name)), None)
                    is self.owner
                ):
                    return True
        return False

    @property
    def _heirs(self) -> Heirs:
        assert self.owner is not None
        known = self._resolver.heirs
        if self.owner not in known:
            known[self.owner] = heirs_of(self._resolver, self.owner)
        return known[self.owner]

    @cached_property
    def _is_lent(self) -> bool:
        if blob.LENT in self.decl.flags:
            return True
        if self.owner is None or not self.decl.unit.rules.open_traits:
            return False
        return self._hierarchy.is_interface(self.owner) and self._heirs.has_foreign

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

    def _reaches(self, receiver: Instance) -> bool:
        """Whether the receiver can be of the target's type."""
        if not self._is_overriding or self.owner is None or receiver.is_exact:
            return False
        if receiver.decl not in self._dispatches:
            self._dispatches[receiver.decl] = self._hierarchy.is_subtype(self.owner, receiver.decl)
        return self._dispatches[receiver.decl]

    def _through_alias(self, named: Named, depth: int) -> Verdict | None:
        holder = named.decls[0]
        if not (self.decl.is_callable or self.decl.is_type) or depth > MAX_ALIASES:
            return None
        if holder.is_callable or holder.is_type or not holder.holds or blob.TYPED in holder.flags:
            return None
        if not terms.last_name(holder.holds) and holder.holds[0] not in (terms.DECLARED, terms.GROUP):
            return None
        if self.decl.is_type and named.receiver:
            return None  # A setting that subtypes change, such as `model = Book`.
        values = self._resolver.denote(holder.unit, holder.holds)
        return _combined([self._judge(holder.unit, each, depth + 1) for each in values])

    def _absent(self, value: Absent) -> Verdict | None:
        if type(value.of) is not Instance:
            return None
        if self._reaches(value.of):
            return _DISPATCHED
        if self._foreign_owner is not None:
            return _UNPROVED
        # Members can be added at run time, and the declared type may have been narrowed.
        is_member = self.owner is not None or bool(self.decl.owner) or self.decl.kind == Kind.METHOD
        is_loose = blob.LOCAL in self.decl.flags and self._is_reachable
        is_dynamic = not self.decl.unit.rules.static or self.decl.unit.rules.hidden_members
        return _UNPROVED if is_dynamic and (is_member or is_loose) and not self.is_constructor else None

    def _foreign(self, member: ForeignMember) -> Verdict | None:
        if member.receiver is not None:
            return _DISPATCHED if self._reaches(member.receiver) else None
        if self._foreign_owner is not None:
            return _UNPROVED
        if self._is_overriding and self.owner is not None and member.of.name:
            names = [each.name for each in self._hierarchy.lineage(self.owner).foreign]
            # A library's hierarchy is unknown, but its kinds share a last word: `Error`, `ValueError`.
            if any(_last_word(name) == _last_word(member.of.name) for name in names):
                return _DISPATCHED
        return _UNPROVED if self._may_be_wrapped(member.of) else None

    def _may_be_wrapped(self, value: Foreign) -> bool:
        """A library's smart pointer, or its mapped type such as `Mocked<Cart>`, has its argument's members."""
        rules = self.decl.unit.rules
        is_mapped = rules.mapped_types and re.match(rules.mapped_types, value.name)
        if self.owner is None or not (rules.hidden_members or is_mapped):
            return False
        inner = [
            each for argument in value.arguments for each in self._resolver.steps.generics.force(argument)
        ]
        return any(
            type(each) is Instance and self.owner in self._hierarchy.lineage(each.decl).types
            for each in inner
        )

    def _is_script_global(self) -> bool:
        """A file with no imports or exports may be a script, whose names are seen by all other scripts."""
        unit = self.decl.unit
        is_module = unit.head.has_prefix(blob.EXPORT_KEY) or unit.head.has_prefix(blob.INCLUDE_KEY)
        return unit.rules.explicit_exports and not self.decl.owner and not is_module

    def judge_construction(self, unit: Unit, term: str) -> Verdict | None:
        """Whether calling the term runs this constructor."""
        verdicts: list[Verdict | None] = []
        for value in self._resolver.denote(unit, term + terms.STEP + terms.EVALUATE):
            runs = not self._identity.isdisjoint(constructors_run(self._resolver, unit, value))
            verdicts.append(_ALIASED if runs else None)
        return _combined(verdicts)


def constructors_run(resolver: Resolver, unit: Unit, callee: Value) -> list[Decl]:
    hierarchy = resolver.hierarchy
    types: list[Decl] = []
    if type(callee) is Module:
        whole = resolver.names.in_module(unit, callee, blob.DEFAULT_EXPORT)
        callee = whole[0] if whole else callee
    if type(callee) is Named:
        types = [hierarchy.canonical(each) for each in callee.decls if each.is_type]
    elif type(callee) is OwnType or (
        type(callee) is Instance and callee.is_self and not unit.rules.self_names
    ):
        types = [callee.decl]
    elif type(callee) is Super:
        types = list(hierarchy.lineage(callee.decl).types[1:2])
    return [each for decl in types for each in hierarchy.constructors(decl)]


def _last_word(name: str) -> str:
    start = max((position for position, letter in enumerate(name) if letter.isupper()), default=0)
    return name[start:].replace("Exception", "Error")


def _combined(verdicts: list[Verdict | None]) -> Verdict | None:
    found = [each for each in verdicts if each is not None]
    certain = [each for each in found if not each.doubt]
    if certain and len(certain) < len(verdicts):
        return Verdict(Doubt.SEVERAL, certain[0].indirect)
    return next(iter(certain or found), None)
