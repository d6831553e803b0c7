"""The text of files that are too large or too minified to index, but that a search must not pass over."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.index.grams import large_text_filter, passes
from codepith.index.index import Index
from codepith.index.view import IndexView
from codepith.model import File
from codepith.syntax.registry import detect_language, is_test_path
from codepith.workspace import skips
from codepith.workspace.stamps import Stamp, read_regular, settled_stamp_at, stamp_at
from codepith.workspace.text import NotText, content_hash

MOST_BYTES = 64_000_000  # Of one file, and of all that are kept in memory.
_FILTERED_BYTES = 1_000_000  # A file this large gets a filter when it is searched a second time.
_REASONS = (skips.TOO_LARGE, skips.MINIFIED, skips.UNREADABLE)
_SOURCE_MAP = ".map"  # Build output, which repeats its sources.
_ids = count(-1, -1)


class SkippedText(NamedTuple):
    file: File  # Its id is negative, and `IndexView.text` reads it like any other.
    reason: str
    text: bytes | None  # None if it cannot be read. Empty if it is binary, or cannot hold what is sought.


class SkippedFiles:
    """Secrets, and ignored, dependency and build files, are never among them."""

    def __init__(self, index: Index | None) -> None:
        """Without an index, only the files that were skipped for their content are known."""
        self._index = index
        self._kept: dict[str, tuple[Stamp, SkippedText]] = {}
        self._filters: dict[str, tuple[Stamp, File, bytes]] = {}  # The filter is empty after one search.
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
            self._filters = {path: each for path, each in self._filters.items() if path in self._listed[1]}
        return self._listed[1]

    def texts(self, view: IndexView, alternatives: Sequence[Sequence[int]] = ((),)) -> Iterator[SkippedText]:
        """What is sought has all the `gram_hashes` of one of the alternatives."""
        for path, reason in self._reasons(view).items():
            checkpoint()
            filtered_at, file, bits = self._filters.get(path, (None, None, b""))
            is_ruled_out = bits and not any(passes(bits, each) for each in alternatives)
            if file and is_ruled_out and filtered_at == stamp_at(f"{view.workspace.root}/{path}"):
                yield SkippedText(file, reason, b"")
                continue
            stamp, found = self._kept.get(path, (None, None))
            if found is None or stamp != stamp_at(f"{view.workspace.root}/{path}"):
                stamp = settled_stamp_at(f"{view.workspace.root}/{path}")
                found = _read(view, path, reason)
                self._kept.pop(path, None)
                sizes = (len(each.text or b"") for _, each in (*self._kept.values(), (stamp, found)))
                if sum(sizes) <= MOST_BYTES:
                    self._kept[path] = stamp, found
            if stamp and found.text and len(found.text) >= _FILTERED_BYTES:
                bits = (bits or large_text_filter(found.text)) if stamp == filtered_at else b""
                self._filters[path] = stamp, found.file, bits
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
