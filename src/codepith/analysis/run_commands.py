"""Test commands: the line that runs some tests in a POSIX shell. Each runner is an entry of `runners.toml`."""

import os
import posixpath
import re
import shlex
import tomllib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from enum import IntEnum, auto
from functools import cache, partial
from typing import NamedTuple

from codepith.analysis.callers import parent_of
from codepith.graph.modules.lookup import ancestors, joined
from codepith.graph.relations import Relations
from codepith.index.roles import Role, role_of
from codepith.index.view import IndexView
from codepith.model import TYPE_KINDS, File, Kind, Symbol
from codepith.syntax.spec import spec_of

_MOST_COMMANDS = 4
_MOST_SAMPLED = 40
_MOST_SUBCLASSES = 50
_IMPORTED = re.compile(rb"(?m)^[ \t]*(?:from|import) (\w+)")
_SPECIAL = r"[\\^$.*+?()[\]{}|]"  # JavaScript rejects some of the other escapes that `re.escape` makes.


class Runner(NamedTuple):
    """Templates take a file's `path`, `path_pattern` (as a regex), `folder`, `module` and `stem`, and a test's
    `name`, `pattern` (as a regex), `line`, `parts` (its qualified name) and `owner` (its class's)."""

    languages: Sequence[str]
    command: Sequence[str]
    suite: Sequence[str] = ()  # Runs all tests, if the command without its fields does not.
    files: str = ""  # A regex for the paths that it runs.
    contents: str = ""  # A regex for the text of those files.
    # It runs in the nearest folder with one of these files, matching its regex.
    markers: Mapping[str, str] = {}
    at_root: bool = False  # Or at the root, if that has a marker too.
    yields: bool = False  # A later runner is used if its marker is nearer.
    top: Sequence[str] = ()  # Or in the outermost folder with one of these, adding `in_module`.
    in_module: Sequence[str] = ()
    wrapper: str = ""  # A script to use in place of the program.
    importing: Sequence[str] = ()  # In place of the program, to import from the folder that it runs in.
    constraint: str = ""  # A regex whose group says under which tags a file is built.
    tag: str = ""  # A regex whose group is each tag in it that has to be given.
    with_tags: Sequence[str] = ()
    place: str = ""
    filter: Sequence[str] = ()  # Left out unless every test has a selector.
    test: str = ""  # Selectors, from the finest to the coarsest.
    group: str = ""
    file: str = ""
    separator: str = "."  # Between `parts`.
    join: str = ""  # Between selectors. With none, each is an argument.
    selectable: str = ".*"  # A regex for the qualified names that a selector can hold.
    inherited: str = ""  # If set, subclasses run a class's tests. A regex for classes that do not themselves.
    collected: str = ""  # One for the signatures of a class that does, and then those of its ancestors.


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
    project: str = ""  # From `folder`.
    tags: tuple[str, ...] = ()
    imports_folder: bool = False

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
            classes = classes_running(owner, launch.position)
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
    launches = filter(None, (_launch_of(view, file, position) for position in range(len(_runners()))))
    best = next(launches, None)
    while best and best.runner.yields and (later := next(launches, None)):
        best = later if len(later.folder) > len(best.folder) else best
    return best


def _launch_of(view: IndexView, file: File, position: int) -> _Launch | None:
    """None if that runner is not for this file."""
    runner, folders = _runners()[position], list(ancestors(file.path))

    def holds(folder: str, markers: Mapping[str, str]) -> bool:
        found = ((view.files.get(posixpath.join(folder, name)), pattern) for name, pattern in markers.items())
        return any(marker and re.search(pattern.encode(), view.text(marker)) for marker, pattern in found)

    if file.language not in runner.languages or not re.search(runner.files, file.path):
        return None
    marked = [folder for folder in folders if holds(folder, runner.markers)] if runner.markers else [""]
    if not marked or (runner.contents and not re.search(runner.contents.encode(), view.text(file))):
        return None
    if runner.importing and (flat := _flat_folder(view, file)) is not None:
        return _Launch(position, flat, imports_folder=True)
    tops = [folder for folder in folders if holds(folder, dict.fromkeys(runner.top, ""))]
    top = "" if runner.at_root else min([marked[0], *tops], key=len)
    constraint = re.search(runner.constraint, view.text(file).decode()) if runner.constraint else None
    tags = sorted(set(filter(None, re.findall(runner.tag, constraint[1])))) if constraint else ()
    return _Launch(position, top, _relative(marked[0], top) if runner.in_module else "", tuple(tags))


