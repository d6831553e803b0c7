"""Stores the words of each file, in two forms.

Postings (FTS5) say which files hold a term, and choose the candidates for a question. A file's stream holds
its terms in order, two bytes each, so counts, phrases and lines are worked out only for those candidates.
No statistic is stored across files, so any sequence of edits ranks exactly as a fresh build does.
"""

import json
from collections import Counter
from enum import IntEnum
from typing import TYPE_CHECKING
from zlib import crc32

from codepith.index.passages import divide
from codepith.index.roles import role_of
from codepith.index.words import terms_of
from codepith.model import FileFacts

if TYPE_CHECKING:
    import apsw

SCHEMA = """
CREATE VIRTUAL TABLE term_postings USING fts5(
    terms, content='', contentless_delete=1, detail=none, tokenize='ascii'
);
CREATE TABLE term_files(file_id INTEGER PRIMARY KEY, length, role, cards);
CREATE TABLE term_streams(file_id INTEGER PRIMARY KEY, spans, openings, owners, names, body);
CREATE TABLE card_vectors(file_id, model, passages, vectors);
CREATE UNIQUE INDEX card_vectors_by_file ON card_vectors(file_id, model);
"""


class Tier(IntEnum):
    """A file has one row of postings for each tier, with the rowid `file_id << TIER_BITS | tier`."""

    PRESENT = 0
    FREQUENT = 1
    NAMED = 2  # In the name of a definition.
    PATH = 3


TIER_BITS = 2
LINE_BREAK = 0  # In a stream. No term has this code.

_FREQUENT_FROM = 4
# Codes stay below the surrogates, so a stream can be built as a string: `str.join` is the fastest join.
_CODES = 0xD7FF
_BREAK_TOKEN = b"\x01"
_MOST_CACHED_TOKENS = 150_000
# Bytes above ASCII stay in their token, for `terms_of` to split.
_SEPARATORS_TO_SPACES = bytes(b if b >= 0x80 or b == 0x0A or chr(b).isalnum() else 0x20 for b in range(256))
# Markup and translation catalogues repeat the code's words many times over. Text search covers them.
_LEFT_OUT = (".xml", ".svg", ".po", ".pot", ".xlf", ".xliff")

# Postings by tier, then the columns of `term_files` and of `term_streams`. None for a file left out.
Prepared = tuple[tuple[str, ...], tuple[int, int, int], tuple[bytes, str, bytes, bytes, bytes]] | None


def code_of(term: str) -> int:
    """A term's code in streams. Codes can collide, so a reader first checks the postings."""
    return crc32(term.encode()) % _CODES + 1


class _Codes(dict[bytes, str]):
    """The stream codes of each token seen. Source repeats its tokens, so nearly every lookup stays in C."""

    def __init__(self) -> None:
        super().__init__({_BREAK_TOKEN: chr(LINE_BREAK)})
        self.terms = {_BREAK_TOKEN: ""}

    def __missing__(self, token: bytes) -> str:
        terms = terms_of(token.decode(errors="ignore"))
        self.terms[token] = " ".join(terms)
        codes = self[token] = "".join([chr(code_of(term)) for term in terms])
        return codes

    def stream(self, tokens: list[bytes]) -> bytes:
        return "".join(map(self.__getitem__, tokens)).encode("utf-16-le")


_codes = _Codes()


def _tokens(text: bytes) -> list[bytes]:
    return text.translate(_SEPARATORS_TO_SPACES).replace(b"\n", b" \x01 ").split()


def is_left_out(path: str) -> bool:
    lowered = path.lower()
    return lowered.endswith(_LEFT_OUT) and not lowered.endswith("-meta.xml")


def prepare(path: str, text: bytes, language: str, facts: FileFacts, is_test: bool) -> Prepared:
    """All the work that needs no database, as plain values."""
    global _codes
    if is_left_out(path):
        return None
    if len(_codes) > _MOST_CACHED_TOKENS:
        _codes = _Codes()
    codes = _codes
    passages = divide(text, facts)
    tokens = _tokens(text + b"\n")
    name_tokens = _tokens("".join([name.replace("\n", " ") + "\n" for name in passages.names]).encode())
    path_tokens = _tokens(path.encode())
    body, names = codes.stream(tokens), codes.stream(name_tokens)
    codes.stream(path_tokens)

    counts = Counter(tokens)
    frequent = [token for token, count in counts.items() if count >= _FREQUENT_FROM]
    tiers = (counts, frequent, set(name_tokens), path_tokens)
    postings = tuple(" ".join(map(codes.terms.__getitem__, tier)) for tier in tiers)
    length = len(body) // 2 - counts[_BREAK_TOKEN]
    totals = (length, role_of(path, text, language, is_test).value, passages.cards)
    return postings, totals, (passages.spans, json.dumps(passages.openings), passages.owners, names, body)


def insert(db: "apsw.Connection", file_id: int, prepared: Prepared) -> None:
    if prepared is None:
        return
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
