"""The table of a project's routes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.graph.frameworks.catalog import Frameworks
from codepith.graph.frameworks.routes.evaluator import HOLE, Evaluator
from codepith.graph.frameworks.routes.handlers import Handler, Handlers, Served, methods_of
from codepith.graph.frameworks.routes.helpers import at_its_calls
from codepith.graph.frameworks.routes.paths import finished, forms_of, joined, shown
from codepith.graph.frameworks.routes.registrations import (
    Registration,
    Role,
    Site,
    registrations_of,
    unrolled,
)
from codepith.graph.frameworks.routes.scopes import Scope, Scopes
from codepith.graph.frameworks.routes.spec import RoutesSpec
from codepith.graph.units import family_of
from codepith.index.view import IndexView
from codepith.model import FIRST_ROUTE_ORDINAL, TYPE_KINDS, File, Kind, Symbol
from codepith.syntax.frameworks.terms import selected

_LEADING_METHOD = re.compile(r"([A-Z]+) +(?=\S*/)")  # As in Go's "GET /books".


class Route(NamedTuple):
    symbol: Symbol  # At its registration, and named `GET /books/{id}`.
    method: str  # Or `ANY`.
    path: str  # With the types of its parameters.
    # The route's own symbol stands for a function with no name, and for a handler that the project does not have.
    handler: Symbol
    name: str  # By which a link asks for it, or "".
    is_inline: bool = False  # Its handler is a function with no name, written in the registration.
    owns_path: bool = False  # A request with another method is refused, and goes to no other route.


class _Entry(NamedTuple):
    registration: Registration
    path: str
    served: Served
    name: str


def route_files(frameworks: Frameworks, view: IndexView, spec: RoutesSpec) -> list[File]:
    """Those that may register routes. An application that a test builds is not the project's."""

    def find() -> list[File]:
        named = (
            [each for each in view.files.values() if re.search(spec.files, each.path)] if spec.files else None
        )
        files = frameworks.files(view, spec) if named is None else sorted(named, key=lambda each: each.path)
        return [each for each in files if not each.is_test and frameworks.may_match(view, each, spec)]

    return frameworks.remembered(view, ("route files", spec), find)


def routes_of(evaluator: Evaluator) -> list[Route]:
    """By file, and then in the order of registration."""
    frameworks, view = evaluator.frameworks, evaluator.resolver.units.view
    specs = frameworks.topics(view, RoutesSpec)
    by_family: defaultdict[str, list[Registration]] = defaultdict(list)
    for spec in specs:
        for file in route_files(frameworks, view, spec):
            for each in registrations_of(file, spec, frameworks.matches(view, file, spec)):
                by_family[family_of(file.language)] += [
                    made for one in unrolled(each, evaluator) for made in at_its_calls(one, evaluator)
                ]
    entries = [entry for each in by_family.values() for entry in _Reader(evaluator, specs, each).entries()]
    entries.sort(key=lambda each: (each.registration.file.path, each.registration.place.start))
    distinct: dict[object, _Entry] = {}
    for entry in entries:
        distinct.setdefault((entry.registration.file, entry.path, entry.served), entry)
    return [_route(view, each, FIRST_ROUTE_ORDINAL - number) for number, each in enumerate(distinct.values())]


def _route(view: IndexView, entry: _Entry, ordinal: int) -> Route:
    (file, span), (method, handler), place = entry.registration.site, entry.served, entry.registration.place
    is_inline = (
        isinstance(handler, Site) and handler.file == file and span.start <= handler.span.start < span.end
    )
    if isinstance(handler, Site) and not is_inline:
        handler = view.enclosing(handler.file, handler.span.start)
    name, end_line = (
        f"{method} {shown(entry.path)}",
        place.line + view.text(file).count(b"\n", place.start, span.end),
    )
    written = entry.registration.parts.get("handler") or entry.registration.parts.get("controller")
    text = view.text(file)[slice(*written.span)].decode(errors="replace") if written and not is_inline else ""
    signature = (
        ".".join(handler.qualified.split(".")[-2:])
        if isinstance(handler, Symbol)
        else " ".join(text.split())[:80]
    )
    lines = place.line, place.column, place.line, end_line, place.line
    symbol = Symbol(
        file, ordinal, name, name, Kind.ROUTE, -1, *lines, place.start, span.end, place.start, signature, ""
    )
    return Route(
        symbol,
        method,
        entry.path,
        handler if isinstance(handler, Symbol) else symbol,
        entry.name,
        is_inline,
        entry.registration.spec.path_decides,
    )


