"""Paths from another machine, such as a container's `/app/src/cart.py`, and the project files that they mean."""

import re
from collections.abc import Container
from typing import NamedTuple

from codepith.workspace.skips import DEPENDENCIES, folder_reason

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

    def shared_ending(self, path: str) -> int:
        """How many names at the end it has in common with a project's path."""
        pairs = list(zip(reversed(self.parts), reversed(path.split("/")), strict=False))
        return next((at for at, (given, own) in enumerate(pairs) if given != own), len(pairs))


def project_path(given: str, paths: Container[str]) -> str | None:
    """The longest ending of `given` that is one of `paths`. A dependency's file is never the project's."""
    foreign = ForeignPath.parse(given)
    endings = ("/".join(foreign.parts[start:]) for start in range(len(foreign.parts)))
    return None if foreign.is_dependency else next((each for each in endings if each in paths), None)
