"""The file of notes that a team commits: one JSON object a line, in the order of their ids.

Ids are random, so two people's additions seldom meet, and a merge that keeps both sides is always right.
"""

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from codepith.errors import UserError
from codepith.memory.exchange.merging import spare_id
from codepith.memory.exchange.parsing import digest_from, note_from, slimdex_contents
from codepith.memory.records import Anchor, Digest, Note
from codepith.memory.store import NoteStore
from codepith.workspace.text import NotText, decode

DEFAULT_FILE = "codepith-notes.jsonl"
FORMAT = 1
_HEADER = "codepith-notes"
_CONFLICT_MARK = re.compile(r"([<=>|])\1{6}( |$)")
_MOST_DIGEST_HASHES = 200  # More would make its line unreadable. The importer then goes by file times.


class Export(NamedTuple):
    notes: list[Note]
    digests: dict[str, Digest]  # By the root's path from the top.


def read_export(raw: bytes, name: str, root: str | None) -> Export:
    """The notes and digests in a file. One bad line refuses all of it.

    `root` is the root to import into, or None if the file is about to be overwritten by an export.
    An import also accepts slimdex-mcp's files.
    """
    try:
        text = decode(raw).text.decode()
    except NotText:
        raise UserError(f"{name} is binary, not a file of notes. Nothing was changed.") from None
    if root is not None and (export := _as_slimdex(text, name, root)):
        return export
    notes: list[Note] = []
    digests: dict[str, Digest] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or _CONFLICT_MARK.match(line):
            continue
        try:
            fields = json.loads(line)
            if isinstance(fields, dict) and _HEADER in fields:
                if fields[_HEADER] != FORMAT:
                    raise ValueError(f"its format is {fields[_HEADER]!r}, and this codepith reads {FORMAT}")
            elif isinstance(fields, dict) and isinstance(fields.get("digest"), str):
                digest, key = digest_from(fields, "saved"), fields["digest"]
                digests[key] = max(digest, digests.get(key, digest), key=lambda each: each.saved)
            else:
                notes.append(note_from(fields))
        except (ValueError, RecursionError) as error:
            reason = (
                f"it is not one JSON object ({error.msg})"
                if isinstance(error, json.JSONDecodeError)
                else error
            )
            raise UserError(f"{name}:{number} cannot be read: {reason}. Nothing was changed.") from None
    if root is None and text.strip() and _HEADER not in text:
        raise UserError(f"{name} is not a file of codepith's notes, so it was not overwritten. Name another.")
    # After a merge a note can be there twice. The later version is then met first.
    return Export(sorted(notes, key=lambda note: note.updated, reverse=True), digests)


def _as_slimdex(text: str, name: str, root: str) -> Export | None:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if not isinstance(document, dict) or not {"facts", "savedAt"} & document.keys():
        return None
    try:
        notes, digest, problems = slimdex_contents(document)
    except ValueError as error:
        notes, digest, problems = [], None, [str(error)]
    if problems:
        raise UserError(f"{name} cannot be read: {problems[0]}. Nothing was changed.")
    return Export(notes, {root: digest} if digest else {})


def with_store(export: Export, store: NoteStore) -> Export:
    """The export to write: the store's notes, plus the file's unless they are outdated or were deleted here."""
    notes = {note.id: [note] for note in store.newest()}
    for note in export.notes:
        if spare_id(note) in notes or store.was_deleted(spare_id(note)):
            note = note._replace(id=spare_id(note))
        versions = notes.setdefault(note.id, [])
        if store.was_deleted(note.id) or any(_supersedes(kept, note) for kept in versions):
            continue
        versions[:] = [*(kept for kept in versions if not _supersedes(note, kept)), note]
    digests = dict(export.digests)
    if ours := store.digest():
        digests[store.root] = max(ours, digests.get(store.root, ours), key=lambda each: each.saved)
    return Export([note for versions in notes.values() for note in versions], digests)


def _supersedes(note: Note, other: Note) -> bool:
    is_correction = note.created == other.created and note.updated > other.updated
    return is_correction or (note.text == other.text and note.updated >= other.updated)


def export_text(export: Export) -> str:
    lines: list[dict[str, Any]] = [{_HEADER: FORMAT}]
    lines += [_digest_fields(root, digest) for root, digest in sorted(export.digests.items())]
    lines += [_note_fields(note) for note in sorted(export.notes, key=lambda note: (note.id, note.text))]
    text = "".join(json.dumps(fields, ensure_ascii=False) + "\n" for fields in lines)
    # Some editors end a line at these.
    return re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)


def write_export(path: Path, export: Export) -> None:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with open(draft, "xb") as stream:
            stream.write(export_text(export).encode())
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _note_fields(note: Note) -> dict[str, Any]:
    """Leaves out `context`: what one person searched for is not for the team."""
    fields: dict[str, Any] = {"id": note.id, "text": note.text, "tags": note.tags, "created": note.created}
    if note.updated != note.created:
        fields["updated"] = note.updated
    if note.anchors is not None:
        defaults = {**Anchor._field_defaults, "symbol": ""}
        fields["about"] = [
            {key: value for key, value in anchor._asdict().items() if value != defaults.get(key)}
            for anchor in note.anchors
        ]
    return fields


def _digest_fields(root: str, digest: Digest) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "digest": root,
        "text": digest.text,
        "covers": digest.covers,
        "saved": digest.saved,
    }
    if digest.hashes is not None and len(digest.hashes) <= _MOST_DIGEST_HASHES:
        fields["hashes"] = dict(sorted(digest.hashes.items()))
    return fields
