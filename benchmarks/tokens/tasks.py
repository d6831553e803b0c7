"""The tasks, and the one rule that decides whether replies hold a fact."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

HALVES = ("tuning", "held_out")
KINDS = ("locate", "explain", "callers", "tests", "review", "rewrite")

_PATH = re.compile(r"[\w./@-]+\.\w+")


class Fact(NamedTuple):
    """A line of `code`; or a `name` in a file, for which the `line` will do if one is given."""

    path: str
    name: str = ""
    line: int = 0
    code: str = ""


class Edit(NamedTuple):
    path: str
    old: str
    new: str


class Task(NamedTuple):
    repository: str
    kind: str
    facts: Sequence[Fact]
    question: str = ""
    pattern: str = ""  # What one would give ripgrep for the question.
    symbol: str = ""
    path: str = ""
    symbols: Sequence[str] = ()  # Those whose signature the diff changes.
    edits: Sequence[Edit] = ()

    @property
    def name(self) -> str:
        return self.symbol.rpartition(".")[2]


def load(half: str) -> list[Task]:
    rows = json.loads(Path(__file__).with_name(f"{half}.json").read_text("utf-8"))
    for row in rows:
        row["facts"] = [Fact(**fact) for fact in row["facts"]]
        row["edits"] = [Edit(**edit) for edit in row.get("edits", ())]
    return [Task(**row) for row in rows]


def check_against_source(task: Task, root: Path) -> None:
    for fact in task.facts:
        if (fact.code or fact.name) not in (root / fact.path).read_text("utf-8"):
            raise SystemExit(f"{task.repository} is not at the labelled revision: it lacks {fact}")


def paths_in(text: str, known: Collection[str]) -> list[str]:
    """In order of first mention. Git's diffs put `a/` and `b/` in front."""
    words = (word if word in known else re.sub(r"^[ab.]/", "", word) for word in _PATH.findall(text))
    return list(dict.fromkeys(word for word in words if word in known))


def is_found(fact: Fact, replies: Sequence[str], known: Collection[str]) -> bool:
    if fact.code:
        return any(fact.code in reply for reply in replies)
    name = re.compile(rf"(?<![\w$]){re.escape(fact.name)}(?![\w$])")
    line = re.compile(rf"{re.escape(fact.path)}:{fact.line}\b|^\s*{fact.line}[:\t]")
    about = (text for reply in replies for text in _lines_about(fact.path, reply, known))
    return any(name.search(text) or (fact.line and line.search(text)) for text in about)


def _lines_about(path: str, reply: str, known: Collection[str]) -> Iterator[str]:
    """From each line that names the file, up to the next that names another. Code names none."""
    current: Sequence[str] = ()
    for text in reply.split("\n"):
        if not re.match(r"\s*\d+[:\t-]", text):
            current = paths_in(text, known) or current
        if path in current:
            yield text
