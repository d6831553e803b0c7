import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from codepith.analysis.file_graph import MOST_FILES_READ, Dependency, FileGraph, graph_among, graph_around
from codepith.errors import UserError
from codepith.graph.edges import Neighbour
from codepith.model import File
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, IsPath, Positional, Range
from codepith.tools.core.table import Group, tool
from codepith.tools.render.paging import Limit, Page, Paged, render_rest
from codepith.tools.wording import counted, under

_MOST_EDGES = 200
# Mermaid reads quotes, backticks, `<`, `#`, `%%`, `$$`, `fa:fa-` and Markdown's marks even inside a label.
_UNSAFE = re.compile(r"[^\w ./()+,@=-]|(?<![^\W_])_|_(?![^\W_])|^[ +-]|(?<=\d)[.)](?= )")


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


@dataclass(frozen=True)
class Diagram:
    nodes: Sequence[str]
    edges: Sequence[Dependency]
    left_out: Sequence[str]

    def __bool__(self) -> bool:
        return bool(self.nodes)


def render(found: Neighbours | Diagram) -> Iterator[str]:
    if isinstance(found, Diagram):
        yield from mermaid(found.nodes, found.edges) if found.nodes else ["No file here depends on another."]
        yield from found.left_out
        return
    verb = "depends on" if found.mode == "imports" else "is needed by"
    yield f"{found.target} {verb} {counted(found.total, 'file')}{under(found.scope)}"
    for position, each in enumerate(found.items):
        if not each.certain and (position == 0 or found.items[position - 1].certain):
            yield "possible (an import that is not proved, or a type's short name in XML)"
        yield f"{each.path}:{each.line}" if each.line else each.path
    yield from render_rest(found)
    if found.libraries:
        yield f"outside this tree: {', '.join(found.libraries)}"


def mermaid(nodes: Sequence[str], edges: Sequence[Dependency]) -> Iterator[str]:
    """Text that renders whatever the names hold.

    They appear only as labels, so that none can be taken for a keyword or collide with another.
    """
    ids = {name: f"n{number}" for number, name in enumerate(nodes)}
    yield "```mermaid"
    yield "graph LR"
    for name, node in ids.items():
        label = _UNSAFE.sub(lambda match: f"#{ord(match[0])};", name)
        yield f'{node}["{label}"]'
    for edge in edges:
        yield f"{ids[edge.source]} {'-->' if edge.certain else '-.->'} {ids[edge.target]}"
    yield "```"


@tool(render=render, group=Group.RELATE, example="dependents shop/cart.py")
def dep_graph(call: Call, args: DepGraph) -> Neighbours | Diagram:
    start = args.root or args.target
    if args.mode == "mermaid":
        graph = _graph(call, start, args.scope, args.depth)
        return Diagram(graph.nodes, graph.edges[:_MOST_EDGES], list(_left_out(graph)))
    if not start:
        raise UserError(f"mode={args.mode} needs target, the path of a file.")
    relations, is_under = call.relations, call.workspace.prefix(args.scope)
    file = _indexed(call, args.target or start)
    found = relations.needed_by(file) if args.mode == "imports" else relations.needing(file)
    page = args.page([each for each in found if is_under(each.path)])
    libraries = relations.libraries(file) if args.mode == "imports" and not args.offset else []
    return Neighbours(page.items, page.total, page.offset, file.path, args.mode, args.scope, libraries)


def _graph(call: Call, start: str, scope: str, depth: int) -> FileGraph:
    from codepith.graph.frameworks.wiring import is_wiring

    if start:
        file = _indexed(call, start)
        return graph_around(call.relations, call.index.files, file, call.workspace.prefix(scope), depth)
    is_resolved, in_scope = call.relations.is_resolved, call.workspace.prefix(scope)
    files = [
        file
        for file in call.index.files.values()
        if in_scope(file.path) and (is_resolved(file) or is_wiring(file))
    ]
    if scope and not files:
        raise UserError(f"No code is indexed under {scope}. repo_map lists the folders.")
    return graph_among(call.relations, files, in_scope)


def _left_out(graph: FileGraph) -> Iterator[str]:
    if graph.distant_files:
        yield f"left out: at least {counted(graph.distant_files, 'file')}; lower depth, or give a scope"
    if graph.test_files:
        yield f"left out: {counted(graph.test_files, 'test file')}"
    if graph.unread_files:
        yield f"read the {MOST_FILES_READ} outermost of {MOST_FILES_READ + graph.unread_files} files; give a scope"
    if graph.files_in_folders:
        yield f"{graph.files_in_folders} files are drawn as their folders; give a scope or a root for files"
    if graph.minor_nodes:
        shown = len(graph.nodes)
        yield f"showing the {shown} most connected of {shown + graph.minor_nodes}; give a scope or a root"
    if len(graph.edges) > _MOST_EDGES:
        yield f"showing {_MOST_EDGES} of {len(graph.edges)} edges"
    if not all(edge.certain for edge in graph.edges[:_MOST_EDGES]):
        yield "possible: dotted edges, for an import that is not proved or a type's short name in XML"


def _indexed(call: Call, user_path: str) -> File:
    if file := call.index.files.get(call.guarded(user_path)):
        return file
    path = call.document(user_path).path  # Says what is wrong with most paths.
    raise UserError(
        f"{path} is not indexed, so its dependencies are unknown. index_repo lists what is skipped."
    )
