"""Says whether the code that a note names is still as it was."""

import os
from enum import StrEnum
from typing import NamedTuple

from codepith.index.view import IndexView
from codepith.memory.fingerprints import Fingerprints
from codepith.memory.records import Anchor, Note
from codepith.memory.renames import path_after_rename


class Fate(StrEnum):
    UNCHANGED = "unchanged"
    MOVED = "moved"
    CHANGED = "changed"
    GONE = "gone"
    ADDED = "added"  # Only of a file under a digest's folders.
    UNCHECKED = "unchecked"  # Outside this root, or not in the index.


class Freshness(StrEnum):
    CURRENT = "current"
    STALE = "stale"
    UNCHECKED = "unchecked"
    UNMARKED = ""  # It names no code.


class Finding(NamedTuple):
    path: str  # Where it is now, or was last.
    symbol: str
    fate: Fate


class CheckedNote(NamedTuple):
    id: str
    text: str
    tags: tuple[str, ...]
    created: str
    updated: str
    context: str
    freshness: Freshness
    since_import: bool  # It was tied after it was written, so a change in between would not show.
    about: tuple[Finding, ...]


class Checker:
    """Checks any number of notes against one snapshot. `root` is the root's path from the store's top."""

    def __init__(self, view: IndexView, root: str, *, is_partial: bool) -> None:
        self._view, self._root, self._is_partial = view, root, is_partial
        self._fingerprints = Fingerprints(view)

    def check(self, note: Note) -> CheckedNote:
        findings = tuple(map(self.find, note.anchors or ()))
        fates = {finding.fate for finding in findings}
        if fates & {Fate.CHANGED, Fate.GONE}:
            freshness = Freshness.STALE
        elif note.anchors is None or Fate.UNCHECKED in fates:
            freshness = Freshness.UNCHECKED
        else:
            freshness = Freshness.CURRENT if findings else Freshness.UNMARKED
        late = any(anchor.late for anchor in note.anchors or ())
        return CheckedNote(*note[:6], freshness, late, findings)

    def find(self, anchor: Anchor) -> Finding:
        if anchor.path.startswith(self._root):
            return self._find_at(anchor.path.removeprefix(self._root), anchor)
        outside = os.path.relpath(anchor.path, self._root).replace(os.sep, "/")
        unchecked = Finding(outside, anchor.symbol, Fate.UNCHECKED)
        if os.path.lexists(self._view.workspace.root / outside):
            return unchecked
        # It has left that place. Perhaps it came here, alone or because this root was renamed.
        if path := path_after_rename(self._view.workspace.root, self._root, anchor.path):
            found = self._find_at(path, anchor)
            return found._replace(fate=Fate.MOVED) if found.fate is Fate.UNCHANGED else found
        return self._moved(anchor) or unchecked

    def _find_at(self, path: str, anchor: Anchor) -> Finding:
        file, symbol, prints = self._view.files.get(path), anchor.symbol, self._fingerprints
        if file is None and os.path.isfile(self._view.workspace.absolute(path)):
            return Finding(path, symbol, Fate.UNCHECKED)
        if file and not symbol:
            return Finding(
                path, "", Fate.UNCHANGED if prints.file_matches(file, anchor.hash) else Fate.CHANGED
            )
        if file and (now := prints.of_symbol(file, symbol)):
            return Finding(path, symbol, Fate.UNCHANGED if now == anchor.hash else Fate.CHANGED)
        return self._moved(anchor) or Finding(path, symbol, Fate.UNCHECKED if self._is_partial else Fate.GONE)

    def _moved(self, anchor: Anchor) -> Finding | None:
        holders = self._fingerprints.files_holding(anchor.path, anchor.symbol, anchor.hash, anchor.lines)
        if len(holders) < max(anchor.copies, 1):
            return None
        name = anchor.path.rpartition("/")[2]
        likeliest = min(holders, key=lambda each: not each.path.endswith(name))
        return Finding(likeliest.path, anchor.symbol, Fate.MOVED)
