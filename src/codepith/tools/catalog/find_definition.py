from dataclasses import dataclass

from codepith.analysis.lookup import definitions, suggestions
from codepith.model import Kind
from codepith.tools.core.context import Call
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import Name, warn_of_unparsed
from codepith.tools.render.definitions import KindName, Listing, kind_named, render_listing
from codepith.tools.render.dependencies import dependency_line, look_in_libraries, shown_symbols
from codepith.tools.render.paging import Paged


@dataclass(frozen=True, kw_only=True)
class FindDefinition(Paged):
    """Where a name is defined, with its kind and signature."""

    name: Name
    kind: KindName = ""
    path_prefix: str = ""


@tool(render=render_listing, group=Group.FIND, example="Cart.total")
def find_definition(call: Call, args: FindDefinition) -> Listing:
    kind = kind_named(args.kind)
    warn_of_unparsed(call, args.name)
    page = args.page(definitions(call.index, args.name, kind=kind, under=args.path_prefix))
    if not page and not args.path_prefix and (listing := _in_libraries(call, args, kind)):
        return listing
    near = [] if page else suggestions(call.index, args.name)
    return Listing(page.items, page.total, page.offset, args.name, kind, args.path_prefix, near)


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
