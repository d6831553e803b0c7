"""Checks each framework's `fixture_routes`, and what the tools say about routes.

A comment `route GET /books/{id} Books.show book` gives a route of its file: the method, the path, the handler, and the
name if it has one. The handler `-` is a library's, and `inline` a function with no name.
"""

import re
import shutil
from pathlib import Path

import pytest

from codepith.syntax.frameworks.spec import CATALOG
from tests.frameworks.test_catalog import lines_of
from tests.graph.marks import opened

MARK = re.compile(r"(?:#|//) route (.*)")


def described(route):
    handler = (
        route.handler.qualified if route.handler != route.symbol else "inline" if route.is_inline else "-"
    )
    return route.symbol.path, f"{route.symbol.name} {handler} {route.name}".strip()


@pytest.mark.parametrize(
    "folder", sorted(Path(CATALOG).glob("*/fixture_routes")), ids=lambda path: path.parent.name
)
def test_every_route_is_as_marked(folder, root):
    expected = {(path, mark) for path, _, line in lines_of(folder) for mark in MARK.findall(line)}
    assert expected, "the fixture has no marks"
    shutil.copytree(folder, root, dirs_exist_ok=True)
    with opened(root) as (_, relations):
        observed = set(map(described, relations.routes()))
        handlers = {each.handler for each in relations.routes()}
    assert (sorted(observed - expected), sorted(expected - observed)) == ([], []), "(unmarked, not found)"
    for (
        handler
    ) in handlers:  # Asked afresh, so that the table is built only if text says that it may be needed.
        with opened(root) as (_, relations):
            assert relations.routes_served_by(handler), handler.qualified
