"""Words the command that runs some tests, for a POSIX shell. The conventions are in `runners.toml`."""

import os
import posixpath
import re
import shlex
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from codepith.analysis.walks import descendants, parent_of
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import TYPE_KINDS, File, Kind, Symbol

_MOST_COMMANDS = 4


class Runner(NamedTuple):
    """Templates take a file's `path`, `folder`, `module` and `stem`, and a test's `name`, `pattern` (its name
    as a regex), `line`, `parts` (its qualified name) and `owner` (its class's)."""

    languages: Sequence[str]
    command: Sequence[str]
    files: str = ""  # A regex for the paths that it runs.
    # It runs in the nearest folder with one of these files, matching its regex.
    markers: Mapping[str, str] = {}
    at_root: bool = False  # Or at the root, if that has a marker too.
    top: Sequence[str] = ()  # Or in the outermost folder with one of these, adding `in_module`.
    in_module: Sequence[str] = ()
    wrapper: str = ""  # A script to use in place of the program.
    place: str = ""
    filter: Sequence[str] = ()  # Left out unless every test has a selector.
    test: str = ""  # Selectors, from the finest to the coarsest.
    group: str = ""
    file: str = ""
    separator: str = "."  # Between `parts`.
    join: str = ""  # Between selectors. With none, each is an argument.
    selectable: str = ".*"  # A regex for the qualified names that a selector can hold.
    inherited: str = ""  # If set, subclasses run a class's tests. A regex for classes that do not themselves.


class Command(NamedTuple):
    text: str
    files_left_out: int


class _Unit(NamedTuple):
    file: File
    test: Symbol | None
    parts: tuple[str, ...]


class _Home(NamedTuple):
    runner: int
    folder: str
    project: str  # From `folder`.


@cache
def _runners() -> list[Runner]:
    with open(os.path.join(os.path.dirname(__file__), "runners.toml"), "rb") as file:
        return [Runner(**keys) for keys in tomllib.load(file)["runner"]]


def commands_for(
    view: IndexView, relations: Relations, tests: Sequence[tuple[File, Symbol | None]], max_chars: int
) -> list[Command]:
    """One for each runner and project. To fit, it runs whole classes, then whole files, then the first files."""
    homes: dict[str, _Home | None] = {}
    grouped: defaultdict[_Home, list[_Unit]] = defaultdict(list)
    heirs: dict[Symbol, list[Symbol]] = {}
    for file, test in tests:
        if file.path not in homes:
            homes[file.path] = _home_of(view, file)
        if home := homes[file.path]:
            grouped[home] += _units(view, relations, _runners()[home.runner], file, test, heirs)
    batches = [(home, units) for home, units in grouped.items() if units]
    commands = [_fitted(view, home, units, max_chars) for home, units in batches[:_MOST_COMMANDS]]
    if rest := {unit.file.path for _, units in batches[_MOST_COMMANDS:] for unit in units}:
        commands[-1] = commands[-1]._replace(files_left_out=commands[-1].files_left_out + len(rest))
    return commands


def _home_of(view: IndexView, file: File) -> _Home | None:
    parts = file.path.split("/")
    folders = ["/".join(parts[:length]) for length in range(len(parts) - 1, -1, -1)]

    def holds(folder: str, markers: Mapping[str, str]) -> bool:
        found = ((view.files.get(posixpath.join(folder, name)), pattern) for name, pattern in markers.items())
        return any(marker and re.search(pattern.encode(), view.text(marker)) for marker, pattern in found)

    for position, runner in enumerate(_runners()):
        if file.language not in runner.languages or not re.search(runner.files, file.path):
            continue
        marked = [folder for folder in folders if holds(folder, runner.markers)] if runner.markers else [""]
        if marked:
            tops = [folder for folder in folders if holds(folder, dict.fromkeys(runner.top, ""))]
            top = "" if runner.at_root else min([marked[0], *tops], key=len)
            return _Home(position, top, _relative(marked[0], top) if runner.in_module else "")
    return None


def _relative(path: str, folder: str) -> str:
    return path[len(folder) :].lstrip("/")


