from collections.abc import Iterator
from dataclasses import dataclass

from codepith.model import Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import FilePath
from codepith.tools.render.paging import Limit, Page, Paged, render_rest
from codepith.tools.render.skeleton import file_heading
from codepith.tools.wording import span_of


@dataclass(frozen=True, kw_only=True)
class OutlineFile(Paged):
    """A file's declarations with their kinds and spans."""

    path: FilePath
    limit: Limit = 300


@dataclass(frozen=True, kw_only=True)
class Outline(Page[Symbol]):
    _heading: str


def render(outline: Outline) -> Iterator[str]:
    if not outline:
        yield outline._heading
    for symbol in outline.items:
        yield f"{span_of(symbol)} {symbol.kind} {symbol.qualified}"
    yield from render_rest(outline)


@tool(render=render, group=Group.READ, suppress_repeats=True, example="shop/cart.py")
def outline_file(call: Call, args: OutlineFile) -> Outline:
    document = call.document(args.path)
    page = args.page(document.symbols)
    return Outline(page.items, page.total, page.offset, _heading=file_heading(document))
