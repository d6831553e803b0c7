"""Proofs: whether an occurrence that the resolver did not join to a symbol is really something else.

With the function `total` as the subject, none of these is an edge, but only the first two are proved:

    bill.total()       resolves to another declaration                       something else
    math.total()       `math` comes with the language                        something else
    total()            declared nowhere in sight, so perhaps auto-imported   possible
    settings.total     a member of a library's object, which may be fed      possible
"""

import re
import sys
from functools import cached_property
from typing import NamedTuple

from codepith.facts.paths import (
    FILE_SCOPE,
    AccessPath,
    Entry,
    Label,
    Member,
    ModuleRef,
    Name,
    Overloads,
    Space,
)
from codepith.facts.records import Occurrence
from codepith.graph.edges import Reason
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Unit, Units, family_of
from codepith.graph.usages.target import alternatives, is_nested, is_unexported
from codepith.graph.values import (
    UNKNOWN,
    Absent,
    ExternalMember,
    ExternalName,
    Instance,
    Module,
    Named,
    Value,
)
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, File, Kind, Symbol
from codepith.syntax.spec import spec_of


class Subject(NamedTuple):
    """What is known of the symbol whose account is made. It need not exist any more."""

    symbol: Symbol
    owner: str  # The name of the type or the object that it is a member of.
    is_value: bool  # It is read as a variable is.
    is_bound: bool  # Only the function or the module around it can name it.

    @classmethod
    def of(cls, units: Units, symbol: Symbol, *, exists: bool) -> "Subject":
        decl = units.decl_of(symbol) if exists else None
        is_bound = decl is not None and (is_nested(units, decl) or is_unexported(units, decl))
        is_in_module = decl is not None and decl.namespace is not None and not decl.owner
        owner = "" if is_in_module or is_bound else symbol.qualified.rpartition(".")[0].rpartition(".")[2]
        is_value = symbol.kind not in CALLABLE_KINDS | TYPE_KINDS or (decl is not None and decl.is_getter)
        return cls(symbol, "" if symbol.kind in OUTLINE_KINDS else owner, is_value, is_bound)

    @property
    def is_member(self) -> bool:
        return bool(self.owner) or self.symbol.kind in (Kind.METHOD, Kind.FIELD)

    @property
    def as_key(self) -> Reason:
        """A key or a label may set a member. It can stand for anything else only as data does."""
        return Reason.KEY if self.is_member else Reason.STRING

    def is_seen_from(self, file: File) -> bool:
        """Whether the file's code can name it. Any language can read a setting."""
        if self.is_bound:
            return file.path == self.symbol.path
        return self.symbol.kind == Kind.KEY or family_of(file.language) == family_of(
            self.symbol.file.language
        )


