"""Replays real commits through replace_symbol, each as one call, and counts what had to be sent.

    python -m benchmarks.replay TASKS MIRRORS WORK [--commits 200] [--seed 0]

A commit's source files are copied as they were before it. Each hunk of its diff goes as lines under the file's
hash, or as old and new text, whichever is shorter. The files must then have the commit's own bytes, and after an
undo their old ones.

The baseline is a string edit: the same call with only old and new, where old has the least context that makes it
unique. That is counted in whole lines, as agents send it, and in characters, which is the floor.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from benchmarks.commits import Application, Commit, add_arguments, applications
from codepith import CodepithError, Project
from codepith.index.view import file_hash
from codepith.workspace.text import content_hash, decode

LEAST_EXACT, MOST_SENT = 0.98, 0.8
Item = dict[str, Any]


class Version(NamedTuple):
    path: str
    old: bytes | None
    new: bytes | None


class Hunk(NamedTuple):
    """Units `start` to `end` of the old text become `new`. A unit is a line, or a character."""

    start: int
    end: int
    new: str


def content(application: Application, revision: str, path: str) -> bytes | None:
    shown = subprocess.run(["git", "show", f"{revision}:{path}"], cwd=application.root, capture_output=True)
    return None if shown.returncode else shown.stdout


def lines_of(raw: bytes) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", decode(raw).text.decode())


def size(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def string_edit(units: Sequence[str], hunk: Hunk, floor: int, ceiling: int) -> Item | None:
    """With the least context that is unique. None if that would reach into a neighbouring hunk."""
    text = "".join(units)

    def is_unique(start: int, end: int) -> bool:
        old = "".join(units[start:end])
        return bool(old) and text.find(old, text.find(old) + 1) < 0

    if not is_unique(floor, ceiling):
        return None
    found = []
    end = next(each for each in range(hunk.end, ceiling + 1) if is_unique(floor, each))
    for start in range(hunk.start, floor - 1, -1):  # The more stands above, the less is needed below.
        if found and hunk.start - start > min(map(size, found)):
            break
        if is_unique(start, ceiling):
            stop = next(each for each in range(end, ceiling + 1) if is_unique(start, each))
            above, below = "".join(units[start : hunk.start]), "".join(units[hunk.end : stop])
            found.append({"old": "".join(units[start:stop]), "new": above + hunk.new + below})
            if stop == end:
                break
    return min(found, key=size)


def in_characters(lines: Sequence[str], hunks: Sequence[Hunk]) -> Iterator[Hunk]:
    starts = list(accumulate(map(len, lines), initial=0))
    for start, end, new in hunks:
        old = "".join(lines[start:end])
        head = Prefix.similarity(old, new)
        tail = Postfix.similarity(old[head:], new[head:])
        yield Hunk(starts[start] + head, starts[end] - tail, new[head : len(new) - tail])


def string_edits(units: Sequence[str], hunks: Sequence[Hunk]) -> list[Item]:
    """Hunks too close to have contexts of their own are joined."""
    hunks, items = list(hunks), []
    while len(items) < len(hunks):
        at = len(items)
        floor = hunks[at - 1].end if at else 0
        ceiling = hunks[at + 1].start if at + 1 < len(hunks) else len(units)
        if item := string_edit(units, hunks[at], floor, ceiling):
            items.append(item)
            continue
        at -= at + 1 == len(hunks)
        first, second = hunks[at : at + 2]
        between = "".join(units[first.end : second.start])
        hunks[at : at + 2] = [Hunk(first.start, second.end, first.new + between + second.new)]
        del items[at:]
    return items


def cheapest(
    version: Version, lines: Sequence[str], hunks: Sequence[Hunk], *, by_character: bool
) -> list[Item]:
    """A hunk goes as text only if that needs no line of context, which another hunk might want too."""
    text, items = "".join(lines), []
    starts = list(accumulate(map(len, lines), initial=0))
    for hunk, narrow in zip(hunks, in_characters(lines, hunks), strict=True):
        start, end, new = hunk
        by_line = {"start": start + 1, "end": end, "new": new if new.endswith("\n\n") else new[:-1] or new}
        if end == start + 1:
            del by_line["end"]
        as_text = (
            string_edit(text, narrow, starts[start], starts[end])
            if by_character
            else string_edit(lines, hunk, start, end)
        )
        # Lines keep the file's final line end, or its lack of one, so only text can change that.
        if end == len(lines) and not (text.endswith("\n") and (new or "\n").endswith("\n")):
            items.append(as_text or string_edit(lines, hunk, 0, end) or by_line)
        else:
            items.append(min(filter(None, (by_line, as_text)), key=size))
    if first := next((item for item in items if "start" in item), None):
        first["hash"] = file_hash(content_hash(version.old or b""))
    return items


def call_for(versions: Sequence[Version], *, as_strings: bool, by_character: bool) -> Item:
    """A path is sent once for each file, in the baseline too."""
    edits: list[Item] = []
    for version in versions:
        path, old, new = version
        if old is None:
            items: list[Item] = [{"body": (new or b"").decode(), "create": True}]
        elif new is None:
            items = [{"delete": True, "hash": file_hash(content_hash(old))}]
        else:
            before, after = lines_of(old), lines_of(new)
            runs = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
            hunks = [Hunk(i, j, "".join(after[k:m])) for tag, i, j, k, m in runs if tag != "equal"]
            if not as_strings:
                items = cheapest(version, before, hunks, by_character=by_character)
            elif by_character:
                items = string_edits("".join(before), list(in_characters(before, hunks)))
            else:
                items = string_edits(before, hunks)
        edits += [{"path": path, **items[0]}, *items[1:]] if items else []
    return edits[0] if len(edits) == 1 else {"edits": edits}


def replay(project: Project, root: Path, versions: Sequence[Version], arguments: Item) -> str:
    """What came of it: exact, refused or corrupted."""
    files = {root / each.path: each for each in versions}
    for file, version in files.items():
        if version.old is not None:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(version.old)

    def on_disk() -> list[bytes | None]:
        return [file.read_bytes() if file.exists() else None for file in files]

    try:
        project.call("replace_symbol", **arguments)
    except CodepithError as error:
        print(str(error)[:400], file=sys.stderr)
        outcome = "refused"
    else:
        outcome = "exact" if on_disk() == [each.new for each in versions] else "corrupted"
        project.call("undo_edit")
    is_restored = on_disk() == [each.old for each in versions]
    for file in files:
        file.unlink(missing_ok=True)
    return outcome if is_restored else "corrupted"


def sample(args: argparse.Namespace) -> list[tuple[Application, Commit]]:
    """The applications take turns, until one runs out."""
    chance, ranked = random.Random(args.seed), []
    for application in applications(args):
        commits = application.commits()
        ranked += [
            (turn, application, each) for turn, each in enumerate(chance.sample(commits, len(commits)))
        ]
    return [each[1:] for each in sorted(ranked, key=lambda each: each[0])[: args.commits]]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_arguments(parser)
    parser.add_argument("--commits", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    outcomes: Counter[str] = Counter()
    sent: Counter[tuple[bool, bool]] = Counter()
    with tempfile.TemporaryDirectory() as root, Project(root) as project:
        for application, commit in sample(args):
            versions = [
                Version(
                    path, content(application, f"{commit.id}^", path), content(application, commit.id, path)
                )
                for path in commit.sources
            ]
            calls = {
                (as_strings, by_character): call_for(
                    versions, as_strings=as_strings, by_character=by_character
                )
                for as_strings in (False, True)
                for by_character in (False, True)
            }
            sent.update({key: size(call) for key, call in calls.items()})
            outcomes[outcome := replay(project, Path(root), versions, calls[False, True])] += 1
            if outcome != "exact":
                print(f"{outcome}: {application.name} {commit.id[:10]}", file=sys.stderr)
    print(
        f"{outcomes.total()} commits: "
        + ", ".join(f"{outcomes[each]} {each}" for each in ("exact", "refused", "corrupted"))
    )
    print("| Text is cut at | Sent | String edit | Ratio |\n|---|---|---|---|")
    for by_character, unit in enumerate(("Lines", "Characters")):
        ours, theirs = sent[False, bool(by_character)], sent[True, bool(by_character)]
        print(f"| {unit} | {ours:,} | {theirs:,} | {ours / theirs:.2f} |")
    is_cheap = sent[False, False] <= MOST_SENT * sent[True, False]
    return int(
        bool(outcomes["corrupted"]) or outcomes["exact"] < LEAST_EXACT * outcomes.total() or not is_cheap
    )


if __name__ == "__main__":
    sys.exit(main())
