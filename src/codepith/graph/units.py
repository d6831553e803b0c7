"""Units and decls: a file and its declarations, as the resolver sees them. Both are read from the index on demand."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING

from codepith.facts.codec import StoredFacts as StoredFacts
from codepith.facts.codec import StoredLayout, StoredOccurrences
from codepith.facts.paths import DeclarationRef
from codepith.facts.records import IMPORT_KIND, Declaration, Flag, Role, dotted
from codepith.graph.modules import lookup_for
from codepith.graph.modules.lookup import Found, ModuleLookup, Tree
from codepith.index.dependencies import dependency_facts
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Kind, Origin, Symbol
from codepith.syntax.registry import language_named
from codepith.syntax.spec import spec_of
from codepith.syntax.stubs import stub_files

if TYPE_CHECKING:
    from codepith.index.view import IndexView

_MODULE, _EXTENSION = Kind.MODULE.value, Kind.EXTENSION.value
_GETTERS = frozenset({Flag.GETTER, Flag.PROVIDER})


class Decl:
    """A `Declaration` with its unit. There is one object for each, so they compare by identity."""

    __slots__ = (
        "is_callable",
        "is_extension",
        "is_import",
        "is_module",
        "is_type",
        "unit",
        *Declaration._fields,
    )

    def __init__(self, unit: "Unit", declaration: Declaration) -> None:
        self.unit = unit
        self.ordinal, self.name, self.kind, self.parent, self.flags, self.value = declaration[:6]
        self.returns, self.owner, self.bases, self.parameter_types, self.arity = declaration[6:]
        self.is_type, self.is_callable = self.kind in TYPE_KINDS, self.kind in CALLABLE_KINDS
        self.is_module, self.is_import = self.kind == _MODULE, self.kind == IMPORT_KIND
        self.is_extension = self.kind == _EXTENSION

    @property
    def is_getter(self) -> bool:
        """Whether naming it runs it."""
        return self.is_callable and (self.unit.spec.calls.bare_calls or not _GETTERS.isdisjoint(self.flags))

    @property
    def is_merged(self) -> bool:
        """Whether namesakes in other places can be parts of it."""
        if self.unit.file.origin is Origin.STUB:
            return False
        if self.unit.spec.types.merged_declarations or Flag.VARIANT in self.flags:
            return True
        return self.parent >= 0 and self.unit.decl(self.parent).is_merged

    @property
    def container(self) -> "Decl | None":
        return self.unit.decl(self.parent) if self.parent >= 0 else None

    @property
    def children(self) -> list["Decl"]:
        return self.unit.children(self.ordinal)

    @property
    def namespace(self) -> str | None:
        """Where it is found by name, or None if it is inside a type or a function."""
        container = self.container
        if container is None:
            return self.unit.namespace
        return container.full_name if container.is_module else None

    @property
    def full_name(self) -> str:
        container = self.container
        prefix, name = container.full_name if container else self.unit.namespace, dotted(self.name)
        return f"{prefix}.{name}" if prefix else name

    def __repr__(self) -> str:
        return f"{self.unit.path}:{self.full_name}"


class Unit:
    """A file, valid while its interface hash lasts. An edit that keeps the hash only swaps the facts."""

    def __init__(self, file: File, facts: StoredFacts, modules: ModuleLookup) -> None:
        self.file, self.path, self.modules = file, file.path, modules
        self.facts, self.interface = facts, facts.interface
        self.spec, self.family = spec_of(file.language), family_of(file.language)
        self.package = self.interface.package if self.spec.modules.namespaces else ""
        self.namespace = modules.namespace_of(self.path, self.package) if self.spec.modules.namespaces else ""
        self._decls: dict[int, Decl] = {}
        self._children: dict[int, list[Decl]] = {}
        self._members: dict[tuple[int, str], list[Decl]] = {}

    @property
    def occurrences(self) -> StoredOccurrences:
        return self.facts.occurrences

    @property
    def layout(self) -> StoredLayout:
        return self.facts.layout

    def decl(self, ordinal: int) -> Decl:
        return self._decls.get(ordinal) or self._add(self.interface.declaration(ordinal))

    def decls(self, declarations: list[Declaration]) -> list[Decl]:
        return [self._decls.get(each.ordinal) or self._add(each) for each in declarations]

    def _add(self, declaration: Declaration) -> Decl:
        decl = self._decls[declaration.ordinal] = Decl(self, declaration)
        return decl

    def members(self, parent: int, name: str) -> list[Decl]:
        """The declarations of this name directly inside another, or in `FILE_SCOPE`. Do not change the list."""
        found = self._members.get((parent, name))
        if found is None:
            declarations = self.interface.members(parent, name)
            found = self._members[parent, name] = self.decls(declarations) if declarations else []
        return found

    def children(self, parent: int) -> list[Decl]:
        if parent not in self._children:
            self._children[parent] = self.decls(self.interface.children(parent))
        return self._children[parent]

    def out_of_line(self, name: str | None = None) -> list[Decl]:
        """The members that this file declares outside their types."""
        return self.decls(self.interface.out_of_line(name)) if self.interface.has_out_of_line else []

    @cached_property
    def owner_names(self) -> set[str]:
        """The names on which this file defines functions, as `Cart` in `function Cart:total()`."""
        owners = [each.owner for each in self.out_of_line() if each.is_callable and each.owner]
        return {
            self.decl(each.ordinal).name if type(each) is DeclarationRef else each.last_name
            for each in owners
        }

    @cached_property
    def namespaces_around(self) -> list[str]:
        """Those that the file declares and those that hold them, the innermost first."""
        modules = self.decls(self.interface.declarations(_MODULE))
        paths = [name.split(".") for name in (self.namespace, *(each.full_name for each in modules)) if name]
        found = {".".join(parts[:length]) for parts in paths for length in range(1, len(parts) + 1)}
        return sorted(found, key=lambda name: (-name.count("."), name))

    def imported_modules(self) -> list[Found]:
        return [self.modules.find(spelling, self.path) for spelling in self.interface.includes]

    def included_paths(self) -> list[str]:
        """The files that it imports one by one, and not as parts of a package."""
        return [path for found in self.imported_modules() if found.namespace is None for path in found.paths]

    def deriving_from(self, name: str) -> list[Decl]:
        """The declarations with a base that is written with this name."""
        bases = [each for each in self.occurrences.named(name) if each.role is Role.BASE]
        ordinals = dict.fromkeys(self.layout.locate(at).enclosing for each in bases for at in each.offsets)
        return [self.decl(ordinal) for ordinal in ordinals if ordinal >= 0]


class Units:
    """The units of one index, each opened when it is first needed."""

    def __init__(self, view: "IndexView") -> None:
        self.view = view
        self.tree = Tree(view, lambda path: self.at(path).interface.includes)
        self._units: dict[str, Unit] = {}
        self._dependencies: dict[File, Unit] = {}
        self._lookups: dict[str, ModuleLookup] = {}
        self._named: dict[tuple[str, str], list[tuple[str, int, str]]] = {}
        self._by_lower_case: dict[str, dict[str, list[tuple[str, int, str]]]] = {}

    def attach(self, view: "IndexView") -> list[Unit]:
        """Moves to another snapshot of the same generation, and returns the units that were edited."""
        units = self._units.items() if view.revision != self.view.revision else ()
        edited = [unit for path, unit in units if view.files[path].id != unit.file.id]
        for unit in edited:
            unit.file = view.files[unit.path]
            unit.facts = StoredFacts(view.uses(unit.file))
        self.view = self.tree.view = view
        return edited

    def at(self, path: str) -> Unit:
        unit = self._units.get(path)
        if unit is None:
            unit = self._units[path] = self._open(self.view.files[path])
        return unit

    def stubs(self, viewer: Unit) -> Iterator[Unit]:
        """The declarations of the library types that this unit's language has."""
        for file in stub_files(viewer.file.language):
            if file not in self._dependencies:
                self._dependencies[file] = self._open(file)
            yield self._dependencies[file]

    def _open(self, file: File) -> Unit:
        is_indexed = file.origin is Origin.PROJECT
        packed = self.view.uses(file) if is_indexed else dependency_facts(self.view.workspace, file)
        return Unit(file, StoredFacts(packed), self._modules(file.language))

    def _modules(self, language: str) -> ModuleLookup:
        family = family_of(language)
        if family not in self._lookups:
            self._lookups[family] = lookup_for(family)(self.tree)
        return self._lookups[family]

    def using(self, name: str, family: str) -> Iterator[Unit]:
        for file in self.view.files_using(name):
            if family_of(file.language) == family:
                yield self.at(file.path)

    def named(self, name: str, family: str) -> list[tuple[str, int, str]]:
        """The path, ordinal and kind of each definition with this name. No file is opened."""
        if (name, family) not in self._named:
            if spec_of(family).scopes.ignores_case:
                return self._folded(family).get(name.lower(), [])
            self._named[name, family] = [
                (each.file.path, each.ordinal, each.kind)
                for each in self.view.symbols_named(name)
                if family_of(each.file.language) == family
            ]
        return self._named[name, family]

    def decls_named(self, name: str, family: str, kinds: Collection[str] | None = None) -> list[Decl]:
        """The same, opening only the files that have one of these kinds."""
        rows = self.named(name, family)
        return [self.at(path).decl(ordinal) for path, ordinal, kind in rows if kinds is None or kind in kinds]

    def _folded(self, family: str) -> dict[str, list[tuple[str, int, str]]]:
        if family not in self._by_lower_case:
            table: dict[str, list[tuple[str, int, str]]] = {}
            files = [
                file for _, file in sorted(self.view.files.items()) if family_of(file.language) == family
            ]
            self.view.load(files, uses=False)
            for each in (symbol for file in files for symbol in self.view.symbols_in(file)):
                table.setdefault(each.name.lower(), []).append((each.path, each.ordinal, each.kind))
            self._by_lower_case[family] = table
        return self._by_lower_case[family]

    def decl_of(self, symbol: Symbol) -> Decl | None:
        """None where the language records no uses."""
        unit = self.at(symbol.path)
        return None if unit.interface.is_empty else unit.decl(symbol.ordinal)

    def symbols_of(self, decls: Iterable[Decl]) -> list[Symbol]:
        real = dict.fromkeys(decl for decl in decls if Flag.SYNTHETIC not in decl.flags)
        return [self.view.symbol(decl.unit.file, decl.ordinal) for decl in real]


@cache
def family_of(language: str) -> str:
    spec = language_named(language)
    return spec.family if spec else ""