def _flat_folder(view: IndexView, test: File) -> str | None:
    """The folder of a module that the test imports, if pytest would not look there: `app.py` beside `tests/`.

    It looks only above the package of the test, and of each `conftest.py`.
    """
    folders = list(ancestors(test.path))
    loaded = [test, *filter(None, (view.files.get(joined(each, "conftest.py")) for each in folders))]
    searched = {
        next((x for x in ancestors(each.path) if joined(x, "__init__.py") not in view.files), "")
        for each in loaded
    }
    names = {name.decode() for each in loaded for name in _IMPORTED.findall(view.text(each))}
    for folder in folders:
        modules = (joined(folder, name + ending) for name in names for ending in (".py", "/__init__.py"))
        is_package = joined(folder, "__init__.py") in view.files
        if folder not in searched and not is_package and any(each in view.files for each in modules):
            return folder
    return None


def _relative(path: str, folder: str) -> str:
    return path[len(folder) :].lstrip("/")


def _classes_running(relations: Relations, owner: Symbol, position: int) -> list[Symbol]:
    """The classes that run a class's tests, of it and its subclasses. A library's base may have any name."""
    runner = _runners()[position]
    family = [owner, *relations.descendants(owner, _MOST_SUBCLASSES)]
    concrete = [each for each in family if not re.search(runner.inherited, each.signature)]

    def is_collected(each: Symbol) -> bool:
        return bool(
            re.search(runner.collected, "\n".join(x.signature for x in (each, *relations.ancestors(each))))
        )

    collected = list(filter(is_collected, concrete)) if runner.collected else []
    return collected or concrete


def suite_commands(view: IndexView) -> list[str]:
    """For each runner and project, the command that runs all its tests. The one for the most files comes first."""
    view.require_declarations()
    tests = [each for each in view.files.values() if each.is_test and each.symbols and _is_in_suite(each)]
    sample = sorted(tests, key=lambda each: each.path)[:: len(tests) // _MOST_SAMPLED + 1]
    launches = filter(None, (_launch_for(view, each) for each in sample))
    commands = Counter(
        _launched(
            view, each._replace(project="", tags=()), list(each.runner.suite or _fixed(each.runner.command))
        )
        for each in launches
    )
    return [command for command, _ in commands.most_common()]


def _is_in_suite(file: File) -> bool:
    """Fixtures and helpers lie among the tests, and examples have their own."""
    is_named = bool(file.language and re.search(spec_of(file.language).tests.files, file.path))
    return is_named and role_of(file.path, b"", file.language, is_test=False) is Role.SOURCE


def _fixed(words: Sequence[str]) -> list[str]:
    return [each for each in words if "{" not in each]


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
    return _launched(view, launch, words)


def _launched(view: IndexView, launch: _Launch, words: list[str]) -> str:
    runner = launch.runner
    if launch.tags:
        words += [word.replace("{tags}", ",".join(launch.tags)) for word in runner.with_tags]
    if launch.imports_folder:
        words[:1] = runner.importing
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
        "path_pattern": _as_pattern(path).replace("\\.", "."),
        "folder": posixpath.join(".", posixpath.dirname(path)).rstrip("/"),
        "module": _as_operand(stem.removesuffix("/__init__").replace("/", ".")),
        "stem": posixpath.basename(stem),
        "name": name,
        "pattern": _as_pattern(name),
        "line": str(test.symbol.line if test.symbol else 0),
        "parts": runner.separator.join(test.parts),
        "owner": runner.separator.join(test.parts[:-1]),
    }


def _as_pattern(text: str) -> str:
    return re.sub("^-", r"\\x2d", re.sub(_SPECIAL, r"\\\g<0>", text))


def _as_operand(path: str) -> str:
    """Keeps a program from reading it as an option, or as a file of options."""
    return f"./{path}" if path.startswith(("-", "@")) else path
