"""Makes the folders that hold our own data."""

import os
import stat
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from codepith.errors import UserError

INDEX_FOLDER = ".codepith"


def user_folder(kind: str, environ: Mapping[str, str]) -> Path:
    """The user's "cache" or "data" folder. It may not exist yet."""
    if named := environ.get(f"CODEPITH_{kind.upper()}_DIR", "").strip():
        return Path(os.path.abspath(os.path.expanduser(named)))
    import platformdirs

    find = platformdirs.user_cache_path if kind == "cache" else platformdirs.user_data_path
    return find("codepith", appauthor=False)


def folder_for_root(parent: Path, root: Path) -> Path:
    """A place under one of the user's folders that belongs to this root alone."""
    digest = sha256(os.fsencode(os.path.normcase(root))).hexdigest()[:16]
    label = "".join(character for character in root.name if character.isalnum() or character in "-_")
    return parent / "roots" / f"{label[:40]}-{digest}"


def make_folder(folder: Path, variable: str) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        advice = f"Set {variable} to a folder that you can write to."
        raise UserError(f"Cannot create {folder}: {error.strerror}. {advice}") from None
    return folder


def claim_folder(folder: Path) -> bool:
    """Makes a folder inside the untrusted tree. False if it is read-only, or writes could land elsewhere."""
    try:
        if not os.path.lexists(folder):
            folder.mkdir(exist_ok=True)
        if is_link(os.lstat(folder)) or not os.access(folder, os.W_OK | os.X_OK):
            return False
        with os.scandir(folder) as entries:
            return not any(entry.is_symlink() for entry in entries)
    except OSError:
        return False


def hide_from_git(folder: Path) -> None:
    marker = folder / ".gitignore"
    if not os.path.lexists(marker) or os.path.getsize(marker) == 0:
        marker.write_bytes(b"*\n")


def is_link(status: os.stat_result) -> bool:
    """A symbolic link, or a Windows junction."""
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == 0xA0000003
