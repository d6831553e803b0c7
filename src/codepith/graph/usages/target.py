"""The target of a usage search, and its verdict on an access path."""

import re
from functools import cached_property

from codepith.facts.paths import FILE_SCOPE, AccessPath, DeclarationRef, Entry, GroupRef, Name
from codepith.facts.records import CONSTRUCTOR, WHOLE_EXPORT, Flag, Visibility
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit, Units
from codepith.graph.usages.dispatch import Dispatch
from codepith.graph.usages.verdicts import (
    ALIASED,
    AMBIGUOUS,
    CERTAIN,
    DISPATCHED,
    UNPROVED,
    Verdict,
    combined,
)
from codepith.graph.values import (
    UNKNOWN,
    UNRESOLVED,
    Absent,
    ExternalInstance,
    ExternalMember,
    ExternalName,
    Instance,
    Module,
    Named,
    OwnType,
    Super,
    Value,
    Values,
)
from codepith.model import Kind

MAX_ALIASES = 6
_KEYWORD = re.compile(r"(?:async |abstract )?(?:function|class|const|let|var|interface|type|enum)[ *]+[\w$]")
_GLOBAL_BLOCK = re.compile(rb"\bdeclare\s+global\b")


def declarations_of(resolver: Resolver, decl: Decl) -> list[Decl]:
    """The declarations that a caller cannot tell from `decl`: overloads, prototypes, parts of one type."""
    hierarchy = resolver.hierarchy
    if decl.kind == Kind.EXTENSION:
        decl = hierarchy.type_at(decl) or decl
    if Flag.BOUND in decl.flags and decl.container:  # A function may define it once in each branch.
        rows = resolver.units.named(decl.name, decl.unit.family)
        namesakes = (decl.unit.decl(ordinal) for path, ordinal, _ in rows if path == decl.unit.path)
        return [decl, *(each for each in namesakes if each is not decl and each.parent == decl.parent)]
    if Flag.LOCAL in decl.flags:
        return [decl]
    unit, is_constructor = decl.unit, Flag.CONSTRUCTOR in decl.flags
    found = [decl] if is_constructor else [decl, *unit.members(decl.parent, decl.name)]
    if owner := hierarchy.owner_of(decl):
        found += resolver.members.own(owner, decl.name)
        if is_constructor:
            found += resolver.members.own(owner, CONSTRUCTOR)
    elif unit.spec.modules.namespaces and decl.namespace is not None and Flag.PRIVATE not in decl.flags:
        found += [each for each in resolver.namespaces.everywhere(decl) if _is_counterpart(each, decl)]
        if decl.container:  # `int geo::area() {}` is defined outside its namespace.
            members = resolver.members.own(hierarchy.canonical(decl.container), decl.name)
            found += [each for each in members if Flag.OUT_OF_LINE in each.flags]
    if (decl.is_type or decl.is_module) and decl.is_merged:
        found += hierarchy.parts(hierarchy.canonical(decl))
    if unit.spec.scopes.separate_calls:
        found = [each for each in found if each.is_callable == decl.is_callable]
    found = [each for each in found if each is decl or not (each.is_import or each.kind == Kind.EXTENSION)]
    return list(dict.fromkeys(found))


def _is_counterpart(other: Decl, decl: Decl) -> bool:
    """A prototype goes with its bodies. Two bodies in different files belong to different programs."""
    if Flag.PRIVATE in other.flags or other.is_type != decl.is_type:
        return False
    if Flag.VARIANT in decl.flags:
        return Flag.VARIANT in other.flags
    return decl.unit.spec.types.merged_declarations and Flag.PROTOTYPE in other.flags | decl.flags


