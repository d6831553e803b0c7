"""What a newcomer asks first: what the project is, where it starts, and how it is built and tested.

It is all read from manifests and names, and nothing is run.
"""

import posixpath
import re
import shlex
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from codepith.analysis.run_commands import suite_commands
from codepith.graph.modules.javascript.settings import parse_json, strings
from codepith.graph.modules.lookup import joined, table
from codepith.graph.relations import Relations
from codepith.index.roles import Role, role_of
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, File
from codepith.syntax.spec import spec_of

_MOST_LISTED = 20
_README_CHARACTERS = 4000
_README = re.compile(r"(?i)readme(?:\.(?:md|markdown|rst|txt))?")
_MARKUP = re.compile(
    r"(?s)<!--.*?-->|```.*?```|<[^>]*>|\[?!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])(?:\][(\[][^)\]]*[)\]])?"
)
_LINK = re.compile(r"\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])|[*`]")
_SENTENCE = re.compile(r"[^\W\d].{24,}?(?:[.!](?= )|[.!]?$)")
_DEFINES = re.compile(r"(?!This|It |There)\S+(?: \S+){0,2} is (?:an?|the) ")
# Near the top. Further down, a file of such a name is an ordinary module.
_ENTRY_FILE = re.compile(
    r"(?:\w[^/]*/){0,2}(?:(?:manage|__main__|[aw]sgi|main)\.py|config\.ru|Program\.cs|artisan|public/index\.php)"
    r"|(?:apps/)?(?:\w[^/]*/)?(?:(?:src/)?(?:main|server)\.[jt]sx?|src/index\.[jt]sx)|server/(?:src/)?index\.[jt]s"
)
_TASK_FILES = {"Makefile": "make", "justfile": "just"}
_PACKAGE_MANAGERS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
# By the end of a file's name at the root.
_TOOLS = {
    "go.mod": {"build": "go build ./..."},
    "Cargo.toml": {"build": "cargo build", "test": "cargo test"},
    "gradlew": {"build": "./gradlew build"},
    "pom.xml": {"build": "mvn package"},
    ".sln": {"build": "dotnet build", "test": "dotnet test"},
    ".slnx": {"build": "dotnet build", "test": "dotnet test"},
    "Package.swift": {"build": "swift build", "test": "swift test"},
    "mix.exs": {"build": "mix compile", "test": "mix test"},
    "build.zig": {"build": "zig build"},
    "CMakeLists.txt": {"build": "cmake -B build && cmake --build build"},
    "phpunit.xml": {"test": "vendor/bin/phpunit"},
    "phpunit.xml.dist": {"test": "vendor/bin/phpunit"},
}


@dataclass(frozen=True)
class Orientation:
    about: str  # In the project's own words.
    frameworks: list[str]
    entry_points: list[str]
    build: list[str]  # Commands, those that the project declares first.
    test: list[str]


def orientation_of(view: IndexView, relations: Relations) -> Orientation:
    return Orientation(
        _about(view),
        relations.frameworks(),
        list(dict.fromkeys(_entry_points(view)))[:_MOST_LISTED],
        _commands(view, "build", []),
        _commands(view, "test", suite_commands(view)),
    )


def _text(view: IndexView, path: str) -> str:
    return view.text(view.files[path]).decode() if path in view.files else ""


def _settings(view: IndexView, path: str, *keys: str) -> dict[str, Any]:
    """A table of a JSON or TOML manifest. It is empty if that is missing or half written."""
    text = _text(view, path)
    try:
        found = parse_json(text) if path.endswith(".json") else tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError):
        return {}
    for key in keys:
        found = table(found.get(key))
    return found


