import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from codepith.errors import UserError
from codepith.graph.file_edges import Neighbour
from codepith.model import File
from codepith.tools.context import Call
from codepith.tools.diagram import Edge, mermaid
from codepith.tools.paging import Limit, Page, Paged, render_rest
from codepith.tools.parameters import Help, Positional, Range
from codepith.tools.relating import file_edges_of, relations_of
from codepith.tools.table import Group, tool
from codepith.tools.wording import counted, under

_MOST_NODES, _MOST_EDGES = 60, 200
_MOST_FOLDERS = 25
_MOST_FILES_READ = 3000


@dataclass(frozen=True, kw_only=True)
class DepGraph(Paged):
    """File dependencies: what target imports, what depends on it, or a Mermaid diagram."""

    mode: Annotated[Literal["imports", "dependents", "mermaid"], Positional]
    target: Annotated[str, Help("A file"), Positional] = ""
    scope: Annotated[str, Help("Only files under this path")] = ""
    root: Annotated[str, Help("mermaid: the file to start from")] = ""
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
    edges: Sequence[Edge]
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
            yield "possible (XML gives the type's short name only)"
        yield f"{each.path}:{each.line}" if each.line else each.path
    yield from render_rest(found)
    if found.libraries:
        yield f"outside this tree: {', '.join(found.libraries)}"


@tool(render=render, group=Group.RELATE, example="dependents shop/cart.py")
def dep_graph(call: Call, args: DepGraph) -> Neighbours | Diagram:
    start = args.root or args.target
    if args.mode == "mermaid":
        return _around(call, _indexed(call, start), args) if start else _whole(call, args.scope)
    if not start:
        raise UserError(f"mode={args.mode} needs target, the path of a file.")
    edges, file, is_under = (
        file_edges_of(call),
        _indexed(call, args.target or start),
        call.workspace.prefix(args.scope),
    )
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


def _around(call: Call, start: File, args: DepGraph) -> Diagram:
    graph, is_under = file_edges_of(call), call.workspace.prefix(args.scope)
    depths, edges, unseen = {start.path: 0}, [], set()
    for path in (pending := [start.path]):
        for each in graph.needed_by(call.index.files[path]) if depths[path] < args.depth else ():
            if not is_under(each.path):
                continue
            if each.path not in depths and len(depths) < _MOST_NODES:
                depths[each.path] = depths[path] + 1
                pending.append(each.path)
            if each.path in depths:
                edges.append(Edge(path, each.path, each.certain))
            else:
                unseen.add(each.path)
    notes = [f"left out: at least {counted(len(unseen), 'file')}; lower depth, or give a scope"] * bool(
        unseen
    )
    return _capped(list(depths), edges, notes)


def _whole(call: Call, scope: str) -> Diagram:
    """Files if they fit a diagram, else their folders, as deep as fits."""
    from codepith.graph.wiring import is_wiring

    is_resolved = relations_of(call).is_resolved
    graph, is_under = file_edges_of(call), call.workspace.prefix(scope)
    files = [
        file
        for file in call.index.files.values()
        if is_under(file.path) and (is_resolved(file) or is_wiring(file))
    ]
    if scope and not files:
        raise UserError(f"No code is indexed under {scope}. repo_map lists the folders.")
    notes = []
    if (
        len(files) > _MOST_NODES
        and (source := [file for file in files if not file.is_test])
        and source != files
    ):
        notes.append(f"left out: {counted(len(files) - len(source), 'test file')}")
        files = source
    files.sort(key=lambda file: (file.path.count("/"), file.path))
    if len(files) > _MOST_FILES_READ:
        notes.append(f"read the {_MOST_FILES_READ} outermost of {len(files)} files; give a scope")
    edges = [
        Edge(file.path, each.path, each.certain)
        for file in files[:_MOST_FILES_READ]
        for each in graph.needed_by(file)
        if is_under(each.path)
    ]
    paths = {path for edge in edges for path in edge[:2]}
    if len(paths) > _MOST_NODES:
        for depth in range(max(path.count("/") for path in paths), 0, -1):
            folders = {path: "/".join(posixpath.dirname(path).split("/")[:depth]) + "/" for path in paths}
            if len(set(folders.values())) <= (_MOST_FOLDERS if depth > 1 else _MOST_NODES):
                break
        else:
            folders = {}
        if len(set(folders.values())) > 2:
            weights = Counter(
                Edge(folders[edge.source], folders[edge.target], edge.certain) for edge in edges
            )
            edges = [edge for edge, _ in weights.most_common() if edge.source != edge.target]
            notes.append(f"{len(paths)} files are drawn as their folders; give a scope or a root for files")
    degrees = Counter(path for edge in edges for path in edge[:2])
    nodes = sorted(path for path, _ in degrees.most_common(_MOST_NODES))
    if len(nodes) < len(degrees):
        notes.append(f"showing the {len(nodes)} most connected of {len(degrees)}; give a scope or a root")
    return _capped(nodes, [edge for edge in edges if edge.source in nodes and edge.target in nodes], notes)


def _capped(nodes: list[str], edges: list[Edge], notes: list[str]) -> Diagram:
    if len(edges) > _MOST_EDGES:
        notes.append(f"showing {_MOST_EDGES} of {len(edges)} edges")
    if not all(edge.certain for edge in edges[:_MOST_EDGES]):
        notes.append("possible: dotted edges, where XML gives a type's short name only")
    return Diagram(nodes, edges[:_MOST_EDGES], notes)