def is_unexported(units: Units, decl: Decl) -> bool:
    """Whether it is at the top of a module that exports other names only, so that no other file can spell it."""
    unit = decl.unit
    if not (unit.spec.modules.explicit_exports and unit.spec.grammar and unit.interface.has_exports):
        return False
    if decl.parent != FILE_SCOPE or decl.owner or not decl.flags.isdisjoint((Flag.LOCAL, Flag.SYNTHETIC)):
        return False
    if not _KEYWORD.match(units.view.symbol(unit.file, decl.ordinal).signature):
        return False  # An entry of a literal, as in `create({ total() {} })`.
    is_passed_on = any(each.visibility is not Visibility.FILE for each in unit.occurrences.aliases(decl.name))
    # A declaration file's `declare global` and a CommonJS module's object offer names in other ways.
    is_open = unit.interface.exported(WHOLE_EXPORT) or ".d." in unit.path
    return not (is_passed_on or is_open or unit.interface.exported(decl.name))


def is_global(units: Units, decl: Decl) -> bool:
    """Whether other files may see it with no import: it is in a script that is no module, or in `declare global`."""
    unit = decl.unit
    if not unit.spec.modules.explicit_exports or decl.owner:
        return False
    is_module = unit.interface.has_exports or unit.interface.includes
    return not is_module or _is_in_global_block(units, decl)


def is_nested(units: Units, decl: Decl) -> bool:
    """Whether only the function or the block around it can name it."""
    return Flag.BOUND in decl.flags and not _is_in_global_block(units, decl)


def _is_in_global_block(units: Units, decl: Decl) -> bool:
    """The facts know that block only as one at the top of its file."""
    is_in_block = Flag.BOUND in decl.flags and decl.parent == FILE_SCOPE
    return is_in_block and _GLOBAL_BLOCK.search(units.view.text(decl.unit.file)) is not None


def alternatives(resolver: Resolver, unit: Unit, path: AccessPath) -> Values:
    """What an occurrence can refer to. Never empty."""
    values = resolver.resolve(unit, path) or UNRESOLVED
    if len(values) > 1 and unit.spec.types.static:
        # A module and a function can share a name, and only one is a symbol.
        return tuple(each for each in values if type(each) is not Module) or values
    return values


def constructors_run(resolver: Resolver, unit: Unit, callee: Value) -> list[Decl]:
    """The constructors that a call of the value runs, as `Cart()` runs `Cart.__init__`."""
    hierarchy = resolver.hierarchy
    types: list[Decl] = []
    if type(callee) is Module:
        callee = (resolver.exports.default(unit, callee) or (callee,))[0]
    if type(callee) is Named:
        types = [hierarchy.canonical(each) for each in callee.decls if each.is_type]
    elif type(callee) is OwnType or (
        type(callee) is Instance and callee.is_self and not unit.spec.scopes.self_names
    ):
        types = [callee.decl]
    elif type(callee) is Super:
        types = list(hierarchy.mro(callee.decl).types[1:2])
    return [each for decl in types for each in resolver.members.constructors(decl)]


