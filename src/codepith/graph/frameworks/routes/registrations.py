"""Registrations: what one file says about routes, before anything is resolved."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from codepith.graph.frameworks.routes.evaluator import Evaluator
from codepith.graph.frameworks.routes.spec import RoutesSpec
from codepith.model import File
from codepith.syntax.frameworks.terms import (
    Call,
    Capture,
    Element,
    Entries,
    Function,
    Items,
    Match,
    Name,
    Term,
    Text,
    selected,
)
from codepith.syntax.source_file import Span

_WHOLE_FILE = Span(0, 1 << 62)
_CODE = ("handler", "child")


class Role(StrEnum):
    ROUTE = auto()
    GROUP = auto()
    MOUNT = auto()
    ROOT = auto()
    RESOURCE = auto()
    ACTION = auto()
    OPTION = auto()


class Site(NamedTuple):
    """A stretch of code. It is a router's identity: the expression that makes it, or the block or file that it is."""

    file: File
    span: Span = _WHOLE_FILE

    def holds(self, span: Span) -> bool:
        """A chain of calls does not hold its own start."""
        return self.span == _WHOLE_FILE or (self.span.start < span.start and span.end <= self.span.end)


@dataclass(eq=False)
class Registration:
    role: Role
    spec: RoutesSpec
    site: Site
    match: Match
    parts: dict[str, Term]
    call: Capture | None = None  # The call of the project's helper that makes it, if one does.
    router_file: File | None = None  # That of the helper, if the router is its own.

    @property
    def file(self) -> File:
        return self.site.file

    @property
    def place(self) -> Capture:
        """Where it is said to be. In a chain of calls, that is its own link."""
        return self.call or self.match.captures.get("method") or self.match.captures[self.role]


def unrolled(registration: Registration, evaluator: Evaluator) -> list[Registration]:
    """One for each turn of a loop over a written list: `for path, router in ROUTERS: app.use(path, router)`."""
    file, parts = registration.file, registration.parts
    loop = next(filter(None, map(_element_in, parts.values())), None)
    home, listed = evaluator.value(file, loop.of) if loop else (file, None)
    if not isinstance(listed, Items) or home != file:
        return [registration]

    def taken(term: Term, item: Term) -> Term:
        element = _element_in(term)
        if not element or not loop or element.span != loop.span or not isinstance(term, Name):
            return term
        if not term.receiver and element.position is None:
            return item
        is_entry = term.receiver or isinstance(item, Entries)
        return selected(item, term.name if is_entry else str(element.position)) or term

    return [
        replace(registration, parts={name: taken(term, item) for name, term in parts.items()})
        for item in listed.items
    ]


def _element_in(term: Term) -> Element | None:
    """For `each` or `each.path`."""
    variable = term.receiver or term if isinstance(term, Name) else None
    return variable.value if isinstance(variable, Name) and isinstance(variable.value, Element) else None


def registrations_of(file: File, spec: RoutesSpec, matches: list[Match]) -> list[Registration]:
    found = []
    for match in matches:
        role = next(each for each in Role if each in match.captures)
        parts = {name: term for name in (*match.options, *match.captures) if (term := match.term(name))}
        # A block is a call's last argument, and so may be its first.
        parts = {
            name: term
            for name, term in parts.items()
            if name in (*_CODE, *match.captures) or not isinstance(term, Function)
        }
        if method := match.captures.get("method"):  # Such as `MapGet`, whatever else has that name.
            parts["method"] = Text(method.term.span, method.text)
        site = Site(file) if "whole_file" in match.options else Site(file, parts[role].span)
        found.append(Registration(role, spec, site, match, parts))
    chained = {each.site.span: each for each in found if each.role in (Role.ROUTE, Role.RESOURCE)}
    for option in (each for each in found if each.role is Role.OPTION):
        link = option.parts[Role.OPTION]
        while isinstance(link, Call) and link.receiver and link.span not in chained:
            link = link.receiver
        if link.span in chained:
            chained[link.span].parts |= option.parts
    return [each for each in found if each.role is not Role.OPTION or "function" in each.parts]
