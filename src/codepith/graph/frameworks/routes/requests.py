"""Finds the requests and links in a file, and the routes that each may reach."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codepith.graph.edges import Reason
from codepith.graph.frameworks.names import symbols_at
from codepith.graph.frameworks.routes.evaluator import Evaluator
from codepith.graph.frameworks.routes.handlers import ANY, methods_in, methods_of, shared_folders
from codepith.graph.frameworks.routes.spec import RequestsSpec
from codepith.graph.frameworks.routes.table import Route
from codepith.graph.frameworks.routes.urls import UrlMatcher, is_foreign
from codepith.model import File
from codepith.syntax.frameworks.terms import Capture, Joined, Match, Name, Term, Text
from codepith.syntax.source_file import Span

_RECEIVER_CHARS = 40

Found = tuple[RequestsSpec, Match]


class Request(NamedTuple):
    place: Capture
    route: Route
    reason: Reason
    is_link: bool = False  # It names the route, and is not seen to request it.


class Requests:
    """For one revision."""

    def __init__(self, evaluator: Evaluator, routes: Sequence[Route]) -> None:
        self._evaluator, self.urls = evaluator, UrlMatcher(routes)
        self._registered = {(each.symbol.file, each.symbol.end) for each in routes}
        self._by_name: defaultdict[str, list[Route]] = defaultdict(list)  # By the last part of their names.
        self._by_handler: defaultdict[str, list[Route]] = defaultdict(list)
        for route in routes:
            self._by_handler[route.handler.name].append(route)
            self._by_name[last_part(route.name)].append(route)

    def in_file(self, file: File, found: Sequence[Found]) -> Iterator[Request]:
        links = {
            match.captures["link"].start: (spec, match) for spec, match in found if self._is_link(file, match)
        }
        requests = {
            match.captures["request"].term.span: (spec, match)
            for spec, match in found
            if "request" in match.captures
        }
        followed = set()
        for span, (spec, match) in requests.items():
            url, method = match.term("url"), self._method(file, match)
            if url is None or (file, span.end) in self._registered:
                continue
            place = match.captures.get("method") or match.captures["request"]
            if (link := self._link_in(file, url, links)) is not None:
                followed.add(link)
                yield from _nearest(file, place, self._named(file, *links[link], method), Reason.NONE)
            elif action := match.captures.get("action"):
                yield from _nearest(file, place, self._of_action(file, spec, action, method), Reason.NONE)
            else:
                yield from self._for_url(file, place, url, method, spec)
        for link in links.keys() - followed:
            spec, match = links[link]
            routes = self._named(file, spec, match, "GET") or self._named(file, spec, match, "")
            for each in _nearest(file, match.captures["link"], routes, Reason.NONE):
                yield each._replace(is_link=True)

    def in_template(self, file: File, text: str, spec: RequestsSpec) -> Iterator[Request]:
        """A template's links. Whether one is followed, or is a form's action, is not known."""
        for match in re.finditer(spec.template_link, text):
            at, name = match.start(1), match[1]
            line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
            place = Capture(name, 0, 0, line, column, at, Term(Span(0, 0)))
            routes = self._called(name, spec, "GET") or self._called(name, spec, "")
            yield from (
                each._replace(reason=Reason.TEMPLATE, is_link=True)
                for each in _nearest(file, place, routes, Reason.NONE)
            )

    def _is_link(self, file: File, match: Match) -> bool:
        """A name that ends as a helper's does may be a local, or a member of the project's own."""
        helper = match.captures.get("helper")
        if helper is None or not isinstance(helper.term, Name):
            return "link" in match.captures
        text = self._evaluator.frameworks.text(self._evaluator.resolver.units.view, file)
        before = text[max(helper.offset - _RECEIVER_CHARS, 0) : helper.offset]
        if before.endswith((".", "def ")):
            return bool(re.search(match.options["receivers"], before[:-1]))
        return not (helper.term.value or symbols_at(self._evaluator.resolver, file, helper))

    def _of_action(self, test: File, spec: RequestsSpec, action: Capture, method: str) -> list[Route]:
        """The routes of an action of the controller that a test's file is named after."""
        tested = re.search(spec.tested_controller, test.path)
        if not tested or not isinstance(action.term, Text):
            return []
        return [
            each
            for each in self._by_handler.get(action.term.value, ())
            if each.handler.path.rpartition(".")[0].endswith(tested[1]) and each.method in (method, ANY)
        ]

    def _method(self, file: File, match: Match) -> str:
        """Empty if it is not known."""
        named = match.captures.get("method")
        methods = (
            methods_in([named.text]) if named else methods_of(self._evaluator, file, match.term("method"))
        )
        return methods[0] if len(methods) == 1 else ""

    def _link_in(self, file: File, url: Term, links: dict[int, Found]) -> int | None:
        """The link that a URL starts with, as in `reverse("books") + "?page=2"`."""
        home, term = self._evaluator.value(file, url)
        while isinstance(term, Joined) and term.parts and home == file:
            home, term = self._evaluator.value(file, term.parts[0])
        return term.span.start if home == file and term.span.start in links else None

    def _for_url(
        self, file: File, place: Capture, url: Term, method: str, spec: RequestsSpec
    ) -> Iterator[Request]:
        is_literal = isinstance(self._evaluator.value(file, url).term, Text)
        for written in self._evaluator.strings(file, url):
            if spec.from_root and file.is_test and re.match(r"[\w-]+(?:[/?]|$)", written):
                written = f"/{written}"
            if "/" in written and not is_foreign(written):
                routes, is_whole = self.urls.match(written, method)
                yield from _nearest(
                    file, place, routes, Reason.NONE if is_literal and is_whole else Reason.BUILT_URL
                )

    def _named(self, file: File, spec: RequestsSpec, link: Match, method: str) -> list[Route]:
        helper = link.captures.get("helper")
        name = (
            re.sub(spec.link_suffix, "", helper.text)
            if helper
            else self._evaluator.string(file, link.term("name"))
        )
        return self._called(name, spec, method) if name else []

    def _called(self, name: str, spec: RequestsSpec, method: str) -> list[Route]:
        routes = self._by_name.get(last_part(name), []) if last_part(name) else []
        routes = [each for each in routes if each.symbol.file.language in spec.languages]
        # A name may leave out the namespace that it is asked from, or give an instance's in place of it.
        exact = [each for each in routes if each.name == name]
        routes = exact or [each for each in routes if spec.loose_names]
        return [each for each in routes if not method or each.method in (method, ANY)]


def last_part(name: str) -> str:
    return re.split("[:.]", name)[-1]


def _nearest(file: File, place: Capture, routes: list[Route], reason: Reason) -> Iterator[Request]:
    """One request for each handler."""
    nearness = [shared_folders(each.symbol.path, file.path) for each in routes]
    nearest = {
        each.handler: each for each, near in zip(routes, nearness, strict=True) if near == max(nearness)
    }
    for route in nearest.values():
        yield Request(place, route, Reason.AMBIGUOUS if len(nearest) > 1 else reason)
