"""Turns JSON from a file, ours or slimdex-mcp's, into notes and digests. A bad field raises `ValueError`."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from codepith.errors import UserError
from codepith.memory.records import UNKNOWN_TIME, Anchor, Digest, Note, clean_tags, seconds_of, timestamp
from codepith.workspace.text import content_hash, decode

_SLIMDEX_VERSION = 1


def read_slimdex(path: Path) -> tuple[list[Note], Digest | None, list[str]]:
    """The notes or digest in one of slimdex-mcp's files, and a line for each fact that could not be read."""
    try:
        return slimdex_contents(json.loads(decode(path.read_bytes()).text))
    except (OSError, ValueError, RecursionError) as error:
        raise UserError(str(error)) from error


def slimdex_contents(document: Any) -> tuple[list[Note], Digest | None, list[str]]:
    """Raises `ValueError` if it is neither of slimdex-mcp's files."""
    if not isinstance(document, dict):
        raise ValueError("it is not a JSON object")
    if document.get("version", _SLIMDEX_VERSION) != _SLIMDEX_VERSION:
        raise ValueError(f"its version is {document['version']!r}, and only {_SLIMDEX_VERSION} is known")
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


def note_from(fields: Any) -> Note:
    """Only `text` is needed, so that a note can be added to a file by hand."""
    text = _body(fields)
    note_id = fields.get("id")
    if isinstance(note_id, int) and not isinstance(note_id, bool):
        note_id = str(note_id)
    note_id = _text({"id": note_id}, "id").strip() or content_hash(text.encode()).hex()[:8]
    if len(note_id.split()) > 1 or len(note_id) > 64:
        raise ValueError('"id" must be one word of at most 64 characters')
    created = _time(fields, "created", UNKNOWN_TIME)
    about = fields.get("about")
    if about is not None and not isinstance(about, list):
        raise ValueError('"about" must be a list')
    return Note(
        id=note_id,
        text=text,
        tags=clean_tags(_texts(fields, "tags")),
        created=created,
        updated=_time(fields, "updated", created),
        context=_text(fields, "context"),
        anchors=None if about is None else tuple(map(_anchor_from, about)),
    )


def digest_from(fields: Any, time_key: str) -> Digest:
    text, hashes = _body(fields), fields.get("hashes")
    if hashes is not None and not (
        isinstance(hashes, dict) and all(isinstance(h, str) for h in hashes.values())
    ):
        raise ValueError('"hashes" must map paths to text')
    for path in hashes or ():
        _inside(path)
    return Digest(text, _texts(fields, "covers"), _time(fields, time_key, UNKNOWN_TIME), hashes)


def _anchor_from(fields: Any) -> Anchor:
    if not isinstance(fields, Mapping) or not (_text(fields, "path") and _text(fields, "hash")):
        raise ValueError('each item of "about" needs a "path" and a "hash"')
    lines, copies = fields.get("lines", 0), fields.get("copies", 1)
    if not all(isinstance(number, int) and 0 <= number < 1 << 31 for number in (lines, copies)):
        raise ValueError('"lines" and "copies" must be whole numbers')
    path, late = _inside(_text(fields, "path")), bool(fields.get("late"))
    return Anchor(path, _text(fields, "symbol"), _text(fields, "hash"), lines, copies, late)


def _inside(path: str) -> str:
    if path.startswith(("/", "\\")) or path[1:2] == ":" or ".." in path.replace("\\", "/").split("/"):
        raise ValueError(f"the path {path!r} leaves the repository")
    return path


def _body(fields: Any) -> str:
    if not isinstance(fields, Mapping):
        raise ValueError("it is not an object")
    if not (text := _text(fields, "text")).strip():
        raise ValueError('it has no "text"')
    return text


def _text(fields: Mapping[str, Any], key: str) -> str:
    value = fields.get(key)
    if value is not None and not isinstance(value, str):
        raise ValueError(f'"{key}" must be text')
    # JavaScript cuts text in the middle of an emoji, and writes the half that is left.
    return (value or "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _texts(fields: Mapping[str, Any], key: str) -> tuple[str, ...]:
    values = fields.get(key) or []
    return tuple(_text({key: value}, key) for value in (values if isinstance(values, list) else [values]))


def _time(fields: Mapping[str, Any], key: str, default: str) -> str:
    written = _text(fields, key)
    try:
        return timestamp(seconds_of(written)) if written else default
    except (ValueError, OverflowError, OSError):
        raise ValueError(f'"{key}" is not a date such as 2026-01-31T09:00:00Z') from None
