"""What the tools that write source have in common."""

import difflib
from collections.abc import Iterable, Iterator, Sequence

from codepith.index.view import split_lines
from codepith.tools.core import journaling
from codepith.tools.core.context import Call
from codepith.tools.render.wording import fitting

_DIFF_CHARS = 8000


def note_written(call: Call, paths: Iterable[str], symbols: Iterable[str] = ()) -> None:
    call.release_index()
    journaling.note_edit(call, [path for path in paths if call.workspace.absolute(path).exists()], symbols)


def remember_edit(call: Call, undo_id: str) -> str:
    """Returns the checkout that was written, if there are others that the agent could have meant."""
    call.session.edits.append(undo_id)
    return str(call.workspace.root) if call.workspace.git.has_several_worktrees() else ""


def render_undo(undo_id: str, worktree: str) -> str:
    return f"undo={undo_id}" + (f" (written in the worktree {worktree})" if worktree else "")


def diff_of(files: Iterable[tuple[str, bytes, bytes]], context: int = 2) -> list[str]:
    """A unified diff of each path's old and new text."""
    lines: list[str] = []
    for path, old, new in files:
        names = f"a/{path}", f"b/{path}"
        lines += difflib.unified_diff(split_lines(old), split_lines(new), *names, n=context, lineterm="")
    return lines


def render_diff(lines: Sequence[str]) -> Iterator[str]:
    shown = fitting(lines, _DIFF_CHARS)
    yield from shown
    if len(shown) < len(lines):
        yield f"showing {len(shown)} of {len(lines)} lines of the diff"
