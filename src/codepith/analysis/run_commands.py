"""Test commands: the line that runs some tests in a POSIX shell. Each runner is an entry of `runners.toml`."""

import os
import posixpath
import re
import shlex
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from codepith.analysis.callers import parent_of
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import TYPE_KINDS, File, Kind, Symbol

_MOST_COMMANDS = 4
_MOST_SUBCLASSES = 50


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


class _Selection(NamedTuple):
    """A test, a group of tests or a whole file, with the parts of the name that the runner knows it by."""

    file: File
    test: Symbol | None
    parts: tuple[str, ...]


class _Launch(NamedTuple):
    """Which runner is started, and where. Tests that share one share a command."""

    runner: int  # Its position in `runners.toml`.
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
    launches: dict[str, _Launch | None] = {}
    grouped: defaultdict[_Launch, list[_Selection]] = defaultdict(list)
    classes: dict[Symbol, list[Symbol]] = {}
    for file, test in tests:
        if file.path not in launches:
            launches[file.path] = _launch_for(view, file)
        if launch := launches[file.path]:
            grouped[launch] += _selections(view, relations, _runners()[launch.runner], file, test, classes)
    batches = [(launch, selections) for launch, selections in grouped.items() if selections]
    commands = [
        _truncated(view, launch, selections, max_chars) for launch, selections in batches[:_MOST_COMMANDS]
    ]
    if rest := {each.file.path for _, selections in batches[_MOST_COMMANDS:] for each in selections}:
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


def _selections(
    view: IndexView,
    relations: Relations,
    runner: Runner,
    file: File,
    test: Symbol | None,
    classes: dict[Symbol, list[Symbol]],
) -> Iterator[_Selection]:
    if test is None:
        yield _Selection(file, None, ())
        return
    owner = test if test.kind in TYPE_KINDS else parent_of(view, test)
    if not runner.inherited or owner is None or owner.kind not in TYPE_KINDS:
        yield _Selection(file, test, (test.name,))
        return
    if owner not in classes:
        family = [owner, *relations.descendants(owner, _MOST_SUBCLASSES)]
        classes[owner] = [each for each in family if not re.search(runner.inherited, each.signature)]
    for each in classes[owner]:
        yield _Selection(each.file, test, (*each.qualified.split("."), *[test.name] * (test is not owner)))


def _truncated(view: IndexView, launch: _Launch, selections: Sequence[_Selection], max_chars: int) -> Command:
    for coarseness in range(3):
        if len(text := _command(view, launch, selections, coarseness)) <= max_chars:
            return Command(text, 0)
    paths = list(dict.fromkeys(each.file.path for each in selections))
    for count in range(1, len(paths) + 1):
        longer = _command(view, launch, [each for each in selections if each.file.path in paths[:count]], 2)
        if count > 1 and len(longer) > max_chars:
            return Command(text, len(paths) - count + 1)
        text = longer
    return Command(text, 0)


def _command(view: IndexView, launch: _Launch, selections: Sequence[_Selection], coarseness: int) -> str:
    runner = _runners()[launch.runner]
    fields = [_fields(runner, each, launch.folder) for each in selections]
    whole_files = {
        each.file.path for each in selections if not _is_selectable(runner, each) or coarseness == 2
    }
    groups = {
        (each.file.path, each.parts) for each in selections if each.test and each.test.kind != Kind.TEST
    }
    selectors = []
    for each, values in zip(selections, fields, strict=True):
        template = runner.test
        if each.file.path in whole_files:
            template = runner.file
        elif (each.file.path, each.parts) in groups:
            template = runner.group or runner.file
        elif (
            runner.group
            and len(each.parts) > 1
            and (coarseness or (each.file.path, each.parts[:-1]) in groups)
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
    if launch.project:
        words += [word.replace("{project}", _as_operand(launch.project)) for word in runner.in_module]
    if runner.wrapper and posixpath.join(launch.folder, runner.wrapper) in view.files:
        words[0] = f"./{runner.wrapper}"
    return (f"cd {shlex.quote(_as_operand(launch.folder))} && " if launch.folder else "") + shlex.join(words)


def _is_selectable(runner: Runner, each: _Selection) -> bool:
    return bool(runner.test and each.test and re.fullmatch(runner.selectable, each.test.qualified))


def _fields(runner: Runner, each: _Selection, folder: str) -> dict[str, str]:
    path = _relative(each.file.path, folder)
    stem, name = posixpath.splitext(path)[0], each.test.name if each.test else ""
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
        "line": str(each.test.line if each.test else 0),
        "parts": runner.separator.join(each.parts),
        "owner": runner.separator.join(each.parts[:-1]),
    }


def _as_operand(path: str) -> str:
    """Keeps a program from reading it as an option, or as a file of options."""
    return f"./{path}" if path.startswith(("-", "@")) else path
