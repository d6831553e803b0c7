"""Where some lines were before a change: shifted within their file, or moved from another.

`git log -L` follows a renamed file, but takes lines that were cut and pasted for new ones.
"""

import codecs
import os
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

_HUNK = re.compile(rb"@@ -(\d+)(?:,\d+)? \+(\d+)(?:,(\d+))? @@")
_LEAST_MOVED_CHARACTERS = 20  # Less than this recurs by chance. `git blame -M` draws the line here too.
_MOST_REPEATS = 50  # A line that a change removes more often says nothing of where it came from.

Removed = dict[tuple[str, int], bytes]  # Lines without their indentation, by path and line number.


class Lines(NamedTuple):
    """A range of lines in one version of a file."""

    path: str  # From the top of the repository.
    first: int
    last: int


def before_edits(lines: Lines, old: Sequence[bytes], new: Sequence[bytes]) -> Lines | None:
    """Where `lines` of the new version are in the old one. None if they are all new.

    A line that was rewritten stands for the line that it replaced.
    """
    kept: list[int] = []
    old_end = new_end = 0
    for block in Indel.editops(old, new).as_matching_blocks():
        # What lies between two matching blocks was replaced, and is paired off line by line.
        replaced = min(block.a - old_end, block.b - new_end)
        for old_start, new_start, size in ((old_end, new_end, replaced), (block.a, block.b, block.size)):
            shared = range(max(new_start, lines.first - 1), min(new_start + size, lines.last))
            kept += [line - new_start + old_start + 1 for line in shared]
        old_end, new_end = block.a + block.size, block.b + block.size
    return Lines(lines.path, kept[0], kept[-1]) if kept else None


def moved_from(text: Sequence[bytes], removed: Removed, margin: tuple[int, int] = (0, 0)) -> Lines | None:
    """The place from which a change removed most of `text`, whatever its indentation.

    `margin` counts the lines at each end of `text` that are there only to help find it.
    """
    places: dict[bytes, list[tuple[str, int]]] = {}
    for place, line in removed.items():
        places.setdefault(line, []).append(place)
    weights = [len(re.sub(rb"[^\w\x80-\xff]", b"", line)) for line in text]
    matches = [
        _Match(position, path, number)
        for position, line in enumerate(text)
        if weights[position] and len(found := places.get(line.strip(), ())) <= _MOST_REPEATS
        for path, number in found
    ]
    votes: Counter[tuple[str, int]] = Counter()
    for match in matches:
        votes[match.path, match.shift] += weights[match.position]
    if not votes:
        return None
    [((path, shift), _)] = votes.most_common(1)
    # The lines may have been edited on the way, so each takes the match that is nearest to the common shift.
    near = [each for each in matches if each.path == path and abs(each.shift - shift) <= len(text) // 2]
    numbers = {each.position: each.number for each in sorted(near, key=lambda m: -abs(m.shift - shift))}
    wanted = range(margin[0], len(text) - margin[1])
    own = {position: numbers[position] for position in wanted if position in numbers}
    if (
        not own
        or sum(weights[position] for position in numbers) < _LEAST_MOVED_CHARACTERS
        or sum(weights[position] for position in own) * 2 < sum(weights[position] for position in wanted)
    ):
        return None
    first, last = min(own.values()), max(own.values())
    for _ in range(min(own) - wanted[0]):
        first -= (path, first - 1) in removed
    for _ in range(wanted[-1] - max(own)):
        last += (path, last + 1) in removed
    return Lines(path, first, last)


class _Match(NamedTuple):
    position: int  # In the text that is looked for.
    path: str
    number: int

    @property
    def shift(self) -> int:
        return self.number - self.position


def removed_by_edits(path: str, old: Sequence[bytes], new: Sequence[bytes]) -> Removed:
    gone = (edit.src_pos for edit in Indel.editops(old, new) if edit.tag == "delete")
    return {(path, position + 1): old[position].strip() for position in gone}


def removed_by_patch(patch: bytes) -> Removed:
    """Reads the output of `git diff -U0`."""
    removed, path, number = {}, "", 0
    for line in patch.split(b"\n"):
        if line.startswith(b"diff --git "):
            number = 0
        elif hunk := _HUNK.match(line):
            number = int(hunk[1])
        elif line.startswith(b"--- ") and not number:
            path = _path_in(line)
        elif line.startswith(b"-") and number:
            removed[path, number] = line[1:].strip()
            number += 1
    return removed


def added_lines(patch: Sequence[bytes]) -> Lines | None:
    """The first range in the patch that `git log -L` prints for a commit, as that commit left it."""
    path = ""
    for line in patch:
        if line.startswith(b"+++ "):
            path = _path_in(line)
        elif hunk := _HUNK.match(line):
            return Lines(path, int(hunk[2]), int(hunk[2]) + int(hunk[3] or 1) - 1)
    return None


def _path_in(header: bytes) -> str:
    """Of `--- a/cart.py`. Git ends a name that holds a space with a tab, and quotes an odd one as C does."""
    name = header[4:].removesuffix(b"\t")
    if name.startswith(b'"'):
        name = codecs.decode(name[1:-1], "unicode-escape").encode("latin-1")
    return os.fsdecode(name[2:])
