"""The roots in which a call may run, and the one that it means."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from codepith.errors import UserError
from codepith.tools.projects.request import Request
from codepith.tools.wording import some_of
from codepith.vcs.worktrees import other_worktrees, worktrees_locked_by
from codepith.workspace.git import find_repository

_LISTED = 10


@dataclass(frozen=True)
class Roots:
    """The roots as they are for one call, since worktrees come and go."""

    default: Path | None
    others: Sequence[Path] = ()  # Named by the user or the client.
    problem: str = ""  # Why there is no default.
    client_pid: int = 0

    @cached_property
    def allowed(self) -> list[Path]:
        named = [root for root in (self.default, *self.others) if root]
        return list(dict.fromkeys([*named, *(each for root in named for each in other_worktrees(root))]))

    @cached_property
    def occupied(self) -> list[Path]:
        """The other worktrees in which the client has an agent, whose calls look like anyone's."""
        return worktrees_locked_by(self.default, self.client_pid) if self.client_pid and self.default else []

    def choose(self, request: Request) -> Path | None:
        """The root that the request names or implies, if any."""
        chosen = [self._named(each) for each in request.projects]
        preferred = chosen[0] if chosen else self.default
        holders = (self._holder(path, preferred) for path in request.paths)
        chosen = list(dict.fromkeys([*chosen, *filter(None, holders)]))
        if len(chosen) > 1:
            raise UserError(
                f"A call works in one project, and this names both {chosen[0]} and {chosen[1]}. "
                "Make a call for each."
            )
        return chosen[0] if chosen else None

    def _named(self, written: str) -> Path:
        """Takes a root's path, the top of its checkout, or just its folder's name."""
        folder = _real(written, self.default)
        if folder in self.allowed:
            return folder
        fitting = [root for root in self.allowed if root.name == written or _checkout(root) == folder]
        if len(fitting) == 1:
            return fitting[0]
        known = some_of(list(map(str, fitting or self.allowed)), _LISTED) or "there is none"
        raise UserError(
            f"project={written[:200]!r} is not one of the projects here: {known}. Those are the roots given to "
            "`codepith serve`, the client's roots, and their git worktrees."
        )

    def _holder(self, path: str, preferred: Path | None) -> Path | None:
        """The innermost root, since a worktree or a clone may lie inside another."""
        real = _real(path)
        holders = [root for root in self.allowed if real.is_relative_to(root)]
        innermost = max(holders, key=lambda root: len(root.parts), default=None)
        if innermost and preferred in holders and preferred and _checkout(preferred) == _checkout(innermost):
            return preferred
        return innermost


def _real(path: str, start: Path | None = None) -> Path:
    """A path that the system cannot take is in no root."""
    try:
        return Path(os.path.realpath(os.path.join(start or "", os.path.expanduser(path))))
    except (OSError, ValueError):
        return Path()


def _checkout(root: Path) -> Path | None:
    repository = find_repository(root)
    return repository.top if repository else None
