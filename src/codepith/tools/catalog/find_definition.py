from dataclasses import dataclass

from codepith.analysis.lookup import definitions, suggestions
from codepith.tools.core.context import Call
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import Name, warn_of_unparsed
from codepith.tools.render.definitions import KindName, Listing, kind_named, render_listing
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
    near = [] if page else suggestions(call.index, args.name)
    return Listing(page.items, page.total, page.offset, args.name, kind, args.path_prefix, near)
