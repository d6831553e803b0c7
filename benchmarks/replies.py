"""Records the replies of every tool on a repository, and compares another version's with them.

    python benchmarks/replies.py record REPOSITORY RECORDING     # With the version to compare against.
    python benchmarks/replies.py compare REPOSITORY RECORDING    # With the changed version.

A change that should alter no reply is proved by this. It works on a copy, and uses only the public `Project`, so it
runs on any release. Calls are grouped in scenes. Each scene leaves the files as it found them, so any can be skipped.
"""

import argparse
import difflib
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from codepith import CodepithError, Project

Symbol = dict[str, Any]

_UNSTABLE = [
    (re.compile(r"\b([us])[0-9a-f]{6}\b"), r"\1<id>"),
    (re.compile(r'(^|note |saved |duplicate of |"id": ")[0-9a-f]{8}\b', re.MULTILINE), r"\1<id>"),
    (re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.+Z]*"), "<time>"),
    (re.compile(r"\b\d+(\.\d+)? ?(ms|s)\b( ago)?|just now|\d+ min(utes?)? ago"), "<duration>"),
    (re.compile(r"\b1\d{9}\.\d+"), "0"),
]
_CALLABLE = ("function", "method")
_NOT_CODE = ("section", "key", "rule")


class Call(NamedTuple):
    tool: str
    arguments: dict[str, Any]


def call(tool: str, **arguments: Any) -> Call:
    return Call(tool, arguments)


@contextmanager
def opened_copy(repository: Path) -> Iterator[Project]:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve() / "repository"
        shutil.copytree(repository, root, symlinks=True, ignore=shutil.ignore_patterns(".git", ".codepith"))
        os.environ.update(
            CODEPITH_MODEL="none",
            CODEPITH_NO_DEDUPE="1",
            CODEPITH_CACHE_DIR=f"{scratch}/cache",
            CODEPITH_DATA_DIR=f"{scratch}/data",
            GIT_CONFIG_GLOBAL=os.devnull,
        )
        for role in ("AUTHOR", "COMMITTER"):  # So that the commit has the same id each time.
            os.environ[f"GIT_{role}_NAME"] = "bench"
            os.environ[f"GIT_{role}_EMAIL"] = "bench@example.invalid"
            os.environ[f"GIT_{role}_DATE"] = "2020-01-01T00:00:00Z"
        for command in ("init -q -b main", "add -A", "commit -q -m base"):
            subprocess.run(["git", *command.split()], cwd=root, check=True, capture_output=True)
        with Project(root) as project:
            yield project


def sample_symbols(project: Project, count: int, chance: random.Random) -> list[Symbol]:
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=project.root, text=True)
    paths = listed.rstrip("\0").split("\0")
    chance.shuffle(paths)
    symbols: list[Symbol] = []
    for path in paths[: count * 3]:
        with suppress(CodepithError):
            items = project.call("outline_file", path=path).data["items"]
            code = [{**item, "path": path} for item in items if item["kind"] not in _NOT_CODE]
            # Test files are many, and little uses them.
            symbols += chance.sample(code, min(len(code), 1 if "test" in path.lower() else 6))
    return chance.sample(symbols, min(count, len(symbols)))


def reading_calls(symbol: Symbol, other: Symbol) -> list[Call]:
    path, name, line = symbol["path"], symbol["name"], symbol["line"]
    full = f"{path}:{symbol['qualified']}"
    sections = ["definition", "callers", "imports", "body", "dependents", "callees", "tests", "hierarchy"]
    return [
        call("find_definition", name=name),
        call("search_symbols", query=name[1:7] or name),
        call("search_code", pattern=name),
        call("search_code", pattern=rf"\b{re.escape(name)}\(", regex=True, ignoreCase=True, limit=5),
        call("get_symbol_context", name=name),
        call("get_symbol_context", path=path, line=symbol["end_line"], maxLines=12),
        call("read_lines", path=path, start=line, end=line + 9),
        call("get_file_skeleton", path=path, maxChars=1500),
        call("outline_file", path=path, limit=20),
        call("find_references", name=name),
        call("find_references", path=path, line=line, limit=200),
        call("get_context", name=full, include=sections),
        call("impact", name=full),
        call("find_tests", name=full),
        call("call_path", source=f"{other['path']}:{other['qualified']}", target=full, depth=3),
        call("dep_graph", mode="imports", target=path),
        call("dep_graph", mode="dependents", target=path),
    ]


def changed_bodies(body: str, name: str) -> Iterator[str]:
    """The body with its parameters, name, visibility or syntax changed, as far as it has them."""
    opening = re.compile(rf"(\b{re.escape(name)}\s*(?:<[^()]*>)?\()([^()]*)\)")
    if found := opening.search(body):
        parameters = found[2].rstrip(", \n").split(",")
        extra = (
            re.sub(r"\w+", "extra", parameters[-1], count=1)
            if ":" in parameters[-1]
            else parameters[-1] + "2"
        )
        for changed in (parameters[:-1], [*parameters, extra] if found[2] else ["extra"]):
            yield body[: found.start(2)] + ",".join(changed) + body[found.end(2) :]
    yield re.sub(rf"\b{re.escape(name)}\b", f"{name}Other", body, count=1)
    yield re.sub(r"\bpublic\b|\b(pub|export) ", lambda word: "" if word[1] else "private", body, count=1)
    yield body + " ("


