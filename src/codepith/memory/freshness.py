"""Checks whether the code that a note is anchored to is still as it was."""

import os
from enum import StrEnum
from typing import NamedTuple

from codepith.index.view import IndexView
from codepith.memory.fingerprints import Fingerprints
from codepith.memory.records import Anchor, Note
from codepith.memory.renames import path_after_rename


class Status(StrEnum):
    """What became of one anchor."""

    UNCHANGED = "unchanged"
    MOVED = "moved"
    CHANGED = "changed"
    GONE = "gone"
    ADDED = "added"  # Only of a file under a digest's folders.
    UNCHECKED = "unchecked"  # Outside this root, or not in the index.


class Freshness(StrEnum):
    """The sum of a note's anchors."""

    CURRENT = "current"
    STALE = "stale"
    UNCHECKED = "unchecked"
    UNMARKED = ""  # It names no code.


class CheckedAnchor(NamedTuple):
    path: str  # Where it is now, or was last.
    symbol: str
    fate: Status  # The name is a released key of `data`.


class CheckedNote(NamedTuple):
    id: str
    text: str
    tags: tuple[str, ...]
    created: str
    updated: str
    context: str
    freshness: Freshness
    since_import: bool  # It was anchored after it was written, so a change in between would not show.
    about: tuple[CheckedAnchor, ...]


def unchecked(note: Note) -> CheckedNote:
    """A note as it is shown when there is no index to check it against."""
    return CheckedNote(
        *note[:6], Freshness.UNMARKED if note.anchors == () else Freshness.UNCHECKED, False, ()
    )


class FreshnessChecker:
    """Checks any number of notes against one snapshot. `root` is the root's path from the store's top."""

    def __init__(self, view: IndexView, root: str, *, is_partial: bool) -> None:
        self._view, self._root, self._is_partial = view, root, is_partial
        self._fingerprints = Fingerprints(view)

    def check(self, note: Note) -> CheckedNote:
        anchors = tuple(map(self.check_anchor, note.anchors or ()))
        statuses = {anchor.fate for anchor in anchors}
        if statuses & {Status.CHANGED, Status.GONE}:
            freshness = Freshness.STALE
        elif note.anchors is None or Status.UNCHECKED in statuses:
            freshness = Freshness.UNCHECKED
        else:
            freshness = Freshness.CURRENT if anchors else Freshness.UNMARKED
        late = any(anchor.late for anchor in note.anchors or ())
        return CheckedNote(*note[:6], freshness, late, anchors)

    def check_anchor(self, anchor: Anchor) -> CheckedAnchor:
        if anchor.path.startswith(self._root):
            return self._check_at(anchor.path.removeprefix(self._root), anchor)
        outside = os.path.relpath(anchor.path, self._root).replace(os.sep, "/")
        unchecked = CheckedAnchor(outside, anchor.symbol, Status.UNCHECKED)
        if os.path.lexists(self._view.workspace.root / outside):
            return unchecked
        # It has left that place. Perhaps it came here, alone or because this root was renamed.
        if path := path_after_rename(self._view.workspace.root, self._root, anchor.path):
            found = self._check_at(path, anchor)
            return found._replace(fate=Status.MOVED) if found.fate is Status.UNCHANGED else found
        return self._moved(anchor) or unchecked

    def _check_at(self, path: str, anchor: Anchor) -> CheckedAnchor:
        file, symbol, prints = self._view.files.get(path), anchor.symbol, self._fingerprints
        if file is None and os.path.isfile(self._view.workspace.absolute(path)):
            return CheckedAnchor(path, symbol, Status.UNCHECKED)
        if file and not symbol:
            return CheckedAnchor(
                path, "", Status.UNCHANGED if prints.file_matches(file, anchor.hash) else Status.CHANGED
            )
        if file and (now := prints.of_symbol(file, symbol)):
            return CheckedAnchor(path, symbol, Status.UNCHANGED if now == anchor.hash else Status.CHANGED)
        return self._moved(anchor) or CheckedAnchor(
            path, symbol, Status.UNCHECKED if self._is_partial else Status.GONE
        )

    def _moved(self, anchor: Anchor) -> CheckedAnchor | None:
        holders = self._fingerprints.files_holding(anchor.path, anchor.symbol, anchor.hash, anchor.lines)
        if len(holders) < max(anchor.copies, 1):
            return None
        name = anchor.path.rpartition("/")[2]
        likeliest = min(holders, key=lambda each: not each.path.endswith(name))
        return CheckedAnchor(likeliest.path, anchor.symbol, Status.MOVED)
