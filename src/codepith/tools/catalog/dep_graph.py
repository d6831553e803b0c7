from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from codepith.errors import UserError
from codepith.graph.file_edges import Neighbour
from codepith.model import File
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, IsPath, Positional, Range
from codepith.tools.core.table import Group, tool
from codepith.tools.render.diagram import mermaid
from codepith.tools.render.file_diagrams import Diagram, diagram_around, diagram_under
from codepith.tools.render.paging import Limit, Page, Paged, render_rest
from codepith.tools.render.relating import file_edges_of
from codepith.tools.render.wording import counted, under


@dataclass(frozen=True, kw_only=True)
class DepGraph(Paged):
    """File dependencies: what target imports, what depends on it, or a Mermaid diagram."""

    mode: Annotated[Literal["imports", "dependents", "mermaid"], Positional]
    target: Annotated[str, Help("A file"), Positional, IsPath] = ""
    scope: Annotated[str, Help("Only files under this path"), IsPath] = ""
    root: Annotated[str, Help("mermaid: the file to start from"), IsPath] = ""
    depth: Annotated[int, Range(most=10)] = 2
    limit: Limit = 50


@dataclass(frozen=True)
class Neighbours(Page[Neighbour]):
    target: str = ""
    mode: str = ""
    scope: str = ""
    libraries: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(self.total or self.libraries)


def render(found: Neighbours | Diagram) -> Iterator[str]:
    if isinstance(found, Diagram):
        yield from mermaid(found.nodes, found.edges) if found.nodes else ["No file here depends on another."]
        yield from found.left_out
        return
    verb = "depends on" if found.mode == "imports" else "is needed by"
    yield f"{found.target} {verb} {counted(found.total, 'file')}{under(found.scope)}"
    for position, each in enumerate(found.items):
        if not each.certain and (position == 0 or found.items[position - 1].certain):
            yield "possible (XML gives the type's short name only)"
        yield f"{each.path}:{each.line}" if each.line else each.path
    yield from render_rest(found)
    if found.libraries:
        yield f"outside this tree: {', '.join(found.libraries)}"


@tool(render=render, group=Group.RELATE, example="dependents shop/cart.py")
def dep_graph(call: Call, args: DepGraph) -> Neighbours | Diagram:
    start = args.root or args.target
    if args.mode == "mermaid":
        return (
            diagram_around(call, _indexed(call, start), args.scope, args.depth)
            if start
            else diagram_under(call, args.scope)
        )
    if not start:
        raise UserError(f"mode={args.mode} needs target, the path of a file.")
    edges, is_under = file_edges_of(call), call.workspace.prefix(args.scope)
    file = _indexed(call, args.target or start)
    found = edges.needed_by(file) if args.mode == "imports" else edges.needing(file)
    page = args.page([each for each in found if is_under(each.path)])
    libraries = edges.libraries(file) if args.mode == "imports" and not args.offset else []
    return Neighbours(page.items, page.total, page.offset, file.path, args.mode, args.scope, libraries)


def _indexed(call: Call, user_path: str) -> File:
    if file := call.index.files.get(call.workspace.relative(user_path)):
        return file
    path = call.document(user_path).path  # Says what is wrong with most paths.
    raise UserError(
        f"{path} is not indexed, so its dependencies are unknown. index_repo lists what is skipped."
    )
