"""The lines about a checkout's state that `brief` and `changed_files` share."""

from collections.abc import Iterator, Sequence

from codepith.tools.wording import some_of
from codepith.vcs.status import Unfinished


def printable(path: str) -> str:
    return path if path.isprintable() else ascii(path)


def unfinished_lines(operations: Sequence[Unfinished], most: int) -> Iterator[str]:
    for each in operations:
        paths = some_of(list(map(printable, each.conflicts)), most)
        conflicts = f"conflicts in {paths}" if paths else "no conflicts left"
        where = f" in {printable(each.submodule)}" * bool(each.submodule)
        yield f"{each.operation} in progress{where}, with {conflicts}" if each.operation else conflicts


def not_compared_lines(paths: Sequence[str], most: int) -> Iterator[str]:
    if listed := some_of(list(map(printable, paths)), most):
        yield f"touched, same size, and under a git filter that is not run: {listed}"