def _units(
    view: IndexView,
    relations: Relations,
    runner: Runner,
    file: File,
    test: Symbol | None,
    heirs: dict[Symbol, list[Symbol]],
) -> Iterator[_Unit]:
    if test is None:
        yield _Unit(file, None, ())
        return
    owner = test if test.kind in TYPE_KINDS else parent_of(view, test)
    if not runner.inherited or owner is None or owner.kind not in TYPE_KINDS:
        yield _Unit(file, test, (test.name,))
        return
    if owner not in heirs:
        family = [owner, *descendants(relations, owner, 50)]
        heirs[owner] = [each for each in family if not re.search(runner.inherited, each.signature)]
    for each in heirs[owner]:
        yield _Unit(each.file, test, (*each.qualified.split("."), *[test.name] * (test is not owner)))


def _fitted(view: IndexView, home: _Home, units: Sequence[_Unit], max_chars: int) -> Command:
    for coarseness in range(3):
        if len(text := _command(view, home, units, coarseness)) <= max_chars:
            return Command(text, 0)
    paths = list(dict.fromkeys(unit.file.path for unit in units))
    for count in range(1, len(paths) + 1):
        longer = _command(view, home, [unit for unit in units if unit.file.path in paths[:count]], 2)
        if count > 1 and len(longer) > max_chars:
            return Command(text, len(paths) - count + 1)
        text = longer
    return Command(text, 0)


def _command(view: IndexView, home: _Home, units: Sequence[_Unit], coarseness: int) -> str:
    runner = _runners()[home.runner]
    fields = [_fields(runner, unit, home.folder) for unit in units]
    whole_files = {unit.file.path for unit in units if not _is_selectable(runner, unit) or coarseness == 2}
    groups = {(unit.file.path, unit.parts) for unit in units if unit.test and unit.test.kind != Kind.TEST}
    selectors = []
    for unit, values in zip(units, fields, strict=True):
        template = runner.test
        if unit.file.path in whole_files:
            template = runner.file
        elif (unit.file.path, unit.parts) in groups:
            template = runner.group or runner.file
        elif (
            runner.group
            and len(unit.parts) > 1
            and (coarseness or (unit.file.path, unit.parts[:-1]) in groups)
        ):
            template, values = runner.group, values | {"parts": values["owner"]}
        selectors.append(template.format_map(values))
    selectors = list(dict.fromkeys(selectors))

    words: list[str] = []
    for word in (*runner.command, *(runner.filter if all(selectors) else ())):
        if word == "{places}":
            words += dict.fromkeys(runner.place.format_map(values) for values in fields)
        elif word == "{selectors}" and not runner.join:
            words += selectors
        else:
            words.append(word.replace("{selectors}", runner.join.join(selectors)))
    if home.project:
        words += [word.replace("{project}", _as_operand(home.project)) for word in runner.in_module]
    if runner.wrapper and posixpath.join(home.folder, runner.wrapper) in view.files:
        words[0] = f"./{runner.wrapper}"
    return (f"cd {shlex.quote(_as_operand(home.folder))} && " if home.folder else "") + shlex.join(words)


def _is_selectable(runner: Runner, unit: _Unit) -> bool:
    return bool(runner.test and unit.test and re.fullmatch(runner.selectable, unit.test.qualified))


def _fields(runner: Runner, unit: _Unit, folder: str) -> dict[str, str]:
    path = _relative(unit.file.path, folder)
    stem, name = posixpath.splitext(path)[0], unit.test.name if unit.test else ""
    return {
        "path": _as_operand(path),
        "folder": posixpath.join(".", posixpath.dirname(path)).rstrip("/"),
        "module": _as_operand(stem.removesuffix("/__init__").replace("/", ".")),
        "stem": posixpath.basename(stem),
        "name": name,
        # JavaScript rejects some of the escapes that `re.escape` makes.
        "pattern": re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", name).replace(
            "-", r"\x2d", name.startswith("-")
        ),
        "line": str(unit.test.line if unit.test else 0),
        "parts": runner.separator.join(unit.parts),
        "owner": runner.separator.join(unit.parts[:-1]),
    }


def _as_operand(path: str) -> str:
    """Keeps a program from reading it as an option, or as a file of options."""
    return f"./{path}" if path.startswith(("-", "@")) else path
