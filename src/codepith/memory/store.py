"""Reads and writes notes and digests, within one transaction of a `Database`."""

import json
import os
from collections.abc import Iterable, Sequence
from typing import Any

import apsw

from codepith.index.words import terms_of
from codepith.memory.records import Anchor, Digest, Note, timestamp

_COLUMNS = "number, id, text, tags, created, updated, context, untied_root"
_NEWEST_FIRST = "ORDER BY updated DESC, number DESC"


class NoteStore:
    """The queries on notes. `root` is the caller's root as a path from the store's top: "" or "packages/api/"."""

    def __init__(self, db: apsw.Connection, root: str) -> None:
        self._db = db
        self.root = root

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM notes").get)

    def note(self, note_id: str) -> Note | None:
        return next(iter(self._select("WHERE id = ?", note_id)), None)

    def newest(self, limit: int = -1, offset: int = 0) -> list[Note]:
        return self._select(f"{_NEWEST_FIRST} LIMIT ? OFFSET ?", limit, offset)

    def unanchored(self) -> list[Note]:
        return self._select("WHERE untied_root = ?", self.root)

    def texts(self) -> list[tuple[str, str, list[str]]]:
        """Every note's id, text and tags, newest first."""
        rows = self._db.execute(f"SELECT id, text, tags FROM notes {_NEWEST_FIRST}")
        return [(note_id, text, json.loads(tags) if tags != "[]" else []) for note_id, text, tags in rows]

    def with_terms(self, terms: Iterable[str], limit: int = -1) -> dict[str, float]:
        """The BM25 score, by id, of the notes that hold any of the terms. Best first."""
        query = " OR ".join('"' + term.replace('"', '""') + '"' for term in terms)
        best = "SELECT rowid, -rank AS score FROM words WHERE words MATCH ? ORDER BY rank LIMIT ?"
        select = (
            f"SELECT id, score FROM ({best}) AS best JOIN notes ON number = best.rowid ORDER BY score DESC"
        )
        return dict(self._db.execute(select, (query, limit))) if query else {}

    def anchors_on(self, path: str, symbol: str) -> list[tuple[str, Anchor]]:
        """Anchors that may point here, each with its note's id, newest first.

        Code may have moved, so this matches the symbol and its members in any file. Without a symbol,
        it matches the file's name in any folder.
        """
        where = (
            "symbol = ?2 OR (symbol > ?2 || '.' AND symbol < ?2 || '/')"
            if symbol
            else "symbol = ?2 AND substr('/' || path, -length(?1)) = ?1"
        )
        select = "SELECT id, path, symbol, hash, lines, copies, late FROM anchors JOIN notes ON number = note"
        rows = self._db.execute(
            f"{select} WHERE {where} {_NEWEST_FIRST}", ("/" + path.rpartition("/")[2], symbol)
        )
        return [(row[0], _anchor(row[1:])) for row in rows]

    def unused_id(self) -> str:
        while True:
            note_id = os.urandom(4).hex()
            # An id of digits alone, or one such as 1234e567, is turned into a number by some clients.
            if note_id[0].isalpha() and not self.note(note_id) and not self.was_deleted(note_id):
                return note_id

    def put(self, note: Note) -> None:
        """Adds the note, or replaces the one with its id."""
        self._erase(note.id)
        self._db.execute("DELETE FROM deleted WHERE id = ?", (note.id,))
        unanchored_root = self.root if note.anchors is None else None
        tags = json.dumps(note.tags, ensure_ascii=False)
        row = (note.id, note.text, tags, note.created, note.updated, note.context, unanchored_root)
        self._db.execute("INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)
        number = self._db.last_insert_rowid()
        anchors = [(number, *anchor) for anchor in note.anchors or ()]
        self._db.executemany("INSERT INTO anchors VALUES (?, ?, ?, ?, ?, ?, ?)", anchors)
        terms = " ".join(terms_of(" ".join([note.text, *note.tags])))
        self._db.execute("INSERT INTO words(rowid, terms) VALUES (?, ?)", (number, terms))

    def delete(self, note_id: str) -> None:
        """Leaves a tombstone, so that no import brings the note back unasked."""
        self._erase(note_id)
        self._db.execute("INSERT OR REPLACE INTO deleted VALUES (?, ?)", (note_id, timestamp()))

    def was_deleted(self, note_id: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM deleted WHERE id = ?", (note_id,)).get)

    def digest(self) -> Digest | None:
        row = self._db.execute(
            "SELECT text, covers, saved, hashes FROM digests WHERE root = ?", (self.root,)
        ).get
        return (
            Digest(row[0], tuple(json.loads(row[1])), row[2], json.loads(row[3] or "null")) if row else None
        )

    def other_digests(self) -> dict[str, Digest]:
        """By root, the latest first."""
        roots = self._db.execute("SELECT root FROM digests WHERE root != ? ORDER BY saved DESC", (self.root,))
        return {root: digest for (root,) in list(roots) if (digest := NoteStore(self._db, root).digest())}

    def has_unanchored(self) -> bool:
        notes = "SELECT 1 FROM notes WHERE untied_root = ?1"
        digest = "SELECT 1 FROM digests WHERE root = ?1 AND hashes IS NULL"
        return bool(self._db.execute(f"SELECT EXISTS({notes}) OR EXISTS({digest})", (self.root,)).get)

    def put_digest(self, digest: Digest) -> None:
        hashes = None if digest.hashes is None else json.dumps(digest.hashes)
        row = (self.root, digest.text, json.dumps(digest.covers), digest.saved, hashes)
        self._db.execute("INSERT OR REPLACE INTO digests VALUES (?, ?, ?, ?, ?)", row)

    def has_imported(self, source: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM imports WHERE source = ?", (source,)).get)

    def mark_imported(self, source: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO imports VALUES (?)", (source,))

    def _erase(self, note_id: str) -> None:
        number = self._db.execute("SELECT number FROM notes WHERE id = ?", (note_id,)).get
        if number is not None:
            for table, column in (("notes", "number"), ("anchors", "note"), ("words", "rowid")):
                self._db.execute(f"DELETE FROM {table} WHERE {column} = ?", (number,))

    def _select(self, clause: str, *bindings: Any) -> list[Note]:
        notes = []
        for row in list(self._db.execute(f"SELECT {_COLUMNS} FROM notes {clause}", bindings)):
            number, note_id, text, tags, created, updated, context, unanchored_root = row
            query = (
                "SELECT path, symbol, hash, lines, copies, late FROM anchors WHERE note = ? ORDER BY rowid"
            )
            anchors = (
                tuple(map(_anchor, self._db.execute(query, (number,)))) if unanchored_root is None else None
            )
            notes.append(Note(note_id, text, tuple(json.loads(tags)), created, updated, context, anchors))
        return notes


def _anchor(row: Sequence[Any]) -> Anchor:
    path, symbol, content, lines, copies, late = row
    return Anchor(path, symbol, content, lines, copies, bool(late))
