from dataclasses import dataclass
from typing import Annotated

from codepith.analysis.lookup import definitions, is_route, suggestions
from codepith.errors import UserError
from codepith.index import names
from codepith.index.view import IndexView
from codepith.model import Kind
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Longest, Positional
from codepith.tools.core.table import Group, tool
from codepith.tools.render.definitions import KindName, Listing, kind_named, render_listing
from codepith.tools.render.paging import Paged


@dataclass(frozen=True, kw_only=True)
class SearchSymbols(Paged):
    """Symbols by part of their name, in any case: exact, then prefix, substring and subsequence."""

    query: Annotated[str, Positional, Longest(200)] = ""
    kind: KindName = ""
    path_prefix: str = ""


@tool(render=render_listing, group=Group.FIND, example="chkpass --kind function")
def search_symbols(call: Call, args: SearchSymbols) -> Listing:
    index, kind, query = call.index, kind_named(args.kind), args.query.strip() or args.query
    if kind is Kind.ROUTE:
        return _routes(call, args)
    call.workspace.prefix(args.path_prefix)  # A path outside the root is the first thing to refuse.
    if not query:
        raise UserError("Give a query: part of a name. Only kind=route can be listed without one.")
    page = args.page(names.resembling(index, _as_stored(index, query), kind=kind, under=args.path_prefix))
    items = [index.symbol(index.file_by_id(file_id), ordinal) for file_id, ordinal in page.items]
    if not page:  # Perhaps it is written as `Class.method`.
        whole = args.page(definitions(index, query, kind=kind, under=args.path_prefix))
        near = [] if whole else suggestions(index, query)
        return Listing(whole.items, whole.total, whole.offset, query, kind, args.path_prefix, near)
    return Listing(items, page.total, page.offset, query, kind, args.path_prefix)


def _routes(call: Call, args: SearchSymbols) -> Listing:
    """Those with every word of the query in their method, path or handler, or else those that it is a URL of."""
    words, is_under = args.query.lower().replace("*", " ").split(), call.workspace.prefix(args.path_prefix)
    symbols = (each.symbol for each in call.relations.routes())
    found = [
        each for each in symbols if all(word in f"{each.name} {each.signature}".lower() for word in words)
    ]
    if not found and is_route(args.query):
        found = [each.symbol for each in call.relations.routes(args.query)]
    page = args.page([each for each in found if is_under(each.path)])
    return Listing(page.items, page.total, page.offset, args.query, Kind.ROUTE, args.path_prefix)


def _as_stored(index: IndexView, query: str) -> str:
    """`send file` and `send*` stand for `send_file`, unless some title or operator is spelled so."""
    joined = "".join(query.replace("*", " ").split())
    if joined in ("", query) or names.any_contains(index, query):
        return query
    return joined
