"""What the tools that write source have in common."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Sequence

from codepith.edit.apply import Preview, apply, preview
from codepith.edit.source_change import SourceChange
from codepith.edit.store.transaction import editing
from codepith.errors import UserError
from codepith.tools.core import journaling
from codepith.tools.core.context import Call
from codepith.tools.wording import truncated
from codepith.workspace.text import content_hash

_INSTALLERS_FOLDERS = frozenset({"node_modules", "site-packages"})
_DIFF_CHARS = 8000


def carry_out(
    call: Call,
    summary: str,
    plan: Callable[[], SourceChange],
    *,
    dry_run: bool,
    allow_syntax_errors: bool = False,
) -> Preview:
    """Applies or previews a change. `plan` runs under the edit lock.

    A change that was planned earlier is safe too: if a file that it edits differs by now, nothing is written.
    """
    if dry_run:
        return preview(call.workspace, _outside_dependencies(plan()), allow_syntax_errors=allow_syntax_errors)
    with editing(call.workspace) as history:
        applied = apply(
            history, summary, _outside_dependencies(plan()), allow_syntax_errors=allow_syntax_errors
        )
    if applied.undo_id:
        call.session.edits.append(applied.undo_id)
    return applied


def _outside_dependencies(change: SourceChange) -> SourceChange:
    paths = [each.source.path for each in change.edits]
    paths += [each.path for each in (*change.creates, *change.deletes)]
    for path in (*paths, *(end for move in change.moves for end in move)):
        if not _INSTALLERS_FOLDERS.isdisjoint(path.split("/")[:-1]):
            raise UserError(
                f"{path} is part of an installed dependency, which codepith only reads. Nothing was changed."
            )
    return change


def note_written(call: Call, applied: Preview, symbols: Iterable[str] = ()) -> None:
    call.has_written = True
    call.release_index()
    call.session.shown |= new_hashes(applied)
    journaling.note_edit(call, [each.path for each in applied.writes if each.new is not None], symbols)


def new_hashes(change: Preview) -> dict[str, bytes]:
    """The content hash of each file that the change leaves."""
    return {each.path: content_hash(each.new) for each in change.writes if each.new is not None}


def worktree_of(call: Call) -> str:
    """The checkout that was written, if there are others that the agent could have meant."""
    return str(call.workspace.root) if call.workspace.git.has_several_worktrees() else ""


def render_undo(undo_id: str, worktree: str) -> str:
    return f"undo={undo_id}" + (f" (written in the worktree {worktree})" if worktree else "")


def diff_of(change: Preview, context: int = 2) -> list[str]:
    """A unified diff of the edited files."""
    lines: list[str] = []
    for old, new, _ in change.edited:
        lines += difflib.unified_diff(
            old.lines, new.lines, f"a/{old.path}", f"b/{old.path}", n=context, lineterm=""
        )
    return lines


def render_diff(lines: Sequence[str]) -> Iterator[str]:
    shown = truncated(lines, _DIFF_CHARS)
    yield from shown
    if len(shown) < len(lines):
        yield f"showing {len(shown)} of {len(lines)} lines of the diff"