def _about(view: IndexView) -> str:
    manifests = (
        ("pyproject.toml", "project"),
        ("pyproject.toml", "tool", "poetry"),
        ("Cargo.toml", "package"),
        ("package.json",),
        ("composer.json",),
    )
    for manifest in manifests:
        if isinstance(said := _settings(view, *manifest).get("description"), str) and said.strip():
            return " ".join(said.split())
    readme = _text(view, next((path for path in view.files if _README.fullmatch(path)), ""))
    page = _MARKUP.sub("", readme[:_README_CHARACTERS])
    defining = filter(_DEFINES.match, _opening_sentences(page))
    return next(defining, "") or next(_opening_sentences(page.partition("\n## ")[0]), "")


def _opening_sentences(page: str) -> Iterator[str]:
    for paragraph in re.split(r"\n\s*\n", page):
        prose = re.sub(r"(?m)^#.*|^.*\n[-=~]{3,}$", "", paragraph)  # Without its heading.
        if sentence := _SENTENCE.match(" ".join(_LINK.sub(r"\1", prose).split())):
            yield sentence[0]


def _is_source(file: File) -> bool:
    return role_of(file.path, b"", file.language, file.is_test) is Role.SOURCE


def _entry_points(view: IndexView) -> Iterator[str]:
    """The commands that it installs, then its main functions and the files that a launcher loads."""
    for keys in (("project", "scripts"), ("tool", "poetry", "scripts")):
        scripts = _settings(view, "pyproject.toml", *keys)
        yield from (f"{name} = {target}" for name, target in scripts.items() if isinstance(target, str))
    yield from (joined("", each) for each in strings(_settings(view, "package.json").get("bin")))
    found = {
        path: path for path, file in view.files.items() if _ENTRY_FILE.fullmatch(path) and _is_source(file)
    }
    for each in (*view.symbols_named("main"), *view.symbols_named("Main")):
        is_called = (
            each.kind in CALLABLE_KINDS and each.name in spec_of(each.file.language).methods.entry_points
        )
        if is_called and _is_source(each.file):
            found[each.path] = f"{each.path}:{each.line}"
    yield from (found[path] for path in sorted(found, key=lambda path: (path.count("/"), path)))


def _commands(view: IndexView, task: str, usual: list[str]) -> list[str]:
    """A task of the root covers the project. Without one, the tools' own commands, and those of its top folders."""
    for filename, program in _TASK_FILES.items():
        if re.search(rf"(?m)^{task} *:(?!=)", _text(view, filename)):
            return [f"{program} {task}"]
    top = [path for path in view.files if "/" not in path]
    tools = [
        tasks[task] for end, tasks in _TOOLS.items() if task in tasks and any(x.endswith(end) for x in top)
    ]
    manifests = [path for path in view.files if path.endswith("package.json") and path.count("/") <= 1]
    scripts = dict(filter(None, (_script(view, each, task) for each in sorted(manifests)[:_MOST_LISTED])))
    if "" in scripts:
        scripts = {"": scripts[""]}
    # A script is the project's own way to start the runner that lies beside it.
    started = tuple(f"{_in_folder(folder, 'npx')} " for folder in scripts)
    others = [
        each for each in usual if not each.startswith(started) and not ("" in scripts and " npx " in each)
    ]
    return list(dict.fromkeys([*tools, *others, *scripts.values()]))[:_MOST_LISTED]


def _script(view: IndexView, manifest: str, task: str) -> tuple[str, str] | None:
    """The manifest's folder, and the command for its script."""
    scripts, folder = _settings(view, manifest, "scripts"), posixpath.dirname(manifest)
    # With no script of that very name, one such as `build:production` or `web:build`.
    named = (each for each in scripts if task in each.split(":") and "watch" not in each)
    task = task if task in scripts else next(named, task)
    script = scripts.get(task)
    if not isinstance(script, str) or "no test specified" in script:
        return None
    root = view.workspace.root  # Lock files are not indexed.
    managers = (
        name for lock, name in _PACKAGE_MANAGERS.items() for x in (folder, "") if (root / x / lock).exists()
    )
    return folder, _in_folder(folder, f"{next(managers, 'npm')} run {shlex.quote(task)}")


def _in_folder(folder: str, command: str) -> str:
    return f"cd {shlex.quote(folder)} && {command}" if folder else command
