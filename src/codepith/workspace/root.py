"""Which folder is the root."""

import os
from collections.abc import Mapping
from pathlib import Path

from codepith.errors import UserError
from codepith.workspace.git import find_repository


def named_root(environ: Mapping[str, str]) -> str:
    """The root that the environment names, or ""."""
    return environ.get("CODEPITH_ROOT", "").strip() or environ.get("SLIMDEX_ROOT", "").strip()


def find_root(start: Path, environ: Mapping[str, str] = os.environ) -> Path:
    """The root that the environment names, else the git work tree around `start`, else `start`."""
    if named := named_root(environ):
        return existing_folder(start / os.path.expanduser(named))
    start = existing_folder(start)
    repository = find_repository(start)
    # A repository of dotfiles in the home folder does not make every project below it one tree.
    return repository.top if repository and not is_too_broad(repository.top) else start


def is_too_broad(path: Path) -> bool:
    """True for the home folder, the folders above it, and the top of a drive."""
    path = Path(os.path.realpath(path))
    return path == path.parent or Path(os.path.realpath(os.path.expanduser("~"))).is_relative_to(path)


def existing_folder(path: Path) -> Path:
    if not os.path.isdir(path):
        problem = "is not a folder" if os.path.lexists(path) else "does not exist"
        if "${" in str(path):
            problem += " (the client did not fill in that variable)"
        raise UserError(f"The root {path} {problem}. Name the project's folder with -C or CODEPITH_ROOT.")
    return Path(os.path.realpath(path))