class Target:
    def __init__(self, resolver: Resolver, decl: Decl) -> None:
        self._resolver, self._hierarchy = resolver, resolver.hierarchy
        self.decls = declarations_of(resolver, decl)
        self.decl = decl = self.decls[0]
        self.identity = frozenset(self.decls)
        self.owner = self._hierarchy.owner_of(decl)
        self.is_constructor = Flag.CONSTRUCTOR in decl.flags and self.owner is not None
        self._spec, flags = decl.unit.spec, decl.flags
        self._extends_external = bool(self._spec.types.extensible and self._hierarchy.external_owner(decl))
        is_member = self.owner is not None or bool(decl.owner) or decl.kind in (Kind.METHOD, Kind.FIELD)
        is_loose = Flag.EXTENSION_METHOD in flags or (Flag.LOCAL in flags and Flag.BOUND not in flags)
        # Whether `x.name` can reach it when nothing is known of `x`. Where modules are values, `x` may be one.
        has_module_values = not self._spec.types.static or self._spec.modules.file_is_type
        is_in_module = has_module_values and not (Flag.LOCAL in flags or is_unexported(resolver.units, decl))
        self._is_reachable = is_member or is_loose or is_in_module
        can_override = Flag.PRIVATE not in flags and not self.is_constructor
        self._dispatch = Dispatch(resolver, self.decls, self.owner) if self.owner and can_override else None

    def judge(self, unit: Unit, path: AccessPath) -> Verdict | None:
        """None if nothing joins the path to the target."""
        values = alternatives(self._resolver, unit, path)
        if len(values) == 1:
            verdict = self._judge(unit, values[0], 0)
        else:
            verdict = combined([self._judge(unit, each, 0) for each in values])
        return None if verdict is UNPROVED and self._has_no_receiver(unit, path) else verdict

    def _has_no_receiver(self, unit: Unit, path: AccessPath) -> bool:
        """A key of unknown type is left to the account. What an unknown module offers is no member of a class."""
        if type(path) is Name and self.owner and self.owner.name and not self._spec.types.static:
            return any(each.is_import for each in unit.members(FILE_SCOPE, path.name))
        return type(path) is Entry

    def _judge(self, unit: Unit, value: Value, aliases: int) -> Verdict | None:
        """`aliases` counts those that were followed to this value. No guess is made through one."""
        if type(value) is Named:
            if not self.identity.isdisjoint(value.decls):
                return ALIASED if aliases else CERTAIN
            if value.receiver and (
                (self._dispatch and self._dispatch.from_member(value)) or self._is_overridden_locally(value)
            ):
                return DISPATCHED
            return self._judge_alias(value, aliases)
        if type(value) is Module:
            if value in self._declared_files:
                return ALIASED if aliases else CERTAIN
            whole = self._resolver.exports.default(unit, value)
            return self._judge(unit, whole[0], aliases) if whole and type(whole[0]) is Named else None
        if aliases:
            return None
        if value is UNKNOWN:
            return UNPROVED if self._is_reachable else None
        if type(value) is Absent:
            return UNPROVED if self._is_extension_method else self._judge_absent(value)
        if type(value) is ExternalMember:
            return UNPROVED if self._is_extension_method else self._judge_external_member(value)
        return self._judge_external_name(unit, value) if type(value) is ExternalName else None

    @cached_property
    def _declared_files(self) -> Values:
        """What Rust's `mod util;` stands for. Its name resolves to that file."""
        symbols = self._resolver.units.symbols_of([self.decl]) if self.decl.is_import else ()
        if self.decl.value and any(each.kind == Kind.MODULE for each in symbols):
            return self._resolver.resolve(self.decl.unit, self.decl.value)
        return ()

    @cached_property
    def _is_extension_method(self) -> bool:
        """Also a method of a trait that is implemented for a library's type, or for every type."""
        if Flag.EXTENSION_METHOD in self.decl.flags:
            return True
        if self.owner is None or not self._spec.types.blanket_impls:
            return False
        return (
            self._hierarchy.is_interface(self.owner) and self._resolver.subtypes.of(self.owner).has_external
        )

    def _is_overridden_locally(self, named: Named) -> bool:
        """An override that is no symbol has no uses of its own, so they are listed with what it overrides."""
        found = named.decls[0]
        if Flag.SYNTHETIC not in found.flags or not found.is_callable or found.name != self.decl.name:
            return False
        return bool(named.receiver and self.owner in self._hierarchy.mro(named.receiver.decl).types[1:])

    def _judge_alias(self, named: Named, aliases: int) -> Verdict | None:
        """A variable that holds the target: `run` in `run = parse; run()`."""
        variable, held = named.decls[0], held_by(named)
        # A copy of a value, or of what a getter gives, is another thing, unless it only passes the name on.
        is_copy = not (self.decl.is_callable or self.decl.is_type) or self.decl.is_getter
        is_setting = self.decl.is_type and named.receiver  # Such as `model = Book`, which subtypes change.
        if ((is_copy or is_setting) and not _is_passed_on(variable, self.decl.name)) or aliases > MAX_ALIASES:
            return None
        if held is None or not (held.last_name or type(held.root) in (DeclarationRef, GroupRef)):
            return None
        values = self._resolver.resolve(variable.unit, held)
        return combined([self._judge(variable.unit, each, aliases + 1) for each in values])

    def _judge_absent(self, value: Absent) -> Verdict | None:
        if type(value.of) is not Instance:
            return None
        if self._dispatch and self._dispatch.from_instance(value.of):
            return DISPATCHED
        if self._extends_external:
            return UNPROVED
        # Members can be added at run time, and the declared type may have been narrowed.
        is_member = self.owner is not None or bool(self.decl.owner) or self.decl.kind == Kind.METHOD
        is_loose = Flag.LOCAL in self.decl.flags and self._is_reachable
        is_dynamic = not self._spec.types.static or self._spec.types.undeclared_members
        return UNPROVED if is_dynamic and (is_member or is_loose) and not self.is_constructor else None

    def _judge_external_member(self, member: ExternalMember) -> Verdict | None:
        if self._extends_external:
            return UNPROVED
        if member.receiver is not None:
            return DISPATCHED if self._dispatch and self._dispatch.from_instance(member.receiver) else None
        if self._dispatch and self._dispatch.from_external(member.of):
            return DISPATCHED
        return UNPROVED if self._may_be_wrapped(member.of) else None

    def _may_be_wrapped(self, value: ExternalInstance) -> bool:
        """A library's smart pointer, or its mapped type such as `Mocked<Cart>`, has its argument's members."""
        is_mapped = self._spec.library.mapped_types and re.match(self._spec.library.mapped_types, value.name)
        if self.owner is None or not (self._spec.types.undeclared_members or is_mapped):
            return False
        inner = self._resolver.generics.force_all(value.arguments)
        return any(
            type(each) is Instance and self.owner in self._hierarchy.mro(each.decl).types for each in inner
        )

    def _judge_external_name(self, unit: Unit, name: ExternalName) -> Verdict | None:
        if self._may_be_in_namespace(unit, name):
            return AMBIGUOUS
        # A library's value, such as `Center.default`, may be of the type that the target is added to.
        is_on_value = name.name.count(".") >= (1 if unit.spec.types.capitalised_members else 2)
        if is_on_value and self._extends_external and not self.decl.is_type:
            return UNPROVED
        first, _, rest = name.name.partition(".")
        spelt = rest if rest and first in unit.spec.library.global_objects else name.name
        return AMBIGUOUS if spelt == self.decl.full_name and self._is_global else None

    def _may_be_in_namespace(self, unit: Unit, name: ExternalName) -> bool:
        spec, namespace = self._spec, self.decl.namespace
        if name.last != self.decl.name or namespace is None or Flag.PRIVATE in self.decl.flags:
            return False
        around = name.name.rpartition(".")[0]
        if spec.modules.file_class and unit.spec is not spec:
            return around.endswith(spec.modules.file_class)
        if (
            not (spec.modules.loose_namespaces and unit.spec.modules.loose_namespaces)
            or self.owner is not None
        ):
            return False
        return namespace.startswith(f"{around}.") if around else self.decl.is_callable

    @cached_property
    def _is_global(self) -> bool:
        return is_global(self._resolver.units, self.decl)


def held_by(named: Named) -> AccessPath | None:
    """What was assigned to a variable that has no declared type."""
    variable = named.decls[0]
    return (
        None if variable.is_callable or variable.is_type or Flag.TYPED in variable.flags else variable.value
    )


def _is_passed_on(variable: Decl, name: str) -> bool:
    """An entry of a literal that gathers names, as in `module.exports = { LIMIT }`."""
    literal = variable.container
    return (
        Flag.SYNTHETIC in variable.flags
        and literal is not None
        and not literal.name
        and variable.name == name
    )
