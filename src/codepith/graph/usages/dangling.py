"""Dangling edges: what still uses a symbol that its file no longer defines.

Such an occurrence now resolves to an absent member or to an external name, so the question is whether the lookup
passed through the place where the symbol was. With `total` gone from `Cart`, `cart.total()` is an absent member
of a `Cart`, and dangles. `bill.total()` does not.
"""

import posixpath
import re
from collections.abc import Iterator

from codepith.cancellation import checkpoint
from codepith.facts.paths import FILE_SCOPE, AccessPath, DeclarationRef, Member, ModuleRef, Name
from codepith.facts.records import DEFAULT_EXPORT, WHOLE_EXPORT
from codepith.graph.edges import Edge
from codepith.graph.infer.blocks import blocks_of
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit, family_of
from codepith.graph.usages.verdicts import AMBIGUOUS, CERTAIN, UNPROVED, Match, Verdict, edges_of
from codepith.graph.values import (
    UNKNOWN,
    UNRESOLVED,
    Absent,
    ExternalMember,
    ExternalName,
    Instance,
    Module,
    Value,
)
from codepith.model import Symbol
from codepith.syntax.registry import detect_language


def dangling_edges(resolver: Resolver, gone: Symbol) -> list[Edge]:
    return edges_of(gone, _GoneTarget(resolver, gone).matches())


class _GoneTarget:
    def __init__(self, resolver: Resolver, gone: Symbol) -> None:
        self._resolver, self._units, self._home = resolver, resolver.units, gone.path
        self._owner, _, self._name = gone.qualified.rpartition(".")

    def matches(self) -> Iterator[Match]:
        file = self._units.view.files.get(self._home)
        family = family_of(file.language if file else detect_language(self._home, b""))
        for unit in self._units.using(self._name, family):
            checkpoint()
            for occurrence in unit.occurrences.named(self._name):
                values = self._resolver.resolve(unit, occurrence.path) or UNRESOLVED
                verdicts = [self._judge(unit, occurrence.path, each) for each in values]
                if known := [each for each in verdicts if each]:
                    yield unit, occurrence, known[0] if len(known) == len(verdicts) else AMBIGUOUS

    def _judge(self, unit: Unit, path: AccessPath, value: Value) -> Verdict | None:
        if value is UNKNOWN:
            if self._home not in self._units.view.files and self._was_under(unit, _imported_as(unit, path)):
                return CERTAIN
            return UNPROVED if self._owner else None
        return CERTAIN if self._was_meant(unit, path, value) else None

    def _was_meant(self, unit: Unit, path: AccessPath, value: Value) -> bool:
        if type(value) is Module:
            # A default import, under the name that the default export had.
            is_default = unit.spec.modules.explicit_exports and _is_default_import(unit, path)
            return is_default and value.path == self._home and not self._owner
        if type(value) is ExternalName:
            prefix = value.name.rpartition(".")[0]
            return self._was_under(unit, prefix) if prefix else self._was_in_scope(unit, path)
        receiver = (
            value.of if type(value) is Absent else value.receiver if type(value) is ExternalMember else None
        )
        if type(receiver) is Module:
            return not self._owner and self._is_exported_by(receiver.path, set())
        if type(receiver) is not Instance:
            return False
        if self._owner:
            return self._was_member_of(receiver.decl)
        # The object that a module stands for, as in `module.exports = { total }`.
        literal = receiver.decl
        roots = [each.root for each in literal.unit.interface.exported(WHOLE_EXPORT)[:1]]
        return (
            not literal.name and literal.unit.path == self._home and DeclarationRef(literal.ordinal) in roots
        )

    def _was_member_of(self, decl: Decl) -> bool:
        name, types = self._owner.rpartition(".")[2], self._resolver.hierarchy.mro(decl).types
        return any(each.name == name and _can_have_members_in(each.unit, self._home) for each in types)

    def _is_exported_by(self, module: str, seen: set[str]) -> bool:
        """Whether the module is the symbol's file, or passes on all its names."""
        if module == self._home:
            return True
        if module in seen or module not in self._units.view.files:
            return False
        seen.add(module)
        unit = self._units.at(module)
        sources = [
            each for path in unit.interface.glob_exports for each in self._resolver.resolve(unit, path)
        ]
        return any(type(each) is Module and self._is_exported_by(each.path, seen) for each in sources)

    def _was_in_scope(self, unit: Unit, path: AccessPath) -> bool:
        """For a bare name."""
        if self._owner:
            return self._is_inside_owner(unit, path)
        if not unit.spec.modules.namespaces:
            return self._is_exported_by(unit.path, set())
        if self._home not in self._units.view.files:
            return posixpath.dirname(unit.path) == posixpath.dirname(self._home) or not unit.namespace
        sources, root = [each.source for each in unit.interface.glob_imports], path.root
        sources += (
            [each for block in blocks_of(unit, root) for each in block.sources] if type(root) is Name else []
        )
        opened = [each for source in sources for each in self._resolver.resolve(unit, source)]
        namespace = self._units.at(self._home).namespace
        return namespace in ("", unit.namespace) or ExternalName(namespace) in opened

    def _is_inside_owner(self, unit: Unit, path: AccessPath) -> bool:
        """Whether a bare name is written inside the type or namespace that lost it, or inside a subtype."""
        root = path.root
        if type(root) is not Name or root.scope == FILE_SCOPE or Member in map(type, path.steps):
            return False
        around: Decl | None = unit.decl(root.scope)
        while around is not None:
            if (decl := self._resolver.hierarchy.type_at(around)) and self._was_member_of(decl):
                return True
            around = around.container
        return False

    def _was_under(self, unit: Unit, prefix: str) -> bool:
        """For a dotted name: whether what precedes its last part named the symbol's module, namespace or type."""
        if self._home in self._units.view.files:
            namespace = self._units.at(self._home).namespace
            return unit.spec.modules.namespaces and prefix == ".".join(filter(None, (namespace, self._owner)))
        # The whole file is gone, so only the spelling of the import is left to go by.
        words = re.findall(r"\w+", prefix.removesuffix(f".{self._owner}"))
        steps, folder = (re.findall(r"\w+", each) for each in (self._home, posixpath.dirname(self._home)))
        if unit.spec.types.embedding and folder and words[-len(folder) :] == folder:
            return True  # An import path starts with the name of the whole module.
        return bool(words) and any(each[-len(words) :] == words for each in (steps, steps[:-1], folder))


def _imported_as(unit: Unit, path: AccessPath) -> str:
    """What precedes the last name of a path that starts at an import: `./cart.Cart` for `Cart.total`."""
    root = path.root
    for each in unit.members(FILE_SCOPE, root.name) if type(root) is Name else ():
        if each.is_import and each.value:
            path = path.with_root(each.value)
            break
    root, names = path.root, [step.name for step in path.steps if type(step) is Member]
    return ".".join([root.spelling, *names[:-1]]) if type(root) is ModuleRef else ""


def _is_default_import(unit: Unit, path: AccessPath) -> bool:
    imported = [path, *(each.value for each in unit.members(FILE_SCOPE, path.last_name) if each.is_import)]
    return any(each and each.last_name == DEFAULT_EXPORT for each in imported)


def _can_have_members_in(unit: Unit, path: str) -> bool:
    """Whether a type of this unit can have members in that file."""
    extent = unit.spec.types.extensible
    is_beside = posixpath.dirname(unit.path) == posixpath.dirname(path)
    return unit.path == path or extent == "project" or (extent == "package" and is_beside)
