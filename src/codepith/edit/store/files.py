"""Reads and replaces one source file, so that no reader ever sees part of a write."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from codepith.errors import UserError
from codepith.workspace.skips import TEMPORARY_SUFFIX
from codepith.workspace.stamps import read_regular
from codepith.workspace.text import content_hash
from codepith.workspace.workspace import Workspace

PENDING_MARK = (
    "edits.pending"  # Exists while files may be half written, so that a start need not open the history.
)


def guarded(workspace: Workspace, path: str) -> Path:
    """Checked again at each use: a stored path is untrusted, and a folder may have become a link."""
    if workspace.relative(path) != path:
        raise UserError(f"{path} now leads through a link, so codepith does not write it.")
    return workspace.absolute(path)


def read_current(workspace: Workspace, path: str) -> bytes | None:
    try:
        return read_regular(guarded(workspace, path))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UserError(f"{path} cannot be read ({error.strerror}), so nothing was changed.") from None


def hash_of(raw: bytes | None) -> bytes | None:
    return None if raw is None else content_hash(raw)


def mode_of(target: Path, default: int = 0o644) -> int:
    try:
        return stat.S_IMODE(os.stat(target).st_mode)
    except OSError:
        return default


def check_writable(workspace: Workspace, path: str) -> None:
    target = guarded(workspace, path)
    if not (mode_of(target) & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise UserError(f"{path} is read-only, so nothing was changed. Make it writable first.")


def check_own_worktree(workspace: Workspace, path: str) -> None:
    if folder := workspace.inner_worktree(path):
        raise UserError(
            f"{path} is in another worktree. To edit that copy, pass project={folder} (in a terminal, -C)."
        )


def missing_folders(workspace: Workspace, path: str) -> list[str]:
    """Those that a new file needs. Refuses if a file is in their way."""
    missing = []
    while (path := path.rpartition("/")[0]) and not workspace.absolute(path).is_dir():
        if os.path.lexists(workspace.absolute(path)):
            raise UserError(f"{path} is a file, so it cannot hold another. Nothing was changed.")
        missing.append(path)
    return missing


def remove_if_empty(workspace: Workspace, folders: Iterable[str]) -> None:
    for folder in folders:
        with suppress(OSError, UserError):
            guarded(workspace, folder).rmdir()


def staged_path(target: Path, edit_id: str) -> Path:
    """Beside the target, so that a rename is atomic. Recovery can work the name out again."""
    return target.with_name(
        f".{edit_id}-{content_hash(os.fsencode(target.name)).hex()[:12]}{TEMPORARY_SUFFIX}"
    )


def stage(target: Path, edit_id: str, raw: bytes, mode: int) -> None:
    staged = staged_path(target, edit_id)
    target.parent.mkdir(parents=True, exist_ok=True)
    staged.unlink(missing_ok=True)
    with open(staged, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(raw)
        file.flush()
        _copy_ownership(target, file.fileno())
        os.chmod(staged, mode)
        os.fsync(file.fileno())


def _copy_ownership(target: Path, descriptor: int) -> None:
    """As far as this user may. An editor that renames can do no more."""
    if sys.platform != "win32":
        with suppress(OSError):
            status = os.stat(target)
            os.fchown(descriptor, -1, status.st_gid)
            os.fchown(descriptor, status.st_uid, -1)
    if sys.platform == "linux":
        with suppress(OSError):
            for name in os.listxattr(target):
                os.setxattr(descriptor, name, os.getxattr(target, name))


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and some filesystems cannot sync one.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