class _Reader:
    """Reads the registrations of one language."""

    def __init__(
        self, evaluator: Evaluator, specs: Sequence[RoutesSpec], registrations: list[Registration]
    ) -> None:
        self._evaluator, self._registrations = evaluator, registrations
        self._handlers = Handlers(evaluator, specs)
        self._scopes = Scopes(evaluator, self._handlers, registrations)
        self._actions: defaultdict[tuple[File, int], list[Registration]] = defaultdict(
            list
        )  # By their class.
        for each in registrations:
            if each.role is Role.ACTION and (
                method := self._handlers.declared_at(each.file, each.parts["function"])
            ):
                self._actions[each.file, method.parent].append(each)

        self._take_options()

    def _take_options(self) -> None:
        """Hands each route the parts of its handler's other decorators."""
        decorators = [each for each in self._registrations if "function" in each.parts]
        options = [each for each in decorators if each.role is Role.OPTION]

        def function(each: Registration) -> Symbol | None:
            return self._handlers.declared_at(each.file, each.parts["function"])

        parts = {function(each): each.parts for each in options}
        for each in decorators if options else ():
            each.parts = parts.get(function(each), {}) | each.parts

    def entries(self) -> Iterator[_Entry]:
        mounts = {each.site for each in self._registrations if each.role is Role.MOUNT}
        claimed: dict[Site, RoutesSpec] = {}  # Of two frameworks that read one call, the one that reads more.
        for each in sorted(self._registrations, key=lambda each: -len(each.parts)):
            checkpoint()
            is_route = each.role is Role.ROUTE and each.site not in mounts
            is_served = (is_route or each.role is Role.RESOURCE) and self._scopes.routers.is_on_a_router(each)
            if is_served and claimed.setdefault(each.site, each.spec) is each.spec:
                for scope in self._scopes.of(each):
                    yield from self._of_route(each, scope) if is_route else self._of_resource(each, scope)

    def _of_route(self, route: Registration, scope: Scope) -> Iterator[_Entry]:
        spec, file = route.spec, route.file
        scope = self._scopes.with_controller(route, scope.on(self._scopes.string(route, "on")))
        written = self._evaluator.strings(file, route.parts.get("path")) or [""]
        if pattern := route.match.options.get("file"):
            written = [found[1] or ""] if (found := re.search(pattern, file.path)) else []
        for path in [each for each in written if HOLE not in each] or written:
            methods = methods_of(self._evaluator, file, route.parts.get("method"))
            if leading := _LEADING_METHOD.match(path):
                methods, path = [leading[1]], path[leading.end() :]
            if path == HOLE or (spec.rooted and path[:1] not in ("", "/", "*", HOLE)):
                continue
            if "needs_path" in route.match.options and "path" not in route.parts and not scope.path:
                continue
            handler = self._handler(route, scope, path)
            is_function = not (isinstance(handler, Symbol) and handler.kind in TYPE_KINDS)
            methods = methods or (route.match.options.get("otherwise", "").split() if is_function else [])
            for served in self._handlers.served(file, route.parts.get("handler"), handler, methods):
                forms = forms_of(path, spec, is_regex="regex" in route.match.options)
                forms = [""] if self._is_standard(route, scope, path) else forms
                for form, prefix in product(forms, self._scopes.prefixes(route, scope)):
                    full = self._with_tokens(joined(prefix, form, route), handler, spec)
                    yield _Entry(route, finished(full, spec), served, self._name(route, scope, path, handler))

    def _is_standard(self, route: Registration, scope: Scope, path: str) -> bool:
        """A resource's standard action that a symbol names, as in `patch :update`, adds nothing to the path."""
        actions = route.spec.resources.actions if route.spec.resources and scope.is_of_resource else ()
        if not any(each.handler == path and not each.path for each in actions):
            return False
        return self._evaluator.resolver.units.view.text(route.file).startswith(
            b":", route.parts["path"].span.start
        )

    def _handler(self, route: Registration, scope: Scope, path: str) -> Handler:
        if function := route.parts.get("function"):
            return self._handlers.declared_at(route.file, function)
        term = route.parts.get("handler")
        if term and (handler := self._handlers.named_by(route.file, term)):
            return handler
        written = self._scopes.string(route, "handler")
        if not term and route.spec.default_name == "path":  # `get "books/search"` stands for "books#search".
            path = self._scopes.string(route, "action") or path
            controller, _, action = re.sub(r"\(.*", "", path).strip("/").replace("-", "_").rpartition("/")
            if not (controller or scope.controller):  # In a namespace, that is the controller.
                controller = f"/{scope.module}".rstrip("/")
            written = scope.action or (f"{controller}#{action}" if controller else action)
        if not written:
            return None
        controller, action = (["", *re.split("[#@]", written)])[-2:]
        if not (controller or scope.controller):
            return self._scopes.controller(route, scope, action)
        owner = self._scopes.controller(route, scope, controller) if controller else scope.controller
        return self._handlers.action(owner, action)

    def _name(self, route: Registration, scope: Scope, path: str, handler: Handler) -> str:
        name, default = self._scopes.string(route, "name"), route.spec.default_name
        if not name and route.call and default == "handler":  # `View.as_view("name")`, in a helper's call.
            name = self._evaluator.string(route.file, selected(route.parts["handler"], "0"))
        if not name and default == "handler" and isinstance(handler, Symbol):
            name = handler.name
        elif not name and default == "path" and re.fullmatch(r"[\w/-]+", path):
            name = re.sub("[/-]", "_", path.strip("/"))
        return scope.name_of(name) if name else ""

    def _with_tokens(self, path: str, handler: Handler, spec: RoutesSpec) -> str:
        if spec.class_token and isinstance(handler, Symbol):
            owner = handler.qualified.rpartition(".")[0].rpartition(".")[2].removesuffix("Controller")
            for token, name in (
                (spec.class_token, owner),
                (spec.method_token, handler.name.removesuffix("Async")),
            ):
                path = re.sub(re.escape(token), name, path, flags=re.IGNORECASE)
        return path

    def _of_resource(self, resource: Registration, outer: Scope) -> Iterator[_Entry]:
        spec, keys, file = resource.spec, resource.spec.resources, resource.file
        scope = self._scopes.in_resource(resource, outer)
        owner = scope.controller
        if not keys or (not self._scopes.string(resource, "noun") and not owner):
            return
        names = self._scopes.names_of(resource, replace(outer, controller=owner))
        only, left_out = (
            self._evaluator.strings(file, resource.parts.get(each)) for each in ("only", "except")
        )
        left_out = left_out + resource.match.options.get("without", "").split()
        for action in keys.actions:
            if action.handler in left_out or ("only" in resource.parts and action.handler not in only):
                continue
            if keys.only_defined and not (
                isinstance(owner, Symbol) and self._handlers.has(owner, action.handler)
            ):
                continue
            path = finished(scope.on(action.on).path + action.path + keys.ending, spec)
            own = self._evaluator.string(file, selected(resource.parts.get("names"), action.handler))
            name = outer.name_of(own) if own else action.name.format(**names)
            for method in sorted(action.methods):
                served = Served(method, self._handlers.action(owner, action.handler))
                yield _Entry(resource, path, served, name)
        for base in self._handlers.ancestry(owner):
            for each in self._actions.get((base.file, base.ordinal), ()):
                yield from self._of_action(each, scope, keys.ending)

    def _of_action(self, action: Registration, resource: Scope, ending: str) -> Iterator[_Entry]:
        name = action.match.captures["function"].text
        is_member = (self._scopes.string(action, "detail") or "").lower() == "true"
        scope, handler = (
            resource.on("member" if is_member else "collection"),
            self._handlers.action(resource.controller, name),
        )
        route_name = scope.name_of(self._scopes.string(action, "name") or name.replace("_", "-"))
        for form in self._scopes.paths(action) if "path" in action.parts else [name]:
            path = finished(f"{scope.path.rstrip('/')}/{form}{ending}", action.spec)
            for method in methods_of(self._evaluator, action.file, action.parts.get("method")):
                yield _Entry(action, path, Served(method, handler), route_name)