class Prover:
    def __init__(self, resolver: Resolver, subject: Subject) -> None:
        self.resolver, self.subject = resolver, subject

    def doubt(self, unit: Unit, occurrence: Occurrence) -> Reason | None:
        """Why the occurrence may still use the subject. None if it is proved not to."""
        subject, is_seen = self.subject, self.subject.is_seen_from(unit.file)
        path = occurrence.path.base if type(occurrence.path) is Overloads else occurrence.path
        if subject.is_bound or occurrence.is_indirect or not (is_seen or self._is_native):
            return None
        if type(path) is Label:
            # A function or a type of the project's takes it as a parameter, or as a field of its own.
            is_known = all(type(each) is Named for each in alternatives(self.resolver, unit, path.base))
            return subject.as_key if subject.is_value and is_seen and not is_known else None
        values = alternatives(self.resolver, unit, occurrence.path)
        if type(path) is Entry:
            is_open = any(
                each is UNKNOWN or (type(each) is Absent and type(each.of) is Instance) for each in values
            )
            return subject.as_key if is_open and is_seen else None
        if not is_seen:
            return Reason.UNRESOLVED if any(self._is_open(unit, each) for each in values) else None
        if subject.is_member and type(path) is Member and self._starts_at_a_guess(unit, path):
            return Reason.UNKNOWN_RECEIVER
        return next(filter(None, (self._doubt(unit, path, each) for each in values)), None)

    def _starts_at_a_guess(self, unit: Unit, path: AccessPath) -> bool:
        """In Ruby, a bare name finds another file's top-level method only if `self` has none, which a DSL decides."""
        root = path.root
        if not unit.spec.calls.bare_calls or unit.spec.types.static or type(root) is not Name:
            return False
        found = (each.decls[0] for each in self.resolver.resolve(unit, root) if type(each) is Named)
        return any(each.is_callable and each.parent == FILE_SCOPE and each.unit is not unit for each in found)

    def is_undeclared(self, unit: Unit, occurrence: Occurrence) -> bool:
        return any(self._is_open(unit, each) for each in alternatives(self.resolver, unit, occurrence.path))

    @cached_property
    def _is_native(self) -> bool:
        """Compiled code is bound to other languages by name: `from _native import total`, or Go's `C.total()`."""
        edits = spec_of(self.subject.symbol.file.language).edits
        return not self.subject.is_member and bool(edits.preprocessed or edits.macro_input)

    def _is_open(self, unit: Unit, value: Value) -> bool:
        if type(value) is ExternalName:
            return not _is_standard(unit, value.name)
        return value is UNKNOWN or type(value) is Absent

    def _doubt(self, unit: Unit, path: AccessPath, value: Value) -> Reason | None:
        subject, is_dynamic = self.subject, not unit.spec.types.static
        is_setting = is_dynamic and subject.is_value and not subject.is_member  # Any object may serve it.
        if value is UNKNOWN:
            if type(path) is not Member:
                return (
                    Reason.UNRESOLVED if not subject.is_member or subject.symbol.kind in TYPE_KINDS else None
                )
            # Where modules are no values, only a member follows a dot.
            return Reason.UNKNOWN_RECEIVER if is_dynamic or subject.is_member else None
        if type(value) is Absent:
            # An object can take a module's names, as by `Object.assign(this, module)`.
            may_have_it = (is_dynamic and not _is_only_a_shape(value.of)) or type(value.of) is Module
            is_lost = is_setting or (may_have_it and not subject.is_member)
            return Reason.UNRESOLVED if is_lost else None
        if type(value) is ExternalMember:
            if self._may_be_owner(unit, value.of.name):
                return Reason.UNRESOLVED
            if subject.symbol.kind == Kind.MEMBER and unit.spec.library.mapped_types:
                return Reason.KEY  # As of `Record<keyof typeof Level, number>`.
            is_object = value.of.name[:1].isupper() and not _is_standard(unit, value.of.name)
            return Reason.LIBRARY_OBJECT if is_setting and is_object else None
        return self._doubt_of_name(unit, path, value.name) if type(value) is ExternalName else None

    def _doubt_of_name(self, unit: Unit, path: AccessPath, name: str) -> Reason | None:
        """For a dotted name that leads to nothing in the project."""
        subject, spec, qualifier = self.subject, unit.spec, name.rpartition(".")[0]
        receiver, root = qualifier.rpartition(".")[2], path.root
        if _is_standard(unit, name):
            return None
        if not qualifier or qualifier == unit.namespace:
            if not spec.grammar:  # A component's markup sees its members by their bare names.
                return Reason.TEMPLATE
            # These name a member with no dot before it: `outer.new Inner()`, `enum { Low, High = Low + 1 }`.
            can_be_bare = subject.symbol.kind in TYPE_KINDS or subject.symbol.kind == Kind.MEMBER
            # C++'s `Guard guard(mutex);` reads as a prototype, with `mutex` as a type.
            can_be_bare |= spec.edits.preprocessed and type(root) is Name and root.space is Space.TYPE
            return None if subject.is_member and not can_be_bare else Reason.UNRESOLVED
        # An import gives an external name only if its module is proved to be a library.
        is_undeclared = type(root) is Name and not unit.members(FILE_SCOPE, root.name)
        if is_undeclared and subject.is_member and self._may_be_owner(unit, receiver):
            return Reason.UNRESOLVED
        if spec.types.static:  # A namespace is written in full, so another name is another namespace.
            return None
        if is_undeclared and not subject.is_member:
            return Reason.UNRESOLVED
        is_written = type(path) is Member and type(path.base) is not ModuleRef
        if not is_written or receiver[:1].isupper() or subject.symbol.kind in TYPE_KINDS:
            return None
        if is_undeclared:
            return Reason.UNKNOWN_RECEIVER
        return Reason.LIBRARY_OBJECT if "." in qualifier else None

    def _may_be_owner(self, unit: Unit, name: str) -> bool:
        """Whether a name that did not resolve may be the subject's type, or one that derives from it."""
        owner = self.subject.owner
        types = self.resolver.units.decls_named(name, unit.family, TYPE_KINDS) if owner and name else ()
        return bool(owner) and (
            name == owner
            or any(each.name == owner for decl in types for each in self.resolver.hierarchy.mro(decl).types)
        )


def _is_only_a_shape(value: Value) -> bool:
    """Whether its type is an interface or an alias, or is written in one. No code belongs to those."""
    decls = (value.decl, value.decl.container) if type(value) is Instance else ()
    return any(each and each.kind in (Kind.INTERFACE, Kind.TYPE) for each in decls)


def _is_standard(unit: Unit, name: str) -> bool:
    """Whether a dotted name starts at a module or a global that comes with the language."""
    first = re.split(r"[./:]", name, maxsplit=1)[0]
    if unit.family == "python" and first in sys.stdlib_module_names:
        return True
    return first not in ("", *unit.spec.library.global_objects) and bool(
        re.fullmatch(unit.spec.checks.builtins, first)
    )
