"""A file as the resolver sees it, and its declarations. Both are read from the stored blob on demand."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING

from codepith.graph.modules import ModuleLookup, Tree, lookup_for
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Kind, Symbol
from codepith.syntax.registry import language_named
from codepith.syntax.uses import blob, terms
from codepith.syntax.uses.rules import rules_of

if TYPE_CHECKING:
    from codepith.graph.values import Values
    from codepith.index.view import IndexView


class Decl:
    """There is one object for each declaration, so they compare by identity."""

    __slots__ = (
        "bases", "flags", "holds", "is_callable", "is_type", "kind", "name", "ordinal", "owner", "parameters",
        "parent", "returns", "unit",
    )  # fmt: skip

    def __init__(self, unit: "Unit", fields: list[str]) -> None:
        self.unit, self.ordinal, self.parent = unit, int(fields[0]), int(fields[3])
        self.name, self.kind = fields[1:3]
        self.flags, self.holds, self.returns, self.owner, self.bases, self.parameters = fields[4:]
        self.is_type = self.kind in TYPE_KINDS
        self.is_callable = self.kind in CALLABLE_KINDS

    @property
    def container(self) -> "Decl | None":
        return self.unit.decl(self.parent) if self.parent >= 0 else None

    @property
    def namespace(self) -> str | None:
        """Where it is found by name, or None if it is inside a type or a function."""
        container = self.container
        if container is None:
            return self.unit.namespace
        return container.full_name if container.kind == Kind.MODULE else None

    @property
    def full_name(self) -> str:
        container = self.container
        prefix, name = container.full_name if container else self.unit.namespace, terms.dotted(self.name)
        return f"{prefix}.{name}" if prefix else name

    def __repr__(self) -> str:
        return f"{self.unit.path}:{self.full_name}"


class Unit:
    """Valid while the file's shape lasts. The body is swapped when the rest of the file changes."""

    def __init__(self, units: "Units", file: File) -> None:
        self.file, self.path, self._units = file, file.path, units
        self.rules, self.family = rules_of(file.language), family_of(file.language)
        self._blob = units.view.uses(file)
        self.head = blob.read_head(self._blob)
        self.has_owned = self.head.has_prefix(blob.OWNED_KEY)
        self.package = self.head.first(blob.PACKAGE_KEY) if self.rules.namespaces else ""
        self.namespace = self.modules.namespace_of(self.path, self.package) if self.rules.namespaces else ""
        self.memo: dict[str, Values | None] = {}
        self._decls: dict[int, Decl] = {}
        self._body: blob.Table | None = None
        self._places: blob.Places | None = None

    @property
    def modules(self) -> ModuleLookup:
        return self._units.modules(self.file.language)

    @cached_property
    def owner_names(self) -> set[str]:
        """The names on which this file defines functions, as `Cart` in `function Cart:total()`."""
        owned = (self.decl(int(row[1])) for row in self.head.starting(blob.OWNED_KEY))
        return {self._last_name(each.owner) for each in owned if each.is_callable}

    def _last_name(self, term: str) -> str:
        is_declared = term[0] == terms.DECLARED and terms.STEP not in term
        return self.decl(int(term[1:])).name if is_declared else terms.last_name(term)

    def swap(self, file: File) -> None:
        self.file, self._blob = file, self._units.view.uses(file)
        self._body = self._places = None
        self.memo.clear()

    @property
    def body(self) -> blob.Table:
        if self._body is None:
            self._body = blob.read_body(self._blob)
        return self._body

    @property
    def places(self) -> blob.Places:
        if self._places is None:
            self._places = blob.read_places(self._blob)
        return self._places

    def decl(self, ordinal: int) -> Decl:
        decl = self._decls.get(ordinal)
        if decl is None:
            decl = self._decls[ordinal] = Decl(self, self.head.row(ordinal))
        return decl

    def keyed(self, key: str) -> list[Decl]:
        found = []
        for fields in self.head.rows(key):
            decl = self._decls.get(int(fields[0]))
            if decl is None:
                decl = self._decls[int(fields[0])] = Decl(self, fields)
            found.append(decl)
        return found

    def children(self, parent: int) -> list[Decl]:
        return [self.decl(int(row[1])) for row in self.head.starting(f"{parent}.")]

    def deriving_from(self, name: str) -> list[Decl]:
        """The declarations with a base that is written with this name."""
        found = [] if self.body.is_empty else self.body.rows(name)
        offsets = [
            int(each) for marked, places in found if marked[0] == terms.EXTENDS for each in places.split()
        ]
        ordinals = dict.fromkeys(self.places.locate(offset)[2] for offset in offsets)
        return [self.decl(ordinal) for ordinal in ordinals if ordinal >= 0]

    def group(self, reference: str) -> tuple[str, list[str]]:
        """A group's tag and terms."""
        text = self.head.first(reference) or self.body.first(reference)
        return text[0], text[1:].split(terms.ITEM)


class Units:
    def __init__(self, view: "IndexView") -> None:
        self.view = view
        self.tree = Tree(view)
        self._units: dict[str, Unit] = {}
        self._lookups: dict[str, ModuleLookup] = {}
        self._named: dict[str, list[tuple[str, str, int, str]]] = {}
        self._by_lower_case: dict[str, dict[str, list[tuple[str, int, str]]]] = {}

    def attach(self, view: "IndexView") -> None:
        """Moves to another snapshot of the same generation."""
        if view.revision != self.view.revision:
            self.view = view
            for path, unit in self._units.items():
                if (file := view.files[path]).id != unit.file.id:
                    unit.swap(file)
        self.view = self.tree.view = view

    def at(self, path: str) -> Unit:
        unit = self._units.get(path)
        if unit is None:
            unit = self._units[path] = Unit(self, self.view.files[path])
        return unit

    def modules(self, language: str) -> ModuleLookup:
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
        if rules_of(family).ignores_case:
            return self._folded(family).get(name.lower(), [])
        if name not in self._named:
            self._named[name] = [
                (family_of(each.file.language), each.path, each.ordinal, each.kind)
                for each in self.view.symbols_named(name)
            ]
        return [row[1:] for row in self._named[name] if row[0] == family]

    def _folded(self, family: str) -> dict[str, list[tuple[str, int, str]]]:
        if family not in self._by_lower_case:
            table: dict[str, list[tuple[str, int, str]]] = {}
            for path, file in sorted(self.view.files.items()):
                for each in self.view.symbols_in(file) if family_of(file.language) == family else ():
                    table.setdefault(each.name.lower(), []).append((path, each.ordinal, each.kind))
            self._by_lower_case[family] = table
        return self._by_lower_case[family]

    def decl_of(self, symbol: Symbol) -> Decl | None:
        """None where the language records no uses."""
        unit = self.at(symbol.path)
        return None if unit.head.is_empty else unit.decl(symbol.ordinal)

    def symbols_of(self, decls: Iterable[Decl]) -> list[Symbol]:
        real = dict.fromkeys(decl for decl in decls if blob.IMPLIED not in decl.flags)
        return [self.view.symbol(decl.unit.file, decl.ordinal) for decl in real]


@cache
def family_of(language: str) -> str:
    spec = language_named(language)
    return spec.family if spec else ""
