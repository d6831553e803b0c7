"""The one path of every write: validate, preview, write, and record for undo."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from codepith.edit.encoding import encoded
from codepith.edit.source_change import EditedFile, FileEdit, SourceChange, WholeFile, without_tree
from codepith.edit.store import files
from codepith.edit.store.history import History
from codepith.edit.store.transaction import Write, commit
from codepith.edit.validate.checks import validated
from codepith.errors import UserError
from codepith.index.view import ChangedMeanwhile
from codepith.workspace.workspace import Workspace


class Preview(NamedTuple):
    """A change that has passed its checks."""

    edited: Sequence[EditedFile]
    writes: Sequence[Write]
    warnings: Sequence[str]
    undo_id: str = ""  # Empty unless something was written.


def apply(
    history: History, summary: str, change: SourceChange, *, allow_syntax_errors: bool = False
) -> Preview:
    """Writes all of a change or none. `history` comes from `editing`, which holds the edit lock."""
    result = preview(history.workspace, change, allow_syntax_errors=allow_syntax_errors)
    writes = [each for each in result.writes if each.old != each.new]
    return result._replace(undo_id=commit(history, summary, writes).id) if writes else result


def preview(workspace: Workspace, change: SourceChange, *, allow_syntax_errors: bool = False) -> Preview:
    """Refuses whatever `apply` would, and writes nothing. Raises `ChangedMeanwhile` if the plan is out of date."""
    by_path: dict[str, list[FileEdit]] = {}
    for part in change.edits:
        by_path.setdefault(part.source.path, []).append(part)
    created = {each.path: each for each in change.creates}
    edited, writes, warnings = [], {}, []
    for path, parts in by_path.items():
        raw = created[path].raw if path in created else files.read_current(workspace, path)
        if raw is None or {part.source.text for part in parts} != {workspace.decode(path, raw).text}:
            raise ChangedMeanwhile(path)
        all_edits = [edit for part in parts for edit in part.edits]
        (old, new, edits), its_warnings = validated(parts[0].source, all_edits, allow_syntax_errors)
        edited.append(EditedFile(without_tree(old), without_tree(new), edits))
        written = encoded(workspace, path, raw, edits)
        writes[path] = Write(path, raw, _saved_as(created[path], written) if path in created else written)
        warnings += its_warnings
    _add_whole_files(workspace, change, writes)
    for write in writes.values():
        files.check_own_worktree(workspace, write.path)
        if write.old is not None:
            files.check_writable(workspace, write.path)
        elif taken := writes.keys() & files.missing_folders(workspace, write.path):
            raise UserError(f"{min(taken)} cannot be both a file and a folder, so nothing was changed.")
    return Preview(edited, list(writes.values()), [*warnings, *change.warnings])


def _saved_as(file: WholeFile, written: bytes) -> bytes:
    if (file.line_end, file.encoding) == ("\n", "utf-8"):
        return written
    try:
        return written.decode().replace("\n", file.line_end).encode(file.encoding)
    except UnicodeEncodeError as error:
        raise UserError(
            f"{file.path} declares {file.encoding}, which cannot hold {error.object[error.start]!r}. "
            "Write it as an escape, or drop the coding line."
        ) from None


def _add_whole_files(workspace: Workspace, change: SourceChange, writes: dict[str, Write]) -> None:
    """`writes` holds the edited files, by path. One that is also created or moved takes its edits along."""

    def with_its_edits(path: str, raw: bytes) -> bytes:
        return (writes.pop(path).new or b"") if path in writes else raw

    added = [each._replace(raw=with_its_edits(each.path, each.raw)) for each in change.creates]
    removed = list(change.deletes)
    for path, to in change.moves:
        raw = writes[path].old if path in writes else files.read_current(workspace, path)
        if raw is None:
            raise ChangedMeanwhile(path)
        removed.append(WholeFile(path, raw))
        added.append(WholeFile(to, with_its_edits(path, raw), files.mode_of(workspace.absolute(path))))
    for paths in ([*writes, *(each.path for each in removed)], [each.path for each in added]):
        if twice := [path for path, count in Counter(paths).items() if count > 1]:
            raise UserError(f"Two changes of {twice[0]} conflict, so nothing was changed. Send them as one.")
    vacated = {each.path: each.raw for each in removed}
    for path, raw, mode, *_ in added:
        if path not in vacated and files.read_current(workspace, path) is not None:
            raise UserError(f"{path} exists, so nothing was changed. Choose another path, or edit that file.")
        writes[path] = Write(path, vacated.pop(path, None), raw, mode)
    writes |= {path: Write(path, raw, None) for path, raw in vacated.items()}
