"""The notes that belong beside a symbol in another tool's reply."""

from collections.abc import Iterable

from codepith.errors import UserError
from codepith.index.view import ChangedMeanwhile
from codepith.memory.locations import NoteLocations
from codepith.model import Symbol
from codepith.tools.core.context import Call

_SHOWN = 3


def note_lines(call: Call, symbols: Iterable[Symbol]) -> list[str]:
    """A line for each note on the symbols, their members or their files. Never fails.

        note a1b2c3d4 stale (Cart.total changed): Cart.total leaves out tax

    After an edit, release the index first, so that the notes are checked against the new code.
    """
    try:
        if not call.service(NoteLocations).exist():
            return []
        return _lines(call, list(dict.fromkeys((each.path, each.qualified) for each in symbols)))
    except UserError:
        return ["notes cannot be read; memory_list says why"]
    except ChangedMeanwhile:
        if call.has_written:  # The edit stands, and its call cannot start again.
            return []
        raise


def _lines(call: Call, targets: list[tuple[str, str]]) -> list[str]:
    from codepith.memory.freshness import FreshnessChecker
    from codepith.memory.notebook import Notebook
    from codepith.tools.core.notebook import anchor_pending_notes
    from codepith.tools.render import notes

    notebook = call.service(Notebook)
    # Problems with these imports are left for the memory tools to report.
    if call.service(NoteLocations).may_have_older:
        notebook.adopt_from_before_git()
    notebook.import_slimdex()
    targets += dict.fromkeys((path, "") for path, _ in targets)
    for _ in range(2):
        with notebook.reading() as store:
            root, has_unanchored = store.root, store.has_unanchored()
            anchors = [(path, *found) for path, name in targets for found in store.anchors_on(path, name)]
        if not has_unanchored:
            break
        anchor_pending_notes(call, notebook)
    if not anchors:
        return []
    view = call.index
    checker = FreshnessChecker(view, root, is_partial=call.is_partial)
    here = (
        note_id
        for path, note_id, anchor in anchors
        if anchor.path == root + path or checker.check_anchor(anchor).path == path
    )
    ids = list(dict.fromkeys(here))
    with notebook.reading() as store:
        found = [note for note_id in ids[:_SHOWN] if (note := store.note(note_id))]
    lines = [
        f"note {n.id} {notes.freshness_of(n)}: {notes.preview(n.text)}" for n in map(checker.check, found)
    ]
    if len(ids) > _SHOWN:
        lines.append(f"showing {_SHOWN} of {len(ids)} notes; memory_search finds the rest")
    return lines
