"""Chooses the files, or the folders, that a diagram of dependencies has room for."""

import posixpath
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from codepith.errors import UserError
from codepith.model import File
from codepith.tools.core.context import Call
from codepith.tools.render.diagram import Edge
from codepith.tools.render.relating import file_edges_of, relations_of
from codepith.tools.render.wording import counted

_MOST_NODES, _MOST_EDGES = 60, 200
_MOST_FOLDERS = 25
_MOST_FILES_READ = 3000


@dataclass(frozen=True)
class Diagram:
    nodes: Sequence[str]
    edges: Sequence[Edge]
    left_out: Sequence[str]

    def __bool__(self) -> bool:
        return bool(self.nodes)


def diagram_around(call: Call, start: File, scope: str, depth: int) -> Diagram:
    graph, is_under = file_edges_of(call), call.workspace.prefix(scope)
    depths, edges, unseen = {start.path: 0}, [], set()
    for path in (pending := [start.path]):
        for each in graph.needed_by(call.index.files[path]) if depths[path] < depth else ():
            if not is_under(each.path):
                continue
            if each.path not in depths and len(depths) < _MOST_NODES:
                depths[each.path] = depths[path] + 1
                pending.append(each.path)
            if each.path in depths:
                edges.append(Edge(path, each.path, each.certain))
            else:
                unseen.add(each.path)
    note = f"left out: at least {counted(len(unseen), 'file')}; lower depth, or give a scope"
    return _capped(list(depths), edges, [note] if unseen else [])


def diagram_under(call: Call, scope: str) -> Diagram:
    """Files if they fit a diagram, else their folders, as deep as fits."""
    from codepith.graph.frameworks.wiring import is_wiring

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
    if len(paths) > _MOST_NODES and (folders := _folders_of(paths)):
        weights = Counter(Edge(folders[edge.source], folders[edge.target], edge.certain) for edge in edges)
        edges = [edge for edge, _ in weights.most_common() if edge.source != edge.target]
        notes.append(f"{len(paths)} files are drawn as their folders; give a scope or a root for files")
    degrees = Counter(path for edge in edges for path in edge[:2])
    nodes = sorted(path for path, _ in degrees.most_common(_MOST_NODES))
    if len(nodes) < len(degrees):
        notes.append(f"showing the {len(nodes)} most connected of {len(degrees)}; give a scope or a root")
    return _capped(nodes, [edge for edge in edges if edge.source in nodes and edge.target in nodes], notes)


def _folders_of(paths: set[str]) -> dict[str, str]:
    """Each path's folder, at the greatest depth that fits. Empty if none does, or too few folders are left."""
    for depth in range(max(path.count("/") for path in paths), 0, -1):
        folders = {path: "/".join(posixpath.dirname(path).split("/")[:depth]) + "/" for path in paths}
        count = len(set(folders.values()))
        if count <= (_MOST_FOLDERS if depth > 1 else _MOST_NODES):
            return folders if count > 2 else {}
    return {}


def _capped(nodes: list[str], edges: list[Edge], notes: list[str]) -> Diagram:
    if len(edges) > _MOST_EDGES:
        notes.append(f"showing {_MOST_EDGES} of {len(edges)} edges")
    if not all(edge.certain for edge in edges[:_MOST_EDGES]):
        notes.append("possible: dotted edges, where XML gives a type's short name only")
    return Diagram(nodes, edges[:_MOST_EDGES], notes)
