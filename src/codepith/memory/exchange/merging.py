"""Brings notes from elsewhere into the store. Doing it twice adds nothing."""

from collections.abc import Iterable
from dataclasses import dataclass

from codepith.memory.records import Digest, Note
from codepith.memory.store import NoteStore
from codepith.workspace.text import content_hash


@dataclass
class Merged:
    added: int = 0
    updated: int = 0
    known: int = 0  # Here already, the same or in a later version.
    deleted_here: int = 0
    digest: bool = False


def merge(store: NoteStore, notes: Iterable[Note], digest: Digest | None, *, restore: bool = False) -> Merged:
    merged = Merged()
    for note in notes:
        ours = store.note(note.id)
        if ours and ours.text != note.text and (ours.created != note.created or ours.updated == note.updated):
            # Another note with this id, or one edited by hand. Neither text is known to be later: keep both.
            note = note._replace(id=spare_id(note))
            ours = store.note(note.id)
        if ours and ours.updated >= note.updated:
            merged.known += 1
        elif store.was_deleted(note.id) and not restore:
            merged.deleted_here += 1
        else:
            store.put(note)
            merged.updated += ours is not None
            merged.added += ours is None
    present = store.digest()
    if digest and (present is None or present.saved < digest.saved):
        store.put_digest(digest)
        merged.digest = True
    return merged


def spare_id(note: Note) -> str:
    """For a note whose id is taken. It is the same on every machine."""
    return content_hash(f"{note.id}\n{note.text}".encode()).hex()[:8]
