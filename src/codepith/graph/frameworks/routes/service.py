"""The questions about routes, and their REQUEST and LINK edges. All the work is put off until one is asked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from codepith.graph.edges import Edge, EdgeKind, Reason
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.names import edge_at
from codepith.graph.frameworks.routes.evaluator import Evaluator
from codepith.graph.frameworks.routes.paths import shown
from codepith.graph.frameworks.routes.requests import Request, Requests, last_part
from codepith.graph.frameworks.routes.spec import RequestsSpec, RoutesSpec
from codepith.graph.frameworks.routes.table import Route, route_files, routes_of
from codepith.graph.infer.resolver import Resolver
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, VALUE_KINDS, File, Kind, Symbol, template_symbol
from codepith.syntax.spec import spec_of

_HANDLER_KINDS = CALLABLE_KINDS | TYPE_KINDS | {Kind.CONSTANT, Kind.VARIABLE}
_MOST_USERS, _HELPER_LINES = 60, 8
_SENDS = re.compile(rb"(?i)(?:\b(?:get|post|put|patch|delete|import|require)|fetch|request)(?:<[^(]*>)?\(")
_WRITTEN_PARAMETER = re.compile(r"\$?\{[^}]*\}|<[^>]*>|(?<=/):\w+|\[[^\]]*\]")


class Routes:
    """The routes of one revision."""

    def __init__(self, resolver: Resolver, frameworks: Frameworks) -> None:
        self._resolver, self._frameworks = resolver, frameworks
        self._requests_in: dict[File, list[Request]] = {}

    @cached_property
    def _evaluator(self) -> Evaluator:
        return Evaluator(self._resolver, self._frameworks)

    @cached_property
    def all(self) -> list[Route]:
        return routes_of(self._evaluator)

    @cached_property
    def _requests(self) -> Requests:
        return Requests(self._evaluator, self.all)

    def asked_for(self, written: str) -> list[Route]:
        """Those that `GET /books/{id}`, `/books/:id` or `http://localhost/books/7` means."""
        method, _, url = written.strip().rpartition(" ")
        method = method.strip().upper()
        exact = [each for each in self.all if shown(each.path) == url and method in ("", each.method)]
        url = _WRITTEN_PARAMETER.sub("\0", url)
        return exact or self._requests.urls.match(url, "" if method == "ANY" else method).routes

    @cached_property
    def _by_symbol(self) -> dict[Symbol, list[Route]]:
        found = defaultdict(list)
        for route in self.all:
            for symbol in {route.symbol, route.handler}:
                found[symbol].append(route)
        return dict(found)

    def served_by(self, symbol: Symbol) -> list[Route]:
        """The routes of a handler. A route's own symbol gives that route."""
        is_known = symbol.kind == Kind.ROUTE or "all" in vars(self)
        return self._by_symbol.get(symbol, []) if is_known or self._may_serve(symbol) else []

    def _may_serve(self, symbol: Symbol) -> bool:
        """Going by text alone, so that a question about other code does not have to build the table."""
        view, frameworks = self._resolver.units.view, self._frameworks
        if symbol.is_test or symbol.kind not in _HANDLER_KINDS:
            return False
        naming = set(frameworks.spelling(view, symbol.name)) | {symbol.file}
        if spec_of(
            symbol.file.language
        ).modules.explicit_exports:  # A default export is imported under any name.
            naming |= frameworks.holding(view, "/" + symbol.path.rpartition("/")[2].partition(".")[0])
        for spec in frameworks.topics(view, RoutesSpec, symbol.file.language):
            actions = [each.handler for each in spec.resources.actions] if spec.resources else []
            is_standard = symbol.kind == Kind.METHOD and symbol.name in (*spec.class_methods, *actions)
            is_controller = spec.controller_file and spec.controller_file.partition("{")[0] in symbol.path
            files = route_files(frameworks, view, spec)
            if files and (is_standard or is_controller or not naming.isdisjoint(files)):
                return True
        return False

    def incoming(self, target: Symbol) -> Iterator[Edge]:
        routes = self.served_by(target)
        for file in self._files_asking_for(routes):
            yield from (
                self._edge(file, each, target) for each in self._in_file(file) if each.route in routes
            )

    def with_holder(self, edge: Edge) -> Edge:
        """An edge that starts in a handler with no name starts at that route, so a walk goes on to its requests."""
        if edge.file not in self._with_inline_handlers:
            return edge
        line = edge.location.line
        around = (each for each in self._inline[edge.file] if each.start_line <= line <= each.end_line)
        route, source = next(around, None), edge.source_symbol(self._resolver.units.view)
        return edge._replace(holder=route) if route and (not source or source.start < route.start) else edge

    @cached_property
    def _with_inline_handlers(self) -> set[File]:
        view, frameworks = self._resolver.units.view, self._frameworks
        return {
            file
            for spec in frameworks.topics(view, RoutesSpec)
            for file in (route_files(frameworks, view, spec) if spec.inline else ())
            if re.search(spec.inline, frameworks.text(view, file))
        }

    @cached_property
    def _inline(self) -> defaultdict[File, list[Symbol]]:
        found = defaultdict(list)
        for route in self.all:
            if route.is_inline:
                found[route.symbol.file].append(route.symbol)
        return found

    def outgoing(self, file: File, lines: range | None) -> Iterator[Edge]:
        for request in self._in_file(file):
            if lines is None or request.place.line in lines:
                yield self._edge(file, request, request.route.handler)

    def _edge(self, file: File, request: Request, target: Symbol) -> Edge:
        place, route, reason, is_link = request
        kind = EdgeKind.LINK if is_link else EdgeKind.REQUEST
        edge = edge_at(self._resolver.units.view, file, place, target, kind, reason)
        holder = template_symbol(file) if reason is Reason.TEMPLATE else None
        return edge._replace(name=route.symbol.name, holder=holder)

    def _files_asking_for(self, routes: Sequence[Route]) -> list[File]:
        """Those that spell the last word of a route's path or name, or that use a constant or helper which does."""
        view, frameworks, found = self._resolver.units.view, self._frameworks, set[File]()
        specs = frameworks.topics(view, RequestsSpec) if routes else []

        def may_ask(file: File) -> bool:
            return any(file.path.endswith(x.templates) or frameworks.may_match(view, file, x) for x in specs)

        languages = {language for each in specs for language in each.languages}
        for word, pattern in {spelling for each in routes for spelling in _spellings(each)}:
            for file in frameworks.holding(view, word):
                is_wanted = may_ask(file) or (word and file.language in languages)
                if is_wanted and re.search(pattern, frameworks.text(view, file)):
                    holders = self._url_holders(file, word) if word and file.language in languages else ()
                    users = (frameworks.spelling(view, each) for each in holders)
                    found.update([file], *(each for each in users if len(each) <= _MOST_USERS))
        if any(each.tested_controller for each in specs):
            for name in {each.handler.path.rpartition("/")[2].partition(".")[0] for each in routes}:
                found.update(each for each in view.files.values() if each.is_test and name in each.path)
        return sorted(filter(may_ask, found), key=lambda each: each.path)

    def _url_holders(self, file: File, word: str) -> set[str]:
        """The names of a file's constants and short functions that have a URL with the word, and do not request it."""
        view, text = self._resolver.units.view, self._resolver.units.view.text(file)
        places = re.finditer(rb"/%b(?![\w.-])[^\s\"'`]*[\"'`]" % re.escape(word.encode()), text)
        around = filter(None, (view.enclosing(file, each.start()) for each in places))
        return {
            each.name
            for each in around
            if each.kind in VALUE_KINDS
            or (each.kind in CALLABLE_KINDS and each.end_line - each.line < _HELPER_LINES)
            if not each.is_local and not _SENDS.search(text, each.start, each.end)
        }

    def _in_file(self, file: File) -> list[Request]:
        if file not in self._requests_in:
            self._requests_in[file] = list(dict.fromkeys(self._read(file)))
        return self._requests_in[file]

    def _read(self, file: File) -> Iterator[Request]:
        view, frameworks = self._resolver.units.view, self._frameworks
        if not any(route_files(frameworks, view, each) for each in frameworks.topics(view, RoutesSpec)):
            return
        specs = frameworks.topics(view, RequestsSpec)
        found = [(spec, match) for spec in specs for match in frameworks.matches(view, file, spec)]
        if found and not self._builds_its_own(file):
            yield from self._requests.in_file(file, found)
        for spec in (each for each in specs if file.path.endswith(each.templates)):
            yield from self._requests.in_template(file, frameworks.text(view, file), spec)

    def _builds_its_own(self, file: File) -> bool:
        """Whether it is a test that registers routes, and so sends its requests to those."""
        view = self._resolver.units.view
        specs = self._frameworks.topics(view, RoutesSpec, file.language) if file.is_test else []
        makers = (
            match for spec in specs if not spec.files for match in self._frameworks.matches(view, file, spec)
        )
        return any(
            "route" in each.captures and (each.term("function") or each.term("handler")) for each in makers
        )


def _spellings(route: Route) -> Iterator[tuple[str, str]]:
    """A word that a request for the route holds, with a regex for it."""
    words = re.findall(r"[\w-]+", re.sub(r"\{.*?\}", "/", route.path))
    if words:
        yield words[-1], rf"""(?i)[/"'`}}]{re.escape(words[-1])}(?![\w-])"""
    else:
        yield "", r"""/["'`?]"""
    if name := last_part(route.name):
        yield name, rf"""["':.]{re.escape(name)}["']|\b{re.escape(name)}_(?:path|url)\b"""
