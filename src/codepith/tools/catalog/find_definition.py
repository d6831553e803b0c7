from dataclasses import dataclass

from codepith.index import names
from codepith.tools.core.context import Call
from codepith.tools.core.table import Group, tool
from codepith.tools.render.listing import KindName, Listing, kind_named, render_listing
from codepith.tools.render.paging import Paged
from codepith.tools.render.targets import Name, mention_unparsed, names_near


@dataclass(frozen=True, kw_only=True)
class FindDefinition(Paged):
    """Where a name is defined, with its kind and signature."""

    name: Name
    kind: KindName = ""
    path_prefix: str = ""


@tool(render=render_listing, group=Group.FIND, example="Cart.total")
def find_definition(call: Call, args: FindDefinition) -> Listing:
    kind = kind_named(args.kind)
    mention_unparsed(call, args.name)
    page = args.page(names.definitions(call.index, args.name, kind=kind, under=args.path_prefix))
    near = [] if page else names_near(call, args.name)
    return Listing(page.items, page.total, page.offset, args.name, kind, args.path_prefix, near)
