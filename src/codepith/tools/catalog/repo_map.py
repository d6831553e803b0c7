from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from codepith.analysis.most_used import MostUsed, most_used
from codepith.errors import UserError
from codepith.model import File
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Positional, Range
from codepith.tools.core.table import Group, tool
from codepith.tools.wording import counted

_FOLDERS, _FILES, _SYMBOLS = 40, 20, 10


@dataclass(frozen=True, kw_only=True)
class RepoMap:
    """Size by folder. With path: its largest files and most used symbols."""

    path: Annotated[str, Positional] = ""
    depth: Annotated[int, Range(most=20)] = 0
    top: Annotated[int, Range(most=1000)] = 0


class Size(NamedTuple):
    path: str
    files: int
    lines: int
    symbols: int


@dataclass(frozen=True)
class Map:
    whole: Size
    folders: Sequence[Size]
    total_folders: int
    largest_files: Sequence[Size]
    most_used: MostUsed | None

    def __bool__(self) -> bool:
        return self.whole.files > 0


def render(tree: Map) -> Iterator[str]:
    whole = tree.whole
    sizes = (counted(whole.files, "file"), counted(whole.lines, "line"), counted(whole.symbols, "symbol"))
    yield f"{whole.path or '.'}: {', '.join(sizes)}"
    if tree.folders:
        yield "folder files lines symbols"
        yield from (f"{size.path}/ {size.files} {size.lines} {size.symbols}" for size in tree.folders)
    if len(tree.folders) < tree.total_folders:
        yield f"showing the {len(tree.folders)} largest of {tree.total_folders} folders; raise top, or give a path"
    if tree.largest_files:
        yield "file lines symbols"
        yield from (f"{size.path} {size.lines} {size.symbols}" for size in tree.largest_files)
        if len(tree.largest_files) < whole.files:
            yield f"showing the {len(tree.largest_files)} largest of {whole.files} files; raise top for more"
    if tree.most_used:
        yield from _render_most_used(tree.most_used)


def _render_most_used(found: MostUsed) -> Iterator[str]:
    if found.symbols:
        bounded = "" if found.is_complete else " (only likely symbols were counted)"
        yield f"most used, by other files with a certain use{bounded}:"
        for symbol, files in found.symbols:
            yield f"{symbol.path}:{symbol.line} {symbol.qualified} {files}"


@tool(render=render, group=Group.READ, lean=True, example="src --depth 2")
def repo_map(call: Call, args: RepoMap) -> Map:
    folder = call.workspace.relative(args.path) if args.path else ""
    prefix = f"{folder}/" if folder else ""
    files = [file for path, file in call.index.files.items() if path.startswith(prefix)]
    if folder in call.index.files:
        raise UserError(f"{folder} is a file. Give a folder, or use get_file_skeleton.")
    if folder and not files:
        raise UserError(
            f"No file is indexed under {folder}. Call repo_map without a path to see the folders."
        )
    depth = args.depth or (1 if args.path else 2)
    by_folder = defaultdict(list)
    for file in files:
        parts = file.path[len(prefix) :].split("/")[:-1][:depth]
        by_folder[(prefix + "/".join(parts)).rstrip("/") or "."].append(file)
    folders = (
        [_size(path, held) for path, held in by_folder.items()] if len(by_folder) > 1 or not args.path else []
    )
    shown = sorted(sorted(folders, key=_largest_first)[: args.top or _FOLDERS])
    # With one folder only, its files are the map.
    listed = [_size(file.path, [file]) for file in files] if args.path or len(folders) < 2 else []
    largest = sorted(listed, key=_largest_first)[: args.top or _FILES]
    used = (
        most_used(call.index, call.relations, files, min(args.top or _SYMBOLS, _SYMBOLS))
        if args.path
        else None
    )
    return Map(_size(folder, files), shown, len(folders), largest, used)


def _size(path: str, files: Sequence[File]) -> Size:
    return Size(path, len(files), sum(file.lines for file in files), sum(file.symbols for file in files))


def _largest_first(size: Size) -> tuple[bool, int, str]:
    """What has no symbols, such as translations, comes last however long it is."""
    return size.symbols == 0, -size.lines, size.path
