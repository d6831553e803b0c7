"""Checks the fields of notes and digests that come from a file. Each function raises `ValueError`."""

from collections.abc import Mapping
from typing import Any

from codepith.memory.records import UNKNOWN_TIME, Anchor, Digest, Note, clean_tags, seconds_of, timestamp
from codepith.workspace.text import content_hash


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
