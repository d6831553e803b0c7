"""Which router, block or file each registration belongs to, and where each of those is mounted."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from codepith.graph.frameworks.names import symbols_at
from codepith.graph.frameworks.routes.evaluator import HOLE, MAX_STEPS, Evaluator
from codepith.graph.frameworks.routes.registrations import Registration, Role, Site
from codepith.model import VALUE_KINDS, File
from codepith.syntax.frameworks.terms import (
    Call,
    Choice,
    Element,
    Function,
    Items,
    Joined,
    Name,
    Parameter,
    Term,
    Text,
)
from codepith.syntax.source_file import Span

_MAX_LINKS = 100  # Of a chain of calls on a router.


class Routers:
    """The routers of one language. Frameworks share them, as Django mounts the routers of its REST framework."""

    def __init__(self, evaluator: Evaluator, registrations: Sequence[Registration]) -> None:
        self._evaluator, self._view = evaluator, evaluator.resolver.units.view
        self._registrations = registrations
        self._sites: dict[Term, list[Site]] = {}
        self._registered = {each.site for each in registrations if "router" not in each.parts}
        self.groups: defaultdict[Site, list[Registration]] = defaultdict(list)
        self._labelled: defaultdict[str | None, list[Registration]] = defaultdict(list)
        for each in registrations:
            if "label" in each.parts:
                self._labelled[evaluator.string(each.file, each.parts["label"])].append(each)
            if each.role in (Role.GROUP, Role.RESOURCE):
                self.groups[each.site].append(each)

    @cached_property
    def mounts(self) -> dict[Site, list[Registration]]:
        """By what they mount."""
        found = defaultdict(list)
        for each in self._registrations:
            if each.role is Role.MOUNT and "child" in each.parts:
                for site in dict.fromkeys(self._children(each, each.file, each.parts["child"])):
                    found[site].append(each)
        return dict(found)

    @cached_property
    def _holders(self) -> dict[File, list[Site]]:
        """The sites that pass a prefix to the code inside them, innermost first."""
        found = defaultdict(list)
        for site in sorted({*self.groups, *self.mounts}, key=lambda each: each.span.end - each.span.start):
            found[site.file].append(site)
        return found

    def around(self, site: Site) -> Site | None:
        holders = self._holders.get(site.file, ())
        return next((each for each in holders if each != site and each.holds(site.span)), None)

    def receivers(self, registration: Registration) -> list[Site]:
        """The routers that it is called on."""
        router = registration.parts.get("router")
        found = self.sites(registration.router_file or registration.file, router) if router else []
        return [each for each in dict.fromkeys(found) if each != registration.site]

    def is_on_a_router(self, registration: Registration) -> bool:
        """`cache.get("/a", done)` is written as a route is."""
        router, spec = registration.match.captures.get("router"), registration.spec
        groups = [group for site in self.receivers(registration) for group in self.groups.get(site, ())]
        if groups:
            return bool(registration.call) or any(each.spec is spec for each in groups)
        return not (router and spec.receivers) or bool(re.search(spec.receivers, router.text))

    def _children(self, mount: Registration, file: File, child: Term) -> Iterator[Site]:
        labels = self._evaluator.strings(file, child) if self._labelled else []
        yield from (each.site for label in labels for each in self._labelled.get(label, ()))
        routers = self.sites(file, child)
        file, value = self._evaluator.value(file, child)
        first = value.items[0] if isinstance(value, Items) and value.items else None
        named = first if isinstance(first, Text) else value  # Django's `("shop.urls", "shop")`.
        spelling = (
            next(iter(self._evaluator.strings(file, named)), HOLE) if not isinstance(named, Items) else HOLE
        )
        modules = self._files_named(mount, spelling.lstrip(HOLE)) if spelling.strip(HOLE) else []
        modules = modules or (self._evaluator.modules_of(file, value) if isinstance(value, Name) else [])
        for module in modules:
            yield Site(module)
            if offered := self._evaluator.top_level(module, mount.spec.child_variable):
                yield from (each for each in self.sites(*offered) if each.file != module)
        if not modules:
            yield from routers

    def _files_named(self, mount: Registration, spelling: str) -> list[File]:
        if not mount.spec.child_file:
            return self._evaluator.module_named(mount.file, spelling)
        ending = posixpath.normpath(mount.spec.child_file.format(spelling).strip("/"))
        folder = posixpath.dirname(mount.file.path)
        while (path := posixpath.normpath(posixpath.join(folder, ending))) not in self._view.files and folder:
            folder = posixpath.dirname(folder)
        return [self._view.files[path]] if path in self._view.files else []

    def sites(self, file: File, term: Term, depth: int = 0) -> list[Site]:
        """Where the routers that a term stands for are made."""
        if term not in self._sites:
            self._sites[term] = []
            self._sites[term] = list(self._follow(file, term, depth + 1)) if depth < MAX_STEPS * 2 else []
        return self._sites[term]

    def _follow(self, file: File, term: Term, depth: int) -> Iterator[Site]:
        if isinstance(term, Items | Joined | Choice):
            listed = (
                term.items
                if isinstance(term, Items)
                else term.parts
                if isinstance(term, Joined)
                else term.arms
            )
            yield from (site for each in listed for site in self.sites(file, each, depth))
        elif isinstance(term, Element):
            yield from self.sites(file, term.of, depth)
        elif isinstance(term, Function):
            yield Site(file, term.span)
        elif isinstance(term, Parameter):
            passed = self._evaluator.arguments_for(file, term)
            yield from [site for each in passed for site in self.sites(*each, depth)] or [
                Site(file, term.function)
            ]
        elif isinstance(term, Name):
            yield from self._of_name(file, term, depth)
        elif isinstance(term, Call):
            yield from self._of_call(file, term, depth)

    def _of_name(self, file: File, name: Name, depth: int) -> list[Site]:
        found = self._evaluator.definition(file, name)
        if (
            found and isinstance(found.term, Function) and name.receiver
        ):  # A router of the project's own class.
            routers = [each for each in self.sites(file, name.receiver, depth) if each in self.groups]
            return routers or self.sites(*found, depth)
        if found:
            return self.sites(*found, depth)
        fields = [
            each for each in symbols_at(self._evaluator.resolver, file, name) if each.kind in VALUE_KINDS
        ]
        if fields:
            return [Site(each.file, Span(each.start, each.end)) for each in fields]
        return self.sites(file, name.receiver, depth) if name.receiver else []  # `router.urls`

    def _of_call(self, file: File, call: Call, depth: int) -> list[Site]:
        """A library's method hands on the router that it is called on, as in `router.use(a).get(…)`."""
        for _ in range(_MAX_LINKS):
            if (site := Site(file, call.span)) in self.groups or site in self._registered:
                return [site]
            if call.name == "require":
                spellings = self._evaluator.strings(file, next(iter(call.arguments), None))
                modules = [each for name in spellings for each in self._evaluator.module_named(file, name)]
                offered = filter(None, (self._evaluator.top_level(each, "default") for each in modules))
                return [each for found in offered for each in self.sites(*found, depth)]
            home, function = self._evaluator.value(file, call.callee)
            if isinstance(function, Function):
                results = [site for each in function.results for site in self.sites(home, each, depth)]
                return results or [Site(home, function.span)]
            if isinstance(function, Call):  # `require("./books")(db)`
                return self.sites(home, function, depth)
            if not isinstance(call.receiver, Call):
                break
            call = call.receiver
        # Or it wraps one, as in `logged(router)`.
        inner = (self.sites(file, each, depth) for each in (call.receiver, *call.arguments[::-1]) if each)
        return next(filter(None, inner), [Site(file, call.span)])