def editing_scenes(project: Project, symbol: Symbol) -> Iterator[list[Call]]:
    place = {"path": symbol["path"], "line": symbol["line"]}
    name = symbol["name"]
    lines = (project.root / symbol["path"]).read_text(errors="replace").split("\n")
    body = "\n".join(lines[symbol["start_line"] - 1 : symbol["end_line"]])
    review = [call("changed_files"), call("undo_edit")]
    for changed in changed_bodies(body, name):
        if changed != body:
            yield [call("replace_symbol", **place, body=changed), *review]
    yield [call("replace_symbol", **place, delete=True), *review]
    beside = f"{symbol['path']}:{symbol['qualified']}"
    yield [call("replace_symbol", after=beside, body=body.replace(name, f"{name}Copy", 1), dryRun=True)]
    yield [call("rename_symbol", **place, newName=f"{name}Fresh", dryRun=True)]
    yield [call("rename_symbol", **place, newName=f"{name}Fresh", possible="include"), *review]


def memory_scene(symbols: list[Symbol]) -> list[Call]:
    first = symbols[0]
    return [
        *(
            call("memory_save", text=f"`{each['qualified']}` in {each['path']} must stay cheap")
            for each in symbols
        ),
        call("digest_save", text="One library, with tests.", covers=[first["path"]]),
        call("batch", calls=[{"tool": "get_symbol_context", "args": {"name": first["name"]}}]),
        call("replace_symbol", path=first["path"], line=first["line"], delete=True),
        call("memory_search", query=first["name"]),
        *map(call, ("memory_list", "digest_get", "snapshot", "recap", "brief", "undo_edit", "memory_list")),
        call("memory_get", ids=["absent"]),
        call("memory_delete", id="absent"),
        call("install_hook", scope="project"),
        call("install_hook", scope="project", uninstall=True),
        *map(call, ("index_repo", "code_search_reindex", "code_search_status", "stats")),
    ]


def plan(project: Project, count: int) -> list[list[Call]]:
    chance = random.Random(0)
    symbols = sample_symbols(project, count, chance)
    scenes = [memory_scene(symbols[:5]), [call("repo_map")], [call("dep_graph", mode="mermaid")]]
    for number, symbol in enumerate(symbols):
        calls = reading_calls(symbol, chance.choice(symbols))
        if number % 5 == 0:
            words = " ".join(re.findall(r"[A-Z]?[a-z]+", symbol["qualified"])) or symbol["name"]
            calls += [call(tool, query=words) for tool in ("code_search", "search_intent", "context_pack")]
            calls.append(call("repo_map", path=os.path.dirname(symbol["path"]) or "."))
            calls.append(call("dep_graph", mode="mermaid", root=symbol["path"]))
        scenes += [[each] for each in calls]
    for number, symbol in enumerate(symbols):
        if number % (2 if symbol["kind"] in _CALLABLE else 5) == 0:
            scenes += editing_scenes(project, symbol)
    return scenes


def play(project: Project, scene: list[Call]) -> list[str]:
    """Each reply's text and data. After a refused edit there is nothing to review or undo."""
    replies = []
    for tool, arguments in scene:
        try:
            text, data = project.call(tool, **arguments)
        except CodepithError as error:
            text, data = f"refused: {error}", None
        reply = f"{text}\n{json.dumps(data, indent=1, sort_keys=True)}"
        reply = reply.replace(str(project.root.parent), "<scratch>").replace(sys.prefix, "<python>")
        for pattern, replacement in _UNSTABLE:
            reply = pattern.sub(replacement, reply)
        replies.append(reply)
        if len(replies) == 1 and tool in ("replace_symbol", "rename_symbol") and not (data and data["undo"]):
            break
    return replies


def record(options: argparse.Namespace) -> int:
    with opened_copy(options.repository) as project:  # Apart, since planning would enter the journal.
        scenes = plan(project, options.symbols)
    with opened_copy(options.repository) as project:
        played = [{"calls": scene, "replies": play(project, scene)} for scene in scenes]
    options.recording.write_text(json.dumps(played))
    print(f"{options.repository.name}: {sum(len(each['replies']) for each in played)} replies")
    return 0


def compare(options: argparse.Namespace) -> int:
    compared: Counter[str] = Counter()
    differing: Counter[str] = Counter()
    started = time.process_time()
    with opened_copy(options.repository) as project:
        for number, recorded in enumerate(json.loads(options.recording.read_text())):
            scene = [Call(*each) for each in recorded["calls"]]
            is_wanted = not options.tools or any(each.tool in options.tools for each in scene[:3])
            # The first scene saves the notes that later replies show.
            if number and (not is_wanted or number % options.every or scene[0].tool in options.skip):
                continue
            for each, before, after in zip(scene, recorded["replies"], play(project, scene), strict=False):
                compared[each.tool] += 1
                if before != after:
                    differing[each.tool] += 1
                    if differing[each.tool] <= options.show:
                        lines = difflib.unified_diff(before.split("\n"), after.split("\n"), n=1, lineterm="")
                        print(f"\n{each.tool} in scene {number}: {str(scene[0])[:300]}")
                        print("\n".join(line[:200] for line in list(lines)[2:22]))
    print(
        f"{options.repository.name}: {differing.total()} of {compared.total()} replies of {len(compared)} tools"
        f" differ {dict(differing) or ''} ({time.process_time() - started:.0f} s of CPU)"
    )
    return int(bool(differing))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["record", "compare"])
    parser.add_argument("repository", type=Path)
    parser.add_argument("recording", type=Path)
    parser.add_argument("--symbols", type=int, default=30, help="how many symbols to record calls about")
    parser.add_argument("--tools", type=lambda text: text.split(","), help="compare only these tools")
    parser.add_argument("--skip", type=lambda text: text.split(","), default=[], help="leave out these tools")
    parser.add_argument("--every", type=int, default=1, help="compare only every Nth scene")
    parser.add_argument("--show", type=int, default=2, help="differences to print for each tool")
    options = parser.parse_args()
    return (record if options.action == "record" else compare)(options)


if __name__ == "__main__":
    sys.exit(main())
