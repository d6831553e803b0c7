"""Matches a URL, which may have unknown parts, to the routes that it can mean."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from codepith.graph.frameworks.routes.evaluator import HOLE
from codepith.graph.frameworks.routes.handlers import ANY
from codepith.graph.frameworks.routes.paths import TYPES, UNKNOWN_PART
from codepith.graph.frameworks.routes.table import Route

_ORIGIN = re.compile(rf"(?:[\w{HOLE}]+:)?//([^/]*)")
_OWN_HOST = re.compile(
    r"(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|testserver|test|(?:www\.)?example\.\w+)(?::.*)?"
    f"|[{HOLE}:\\d]+"
)
_PARAMETER = re.compile(r"\{[^}]*\}")
_MOST_GUESSES = 3  # A URL that fits more paths equally well says too little.


class Fit(NamedTuple):
    """How well a URL fits a path. The greater is the better, so each count but the first is negative."""

    literals: float = 0  # Segments that both spell out.
    guessed: int = 0  # Segments that the path spells out, and the URL leaves unknown.
    skipped: int = 0  # Segments at the start of the path that the URL lacks.
    swallowed: int = 0  # 1 if a parameter takes all the rest.
    other_slash: int = 0  # 1 if only one of them ends in a slash.


class Matched(NamedTuple):
    routes: list[Route]
    is_whole: bool  # The URL has every segment of their paths.


def is_foreign(url: str) -> bool:
    """Whether it names a host that is someone else's."""
    origin = _ORIGIN.match(url)
    return bool(origin and not _OWN_HOST.fullmatch(origin[1]))


class UrlMatcher:
    def __init__(self, routes: Sequence[Route]) -> None:
        self._by_path: defaultdict[str, list[Route]] = defaultdict(list)
        for route in routes:
            self._by_path[route.path].append(route)
        self._segments = {path: _segments(path.lower()) for path in self._by_path}
        self._known: dict[tuple[str, str], Matched] = {}

    def match(self, url: str, method: str = "") -> Matched:
        """The routes that fit best. With no method, those of every method."""
        if (url, method) not in self._known:
            origin = _ORIGIN.match(url)
            path = re.split("[?#]", url[origin.end() :] or "/" if origin else url)[0]
            found = self._best(path, method)
            bare = re.sub(
                r"(?<=[^/])\.(?:json|xml|rss|atom|html|csv|js|txt)$", "", path
            )  # Rails takes any format.
            self._known[url, method] = found if found.routes or bare == path else self._best(bare, method)
        return self._known[url, method]

    def _best(self, url: str, method: str) -> Matched:
        segments, fits = _segments(url.lower().lstrip(HOLE)), []
        allowed = (method, ANY, "GET") if method == "HEAD" else (method, ANY)
        for path, routes in self._by_path.items():
            for fit in _fits(segments, self._segments[path]):
                # What shares no word with a path is not taken for a request to it, but for `/` itself.
                serving = [r for r in routes if not method or r.method in allowed]
                is_refused = not (fit.guessed or fit.skipped) and routes[0].owns_path
                if (fit.literals or url == path) and (serving or is_refused):
                    exact = [each for each in serving if each.method == method]
                    fits.append(
                        (
                            fit._replace(other_slash=-(url.endswith("/") != path.endswith("/"))),
                            exact or serving,
                        )
                    )
        best = max((fit for fit, _ in fits), default=Fit())
        found = [routes for fit, routes in fits if fit == best]
        return Matched(
            [r for each in found for r in each] if len(found) <= _MOST_GUESSES else [], not best.skipped
        )


def _segments(path: str) -> list[str]:
    return [each for each in path.split("/") if each]


def _fits(url: list[str], path: list[str]) -> Iterator[Fit]:
    """The URL may lack a start, which a client's base URL supplies. The path may, if a setting does."""
    if path and path[0] == UNKNOWN_PART:
        yield from (fit for start in range(len(url) + 1) for fit in _fits(url[start:], path[1:]))
        return
    if url and url[-1] == HOLE and (fit := _fit(url[:-1], path)):  # It may be a query.
        yield fit._replace(guessed=fit.guessed - 1)
    if path and path[-1].endswith("...}") and len(url) >= len(path) - 1:
        if fit := _fit(url[: len(path) - 1], path[:-1]):
            yield fit._replace(swallowed=-1)
    elif (skipped := len(path) - len(url)) >= 0:
        fit = _fit(url, path[skipped:])
        if fit and not any("{" in each for each in path[:skipped]):
            yield fit._replace(skipped=-skipped)


def _fit(url: list[str], path: list[str]) -> Fit | None:
    if len(url) != len(path):
        return None
    literals, guessed = 0.0, 0
    for given, wanted in zip(url, path, strict=True):
        if "{" in wanted:
            if not _PARAMETER.fullmatch(wanted):
                if not _pattern(_PARAMETER.sub(HOLE, wanted)).fullmatch(given):
                    return None
                literals += 0.5
            elif (takes := TYPES.get(wanted[:-1].partition("#")[2])) and not re.search(f"[{HOLE}{{]", given):
                if not re.fullmatch(takes, given):
                    return None
                literals += 0.01 * bool(literals)  # It fits better than a parameter that takes anything.
        elif given == wanted or given.rstrip(HOLE) == wanted:
            literals += 1
        elif HOLE in given and _pattern(given).fullmatch(wanted):
            guessed -= 1
        else:
            return None
    return Fit(literals, guessed)


@lru_cache(maxsize=4096)
def _pattern(segment: str) -> re.Pattern[str]:
    return re.compile(".*".join(map(re.escape, segment.split(HOLE, 3))))
