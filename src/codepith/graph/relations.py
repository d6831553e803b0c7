"""The graph's facade: questions about symbols and files, answered for one snapshot of the index."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING

from codepith.cancellation import checkpoint
from codepith.graph.edges import CALLS, RANKS, REFERENCES, USES, Edge, EdgeKind, Neighbour, Node
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.provider import Provider
from codepith.graph.frameworks.routes.provider import routes_in
from codepith.graph.infer.resolver import Resolver
from codepith.graph.installed.receivers import settle
from codepith.graph.providers import all_providers
from codepith.graph.units import Decl, Units
from codepith.graph.usages import overrides
from codepith.graph.usages.account import Account, account_of
from codepith.graph.usages.dangling import dangling_edges
from codepith.graph.usages.imports import Import, dependencies_of, imports_of, is_guessed, possible_dependents
from codepith.graph.usages.proofs import Prover, Subject
from codepith.graph.usages.referents import Referent, referents_in
from codepith.graph.usages.target import declarations_of
from codepith.index.index import Index
from codepith.index.text.words import WordSearch
from codepith.index.view import IndexView
from codepith.model import File, Kind, Symbol, template_symbol

if TYPE_CHECKING:
    from codepith.graph.frameworks.routes.table import Route

MAX_REMEMBERED = 200_000  # Edges, over all the answers that are kept.
MAX_RELATIVES = 2000
_FRAMEWORKS = (
    frozenset(EdgeKind) - REFERENCES - {EdgeKind.POINTER}
)  # CONTAINS too, which never leaves its file.


class Graph:
    """The long-lived service. It keeps what has been resolved until an interface or a module setting changes."""

    def __init__(self, index: Index | None = None, *, providers: Sequence[Provider] = ()) -> None:
        self._words = WordSearch(index)
        self._lock = RLock()
        self._frameworks = Frameworks(self._words)
        self._providers = providers or all_providers(self._frameworks)
        self._latest: _Cache | None = None
        self._last_given: tuple[IndexView, Relations] | None = None  # A reply asks again for each line.

    def over(self, view: IndexView) -> "Relations":
        with self._lock:
            if self._last_given and self._last_given[0] is view:
                return self._last_given[1]
            if self._latest is None or not self._latest.serves(view):
                self._latest = _Cache(view)
            relations = Relations(view, self._providers, self._latest, self._words, self._frameworks)
            self._last_given = view, relations
            return relations


class _Cache:
    """What the snapshots of one generation share."""

    def __init__(self, view: IndexView) -> None:
        self.lock = RLock()
        self.generation, self.revision = view.generation, view.revision
        self.resolver = Resolver(Units(view))
        self.incoming: dict[Symbol, list[Edge]] = {}  # For one revision.
        self.dependencies: dict[int, list[str]] = {}  # By file id.

    def serves(self, view: IndexView) -> bool:
        with self.lock:
            return view.generation == self.generation and self.resolver.units.tree.has_same_settings(view)


class Relations:
    def __init__(
        self,
        view: IndexView,
        providers: Sequence[Provider],
        cache: _Cache,
        words: WordSearch,
        frameworks: Frameworks,
    ) -> None:
        self._view, self._providers, self._cache, self._words = view, providers, cache, words
        self._frameworks = frameworks

    @contextmanager
    def resolving(self) -> Iterator[Resolver]:
        """The shared resolver, locked and moved to this snapshot. For use inside `graph`."""
        cache = self._cache
        with cache.lock:
            cache.resolver.attach(self._view)
            if cache.revision != self._view.revision:
                cache.revision = self._view.revision
                cache.incoming.clear()
            yield cache.resolver

    def is_resolved(self, file: File) -> bool:
        """False for a language whose occurrences are not indexed."""
        return self._view.has_uses(file)

    def frameworks(self) -> list[str]:
        """The titles of the frameworks that the project imports or declares."""
        with self.resolving():
            return [each.title for each in self._frameworks.on(self._view) if each.imports or each.declares]

    def routes(self, written: str | None = None) -> list["Route"]:
        """All of them, or those that a route's name or a URL means."""
        with self.resolving() as resolver:
            routes = routes_in(resolver, self._frameworks)
            return [] if not routes else routes.all if written is None else routes.asked_for(written)

    def routes_served_by(self, handler: Symbol) -> list["Route"]:
        with self.resolving() as resolver:
            routes = routes_in(resolver, self._frameworks, handler.file.language)
            return routes.served_by(handler) if routes else []

    # The account of a name. Whatever says who uses a symbol, or that nothing does, reads one of these two.

    def account(self, *symbols: Symbol) -> Account:
        """Every place that spells the name. Several symbols, such as a method and its overrides, count as one."""
        if symbols[0].kind in (Kind.ROUTE, Kind.TEMPLATE):  # No code spells its name.
            return Account([], self.edges_to(symbols, USES), 0, [], [], [])
        with self.resolving() as resolver:
            edges = self.edges_to(symbols, USES) if len(symbols) > 1 else self.incoming(symbols[0])
            declared = [each for symbol in symbols for each in (symbol, *self.declarations(symbol))]
            prover = Prover(resolver, Subject.of(resolver.units, symbols[0], exists=True))
            settled = settle(resolver, symbols[0], edges)
            others = [
                *settled.others,
                *(edge for each in self._providers for edge in each.disproved(resolver, symbols[0])),
            ]
            return account_of(prover, self._words, declared, settled.uses, others)

    def account_of_gone(self, gone: Symbol) -> Account:
        """The same for a symbol that its file no longer defines."""
        with self.resolving() as resolver:
            prover = Prover(resolver, Subject.of(resolver.units, gone, exists=False))
            return account_of(prover, self._words, [], self.dangling(gone))

    def line_of(self, edge: Edge) -> str:
        """The text of its line. An account has just read that file."""
        if not edge.offset:
            return self._view.lines(edge.file)[edge.location.line - 1]
        text = self._words.text(self._view, edge.file)
        return text[text.rfind("\n", 0, edge.offset) + 1 : text.find("\n", edge.offset) % (len(text) + 1)]

    def files_to_read(self, name: str) -> int:
        """How many files the text search of an account would read."""
        return len(self._words.candidates(self._view, name))

    # Edges. `edges_to` and `edges_in` are the one place where providers are merged.

    def edges_to(self, targets: Sequence[Symbol], kinds: Collection[EdgeKind]) -> list[Edge]:
        """The edges that lead to the targets: certain first, then source before tests, by position."""
        with self.resolving() as resolver:
            found = [edge for each in self._providing(kinds) for edge in each.incoming(resolver, targets)]
            if routes := found and routes_in(resolver, self._frameworks, targets[0].file.language):
                found = list(map(routes.with_holder, found))
        return _ranked([edge for edge in found if edge.kind in kinds])

    def edges_in(self, file: File, kinds: Collection[EdgeKind], lines: range | None = None) -> list[Edge]:
        """The edges that start in a file, or on some of its lines, by position."""
        with self.resolving() as resolver:
            providers = self._providing(kinds)
            found = [edge for each in providers for edge in each.outgoing(resolver, file, kinds, lines)]
        return sorted(found, key=lambda edge: edge.location)

    def _providing(self, kinds: Collection[EdgeKind]) -> list[Provider]:
        return [each for each in self._providers if not each.kinds.isdisjoint(kinds)]

    def incoming(self, symbol: Symbol) -> Sequence[Edge]:
        """The uses that resolution finds, in the order of `edges_to`. Only `account` can say that there are none.

        A construction uses the class and its constructor.
        """
        with self.resolving():
            known = self._cache.incoming
            if symbol not in known:
                if sum(map(len, known.values())) > MAX_REMEMBERED:
                    known.clear()
                known[symbol] = self.edges_to([symbol], USES)
            return known[symbol]

    def outgoing(self, symbol: Symbol, kinds: Collection[EdgeKind] = CALLS) -> list[Edge]:
        """The edges that start in a symbol, or in a function nested in it."""
        return self.edges_in(symbol.file, kinds, range(symbol.start_line, symbol.end_line + 1))

    def certain_edges_in(self, file: File, kinds: Collection[EdgeKind] = USES) -> list[Edge]:
        return [edge for edge in self.edges_in(file, kinds) if edge.certain]

    def dangling(self, gone: Symbol) -> list[Edge]:
        """What still uses a symbol that its file no longer defines, in the order of `edges_to`."""
        with self.resolving() as resolver:
            return _ranked(dangling_edges(resolver, gone))

    def referents(self, file: File, names: Collection[str]) -> list[Referent]:
        """What each occurrence of these names in a file resolves to."""
        with self.resolving() as resolver:
            return list(referents_in(resolver, file, names))

    # Declarations and the type hierarchy.

    def declarations(self, symbol: Symbol) -> list[Symbol]:
        """The symbols that are one target with this one: overloads, or a prototype and its body."""
        return self._related(symbol, declarations_of) or [symbol]

    def supertypes(self, symbol: Symbol) -> list[Symbol]:
        """The direct ones. `ancestors` has all."""
        return self._related(symbol, overrides.supertypes)

    def subtypes(self, symbol: Symbol) -> list[Symbol]:
        """The direct ones. `descendants` has all."""
        return self._related(symbol, overrides.subtypes)

    def ancestors(self, symbol: Symbol) -> list[Symbol]:
        return _transitive(symbol, self.supertypes, MAX_RELATIVES)

    def descendants(self, symbol: Symbol, most: int = MAX_RELATIVES) -> list[Symbol]:
        return _transitive(symbol, self.subtypes, most)

    def overridden(self, member: Symbol) -> list[Symbol]:
        """The members that it overrides or implements, at any distance."""
        return self._related(member, overrides.overridden)

    def overrides(self, member: Symbol) -> list[Symbol]:
        """The members that override or implement it, at any distance."""
        return self._related(member, overrides.overriding)

    def has_external_ancestor(self, member: Symbol) -> bool:
        """Whether the type that owns this member derives from one that the project does not declare."""
        with self.resolving() as resolver:
            decl = resolver.units.decl_of(member)
            return decl is not None and overrides.has_external_ancestor(resolver, decl)

    def is_left_to_a_library(self, member: Symbol) -> bool:
        with self.resolving() as resolver:
            decl = resolver.units.decl_of(member)
            return decl is not None and overrides.is_left_to_a_library(resolver, decl)

    def _related(self, symbol: Symbol, find: Callable[[Resolver, Decl], list[Decl]]) -> list[Symbol]:
        with self.resolving() as resolver:
            decl = resolver.units.decl_of(symbol) if symbol.ordinal >= 0 else None
            return resolver.units.symbols_of(find(resolver, decl)) if decl else []

    # Files.

    def imports(self, file: File) -> list[Import]:
        with self.resolving() as resolver:
            return imports_of(resolver, resolver.units.at(file.path))

    def dependencies(self, file: File) -> list[File]:
        """The files that it imports, and those whose names it uses without an import."""
        with self.resolving() as resolver:
            known = self._cache.dependencies
            if file.id not in known:
                known[file.id] = dependencies_of(resolver, resolver.units.at(file.path))
            return [self._view.files[path] for path in known[file.id]]

    def dependents(self, file: File) -> list[File]:
        """The reverse of `dependencies`, source before tests."""
        with self.resolving() as resolver:
            candidates = possible_dependents(resolver, resolver.units.at(file.path))
        found = []
        for candidate in sorted(candidates, key=lambda each: (each.is_test, each.path)):
            checkpoint()
            if file in self.dependencies(candidate):
                found.append(candidate)
        return found

    def libraries(self, file: File) -> list[str]:
        """The modules that it imports and that are not in this tree."""
        return list(dict.fromkeys(each.module for each in self.imports(file) if not each.files))

    def needed_by(self, file: File) -> list[Neighbour]:
        """The files that this one needs: its dependencies, and those that a framework's edges lead to."""
        wired = [Neighbour(edge.target.path, edge.certain) for edge in self.edges_in(file, _FRAMEWORKS)]
        imported = [Neighbour(each.path, self._is_proved(file, each)) for each in self.dependencies(file)]
        return self._neighbours(file, imported + wired)

    def needing(self, file: File) -> list[Neighbour]:
        """The files that need this one: the reverse of `needed_by`."""
        edges = self.edges_to([*self._view.symbols_in(file), template_symbol(file)], _FRAMEWORKS)
        wired = [Neighbour(edge.file.path, edge.certain, edge.location.line) for edge in edges]
        importing = [Neighbour(each.path, self._is_proved(each, file)) for each in self.dependents(file)]
        return self._neighbours(file, importing + wired)

    def _is_proved(self, importer: File, imported: File) -> bool:
        with self.resolving() as resolver:
            return not is_guessed(resolver.units.at(importer.path), imported.path)

    def _neighbours(self, file: File, found: list[Neighbour]) -> list[Neighbour]:
        """Each other file once: certain before possible, source before tests."""
        first: dict[str, Neighbour] = {}
        found.sort(key=lambda each: (not each.certain, self._view.files[each.path].is_test, each))
        for each in found:
            first.setdefault(each.path, each)
        return [each for each in first.values() if each.path != file.path]


def _ranked(edges: list[Edge]) -> list[Edge]:
    return sorted(
        edges, key=lambda edge: (RANKS[edge.reason], edge.file.is_test, edge.file.path, edge.offset)
    )


def _transitive(symbol: Symbol, next_of: Callable[[Symbol], list[Symbol]], most: int) -> list[Symbol]:
    """The symbols at any distance, nearest first. The search stops once it has about `most`."""
    seen, found = {Node.of(symbol)}, [symbol]
    for known in found:
        for each in next_of(known) if len(found) <= most else ():
            if Node.of(each) not in seen:
                seen.add(Node.of(each))
                found.append(each)
    return found[1:]
