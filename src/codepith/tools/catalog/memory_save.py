from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from codepith.errors import UserError
from codepith.index.vectors import Embedder
from codepith.memory import recall
from codepith.memory.anchoring import MAX_ANCHORS, Anchorer
from codepith.memory.journal.entries import summarise
from codepith.memory.journal.store import Journal
from codepith.memory.records import MAX_NOTE_CHARS, Note, clean_tags, seconds_of, timestamp
from codepith.tools.core.context import Call
from codepith.tools.core.notebook import note_with_id, open_notes
from codepith.tools.core.parameters import Help, Longest, NotBlank, Positional
from codepith.tools.core.table import Effect, Group, tool
from codepith.tools.render.notes import preview
from codepith.tools.wording import some_of

_CONTEXT_CALLS = 8


@dataclass(frozen=True, kw_only=True)
class MemorySave:
    """Keep a decision or trap. Name its symbols: it goes stale with them."""

    text: Annotated[str, Longest(MAX_NOTE_CHARS), NotBlank, Positional]
    tags: Annotated[tuple[str, ...], Longest(50)] = ()
    id: Annotated[str, Help("Correct this note")] = ""


@dataclass(frozen=True)
class Earlier:
    id: str
    text: str


@dataclass(frozen=True)
class Saved:
    id: str
    corrected: bool
    about: list[str] | None  # None until the first index is complete.
    ambiguous: dict[str, int]
    left_out: int
    near_duplicate: Earlier | None


def render(saved: Saved) -> Iterator[str]:
    done = f"{'corrected' if saved.corrected else 'saved'} {saved.id}"
    if saved.about is None:
        yield f"{done}; it will be tied to the code once the first index is complete"
    elif saved.about:
        yield f"{done}, tied to {some_of(saved.about, 8)}"
    else:
        yield f"{done}, tied to no code: it names no indexed symbol or file (a plain word needs backticks)"
    for name, count in list(saved.ambiguous.items())[:5]:
        yield f"not tied to {name}, which could be {count} things; write it with its class or path, and id={saved.id}"
    if saved.left_out:
        yield f"not tied to {saved.left_out} more names: the most for one note is {MAX_ANCHORS}"
    if earlier := saved.near_duplicate:
        yield f"near duplicate of {earlier.id}: {preview(earlier.text)}"
        yield "If they say the same, memory_delete one."


@tool(
    render=render,
    group=Group.REMEMBER,
    effect=Effect.STORES,
    lean=True,
    example='"Cart.total rounds once, after tax" --tags billing',
)
def memory_save(call: Call, args: MemorySave) -> Saved:
    notebook = open_notes(call)
    anchoring = Anchorer(call.index, notebook.root()).anchor(args.text)
    anchors = None if call.is_partial else anchoring.anchors
    tags = clean_tags(",".join(args.tags).split(","))
    note = Note("", args.text, tags, timestamp(), timestamp(), _context(call), anchors)
    with notebook.reading() as store:
        alike = recall.similar_by_words(store, note._replace(id=args.id.strip()))
    duplicate = recall.near_duplicate(note.text, alike, call.service(Embedder))
    # Last, so that nothing can fail, and have the call tried again, once the note is stored.
    with notebook.writing() as store:
        if args.id:
            old = note_with_id(store, args.id)
            updated = max(note.updated, timestamp(seconds_of(old.updated) + 0.001))
            note = note._replace(id=old.id, tags=note.tags or old.tags, created=old.created, updated=updated)
        else:
            note = note._replace(id=store.unused_id())
        store.put(note)
    paths = [(anchor.path.removeprefix(store.root), anchor.symbol) for anchor in anchors or ()]
    about = None if anchors is None else [f"{path}:{symbol}" if symbol else path for path, symbol in paths]
    return Saved(
        note.id,
        bool(args.id),
        about,
        anchoring.ambiguous,
        anchoring.left_out,
        duplicate and Earlier(duplicate.id, duplicate.text),
    )


def _context(call: Call) -> str:
    """What this conversation had just been looking at."""
    try:
        work = summarise(call.service(Journal).latest_work(_CONTEXT_CALLS, call.session.id))
    except (UserError, OSError):
        return ""
    return ", ".join(list(dict.fromkeys([*work.symbols_edited, *work.symbols, *work.files_read]))[:6])
