"""The text of files that are too large or too minified to index, but that a search must not pass over."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.index.index import Index
from codepith.index.view import IndexView
from codepith.model import File
from codepith.syntax.registry import detect_language, is_test_path
from codepith.workspace import skips
from codepith.workspace.stamps import Stamp, read_regular, settled_stamp_at, stamp_at
from codepith.workspace.text import NotText, content_hash

MOST_BYTES = 64_000_000  # Of one file, and of all that are kept in memory.
_REASONS = (skips.TOO_LARGE, skips.MINIFIED, skips.UNREADABLE)
_SOURCE_MAP = ".map"  # Build output, which repeats its sources.
_ids = count(-1, -1)


class SkippedText(NamedTuple):
    file: File  # Its id is negative, and `IndexView.text` reads it like any other.
    reason: str
    text: bytes | None  # None if it cannot be read. Empty if it is binary.


class SkippedFiles:
    """Secrets, and ignored, dependency and build files, are never among them."""

    def __init__(self, index: Index | None) -> None:
        """Without an index, only the files that were skipped for their content are known."""
        self._index = index
        self._kept: dict[str, tuple[Stamp, SkippedText]] = {}
        self._listed: tuple[object, dict[str, str]] = None, {}

    def _reasons(self, view: IndexView) -> dict[str, str]:
        """In order of path."""
        by_name = self._index.planner.disk_status().skipped if self._index else {}
        if self._listed[0] != (view.revision, by_name):
            skipped = {**by_name, **view.skipped()}.items()
            wanted = (
                each for each in skipped if each[1] in _REASONS and not each[0].endswith((_SOURCE_MAP, "/"))
            )
            self._listed = (view.revision, by_name), dict(sorted(wanted))
            self._kept = {path: kept for path, kept in self._kept.items() if path in self._listed[1]}
        return self._listed[1]

    def texts(self, view: IndexView) -> Iterator[SkippedText]:
        for path, reason in self._reasons(view).items():
            checkpoint()
            stamp, found = self._kept.get(path, (None, None))
            if found is None or stamp != stamp_at(f"{view.workspace.root}/{path}"):
                stamp = settled_stamp_at(f"{view.workspace.root}/{path}")
                found = _read(view, path, reason)
                self._kept.pop(path, None)
                sizes = (len(each.text or b"") for _, each in (*self._kept.values(), (stamp, found)))
                if sum(sizes) <= MOST_BYTES:
                    self._kept[path] = stamp, found
            yield found


def _read(view: IndexView, path: str, reason: str) -> SkippedText:
    file = File(next(_ids), path, "")
    try:
        raw = read_regular(f"{view.workspace.root}/{path}", MOST_BYTES)
        text = view.workspace.decode(path, raw).text
    except OSError:
        return SkippedText(file, reason, None)
    except NotText:
        return SkippedText(file, reason, b"")
    language = detect_language(path, text, view.workspace.settings.languages)
    file = File(file.id, path, language, content_hash(raw), len(raw), is_test=is_test_path(path, language))
    return SkippedText(file, reason, text)
