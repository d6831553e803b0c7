"""The index's tables, and the version that names its file."""

import os
import zlib
from functools import cache
from importlib.util import find_spec
from typing import Final

from codepith.model import Symbol

FORMAT = 1
_READERS = ("tree_sitter", "chardet", "pystemmer", "snowballstemmer")

# A symbol's id is its file's id followed by its position in the file, so a file's symbols are one range.
ORDINAL_BITS = 20
ORDINAL_MASK = (1 << ORDINAL_BITS) - 1
FIRST_STORED_FIELD: Final = 2  # The id gives a `Symbol`'s first two fields, its file and ordinal.
SYMBOL_COLUMNS = ", ".join(f'"{name}"' for name in Symbol._fields[FIRST_STORED_FIELD:])

_PUNCTUATION = "".join(
    chr(code) for code in range(33, 127) if not chr(code).isalnum() and chr(code) not in "'\""
)

SCHEMA = f"""
CREATE TABLE state(home, serial, revision, generation, next_id, complete);
CREATE TABLE survey(saved);
CREATE TABLE files(
    id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, language, hash, size, lines, symbols, is_test,
    interface_hash, stamp, serial, skipped, problem, options, lacking
);
CREATE INDEX files_by_serial ON files(serial);
CREATE TABLE symbols(id INTEGER PRIMARY KEY, {SYMBOL_COLUMNS});
CREATE INDEX symbols_by_name ON symbols(name, kind);
CREATE TABLE uses(file INTEGER PRIMARY KEY, blob);
CREATE TABLE grams(file INTEGER PRIMARY KEY, bits);
CREATE VIRTUAL TABLE mentions USING fts5(
    names, content='', contentless_delete=1, detail=none, tokenize="ascii tokenchars '{_PUNCTUATION}'"
);
CREATE VIRTUAL TABLE term_postings USING fts5(
    terms, content='', contentless_delete=1, detail=none, tokenize='ascii'
);
CREATE TABLE term_files(file_id INTEGER PRIMARY KEY, length, role, cards);
CREATE TABLE term_streams(file_id INTEGER PRIMARY KEY, spans, openings, owners, names, body);
CREATE TABLE card_vectors(file_id, model, passages, vectors);
CREATE UNIQUE INDEX card_vectors_by_file ON card_vectors(file_id, model);
"""

# The tokenizer would split at the first kind of character, and fold the case of the second.
_ESCAPES = {code: f"^{code:03}" for code in (*range(33), *b"'\"^\x7f")}
_ESCAPES |= {code: f"^{chr(code).lower()}" for code in range(ord("A"), ord("Z") + 1)}


def mention_token(name: str) -> str:
    """One token that stands for this name and no other."""
    return name if name.isidentifier() and name.islower() else name.translate(_ESCAPES)


def symbol_ids(file_id: int) -> tuple[int, int]:
    return file_id << ORDINAL_BITS, file_id << ORDINAL_BITS | ORDINAL_MASK


@cache
def version() -> str:
    """Changes with the code, queries and grammars that produce facts, so nobody has to remember to bump it."""
    package = os.path.dirname(os.path.dirname(__file__))
    paths = [os.path.join(package, "model.py")]
    paths += [os.path.join(package, "workspace", f"{name}.py") for name in ("text", "encodings", "notebooks")]
    for layer in ("facts", "syntax", "index"):
        for folder, folders, names in os.walk(os.path.join(package, layer)):
            folders[:] = [name for name in folders if not name.startswith(("__", "fixture", "frameworks"))]
            paths += [os.path.join(folder, name) for name in names if not name.startswith("fixture")]
    digest = zlib.crc32(" ".join(_installed_readers()).encode())
    for path in sorted(paths):
        with open(path, "rb", buffering=0) as stream:
            digest = zlib.crc32(stream.read(), digest)
    return f"{FORMAT}-{digest:08x}"


def _installed_readers() -> list[str]:
    # The names of the metadata folders hold the versions. importlib.metadata is too slow to import.
    spec = find_spec("tree_sitter")
    if spec is None or spec.origin is None:
        return []
    entries = os.listdir(os.path.dirname(os.path.dirname(spec.origin)))
    return sorted(
        entry for entry in entries if entry.lower().startswith(_READERS) and entry.endswith("-info")
    )
