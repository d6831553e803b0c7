"""Finds the code that a registration hands a request to, and the HTTP methods that it serves."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from codepith.graph.frameworks.names import symbols_at
from codepith.graph.frameworks.routes.evaluator import MAX_STEPS, Evaluator
from codepith.graph.frameworks.routes.registrations import Site
from codepith.graph.frameworks.routes.spec import RoutesSpec
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Symbol
from codepith.syntax.frameworks.terms import Call, Entries, Function, Items, Name, Term, Text, selected

ANY = "ANY"
_HTTP_METHOD = re.compile(r"(?i)get|post|put|patch|delete|head|options|trace|connect")

Handler = (
    Symbol | Site | None
)  # A site is a function with no name. None is a library's handler, or an unknown one.


class Served(NamedTuple):
    method: str
    handler: Handler


def methods_in(words: Iterable[str]) -> list[str]:
    """The HTTP methods that words such as "post", `MapPost` or `RequestMethod.POST` name."""
    return list(dict.fromkeys(each.upper() for word in words for each in _HTTP_METHOD.findall(word)))


def methods_of(evaluator: Evaluator, file: File, term: Term | None) -> list[str]:
    listed = term.items if isinstance(term, Items) else [term]
    names = (each.name for each in listed if isinstance(each, Name) and each.receiver)
    return methods_in(evaluator.strings(file, term)) or methods_in(names)


class Handlers:
    def __init__(self, evaluator: Evaluator, specs: Sequence[RoutesSpec]) -> None:
        self._evaluator, self._resolver, self._specs = evaluator, evaluator.resolver, specs
        self._view = self._resolver.units.view

    def named_by(self, file: File, term: Term | None, depth: int = 0) -> Handler:
        """The function or class in `view`, `Book.as_view()`, `login_required(view)` or `[Books::class, "show"]`."""
        if depth > MAX_STEPS:
            return None
        if isinstance(term, Function):
            return Site(file, term.span)
        if isinstance(term, Items) and term.items:
            last = term.items[-1]
            if isinstance(last, Text):
                return self.action(self.named_by(file, term.items[0], depth + 1), last.value)
            return self.named_by(file, last, depth + 1)
        if isinstance(term, Call):
            inner = (self.named_by(file, each, depth + 1) for each in (*term.arguments[::-1], term.callee))
            return next(filter(None, inner), None)
        if not isinstance(term, Name):
            return None
        symbols = symbols_at(self._resolver, file, term)
        if code := [each for each in symbols if each.kind in CALLABLE_KINDS | TYPE_KINDS]:
            return code[-1]
        found = self._evaluator.definition(file, term)
        handler = self.named_by(*found, depth + 1) if found else None
        if isinstance(handler, Site) and symbols:  # `const list = guarded(() => …)` has a name after all.
            return symbols[-1]
        is_about_receiver = term.name in ("class", "bind") or term.name.startswith("as_")
        return handler or (self.named_by(file, term.receiver, depth + 1) if is_about_receiver else None)

    def declared_at(self, file: File, term: Term) -> Symbol | None:
        return self._view.enclosing(file, term.span.start)

    def controller(self, near: File, name: str, spec: RoutesSpec) -> Symbol | None:
        """The class that a string names, by its file or else by its own name."""
        name = name.strip("/\\").replace("\\", "/")
        if spec.controller_file:
            ending = "/" + spec.controller_file.format(name)
            paths = self._resolver.units.tree.named(ending.rpartition("/")[2])
            files = [self._view.files[path] for path in paths if f"/{path}".endswith(ending)]
            own = ending.rpartition("/")[2].partition(".")[0].replace("_", "")
            found = [
                each for file in files for each in self._view.symbols_in(file) if each.name.lower() == own
            ]
        else:
            found = self._view.symbols_named(name.rpartition("/")[2])
            found = [each for each in found if each.path.rpartition(".")[0].endswith(name)] or found
        classes = [each for each in found if each.kind in TYPE_KINDS and each.file.language == near.language]
        return max(classes, key=lambda each: shared_folders(each.path, near.path), default=None)

    def member(self, owner: Handler, name: str) -> Symbol | None:
        """A class's own or inherited member."""
        decl = self._resolver.units.decl_of(owner) if isinstance(owner, Symbol) else None
        found = self._resolver.members.lookup(decl, name, True) if decl and decl.is_type else ()
        nearest = sorted(found, key=lambda each: each.container is not decl)
        return next(iter(self._resolver.units.symbols_of(nearest)), None)

    def action(self, owner: Handler, name: str) -> Handler:
        """The class itself stands for a method that it has from a library, or that the framework supplies."""
        return self.member(owner, name) or owner

    def text_of(self, symbol: Symbol) -> str:
        return self._view.text(symbol.file)[symbol.start : symbol.end].decode(errors="replace")

    def ancestry(self, owner: Handler) -> list[Symbol]:
        decl = self._resolver.units.decl_of(owner) if isinstance(owner, Symbol) else None
        return self._resolver.units.symbols_of(self._resolver.hierarchy.mro(decl).types) if decl else []

    def has(self, owner: Symbol, name: str) -> bool:
        decl = self._resolver.units.decl_of(owner)
        bases = (
            [each.name.rpartition(".")[2] for each in self._resolver.hierarchy.mro(decl).external]
            if decl
            else []
        )
        inherited = (spec.inherited.get(base, ()) for spec in self._specs for base in bases)
        return any(name in each for each in inherited) or self.member(owner, name) is not None

    def served(self, file: File, term: Term | None, handler: Handler, methods: list[str]) -> list[Served]:
        """`methods` are those that the registration names. Without any, the handler decides."""
        if not isinstance(handler, Symbol):
            return [Served(each, handler) for each in methods or [ANY]]
        specs = [each for each in self._specs if handler.file.language in each.languages]
        if handler.kind not in TYPE_KINDS:
            head = "\n".join(self.text_of(handler).split("\n", handler.line - handler.start_line)[:-1])
            limits = [
                match[0]
                for each in specs
                if each.restriction
                for match in re.finditer(each.restriction, head)
            ]
            return [Served(each, handler) for each in methods or methods_in(limits) or [ANY]]
        call = self._evaluator.value(file, term).term if term else None
        if isinstance(mapping := selected(call, "0"), Entries):  # `as_view({"get": "list"})`
            actions = {
                key.upper(): each.value for key, each in mapping.entries.items() if isinstance(each, Text)
            }
        else:
            known = [(method, name) for each in specs for name, method in each.class_methods.items()]
            fields = filter(
                None, (self.member(handler, each.methods_field) for each in specs if each.methods_field)
            )
            allowed = methods_in(self.text_of(each) for each in fields)
            known = [
                each for each in known if self.has(handler, each[1]) and each[0] in (allowed or each[:1])
            ]
            known.sort(
                key=lambda each: self.member(handler, each[1]) is None
            )  # The project's own come first.
            actions = dict(reversed(known))
        return [
            Served(each, self.action(handler, actions.get(each) or actions.get(ANY, "")))
            for each in methods or actions or [ANY]
        ]


def shared_folders(path: str, other: str) -> int:
    """How near two files are. Of several applications in one repository, the nearest is the one meant."""
    pairs = zip(path.split("/")[:-1], other.split("/")[:-1], strict=False)
    return next((count for count, (a, b) in enumerate([*pairs, ("", "/")]) if a != b), 0)
