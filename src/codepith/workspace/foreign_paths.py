"""Paths from another machine, such as a container's `/app/src/cart.py`, and the project files that they mean."""

import os
import re
from typing import NamedTuple

from codepith.workspace.skips import DEPENDENCIES, folder_reason
from codepith.workspace.workspace import Workspace

# Where runtimes and package managers keep code outside a project. Those inside one are in `skips`.
_INSTALLED = re.compile(
    r".*/(?:dist-packages|lib/python[\d.]+|Python\d*/Lib|pkg/mod|(?:usr/local|lib)/go[\d.-]*/src"
    r"|registry/src/[^/]+|rustc/\w+|gems|lib/ruby)/"
)


class ForeignPath(NamedTuple):
    """A path as a list of names, whatever system wrote it."""

    parts: tuple[str, ...]  # Those below the last dependency folder, if it runs through one.
    is_dependency: bool

    @classmethod
    def parse(cls, given: str) -> "ForeignPath":
        path = "/" + given.replace("\\", "/")
        installed = _INSTALLED.match(path)
        parts = [
            part
            for part in path[installed.end() if installed else 0 :].split("/")
            if part not in ("", ".", "..")
        ]
        folders = [at for at, part in enumerate(parts[:-1], 1) if folder_reason(part) == DEPENDENCIES]
        return cls(tuple(parts[max(folders, default=0) :]), bool(installed or folders))

    def endings(self) -> list[str]:
        """The project paths that it may mean, longest first."""
        return [] if self.is_dependency else ["/".join(self.parts[at:]) for at in range(len(self.parts))]

    def shared_ending(self, path: str) -> int:
        """How many names at the end it has in common with a project's path."""
        pairs = list(zip(reversed(self.parts), reversed(path.split("/")), strict=False))
        return next((at for at, (given, own) in enumerate(pairs) if given != own), len(pairs))


def local_counterpart(workspace: Workspace, given: str) -> str | None:
    """The file on disk that a path from another machine means. None for a path that belongs to this one."""
    here = os.path.normpath(os.path.join(workspace.root, given.replace("\\", "/")))
    if os.path.lexists(here):
        return None
    # A missing file in one of the project's own folders is just missing.
    inside = os.path.relpath(here, workspace.root) if here.startswith(f"{workspace.root}{os.sep}") else ""
    if inside and (os.path.isabs(given) or os.path.lexists(workspace.root / inside.split(os.sep)[0])):
        return None
    endings = ForeignPath.parse(given).endings()
    return next((each for each in endings if os.path.isfile(workspace.root / each)), None)
