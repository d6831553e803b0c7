"""The handlers of the URLs that a question mentions. A composed URL is in no file, so no search would find them."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from codepith.tools.core.context import Call
from codepith.tools.render.short_names import short_name

if TYPE_CHECKING:
    from codepith.graph.frameworks.routes.table import Route

_MOST_URLS, _MOST_ROUTES = 3, 3
# With no dot in its path, which would make it a file's.
_URL = re.compile(
    r"(?<![^\s\"'`(])(?:(?:GET|POST|PUT|PATCH|DELETE) )?(?:https?://[^/\s]+)?"
    r"(/[A-Za-z][\w{}:/-]*+)(?!\.\w)"
)


def routes_mentioned(call: Call, text: str) -> list["Route"]:
    """A route that takes any path says nothing of this one, so it must spell one of the URL's words."""
    routes = [
        route
        for url in islice(_URL.finditer(text), _MOST_URLS)
        for route in call.relations.routes(url[0].rstrip(":"))
        if set(filter(None, route.path.split("/"))) & set(url[1].split("/"))
    ]
    return list(dict.fromkeys(routes))[:_MOST_ROUTES]


def route_lines(routes: Iterable["Route"]) -> list[str]:
    return [
        f"{each.handler.path}:{each.handler.line} "
        + ("" if each.handler == each.symbol else f"{short_name(each.handler.qualified)} ")
        + f"serves {each.symbol.name}"
        for each in routes
    ]
