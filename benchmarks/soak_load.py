"""The soak benchmark's servers, and the steps that change the tree and check the next answer."""

import os
import random
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmarks.client import CODEPITH, Client, ToolFailed
from benchmarks.measuring import git

SHARED = "probes/shared.py"
_BRANCHES = ("east", "west")
_FILES_A_SWITCH = 40


class WrongAnswer(Exception):
    pass


class Seat:
    """A server, started again after each kill. Calls take turns."""

    def __init__(self, root: Path, log: Path) -> None:
        self._root = root
        self._command = ["sh", "-c", 'exec "$@" 2>>"$0"', str(log), *CODEPITH, "serve", str(root)]
        self.turn = threading.Lock()
        self.client = Client(self._command, root)
        self._killed: Client | None = None

    def call(self, tool: str, /, **arguments: Any) -> str | None:
        """None if the server was killed before it answered. Any other death raises."""
        with self.turn:
            if self._killed is self.client:
                with suppress(OSError):
                    self.client.__exit__()
                self.client = Client(self._command, self._root)
            try:
                return self.client.call(tool, **arguments)
            except (OSError, ValueError):
                if self._killed is not self.client:
                    raise
                return None

    def kill(self) -> None:
        self._killed = client = self.client
        client.process.kill()


def prepare(root: Path, lanes: int) -> list[str]:
    """Makes two branches that differ in many of the tree's own files, and returns those files."""
    paths = sorted(path.relative_to(root).as_posix() for path in root.rglob("*.py"))
    switched = random.Random(0).sample(paths, min(len(paths), _FILES_A_SWITCH))
    if not switched:
        raise SystemExit("The tree needs some Python files.")
    git(root, "init", "-q", "-b", "base")
    git(root, "add", "-A")
    git(root, "commit", "-qm", "base")
    for branch in _BRANCHES:
        git(root, "checkout", "-qb", branch, "base")
        for number, path in enumerate(switched):
            with (root / path).open("a", encoding="utf-8") as stream:
                stream.write(f"\n\ndef only_{branch}_{number}(): ...\n")
        (root / f"{branch}.py").write_text(f"def home_{branch}(): ...\n")
        git(root, "add", "-A")
        git(root, "commit", "-qm", branch)
    (root / "probes").mkdir()  # Untracked, so a switch leaves it alone.
    (root / SHARED).write_text("".join(f"def lane_{lane}():\n    return 0\n\n\n" for lane in range(lanes)))
    return switched


class Lane:
    """One agent. It alone changes its own probes, so it knows what any server must answer about them."""

    def __init__(self, number: int, root: Path, seats: list[Seat], switched: list[str]) -> None:
        self._number, self._root, self._seats, self._switched = number, root, seats, switched
        self._random = random.Random(number)
        self._serial = self._switches = 0
        self._path, self._name, self._mark = f"probes/own_{number}_0.py", "", ""
        self.notes: dict[str, str] = {}  # Acknowledged, by id.
        self.counts: Counter[str] = Counter()

    def step(self) -> None:
        self._serial += 1
        steps = [self._edit_outside] * 4 + [self._replace_symbol] * 3 + [self._save_note] * 2
        self._random.choice(steps + [self._switch_branch] * 2 * (self._number == 0))()

    def _edit_outside(self) -> None:
        old_name, target = self._name, self._root / self._path
        name = self._name = f"probe_{self._number}_{self._serial:06}"
        text = f"def {name}():\n    return 1\n\n\ndef caller():\n    return {name}()\n"
        way = (
            self._random.choice(["in place", "by rename", "same mtime", "new file"])
            if old_name
            else "in place"
        )
        if way == "new file":
            target.unlink()
            self._path = f"probes/own_{self._number}_{self._serial}.py"
            (self._root / self._path).write_text(text)
        elif way == "by rename":
            target.with_suffix(".tmp").write_text(text)
            target.with_suffix(".tmp").replace(target)
        else:
            before = target.stat() if way == "same mtime" else None
            target.write_text(text)
            if before:
                os.utime(target, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.counts["outside edits"] += 1
        self._expect(f"{self._path}:1:5 function {name}:", "find_definition", name=name)
        self._expect(f"{self._path}:6:12 in caller", "find_references", name=name)
        if old_name:
            self._expect(f"No symbol {old_name}", "find_definition", name=old_name)
        if self._random.random() < 0.3:
            self._expect(f"{self._path}:1-2 function {name}", "code_search", query=name, limit=3)

    def _replace_symbol(self) -> None:
        """Every lane edits its own function of one file, so a lost update shows."""
        name, mark = f"lane_{self._number}", f"mark_{self._number}_{self._serial:06}"
        if self._mark and self._mark not in (self._root / SHARED).read_text():
            self._mark = ""
            raise WrongAnswer(f"an acknowledged edit of {name} is gone from the file")
        old_mark, self._mark = self._mark, ""
        body = f"def {name}():\n    return {mark!r}"
        if self._call("replace_symbol", name=name, path=SHARED, body=body) is None:
            return
        self._mark = mark
        self.counts["replace_symbol edits"] += 1
        self._expect(f"in {name}: return {mark!r}", "search_code", pattern=mark)
        self._expect(f"return {mark!r}", "get_symbol_context", name=name)
        if old_mark:
            self._expect(f"No match for {old_mark}", "search_code", pattern=old_mark)

    def _save_note(self) -> None:
        text = f"lane_{self._number} was checked in round {self._serial}"
        if reply := self._call("memory_save", text=text):
            note_id = reply.partition("saved ")[2][:8]
            self.notes[note_id] = text
            self.counts["notes"] += 1
            self._expect(f"\n{text}\n", "memory_get", ids=[note_id])

    def _switch_branch(self) -> None:
        branch, other = _BRANCHES[self._switches % 2], _BRANCHES[1 - self._switches % 2]
        git(self._root, "checkout", "-q", branch)
        self._switches += 1
        self.counts["branch switches"] += 1
        number = self._random.randrange(len(self._switched))
        self._expect(f"{self._switched[number]}:", "find_definition", name=f"only_{branch}_{number}")
        self._expect(f"No symbol only_{other}_{number}", "find_definition", name=f"only_{other}_{number}")
        self._expect(f"No symbol home_{other}", "find_definition", name=f"home_{other}")

    def _expect(self, expected: str, tool: str, /, **arguments: Any) -> None:
        if (reply := self._call(tool, **arguments)) is None:
            return
        self.counts["answers checked"] += 1
        if expected not in f"{reply}\n":
            raise WrongAnswer(f"{tool} {arguments} lacks {expected!r}: {reply[:300]!r}")

    def _call(self, tool: str, /, **arguments: Any) -> str | None:
        started = time.monotonic()
        try:
            reply = self._random.choice(self._seats).call(tool, **arguments)
        except ToolFailed as error:
            raise ToolFailed(
                f"{tool} {arguments} after {time.monotonic() - started:.1f} s: {error}"
            ) from None
        self.counts["calls cut short by a kill"] += reply is None
        return reply
