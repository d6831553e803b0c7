from collections.abc import Iterator
from dataclasses import dataclass

from codepith.tools.core.context import Call
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import FilePath
from codepith.tools.render.paging import MaxChars
from codepith.tools.render.skeleton import Skeleton, file_heading, render_skeleton, skeleton_of

# By default a skeleton may take an eighth of its file, within these bounds.
_LEAST_CHARS, _MOST_CHARS = 8000, 24_000


@dataclass(frozen=True, kw_only=True)
class GetFileSkeleton:
    """A file's signatures with line numbers, no bodies."""

    path: FilePath
    max_chars: MaxChars = 0


@dataclass(frozen=True)
class FileSkeleton:
    path: str
    total_lines: int
    skeleton: Skeleton
    _heading: str


def render(file: FileSkeleton) -> Iterator[str]:
    yield file._heading
    yield from render_skeleton(file.skeleton, "raise maxChars, or get_symbol_context on a class")


@tool(render=render, group=Group.READ, lean=True, suppress_repeats=True, example="shop/cart.py")
def get_file_skeleton(call: Call, args: GetFileSkeleton) -> FileSkeleton:
    document = call.document(args.path)
    budget = args.max_chars or min(max(len(document.text) // 8, _LEAST_CHARS), _MOST_CHARS)
    skeleton = skeleton_of(document.symbols, budget)
    return FileSkeleton(document.path, len(document.lines), skeleton, file_heading(document))
