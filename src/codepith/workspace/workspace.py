"""One root: its settings, its path guard, its git, and the places for its data."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from codepith.errors import UserError
from codepith.workspace import folders, skips
from codepith.workspace.git import Git, repository_at
from codepith.workspace.root import existing_folder
from codepith.workspace.settings import SETTINGS_FILES, load_settings
from codepith.workspace.stamps import Stamp, settled_stamp_at, stamp_at
from codepith.workspace.text import Source, decode_file

_GUESSED = "read as {}, a guess; encodings in codepith.toml can narrow it"
_RENUMBERED = "not saved line by line, so these line numbers hold only in codepith's tools"


class Workspace:
    def __init__(self, root: Path, environ: Mapping[str, str] = os.environ) -> None:
        self.root = existing_folder(root)
        self.environ = environ
        self.git = Git(self.root, environ)
        self._base = os.path.join(self.root, "")
        self._settings_paths = [os.path.join(self.root, name) for name in SETTINGS_FILES]
        self._caveats: dict[str, tuple[str, Stamp]] = {}
        self._load_settings()

    def reload_settings(self) -> None:
        """Reads the settings again if one of their files has changed."""
        if list(map(stamp_at, self._settings_paths)) != self._settings_stamps:
            self._load_settings()

    def _load_settings(self) -> None:
        self._settings_stamps = list(map(settled_stamp_at, self._settings_paths))
        self.settings = load_settings(self.root, self.environ)

    def relative(self, user_path: str) -> str:
        """The guard. Gives the path from the root, links resolved, or refuses. It need not exist."""
        try:
            if "\\" in user_path and not os.path.lexists(self.root / user_path):
                user_path = user_path.replace("\\", "/")
            if "\0" in user_path:
                raise ValueError("it holds a NUL")
            user_path.encode()
            real = os.path.join(os.path.realpath(os.path.join(self._base, user_path)), "")
        except (OSError, ValueError):
            raise UserError(f"{user_path!a} is not a valid path.") from None
        has_foreign_drive = user_path[1:3] == ":/" and os.name != "nt"
        if has_foreign_drive or not os.path.normcase(real).startswith(os.path.normcase(self._base)):
            raise UserError(
                f"{user_path} is outside the root, {self.root}. Give a path inside it, "
                "or start codepith in the other folder."
            )
        parts = real[len(self._base) :].split(os.sep)[:-1]
        # Windows and macOS open .git under other spellings.
        if any(part.lower().partition(":")[0].rstrip(". ") in (".git", "git~1") for part in parts):
            raise UserError(f"{user_path} is inside .git, which no tool reads or writes.")
        return "/".join(parts)

    def absolute(self, path: str) -> Path:
        """For a path that came from the guard or the index."""
        return self.root / path

    def prefix(self, user_prefix: str) -> Callable[[str], bool]:
        """A test for paths. It keeps to folder boundaries if the prefix names a folder."""
        start = user_prefix and self.relative(user_prefix)
        if not start:
            return lambda path: True
        if user_prefix.endswith(("/", "\\")) or os.path.isdir(self.root / start):
            start += "/"
        elif os.path.isfile(self.root / start):
            return lambda path: path == start
        return lambda path: path.startswith(start)

    def decode(self, path: str, raw: bytes) -> Source:
        """The clean text of a project's file, whose bytes on disk are `raw`."""
        source = decode_file(path, raw, self.settings.encodings)
        if source.is_guess or source.is_renumbered:
            caveat = _GUESSED.format(source.encoding) if source.is_guess else _RENUMBERED
            self._caveats[path] = caveat, stamp_at(self._base + path)
        elif self._caveats:
            self._caveats.pop(path, None)
        return source

    def caveats(self, reply: str) -> dict[str, str]:
        """For each file that a reply names, what its reader should know of how the file was read, if anything."""
        return {
            path: caveat
            for path, (caveat, stamp) in self._caveats.copy().items()
            if path in reply
            and re.search(rf"(?<![\w./-]){re.escape(path)}(?![\w/-]|\.\w)", reply)
            and stamp_at(self._base + path) == stamp
        }

    def is_secret(self, path: str) -> bool:
        return skips.is_secret(path)

    def inner_worktree(self, path: str) -> str:
        """The folder of the second checkout that holds this path, or ""."""
        parts = path.split("/")
        holders = ("/".join(parts[:depth]) for depth in range(1, len(parts) + 1))
        return next(filter(self.is_inner_worktree, holders), "")

    def is_inner_worktree(self, folder: str) -> bool:
        """Whether a linked worktree starts here whose repository is checked out elsewhere in the root."""
        inner = repository_at(self.root / folder) if folder else None
        if inner is None or inner.git_dir == inner.common_dir:
            return False
        outer = self.git.repository
        if outer and outer.common_dir == inner.common_dir:
            return True
        return inner.common_dir.name == ".git" and inner.common_dir.is_relative_to(self.root)

    def index_folder(self) -> Path:
        folder = self.root / folders.INDEX_FOLDER
        if folders.claim_folder(folder):
            try:
                folders.hide_from_git(folder)
            except OSError:
                pass  # Not writable after all.
            else:
                return folder
        return folders.make_folder(
            folders.folder_for_root(self.cache_folder(), self.root), "CODEPITH_CACHE_DIR"
        )

    def cache_folder(self) -> Path:
        return folders.make_folder(folders.user_folder("cache", self.environ), "CODEPITH_CACHE_DIR")

    def shared_folder(self, *, create: bool = True) -> Path:
        """For what all worktrees share, and `git clean` must spare."""
        repository = self.git.repository
        return self._data_folder(repository.common_dir if repository else None, create)

    def worktree_folder(self, *, create: bool = True) -> Path:
        """For what belongs to this checkout. Roots in one checkout share it: see `git.prefix`."""
        repository = self.git.repository
        return self._data_folder(repository.git_dir if repository else None, create)

    def folder_outside_git(self) -> Path:
        """Where both of those are without git, and so where data from before `git init` is. May not exist."""
        return folders.folder_for_root(folders.user_folder("data", self.environ), self.root)

    def _data_folder(self, git_dir: Path | None, create: bool) -> Path:
        if git_dir is not None:
            folder = git_dir / "codepith"
            if not create and not os.path.lexists(folder) and os.access(git_dir, os.W_OK):
                return folder
            if folders.claim_folder(folder):
                return folder
        folder = self.folder_outside_git()
        return folders.make_folder(folder, "CODEPITH_DATA_DIR") if create else folder
