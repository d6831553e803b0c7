"""Stores the words of each file, in two forms.

Postings (FTS5) say which files hold a term, and choose the candidates for a question. A file's stream holds
its terms in order, two bytes each, so counts, phrases and lines are worked out only for those candidates.
No statistic is stored across files, so any sequence of edits ranks exactly as a fresh build does.
"""

import json
import sys
from array import array
from enum import IntEnum
from threading import Lock
from typing import TYPE_CHECKING
from zlib import crc32

from codepith.index.passages import divide
from codepith.index.roles import role_of
from codepith.index.words import LONGEST_WORD, split_words, stem
from codepith.model import FileFacts

if TYPE_CHECKING:
    import apsw
    import numpy as np
    from numpy.typing import NDArray


class Tier(IntEnum):
    """A file has one row of postings for each tier, with the rowid `file_id << TIER_BITS | tier`."""

    PRESENT = 0
    FREQUENT = 1
    NAMED = 2  # In the name of a definition.
    PATH = 3


TIER_BITS = 2
LINE_BREAK = 0  # In a stream. No term has this code.

_FREQUENT_FROM = 4
_CODES = 0xFFFF
_BREAK_TOKEN = b"\x01"
_MOST_CACHED_TOKENS = 150_000
# Bytes above ASCII stay in their token, for `split_words` to split.
_SEPARATORS_TO_SPACES = bytes(b if b >= 0x80 or b == 0x0A or chr(b).isalnum() else 0x20 for b in range(256))
# Markup and translation catalogues repeat the code's words many times over. Text search covers them.
_LEFT_OUT = (".xml", ".svg", ".po", ".pot", ".xlf", ".xliff")

# Postings by tier, then the columns of `term_files` and of `term_streams`.
Prepared = tuple[tuple[str, ...], tuple[int, int, int], tuple[bytes, str, bytes, bytes, bytes]]


def code_of(term: str) -> int:
    """A term's code in streams. Codes can collide, so a reader first checks the postings."""
    return crc32(term.encode()) % _CODES + 1


class _Vocabulary(dict[bytes, str]):
    """Each token seen, as one character for each of its terms: the term's number in this process.

    Source repeats its tokens, so nearly every lookup stays in C, and `str.join` is the fastest join.
    """

    def __init__(self) -> None:
        super().__init__({_BREAK_TOKEN: chr(0)})
        self.terms = [""]  # By number.
        self._codes = array("H", [LINE_BREAK])
        self._numbers: dict[str, str] = {}  # By word.

    def __missing__(self, token: bytes) -> str:
        words = (
            [token.decode()]
            if token.isalpha() and token.islower()
            else split_words(token.decode(errors="ignore"))
        )
        numbers = self[token] = "".join([self._numbers.get(word) or self._add(word) for word in words])
        return numbers

    def _add(self, word: str) -> str:
        if len(word) > LONGEST_WORD or len(self.terms) > sys.maxunicode:
            return ""
        term = stem(word)
        # The mark keeps terms apart from words, since a stem can be a word with another stem.
        number = self._numbers.setdefault("=" + term, chr(len(self.terms)))
        if ord(number) == len(self.terms):
            self.terms.append(term)
            self._codes.append(code_of(term))
        self._numbers[word] = number
        return number

    def numbers(self, text: bytes) -> "NDArray[np.uint32]":
        import numpy as np

        joined = "".join(map(self.__getitem__, _tokens(text)))
        return np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), "<u4")

    def stream(self, numbers: "NDArray[np.uint32]") -> bytes:
        import numpy as np

        return np.frombuffer(self._codes, np.uint16).take(numbers).tobytes()

    def posting(self, numbers: "NDArray[np.uint32]") -> str:
        return " ".join(map(self.terms.__getitem__, numbers.tolist()))


_vocabulary = _Vocabulary()
_preparing = Lock()


def _tokens(text: bytes) -> list[bytes]:
    return text.translate(_SEPARATORS_TO_SPACES).replace(b"\n", b" \x01 ").split()


def covers(path: str, search_suffixes: tuple[str, ...]) -> bool:
    lowered = path.lower()
    return not lowered.endswith(_LEFT_OUT) or lowered.endswith(("-meta.xml", *search_suffixes))


def prepare(path: str, text: bytes, language: str, facts: FileFacts, is_test: bool) -> Prepared:
    """All the work that needs no database, as plain values."""
    import numpy as np

    global _vocabulary
    passages = divide(text, facts)
    name_lines = "".join([name.replace("\n", " ") + "\n" for name in passages.names]).encode()
    with _preparing:
        if max(len(_vocabulary), len(_vocabulary.terms)) > _MOST_CACHED_TOKENS:
            _vocabulary = _Vocabulary()
        body, names, in_path = map(_vocabulary.numbers, (text + b"\n", name_lines, path.encode()))
        present, counts = np.unique(body, return_counts=True)
        tiers = (present, present[counts >= _FREQUENT_FROM], names, in_path)
        postings = tuple(map(_vocabulary.posting, tiers))
        streams = _vocabulary.stream(names), _vocabulary.stream(body)
    length = len(body) - int(counts[0])  # Line breaks have the lowest number.
    totals = (length, role_of(path, text, language, is_test).value, passages.cards)
    return postings, totals, (passages.spans, json.dumps(passages.openings), passages.owners, *streams)


def insert(db: "apsw.Connection", file_id: int, prepared: Prepared) -> None:
    postings, totals, streams = prepared
    rows = [(file_id << TIER_BITS | tier, terms) for tier, terms in enumerate(postings) if terms]
    db.executemany("INSERT INTO term_postings(rowid, terms) VALUES (?, ?)", rows)
    db.execute("INSERT INTO term_files VALUES (?, ?, ?, ?)", (file_id, *totals))
    db.execute("INSERT INTO term_streams VALUES (?, ?, ?, ?, ?, ?)", (file_id, *streams))


def delete(db: "apsw.Connection", file_id: int) -> None:
    rowids = [(file_id << TIER_BITS | tier,) for tier in Tier]
    db.executemany("DELETE FROM term_postings WHERE rowid = ?", rowids)
    for table in ("term_files", "term_streams", "card_vectors"):
        db.execute(f"DELETE FROM {table} WHERE file_id = ?", (file_id,))
