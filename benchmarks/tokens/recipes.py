"""What an agent would do with each tool. A recipe yields after each step, and is stopped once it has every fact.

A tool's first step is the one its own guidance gives for that kind of task. If that falls short, all tools go on
alike: they read the files that their replies name, in the order named.
"""

import json
import re
import shlex
import subprocess
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any

from benchmarks.client import Client, ToolFailed
from benchmarks.tokens.tasks import Task, paths_in

MOST_READS = 5
READ_LINES = 2000  # What one call of a host's file reader returns.
_SHELL_CHARS = 30_000  # Where hosts cut a command's output.
_RIPGREP_TYPES = {".py": "py", ".go": "go", ".java": "java", ".ts": "ts"}

Steps = Iterator[None]


@dataclass
class Agent:
    """Keeps all that is sent and received."""

    root: Path
    known: Collection[str]
    client: Client | None
    sent: list[str] = field(default_factory=list)
    received: list[str] = field(default_factory=list)

    def _record(self, tool: str, arguments: dict[str, Any], reply: str) -> str:
        self.sent.append(f"{tool} {json.dumps(arguments, ensure_ascii=False)}")
        self.received.append(reply)
        return reply

    def call(self, tool: str, **arguments: Any) -> str:
        assert self.client
        try:
            return self._record(tool, arguments, self.client.call(tool, **arguments))
        except ToolFailed as error:
            return self._record(tool, arguments, str(error))

    def shell(self, *words: str) -> str:
        done = subprocess.run(
            words, cwd=self.root, capture_output=True, stdin=subprocess.DEVNULL, check=False
        )
        output = done.stdout.decode(errors="replace")[:_SHELL_CHARS]
        return self._record("shell", {"command": shlex.join(words)}, output)

    def read(self, path: str) -> Steps:
        lines = (self.root / path).read_text("utf-8", errors="replace").splitlines()
        for start in range(0, len(lines), READ_LINES):
            numbered = (
                f"{number}\t{line}"
                for number, line in enumerate(lines[start : start + READ_LINES], start + 1)
            )
            self._record("read", {"path": path, "offset": start + 1}, "\n".join([path, *numbered]))
            yield

    def read_named_files(self) -> Steps:
        for path in paths_in("\n".join(self.received), self.known)[:MOST_READS]:
            yield from self.read(path)

    def edit(self, task: Task) -> None:
        """A host's editor, sent only the lines from the first to the last that differ."""
        path, old, new = task.edits[0]
        text = (self.root / path).read_text("utf-8")
        olds, news = old.split("\n"), new.split("\n")
        head = _shared_start(olds, news)
        tail = _shared_start(olds[head:][::-1], news[head:][::-1])
        was, now = ("\n".join(lines[head : len(lines) - tail]) for lines in (olds, news))
        (self.root / path).write_text(text.replace(old, new), "utf-8")
        self._record("edit", {"path": path, "old": was, "new": now}, "ok")


def _shared_start(ones: list[str], others: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(ones, others, strict=False))))


def _line_of(agent: Agent, task: Task) -> int:
    text = (agent.root / task.path).read_text("utf-8")
    return text.count("\n", 0, text.index(task.edits[0].old)) + 1


def codepith(agent: Agent, task: Task) -> Steps:
    name = f"{task.path}:{task.symbol}"
    if task.kind == "locate":
        agent.call("code_search", query=task.question)
    elif task.kind == "explain":
        agent.call("context_pack", query=task.question)
    elif task.kind == "callers":
        agent.call("find_references", name=name)
    elif task.kind == "tests":
        agent.call("batch", calls=[{"tool": "find_tests", "args": {"name": name}}])
    elif task.kind == "review":
        agent.call("changed_files")
    else:
        agent.call("get_symbol_context", name=name)
        agent.call("replace_symbol", name=name, body=task.edits[0].new)
    yield
    yield from agent.read_named_files()


def slimdex(agent: Agent, task: Task) -> Steps:
    if task.kind == "locate":
        agent.call("search_intent", query=task.question)
    elif task.kind == "explain":
        agent.call("context_pack", query=task.question)
    elif task.kind == "callers":
        agent.call("find_references", name=task.name)
    elif task.kind == "tests":
        agent.call("batch", calls=[{"tool": "find_tests", "args": {"name": task.name}}])
    elif task.kind == "review":
        agent.call("batch", calls=[{"tool": "changed_files", "args": {}}])
        for name in task.symbols:
            agent.call("find_references", name=name)
    else:
        line = _line_of(agent, task)
        agent.call("get_symbol_context", path=task.path, line=line)
        agent.call("replace_symbol", path=task.path, line=line, body=task.edits[0].new)
    yield
    yield from agent.read_named_files()


def codegraph(agent: Agent, task: Task) -> Steps:
    if task.kind == "locate":
        agent.call("codegraph_search", query=task.question)
        yield
    if task.kind in ("locate", "explain"):
        agent.call("codegraph_explore", query=task.question)
    elif task.kind in ("callers", "tests"):
        agent.call("codegraph_callers", symbol=task.symbol)
    elif task.kind == "review":
        agent.shell("git", "diff")
        for name in task.symbols:
            agent.call("codegraph_callers", symbol=name)
    else:
        agent.call("codegraph_node", symbol=task.name, file=task.path, includeCode=True)
        agent.edit(task)
    yield
    yield from agent.read_named_files()


def ripgrep(agent: Agent, task: Task) -> Steps:
    search = ("rg", "--sort=path", "--type", _RIPGREP_TYPES[Path(task.facts[0].path).suffix])
    if task.kind in ("locate", "explain"):
        rows = [line.rpartition(":") for line in agent.shell(*search, "-ic", task.pattern).splitlines()]
        paths = [row[0] for row in sorted(rows, key=lambda row: ("test" in row[0].lower(), -int(row[2])))]
    elif task.kind == "review":
        paths = paths_in(agent.shell("git", "diff"), agent.known)
        for name in task.symbols:
            agent.shell(*search, "-nw", name)
    elif task.kind == "rewrite":
        for _ in agent.read(task.path):
            if task.facts[0].code in agent.received[-1]:
                break
        agent.edit(task)
        paths = []
    else:
        only_tests = ("--iglob", "**/*test*/**", "--iglob", "*test*") if task.kind == "tests" else ()
        found = agent.shell(
            *search, *only_tests, "-n", rf"\b{re.escape(task.symbol if _is_static(task) else task.name)}\("
        )
        yield
        # The hits do not say which function holds them, so every file with one is read.
        for path in paths_in(found, agent.known):
            yield from agent.read(path)
        return
    yield
    for path in paths[:MOST_READS]:
        yield from agent.read(path)


def _is_static(task: Task) -> bool:
    """Whether other files call it by its class, so that the search can too."""
    return task.path.endswith(".java") and task.kind == "callers"


RECIPES = {"codepith": codepith, "slimdex-mcp": slimdex, "codegraph": codegraph, "ripgrep": ripgrep}
