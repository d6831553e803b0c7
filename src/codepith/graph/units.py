"""A file as the resolver sees it, and its declarations. Both are read from the stored blob on demand."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.modules import Found, ModuleLookup, Tree, lookup_for
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Kind, Symbol
from codepith.syntax.registry import language_named
from codepith.syntax.rules import rules_of

if TYPE_CHECKING:
    from codepith.graph.values import Values
    from codepith.index.view import IndexView

_MODULE = Kind.MODULE.value


class Decl:
    """There is one object for each declaration, so they compare by identity."""

    __slots__ = (
        "bases", "flags", "holds", "is_callable", "is_module", "is_type", "kind", "name", "ordinal", "owner",
        "parameters", "parent", "returns", "unit",
    )  # fmt: skip

    def __init__(self, unit: "Unit", fields: list[str]) -> None:
        self.unit, self.ordinal, self.parent = unit, int(fields[0]), int(fields[3])
        self.name, self.kind = fields[1:3]
        self.flags, self.holds, self.returns, self.owner, self.bases, self.parameters = fields[4:]
        self.is_type = self.kind in TYPE_KINDS
        self.is_callable = self.kind in CALLABLE_KINDS
        self.is_module = self.kind == _MODULE

    @property
    def is_getter(self) -> bool:
        """Whether naming it runs it."""
        is_marked = blob.GETTER in self.flags or blob.PROVIDER in self.flags
        return self.is_callable and (is_marked or self.unit.rules.bare_calls)

    @property
    def is_merged(self) -> bool:
        """Whether namesakes in other places can be parts of it."""
        rules = self.unit.rules
        if rules.merged_types or blob.TWIN in self.flags:
            return True
        return bool(rules.twins and self.container and self.container.is_merged)

    @property
    def container(self) -> "Decl | None":
        return self.unit.decl(self.parent) if self.parent >= 0 else None

    @property
    def children(self) -> list["Decl"]:
        return [self.unit.decl(int(row[1])) for row in self.unit.head.starting(f"{self.ordinal}.")]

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
        prefix, name = container.full_name if container else self.unit.namespace, terms.dotted(self.name)
        return f"{prefix}.{name}" if prefix else name

    def __repr__(self) -> str:
        return f"{self.unit.path}:{self.full_name}"


class Content:
    """One version of a file's uses. Each part is unpacked when it is first needed."""

    __slots__ = ("_body", "_places", "packed")

    def __init__(self, packed: bytes) -> None:
        self.packed = packed
        self._body: blob.Body | None = None
        self._places: blob.Places | None = None

    @property
    def body(self) -> blob.Body:
        if self._body is None:
            self._body = blob.read_body(self.packed)
        return self._body

    @property
    def places(self) -> blob.Places:
        if self._places is None:
            self._places = blob.read_places(self.packed)
        return self._places


class Unit:
    """Valid while the file's shape lasts. The content is swapped when the rest of the file changes."""

    def __init__(self, file: File, content: Content, modules: ModuleLookup) -> None:
        self.file, self.path, self.content, self.modules = file, file.path, content, modules
        self.rules, self.family = rules_of(file.language), family_of(file.language)
        self.head = blob.read_head(content.packed)
        self.package = self.head.extras.first(blob.PACKAGE_KEY) if self.rules.namespaces else ""
        self.namespace = modules.namespace_of(self.path, self.package) if self.rules.namespaces else ""
        self.memo: dict[str, Values | None] = {}
        self._decls: dict[int, Decl] = {}
        self._members: dict[str, dict[str, list[list[str]]]] = {}

    def swap(self, file: File, content: Content) -> None:
        self.file, self.content = file, content
        self.memo.clear()

    @property
    def body(self) -> blob.Body:
        return self.content.body

    @property
    def places(self) -> blob.Places:
        return self.content.places

    def owned(self) -> list[Decl]:
        """The members that this file declares outside their types."""
        return [self.decl(int(row[1])) for row in self.head.starting(blob.OWNED_KEY)]

    @cached_property
    def owner_names(self) -> set[str]:
        """The names on which this file defines functions, as `Cart` in `function Cart:total()`."""
        return {self._last_name(each.owner) for each in self.owned() if each.is_callable}

    @cached_property
    def namespaces_around(self) -> list[str]:
        """Those that the file declares and those that hold them, the innermost first."""
        modules = (self.decl(int(row[1])) for row in self.head.starting("") if row[3] == _MODULE)
        paths = [name.split(".") for name in (self.namespace, *(each.full_name for each in modules)) if name]
        found = {".".join(parts[:length]) for parts in paths for length in range(1, len(parts) + 1)}
        return sorted(found, key=lambda name: (-name.count("."), name))

    def _last_name(self, term: str) -> str:
        is_declared = term[0] == terms.DECLARED and terms.STEP not in term
        return self.decl(int(term[1:])).name if is_declared else terms.last_name(term)

    def imported_modules(self) -> list[Found]:
        return [self.modules.find(term[1:], self.path) for (term,) in self.head.extras.rows(blob.INCLUDE_KEY)]

    def included_paths(self) -> list[str]:
        """The files that it imports one by one, and not as parts of a package."""
        return [path for found in self.imported_modules() if found.namespace is None for path in found.paths]

    def decl(self, ordinal: int) -> Decl:
        decl = self._decls.get(ordinal)
        if decl is None:
            decl = self._decls[ordinal] = Decl(self, self.head.row(ordinal))
        return decl

    def members(self, parent: int, name: str) -> list[Decl]:
        """The declarations of this name directly inside another, or for -1 at the top of the file."""
        by_parent = self._members.get(name)
        if by_parent is None:
            by_parent = self._members[name] = self.head.members(name)
        return self._decls_of(by_parent.get(str(parent), ())) if by_parent else []

    def owned_named(self, name: str) -> list[Decl]:
        return self._decls_of(self.head.rows(blob.OWNED_KEY + name)) if self.head.has_owned else []

    def _decls_of(self, rows: Iterable[list[str]]) -> list[Decl]:
        found = []
        for fields in rows:
            decl = self._decls.get(int(fields[0]))
            if decl is None:
                decl = self._decls[int(fields[0])] = Decl(self, fields)
            found.append(decl)
        return found

    def deriving_from(self, name: str) -> list[Decl]:
        """The declarations with a base that is written with this name."""
        found = self.body.rows(name)
        offsets = [
            int(each) for marked, places in found if marked[0] == terms.EXTENDS for each in places.split()
        ]
        ordinals = dict.fromkeys(self.places.locate(offset)[2] for offset in offsets)
        return [self.decl(ordinal) for ordinal in ordinals if ordinal >= 0]

    def group(self, reference: str) -> tuple[str, list[str]]:
        """A group's tag and terms."""
        text = self.head.extras.first(reference) or self.body.extras.first(reference)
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
            for path, unit in self._units.items():
                if (file := view.files[path]).id != unit.file.id:
                    unit.swap(file, Content(view.uses(file)))
        self.view = self.tree.view = view

    def at(self, path: str) -> Unit:
        unit = self._units.get(path)
        if unit is None:
            file = self.view.files[path]
            unit = self._units[path] = Unit(file, Content(self.view.uses(file)), self._modules(file.language))
        return unit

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
