"""Reads the notes and digest that slimdex-mcp left in a repository. Its files are never changed."""

import json
from pathlib import Path
from typing import Any

from codepith.errors import UserError
from codepith.memory.exchange.validation import digest_from, note_from
from codepith.memory.records import Digest, Note
from codepith.workspace.text import decode

_VERSION = 1


def read_file(path: Path) -> tuple[list[Note], Digest | None, list[str]]:
    """The notes or the digest, and a line for each fact that could not be read."""
    try:
        return contents_of(json.loads(decode(path.read_bytes()).text))
    except (OSError, ValueError, RecursionError) as error:
        raise UserError(str(error)) from error


def contents_of(document: Any) -> tuple[list[Note], Digest | None, list[str]]:
    """Raises `ValueError` if it is neither of slimdex-mcp's files."""
    if not isinstance(document, dict):
        raise ValueError("it is not a JSON object")
    if document.get("version", _VERSION) != _VERSION:
        raise ValueError(f"its version is {document['version']!r}, and only {_VERSION} is known")
    if "facts" not in document:
        return [], digest_from(document, "savedAt"), []
    if not isinstance(document["facts"], list):
        raise ValueError('"facts" is not a list')
    notes, problems = [], []
    for number, fact in enumerate(document["facts"], 1):
        try:
            notes.append(note_from(fact))
        except ValueError as error:
            problems.append(f"fact {number}: {error}")
    return notes, None, problems
