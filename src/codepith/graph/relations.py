"""The graph's public face: questions about symbols and files, answered for one snapshot of the index."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING

from codepith.cancellation import checkpoint
from codepith.facts import codec as blob
from codepith.graph.edges import USES, Edge, EdgeKind, Location
from codepith.graph.infer.resolver import Resolver
from codepith.graph.results import Import, Link, Reference, Role
from codepith.graph.units import Decl, Units, family_of
from codepith.graph.usages import inheritance
from codepith.graph.usages.constructions import constructions
from codepith.graph.usages.imports import dependencies_of, imports_of
from codepith.graph.usages.links import links_in
from codepith.graph.usages.missing import uses_of_missing
from codepith.graph.usages.references import uses_of
from codepith.graph.usages.sites import Site, in_order
from codepith.graph.usages.targets import Target, one_target
from codepith.model import TYPE_KINDS, File, Symbol

if TYPE_CHECKING:
    from codepith.index.view import IndexView

MAX_REMEMBERED = 200_000  # Sites, over all the answers that are kept.


class Graph:
    """Keeps what has been resolved for as long as no declaration, import or module setting changes."""

    def __init__(self, *_: object) -> None:
        self._lock = RLock()
        self._latest: _Session | None = None

    def over(self, view: "IndexView") -> "Relations":
        with self._lock:
            if self._latest is None or not self._latest.serves(view):
                self._latest = _Session(view)
            return Relations(self._latest, view)


class _Session:
    def __init__(self, view: "IndexView") -> None:
        self.lock = RLock()
        self.generation, self.revision = view.generation, view.revision
        self.resolver = Resolver(Units(view))
        self.sites: dict[Decl, list[Site]] = {}
        self.dependencies: dict[int, list[str]] = {}  # By file id.

    def serves(self, view: "IndexView") -> bool:
        with self.lock:
            return view.generation == self.generation and self.resolver.units.tree.has_same_settings(view)


class Relations:
    def __init__(self, session: _Session, view: "IndexView") -> None:
        self._session, self._view = session, view

    @contextmanager
    def _resolving(self) -> Iterator[Resolver]:
        session = self._session
        with session.lock:
            session.resolver.units.attach(self._view)
            if session.revision != self._view.revision:
                session.revision = self._view.revision
                session.sites.clear()
            yield session.resolver

    def is_resolved(self, file: File) -> bool:
        """False for a language whose uses are not indexed."""
        return bool(self._view.uses(file))

    def incoming(self, symbol: Symbol) -> Sequence[Edge]:
        return [
            Edge(symbol, s.role, s.doubt, s.name, s.indirect, s.file, s.offset, s.content.places.locate)
            for s in self.sites(symbol)
        ]

    def outgoing(self, symbol: Symbol, kinds: Collection[EdgeKind] = (EdgeKind.CALL,)) -> list[Edge]:
        return [_edge(*each) for each in self.callees(symbol, kinds)]

    def certain_edges_in(self, file: File, kinds: Collection[EdgeKind] = USES) -> list[Edge]:
        return [_edge(*each) for each in self.links(file, kinds)]

    def dangling(self, gone: Symbol) -> list[Edge]:
        return [_edge(gone, each) for each in self.references_to_missing(gone.path, gone.qualified)]

    def has_external_ancestor(self, member: Symbol) -> bool:
        return self.has_outside_ancestor(member)

    def references(self, symbol: Symbol) -> list[Reference]:
        return [each.located() for each in self.sites(symbol)]

    def sites(self, symbol: Symbol) -> Sequence[Site]:
        """The references, not yet given their lines: for counting many and showing few."""
        with self._resolving() as resolver:
            decl, known = resolver.units.decl_of(symbol), self._session.sites
            if decl is None or not decl.name:
                return []
            if decl not in known:
                if sum(map(len, known.values())) > MAX_REMEMBERED:
                    known.clear()
                known[decl] = _sites(resolver, decl)
            return known[decl]

    def references_to_missing(self, path: str, qualified: str) -> list[Reference]:
        with self._resolving() as resolver:
            return [each.located() for each in in_order(uses_of_missing(resolver, path, qualified))]

    def declarations(self, symbol: Symbol) -> list[Symbol]:
        return self._related(symbol, one_target) or [symbol]

    def supertypes(self, symbol: Symbol) -> list[Symbol]:
        return self._related(symbol, inheritance.supertypes)

    def subtypes(self, symbol: Symbol) -> list[Symbol]:
        return self._related(symbol, inheritance.subtypes)

    def overridden(self, symbol: Symbol) -> list[Symbol]:
        return self._related(symbol, inheritance.overridden)

    def overrides(self, symbol: Symbol) -> list[Symbol]:
        return self._related(symbol, inheritance.overrides)

    def has_outside_ancestor(self, member: Symbol) -> bool:
        """Whether the type that owns this member derives from one that the project does not declare."""
        with self._resolving() as resolver:
            decl = resolver.units.decl_of(member)
            owner = resolver.hierarchy.owner_of(decl) if decl else None
            lineage = resolver.hierarchy.lineage(owner) if owner else None
            return bool(lineage and (lineage.foreign or lineage.is_open))

    def _related(self, symbol: Symbol, find: Callable[[Resolver, Decl], list[Decl]]) -> list[Symbol]:
        with self._resolving() as resolver:
            decl = resolver.units.decl_of(symbol)
            return resolver.units.symbols_of(find(resolver, decl)) if decl else []

    def callees(self, symbol: Symbol, roles: Collection[Role] = (Role.CALL,)) -> list[Link]:
        """In order of position, with the calls of nested functions. One that is not certain says so."""
        return self._links(symbol.file, roles, range(symbol.start_line, symbol.end_line + 1))

    def links(self, file: File, roles: Collection[Role] = tuple(Role)) -> list[Link]:
        return [each for each in self._links(file, roles, None) if each.reference.certain]

    def _links(self, file: File, roles: Collection[Role], lines: range | None) -> list[Link]:
        with self._resolving() as resolver:
            pairs = list(links_in(resolver, resolver.units.at(file.path), roles, lines))
            decls = list(dict.fromkeys(decl for decl, _ in pairs if blob.IMPLIED not in decl.flags))
            symbols = dict(zip(decls, resolver.units.symbols_of(decls), strict=True))
        found = [Link(symbols[decl], each.located()) for decl, each in pairs if decl in symbols]
        found = [each for each in found if not _is_at(each.reference, each.target)]
        return sorted(found, key=lambda each: (each.reference.line, each.reference.column))

    def imports(self, file: File) -> list[Import]:
        with self._resolving() as resolver:
            return imports_of(resolver, resolver.units.at(file.path))

    def dependencies(self, file: File) -> list[File]:
        with self._resolving() as resolver:
            known = self._session.dependencies
            if file.id not in known:
                known[file.id] = dependencies_of(resolver, resolver.units.at(file.path))
            return [self._view.files[path] for path in known[file.id]]

    def dependents(self, file: File) -> list[File]:
        view, family = self._view, family_of(file.language)
        with self._resolving() as resolver:
            unit = resolver.units.at(file.path)
            names = unit.modules.importing_names(file.path)
        if names is None:
            candidates = list(view.files.values())
        else:
            declared = [each.name for each in view.symbols_in(file)] if unit.rules.namespaces else []
            candidates = [each for name in {*names, *declared} for each in view.files_using(name)]
        found = []
        for candidate in sorted(set(candidates), key=lambda each: (each.is_test, each.path)):
            checkpoint()
            if family_of(candidate.language) == family and file in self.dependencies(candidate):
                found.append(candidate)
        return found

    def types_named(self, dotted: str) -> list[Symbol]:
        name = dotted.replace("$", ".").replace("\\", ".").strip(".")
        with self._resolving() as resolver:
            found = []
            for symbol in self._view.symbols_named(name.rpartition(".")[2]):
                decl = resolver.units.decl_of(symbol) if symbol.kind in TYPE_KINDS else None
                if decl is not None and _is_called(decl, symbol, name):
                    found.append(symbol)
            return found


def _sites(resolver: Resolver, decl: Decl) -> list[Site]:
    target = Target(resolver, decl)
    is_named_as_type = target.is_constructor and target.owner and target.owner.name == decl.name
    found = [] if is_named_as_type else uses_of(resolver, target)
    if target.is_constructor:
        found += constructions(resolver, target)
    # `Cart.total = function () {}` both declares a member and writes to it.
    if any(each.owner for each in target.decls):
        symbols = resolver.units.symbols_of(target.decls)
        found = [
            each
            for each in found
            if not any(
                each.file.id == symbol.file.id and _is_at(each.located(), symbol) for symbol in symbols
            )
        ]
    return in_order(found)


def _is_at(reference: Reference, symbol: Symbol) -> bool:
    return reference.file.path == symbol.path and (reference.line, reference.column) == (
        symbol.line,
        symbol.column,
    )


def _is_called(decl: Decl, symbol: Symbol, dotted: str) -> bool:
    if decl.unit.rules.namespaces:
        return decl.full_name == dotted
    module = symbol.path.rpartition(".")[0].replace("/", ".")
    return f".{module}.{symbol.qualified}".endswith(f".{dotted}")


def _edge(target: Symbol, use: Reference) -> Edge:
    edge = Edge.at(Location(*use[:3]), target, use.role, use.doubt, enclosing=use.enclosing)
    return edge._replace(name=use.name, indirect=use.indirect)
