from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from codepith.index.vectors import Embedder
from codepith.memory import recall
from codepith.memory.freshness import CheckedNote
from codepith.tools.core.context import Call
from codepith.tools.core.notebook import check_notes, open_notes
from codepith.tools.core.parameters import Positional, Range, Unlisted
from codepith.tools.core.table import Group, tool
from codepith.tools.render.notes import render_notes, truncated_notes
from codepith.tools.render.paging import Page, render_rest
from codepith.tools.wording import counted, some_of


@dataclass(frozen=True, kw_only=True)
class MemorySearch:
    """Find saved notes by meaning and words."""

    query: Annotated[str, Positional] = ""
    tag: str = ""
    full: bool = False
    limit: Annotated[int, Range(most=1000), Unlisted] = 10
    offset: Annotated[int, Range(least=0), Unlisted] = 0


@dataclass(frozen=True, kw_only=True)
class Matches(Page[CheckedNote]):
    searched: int
    by_words_only: int  # How many of the notes searched.
    _args: MemorySearch
    _tags: list[str]


def render(found: Matches) -> Iterator[str]:
    args = found._args
    if not found.searched and args.tag and found._tags:
        yield f"No note has the tag {args.tag}. Tags: {some_of(found._tags, 20)}."
    elif not found.searched:
        yield f"No note has the tag {args.tag}." if args.tag else "No notes are saved. memory_save adds one."
    elif not found:
        yield f"No match for {args.query!r} in {counted(found.searched, 'note')}. memory_list shows them."
    yield from render_notes(found.items, full=args.full)
    yield from render_rest(found)
    if found.by_words_only == found.searched > 0:
        yield "searched by words only: no model is loaded"
    elif found.by_words_only:
        yield f"{found.by_words_only} older notes were searched by words only; each search embeds more"


@tool(render=render, group=Group.REMEMBER, lean=True, example='"how are totals rounded"')
def memory_search(call: Call, args: MemorySearch) -> Matches:
    notebook, tag = open_notes(call), args.tag.strip().casefold()
    with notebook.reading() as store:
        rows = store.texts()
        word_scores = store.with_terms(recall.key_terms(args.query))
    texts = {note_id: text for note_id, text, tags in rows if not tag or tag in map(str.casefold, tags)}
    ids, unembedded = list(texts), 0
    if args.query.strip() and texts:
        ids, unembedded = recall.rank(args.query, texts, word_scores, call.service(Embedder))
    with notebook.reading() as store:
        notes = [
            note for note_id in ids[args.offset : args.offset + args.limit] if (note := store.note(note_id))
        ]
    return Matches(
        check_notes(call, truncated_notes(notes) if args.full else notes),
        len(ids),
        args.offset,
        searched=len(texts),
        by_words_only=unembedded,
        _args=args,
        _tags=[] if texts else sorted({each for _, _, tags in rows for each in tags}),
    )
