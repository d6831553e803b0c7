"""Reads a filter on paths that may be a folder, part of a path or a glob."""

import re
from collections.abc import Callable, Collection
from fnmatch import fnmatchcase
from functools import cache

from codepith.errors import UserError
from codepith.workspace.patterns import Patterns
from codepith.workspace.workspace import Workspace

PathTest = Callable[[str], bool]

_CHOICE = re.compile(r"\{([^{}]*,[^{}]*)\}")
_MOST_GLOBS = 64


def path_test(workspace: Workspace, paths: Collection[str], written: str) -> PathTest:
    """The first reading that selects a file: a prefix, folder names, part of a path, a glob, all but `!x`."""
    starts, part = workspace.prefix(written), workspace.relative(written)
    globs = ["*/" + each.replace("**/", "*") for each in _without_choices(part)]
    # Web frameworks name folders `[id]`.
    globs += [each.replace("[", "[[]") for each in globs if "[" in each]
    readings: list[PathTest] = [
        starts,
        lambda path: f"/{part}/" in f"/{path}/",
        lambda path: part.lower() in path.lower(),
        lambda path: any(fnmatchcase(f"/{path}", glob) for glob in globs),
        lambda path: any(fnmatchcase(f"/{path}", f"{glob}/*") for glob in globs),
    ]
    if found := next((test for test in readings if any(map(test, paths))), None):
        return found
    if written.startswith("!") and (rest := written.lstrip("!")):
        is_left_out = path_test(workspace, paths, rest)
        return lambda path: not is_left_out(path)
    return starts


def glob_test(globs: Collection[str]) -> PathTest:
    """Globs as gitignore reads them, with `{a,b}` too. A path must fit one, if any is plain, and no `!` one."""
    wanted = [glob for glob in globs if not glob.startswith("!")]
    is_wanted = _fits_any(wanted)
    is_excluded = _fits_any([glob[1:] for glob in globs if glob.startswith("!")])
    return lambda path: (not wanted or is_wanted(path)) and not is_excluded(path)


def as_meant(glob: str, paths: Collection[str]) -> str:
    """The first reading that fits a path: as written, at any depth, or with `[id]` as a folder's name."""
    sign, rest = ("!", glob[1:]) if glob.startswith("!") else ("", glob)
    is_loose = "/" in rest.rstrip("/") and not rest.startswith(("/", "./", "**"))
    readings = [rest, *[f"**/{rest}"] * is_loose]
    readings += [each.replace("[", "\\[") for each in readings if "[" in each]
    fitting = (each for each in readings if len(readings) == 1 or any(map(_fits_any([each]), paths)))
    return sign + next(fitting, rest)


def _fits_any(globs: list[str]) -> PathTest:
    lines = [
        re.sub(r"^\./", "/", re.sub(r"^#", r"\\#", each)) for glob in globs for each in _without_choices(glob)
    ]
    patterns = Patterns("\n".join(lines), ignore_case=False)

    @cache
    def fits(path: str, is_folder: bool = False) -> bool:
        folder, _, name = path.rpartition("/")
        return bool(patterns.match(path, name, is_folder) or (folder and fits(folder, True)))

    return fits


def _without_choices(glob: str) -> list[str]:
    """`*.{ts,tsx}` as `*.ts` and `*.tsx`."""
    globs = [""]
    for position, piece in enumerate(_CHOICE.split(glob)):
        globs = [start + end for start in globs for end in (piece.split(",") if position % 2 else [piece])]
        if len(globs) > _MOST_GLOBS:
            raise UserError(f"The braces in {glob} give over {_MOST_GLOBS} patterns. Use * for some of them.")
    return globs
