"""The graph of file dependencies, cut down to what a diagram has room for."""

import posixpath
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from codepith.model import File

if TYPE_CHECKING:
    from codepith.graph.relations import Relations

MOST_FILES_READ = 3000
_MOST_NODES = 60
_MOST_FOLDERS = 25


class Dependency(NamedTuple):
    source: str
    target: str
    certain: bool = True


@dataclass(frozen=True)
class FileGraph:
    """Its nodes are the paths of files or of folders. The counts say what was given up to make it fit."""

    nodes: Sequence[str]
    edges: Sequence[Dependency]
    distant_files: int = 0
    test_files: int = 0
    unread_files: int = 0
    files_in_folders: int = 0
    minor_nodes: int = 0


def graph_around(
    relations: "Relations",
    files: Mapping[str, File],
    start: File,
    in_scope: Callable[[str], bool],
    depth: int,
) -> FileGraph:
    """What `start` depends on, breadth first."""
    depths, edges, distant = {start.path: 0}, [], set()
    for path in (pending := [start.path]):
        for each in relations.needed_by(files[path]) if depths[path] < depth else ():
            if not in_scope(each.path):
                continue
            if each.path not in depths and len(depths) < _MOST_NODES:
                depths[each.path] = depths[path] + 1
                pending.append(each.path)
            if each.path in depths:
                edges.append(Dependency(path, each.path, each.certain))
            else:
                distant.add(each.path)
    return FileGraph(list(depths), edges, distant_files=len(distant))


def graph_among(relations: "Relations", files: Sequence[File], in_scope: Callable[[str], bool]) -> FileGraph:
    """The dependencies of `files`. Too many lose their tests, then become folders, then lose the least connected."""
    kept = ([file for file in files if not file.is_test] or files) if len(files) > _MOST_NODES else files
    read = sorted(kept, key=lambda file: (file.path.count("/"), file.path))[:MOST_FILES_READ]
    edges = [
        Dependency(file.path, each.path, each.certain)
        for file in read
        for each in relations.needed_by(file)
        if in_scope(each.path)
    ]
    paths = {path for edge in edges for path in edge[:2]}
    if folders := _folders_of(paths) if len(paths) > _MOST_NODES else {}:
        weights = Counter(
            Dependency(folders[source], folders[target], certain) for source, target, certain in edges
        )
        edges = [edge for edge, _ in weights.most_common() if edge.source != edge.target]
    degrees = Counter(path for edge in edges for path in edge[:2])
    nodes = sorted(path for path, _ in degrees.most_common(_MOST_NODES))
    return FileGraph(
        nodes,
        [edge for edge in edges if edge.source in nodes and edge.target in nodes],
        test_files=len(files) - len(kept),
        unread_files=len(kept) - len(read),
        files_in_folders=len(folders),
        minor_nodes=len(degrees) - len(nodes),
    )


def _folders_of(paths: set[str]) -> dict[str, str]:
    """Each path's folder, at the greatest depth that fits. Empty if none does, or too few folders are left."""
    for depth in range(max(path.count("/") for path in paths), 0, -1):
        folders = {path: "/".join(posixpath.dirname(path).split("/")[:depth]) + "/" for path in paths}
        count = len(set(folders.values()))
        if count <= (_MOST_FOLDERS if depth > 1 else _MOST_NODES):
            return folders if count > 2 else {}
    return {}
