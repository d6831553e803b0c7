"""Test commands: the line that runs some tests in a POSIX shell. Each runner is an entry of `runners.toml`."""

import os
import posixpath
import re
import shlex
import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import IntEnum, auto
from functools import cache, partial
from typing import NamedTuple

from codepith.analysis.callers import parent_of
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import TYPE_KINDS, File, Kind, Symbol

_MOST_COMMANDS = 4
_MOST_SUBCLASSES = 50
_SPECIAL = r"[\\^$.*+?()[\]{}|]"  # JavaScript rejects some of the other escapes that `re.escape` makes.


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


class _Grain(IntEnum):
    """What a command's selectors name. A coarser grain makes a shorter command, which runs more tests."""

    TESTS = auto()
    GROUPS = auto()
    FILES = auto()


class _Test(NamedTuple):
    file: File
    symbol: Symbol | None  # A test or a group of tests. None stands for the whole file.
    parts: tuple[str, ...] = ()  # Of the name that the runner knows it by.


class _Launch(NamedTuple):
    """Which runner is started, and where. Tests that share a launch share a command."""

    position: int  # In `runners.toml`.
    folder: str
    project: str  # From `folder`.

    @property
    def runner(self) -> Runner:
        return _runners()[self.position]


@cache
def _runners() -> list[Runner]:
    with open(os.path.join(os.path.dirname(__file__), "runners.toml"), "rb") as file:
        return [Runner(**keys) for keys in tomllib.load(file)["runner"]]


def commands_for(
    view: IndexView, relations: Relations, tests: Sequence[tuple[File, Symbol | None]], max_chars: int
) -> list[Command]:
    """One for each runner and project. To fit, it runs whole classes, then whole files, then the first files."""
    launch_for, classes_running = (
        cache(partial(_launch_for, view)),
        cache(partial(_classes_running, relations)),
    )
    batches: defaultdict[_Launch, list[_Test]] = defaultdict(list)
    for file, test in tests:
        if not (launch := launch_for(file)):
            continue
        owner = test if test is None or test.kind in TYPE_KINDS else parent_of(view, test)
        if test and owner and owner.kind in TYPE_KINDS and launch.runner.inherited:
            method = () if test is owner else (test.name,)
            classes = classes_running(owner, launch.runner.inherited)
            batches[launch] += (
                _Test(each.file, test, (*each.qualified.split("."), *method)) for each in classes
            )
        else:
            batches[launch].append(_Test(file, test, (test.name,) if test else ()))
    launches = [launch for launch, batch in batches.items() if batch]
    commands = [_shortened(view, each, batches[each], max_chars) for each in launches[:_MOST_COMMANDS]]
    if rest := {test.file for launch in launches[_MOST_COMMANDS:] for test in batches[launch]}:
        commands[-1] = commands[-1]._replace(files_left_out=commands[-1].files_left_out + len(rest))
    return commands


def _launch_for(view: IndexView, file: File) -> _Launch | None:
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
            return _Launch(position, top, _relative(marked[0], top) if runner.in_module else "")
    return None


def _relative(path: str, folder: str) -> str:
    return path[len(folder) :].lstrip("/")


def _classes_running(relations: Relations, owner: Symbol, abstract: str) -> list[Symbol]:
    """The classes that run a class's tests: it and its subclasses, unless the signature matches `abstract`."""
    family = [owner, *relations.descendants(owner, _MOST_SUBCLASSES)]
    return [each for each in family if not re.search(abstract, each.signature)]


def _shortened(view: IndexView, launch: _Launch, tests: Sequence[_Test], max_chars: int) -> Command:
    for grain in _Grain:
        if len(text := _command(view, launch, tests, grain)) <= max_chars:
            return Command(text, 0)
    files = list(dict.fromkeys(test.file for test in tests))
    for count in range(1, len(files) + 1):
        longer = _command(view, launch, [test for test in tests if test.file in files[:count]], _Grain.FILES)
        if count > 1 and len(longer) > max_chars:
            return Command(text, len(files) - count + 1)
        text = longer
    return Command(text, 0)


def _command(view: IndexView, launch: _Launch, tests: Sequence[_Test], grain: _Grain) -> str:
    runner = launch.runner
    fields = [_fields(runner, test, launch.folder) for test in tests]
    whole_files = {test.file for test in tests if grain is _Grain.FILES or not _is_selectable(runner, test)}
    groups = {(file, parts) for file, symbol, parts in tests if symbol and symbol.kind != Kind.TEST}
    selectors: dict[str, None] = {}
    for (file, _, parts), values in zip(tests, fields, strict=True):
        template = runner.test
        if file in whole_files:
            template = runner.file
        elif (file, parts) in groups:
            template = runner.group or runner.file
        elif runner.group and len(parts) > 1 and (grain is _Grain.GROUPS or (file, parts[:-1]) in groups):
            template, values = runner.group, values | {"parts": values["owner"]}
        selectors[template.format_map(values)] = None

    words: list[str] = []
    for word in (*runner.command, *(runner.filter if all(selectors) else ())):
        if word == "{places}":
            words += dict.fromkeys(runner.place.format_map(values) for values in fields)
        elif word == "{selectors}" and not runner.join:
            words += selectors
        else:
            words.append(word.replace("{selectors}", runner.join.join(selectors)))
    if launch.project:
        words += [word.replace("{project}", _as_operand(launch.project)) for word in runner.in_module]
    if runner.wrapper and posixpath.join(launch.folder, runner.wrapper) in view.files:
        words[0] = f"./{runner.wrapper}"
    return (f"cd {shlex.quote(_as_operand(launch.folder))} && " if launch.folder else "") + shlex.join(words)


def _is_selectable(runner: Runner, test: _Test) -> bool:
    return bool(runner.test and test.symbol and re.fullmatch(runner.selectable, test.symbol.qualified))


def _fields(runner: Runner, test: _Test, folder: str) -> dict[str, str]:
    path = _relative(test.file.path, folder)
    stem, name = posixpath.splitext(path)[0], test.symbol.name if test.symbol else ""
    return {
        "path": _as_operand(path),
        "folder": posixpath.join(".", posixpath.dirname(path)).rstrip("/"),
        "module": _as_operand(stem.removesuffix("/__init__").replace("/", ".")),
        "stem": posixpath.basename(stem),
        "name": name,
        "pattern": re.sub("^-", r"\\x2d", re.sub(_SPECIAL, r"\\\g<0>", name)),
        "line": str(test.symbol.line if test.symbol else 0),
        "parts": runner.separator.join(test.parts),
        "owner": runner.separator.join(test.parts[:-1]),
    }


def _as_operand(path: str) -> str:
    """Keeps a program from reading it as an option, or as a file of options."""
    return f"./{path}" if path.startswith(("-", "@")) else path
