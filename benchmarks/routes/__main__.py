"""Compares the routes that we find in an application with its framework's list, or with its OpenAPI file in JSON.

A list has a line for each route: method, path, and the handler's file and name if they are the application's, with
tabs between. A library's routes, such as an admin site's, need not be found, but they make none of ours false.
"""

import argparse
import json
import re
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from codepith.graph.relations import Graph
from codepith.index.index import Index, Wait
from codepith.workspace.workspace import Workspace

METHODS = ("get", "post", "put", "patch", "delete", "head", "options")


class Listed(NamedTuple):
    method: str
    path: str
    file: str = ""  # Empty for a library's handler, and "*" if the list does not say.
    handler: str = ""  # A regex for the end of its qualified name.


def shape(path: str) -> str:
    """Without the names of its parameters, and without a final slash."""
    return "/" + re.sub(r"\{[^}]*\}|<[^>]*>|[:*]\w+", "{}", path).strip("/").lower()


def from_list(path: Path) -> list[Listed]:
    return [Listed(*line.split("\t")) for line in path.read_text().splitlines()]


def from_openapi(path: Path, handler: str) -> list[Listed]:
    """`handler` is a template for the regex, with `{tag}` and `{id}` of the operation."""
    document = json.loads(path.read_text(encoding="utf-8-sig"))
    return [
        Listed(
            method.upper(),
            document.get("basePath", "").rstrip("/") + url,
            "*",
            # springdoc writes a class as `books-controller`, and numbers the methods that share a name.
            handler.format(
                tag=operation.get("tags", [""])[0].replace("-", ""),
                id=re.sub(r"_\d+$", "", operation.get("operationId", "")),
            ),
        )
        for url, operations in document["paths"].items()
        for method, operation in operations.items()
        if method in METHODS
    ]


def compare(root: Path, listed: list[Listed], under: str, verbose: bool) -> None:
    with closing(Index(Workspace(root))) as index:
        index.refresh(Wait.TO_THE_END)
        with index.view() as view:
            routes = [each for each in Graph().over(view).routes() if each.symbol.path.startswith(under)]
    ours, theirs = defaultdict(list), defaultdict(list)
    for route in routes:
        ours[shape(route.path)].append(route)
    for each in listed:
        theirs[shape(each.path)].append(each)

    def is_same(route, entry: Listed) -> bool:
        # Django leaves the methods of a function to that function.
        if entry.method not in (route.method, "ANY") and (entry.file or route.method != "ANY"):
            return False
        is_named = re.search(rf"(?i)(?:^|\.){entry.handler}$", route.handler.qualified)
        return not entry.file or (
            entry.file in ("*", route.handler.path) and bool(is_named or not entry.handler)
        )

    wanted = [each for each in dict.fromkeys(listed) if each.file]
    missed = [each for each in wanted if not any(is_same(route, each) for route in ours[shape(each.path)])]
    false = [route for route in routes if not any(is_same(route, each) for each in theirs[shape(route.path)])]
    found = len(wanted) - len(missed)
    print(
        f"{root.name}: found {found} of {len(wanted)} ({found / len(wanted):.1%}), "
        f"false {len(false)} of {len(routes)} ({len(false) / max(len(routes), 1):.1%})"
    )
    for entry in missed if verbose else ():
        print("  missed", *entry)
    for route in false if verbose else ():
        print(
            "  false", route.symbol.name, route.symbol.signature, f"{route.symbol.path}:{route.symbol.line}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("list", type=Path)
    parser.add_argument("--handler", default="", help=r"for OpenAPI, such as '{tag}Controller\.{id}'")
    parser.add_argument("--under", default="", help="the application's folder, if the repository has several")
    parser.add_argument("-v", "--verbose", action="store_true")
    args = parser.parse_args()
    listed = from_openapi(args.list, args.handler) if args.list.suffix == ".json" else from_list(args.list)
    compare(args.root.resolve(), listed, args.under, args.verbose)


main()
