"""What the tools that show notes share: opening them, checking them, and their lines."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from codepith.errors import UserError
from codepith.memory.freshness import CheckedAnchor, CheckedNote, Freshness, FreshnessChecker, Status
from codepith.memory.notebook import ImportResult, Notebook
from codepith.memory.records import UNKNOWN_TIME, Note
from codepith.memory.store import NoteStore
from codepith.tools.core.context import Call
from codepith.tools.render.wording import counted, some_of

PREVIEW_CHARS = 150
_REASONS_SHOWN = 3
_TAG_CHARS = 60
_FULL_REPLY_CHARS = 40_000


def open_notes(call: Call) -> Notebook:
    """The project's notes, with any from slimdex-mcp or from before `git init` brought in."""
    notebook = call.service(Notebook)
    if problem := notebook.adopt_from_before_git():
        call.notice(f"warning: notes from before git init were not brought in. {problem}")
    for each in notebook.import_slimdex():
        for line in _render_import(each):
            call.notice(line)
    anchor_pending_notes(call, notebook)
    return notebook


def _render_import(outcome: ImportResult) -> Iterator[str]:
    source, merged, problems = outcome
    if merged is None:
        yield f"warning: {source} was not imported: {problems[0]}. It is tried again once it is mended."
        return
    yield from (f"warning: {source} was not imported whole: {each}" for each in problems[:_REASONS_SHOWN])
    if merged.added or merged.digest:
        yield f"imported {'the digest' if merged.digest else counted(merged.added, 'note')} from {source}"


def anchor_pending_notes(call: Call, notebook: Notebook) -> None:
    if notebook.has_unanchored() and (view := call.index) and not call.is_partial:
        notebook.anchor_pending(view)


def check_notes(call: Call, notes: Sequence[Note]) -> list[CheckedNote]:
    """Call it outside any transaction on the store, since it may wait for the index."""
    if not notes:
        return []
    view = call.index
    checker = FreshnessChecker(view, call.service(Notebook).root(), is_partial=call.is_partial)
    return [checker.check(note) for note in notes]


def note_with_id(store: NoteStore, note_id: str) -> Note:
    if note := store.note(note_id.strip()):
        return note
    raise UserError(f"There is no note {note_id}. memory_list and memory_search show ids.")


def truncated_notes(notes: Sequence[Note]) -> list[Note]:
    """As many whole notes as one reply should hold, and always the first."""
    kept: list[Note] = []
    room = _FULL_REPLY_CHARS
    for note in notes:
        room -= len(note.text) + 200
        if room < 0 and kept:
            break
        kept.append(note)
    return kept


def preview(text: str, length: int = PREVIEW_CHARS) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def target_of(anchor: CheckedAnchor) -> str:
    return f"{anchor.path}:{anchor.symbol}" if anchor.symbol else anchor.path


def freshness_of(note: CheckedNote) -> str:
    """`current`, `stale (Cart.total changed)`, or nothing for a note that names no code."""
    if note.freshness is Freshness.CURRENT:
        return "current since import" if note.since_import else "current"
    statuses = (Status.CHANGED, Status.GONE) if note.freshness is Freshness.STALE else (Status.UNCHECKED,)
    words = {Status.CHANGED: "changed", Status.GONE: "is gone", Status.UNCHECKED: "is not indexed here"}
    reasons = [
        f"{each.symbol or each.path} {words[each.fate]}" for each in note.about if each.fate in statuses
    ]
    return f"{note.freshness} ({some_of(reasons, _REASONS_SHOWN)})" if reasons else note.freshness


def heading_of(note: CheckedNote, tag_chars: int = _TAG_CHARS) -> str:
    day = "undated" if note.updated == UNKNOWN_TIME else note.updated[:10]
    tags = f"[{preview(', '.join(note.tags), tag_chars)}]" if note.tags else ""
    return " ".join(filter(None, [note.id, day, freshness_of(note), tags]))


def note_line(note: CheckedNote, length: int = PREVIEW_CHARS) -> str:
    return f"{heading_of(note)}: {preview(note.text, length)}"


def render_notes(notes: Iterable[CheckedNote], *, full: bool) -> Iterator[str]:
    for note in notes:
        yield f"{heading_of(note)}: {note.text}" if full else note_line(note)


def digest_freshness(statuses: Iterable[Status]) -> str:
    """`stale (2 changed, 1 added, 40 unchanged)`"""
    counts = Counter(statuses)
    if counts.keys() & {Status.CHANGED, Status.GONE, Status.ADDED}:
        freshness = Freshness.STALE
    else:
        freshness = Freshness.CURRENT if counts.keys() == {Status.UNCHANGED} else Freshness.UNCHECKED
    return f"{freshness} (files: {', '.join(f'{count} {fate}' for fate, count in counts.items()) or 'none'})"
