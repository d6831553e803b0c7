from dataclasses import dataclass

from codepith.analysis.lookup import closest, definitions, is_route, suggestions
from codepith.model import Kind
from codepith.tools.core.context import Call
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import Name, warn_of_unparsed
from codepith.tools.render.definitions import KindName, Listing, kind_named, render_listing
from codepith.tools.render.dependencies import dependency_line, look_in_libraries, shown_symbols
from codepith.tools.render.paging import Paged


@dataclass(frozen=True, kw_only=True)
class FindDefinition(Paged):
    """Where a name, or the route of a URL, is defined, with its kind and signature."""

    name: Name
    kind: KindName = ""
    path_prefix: str = ""


@tool(render=render_listing, group=Group.FIND, by_name=True, example="Cart.total")
def find_definition(call: Call, args: FindDefinition) -> Listing:
    kind = kind_named(args.kind)
    if (
        kind in (None, Kind.ROUTE)
        and is_route(args.name)
        and (listing := _of_route(call, args, kind)) is not None
    ):
        return listing
    warn_of_unparsed(call, args.name)
    page = args.page(definitions(call.index, args.name, kind=kind, under=args.path_prefix))
    if not page and not args.path_prefix and (listing := _in_libraries(call, args, kind)):
        return listing
    near = [] if page else suggestions(call.index, args.name)
    return Listing(page.items, page.total, page.offset, args.name, kind, args.path_prefix, near)


def _of_route(call: Call, args: FindDefinition, kind: Kind | None) -> Listing | None:
    """Each registration, and then its handler. None if the name may be something else's, such as a test's."""
    routes, is_under = call.relations.routes(args.name), call.workspace.prefix(args.path_prefix)
    if not routes and (not call.relations.routes() or definitions(call.index, args.name)):
        return None
    symbols = dict.fromkeys(symbol for each in routes for symbol in (each.symbol, each.handler))
    page = args.page([each for each in symbols if is_under(each.path)])
    near = [] if routes else closest(args.name, (each.symbol.name for each in call.relations.routes()))
    return Listing(page.items, page.total, page.offset, args.name, kind or Kind.ROUTE, args.path_prefix, near)


def _in_libraries(call: Call, args: FindDefinition, kind: Kind | None) -> Listing:
    found = look_in_libraries(call, args.name)
    symbols = []
    for each in filter(None, (*found.definitions, found.source)):
        if wanted := [symbol for symbol in shown_symbols(call, each) if kind in (None, symbol.kind)]:
            call.notice(dependency_line(str(each.package)))
            symbols += wanted
    if found.problem:
        call.notice(found.problem)
    page = args.page(symbols)
    return Listing(page.items, page.total, page.offset, args.name, kind)
