"""The Bloom filters of a project's files, in memory: which files may hold a word, or a run of text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress
from threading import Lock
from typing import TYPE_CHECKING

from codepith.index.grams import gram_hashes, gram_part, word_hashes, word_part
from codepith.model import File

if TYPE_CHECKING:
    from codepith.index.view import IndexView

_BY_COLUMN = 6  # This many bits leave so few files that the other bits are tested file by file.


class Filters:
    """Each answer has every file that fits, and rarely one more. Thread-safe."""

    def __init__(self) -> None:
        self._grams, self._words = _Table(gram_part), _Table(word_part)
        self._last: tuple[object, str, list[File]] = None, "", []  # Each step of a usage search asks again.

    def with_grams(self, view: "IndexView", alternatives: Sequence[Sequence[int]]) -> list[File]:
        """The files with all the `gram_hashes` of any alternative."""
        return self._grams.holding(view, alternatives) if all(alternatives) else list(view.files.values())

    def with_word(self, view: "IndexView", word: str) -> list[File]:
        """The files that spell it as a whole word. ASCII letters may be in either case."""
        files, asked, found = self._last
        if files is not view.files_by_id or asked != word:
            if word.isascii() and (hashes := word_hashes(word.encode())):
                found = self._words.holding(view, [hashes])
            else:
                found = self.with_grams(view, [gram_hashes([word.encode()], ascii_only=False)])
            self._last = view.files_by_id, word, found
        return found.copy()


class _Shelf:
    """Filters of one size, end to end, so that one slice takes the same byte of each."""

    def __init__(self, size: int) -> None:
        self.size, self.ids, self.bits = size, list[int](), bytearray()

    def holding_all(self, hashes: Sequence[int]) -> Iterator[int]:
        size, bits, count = self.size, self.bits, len(self.ids)
        shift = 33 - (size * 8).bit_length()
        places = [divmod(each >> shift, 8) for each in hashes]
        passed = int.from_bytes(b"\1" * count)  # A byte for each filter.
        for byte, bit in places[:_BY_COLUMN]:
            passed &= int.from_bytes(bits[byte::size]) >> bit
        rows: Iterable[int] = compress(range(count), passed.to_bytes(count)) if passed else ()
        for byte, bit in places[_BY_COLUMN:]:
            rows = [row for row in rows if bits[row * size + byte] >> bit & 1]
        return map(self.ids.__getitem__, rows)


class _Table:
    """One kind of filter. Those of files that are gone stay until they are a tenth of all."""

    def __init__(self, part: Callable[[bytes], bytes]) -> None:
        self._part, self._revision, self._lock = part, -1, Lock()
        self._ids: set[int] = set()
        self._shelves: dict[int, _Shelf] = {}

    def holding(self, view: "IndexView", alternatives: Sequence[Sequence[int]]) -> list[File]:
        with self._lock:
            if view.revision != self._revision:
                self._catch_up(view)
            shelves = self._shelves.values()
            ids = {each for hashes in alternatives for shelf in shelves for each in shelf.holding_all(hashes)}
        return [view.files_by_id[each] for each in ids if each in view.files_by_id]

    def _catch_up(self, view: "IndexView") -> None:
        missing = view.files_by_id.keys() - self._ids
        if len(self._ids) + len(missing) > 1.1 * len(view.files_by_id):
            self._ids, self._shelves, missing = set(), {}, set(view.files_by_id)
        query = "SELECT file, bits FROM grams WHERE file >= ?"
        for file_id, stored in view.db.execute(query, (min(missing),)) if missing else ():
            if file_id in missing:
                bits = self._part(stored)
                shelf = self._shelves.get(len(bits)) or self._shelves.setdefault(len(bits), _Shelf(len(bits)))
                shelf.bits += bits
                shelf.ids.append(file_id)
                self._ids.add(file_id)
        self._revision = view.revision
