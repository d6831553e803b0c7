"""Turns a mover's drafts into the new text of each file."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from codepith.edit.refactor.move.drafts import Draft, cut, edited, without_items
from codepith.edit.refactor.move.mover import Mover
from codepith.edit.source_change import TextEdit
from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import Context, Form, Import


def assembled(mover: Mover) -> dict[str, Outline]:
    """By each file's path before the move. The edits inside the code that leaves a file go with it."""
    drafts = mover.drafts
    edits = {
        path: [*each.edits, *_removals(mover, each.outline, each.dropped)] for path, each in drafts.items()
    }
    pieces = [mover.arriving(path, span, edits[path]) for path, each in drafts.items() for span in each.cuts]
    results = {}
    for path, draft in drafts.items():
        own = [_arrival(mover, mover.gap.join(pieces))] if pieces and path == mover.target else []
        own += [*(each for each in edits[path] if not draft.is_cut(each.start)), *map(cut, draft.cuts)]
        result = _with_text(draft.outline, edited(draft.outline.source, own))
        if path == mover.target or mover.is_code(path):
            result = _without_unused(mover, draft, Outline(mover.with_added(result.source, draft.added)))
            result = _with_text(result, mover.tidied(result))
        results[path] = result
    return results


def _with_text(outline: Outline, text: bytes) -> Outline:
    return outline if text == outline.text else Outline(outline.source.with_text(text))


def _arrival(mover: Mover, code: bytes) -> TextEdit:
    text = mover.outline(mover.target).text
    start = len(text) if mover.insert_at is None else mover.insert_at
    line_ends = start - len(text[:start].rstrip(b"\n"))
    above = mover.gap[line_ends:] if text[:start].strip() else b""
    return TextEdit(start, start, above + code + (b"\n" if mover.insert_at is None else mover.gap))


def _without_unused(mover: Mover, draft: Draft, result: Outline) -> Outline:
    """Drops only what the move left unused. Dropping one import can free another, as `TYPE_CHECKING`."""
    while unused := [each for each in mover.unused(result) if each.context is not Context.CONDITIONAL]:
        idle = {each.binding for each in mover.unused(draft.outline)}
        needed = {each.binding.local for each in draft.outline.imports if each.binding not in idle}
        if not (
            freed := [each for each in unused if each.binding not in idle and each.binding.local in needed]
        ):
            break
        result = _with_text(result, edited(result.source, _removals(mover, result, freed)))
    return result


def _removals(mover: Mover, outline: Outline, dropped: Sequence[Import]) -> Iterator[TextEdit]:
    for statement, names in groupby(outline.imports if dropped else (), key=lambda each: each.statement):
        items = list(names)
        gone, kept = (
            [each for each in items if each in dropped],
            [each for each in items if each not in dropped],
        )
        if not gone:
            continue
        # Only the list of `__all__ = […]` or `module.exports = {…}`, which stays even if it is empty.
        is_literal = gone[0].binding.form is Form.EXPORT and outline.text[statement.start] in b"[({"
        if is_literal or (all(each.is_listed for each in gone) and any(each.is_listed for each in kept)):
            yield from without_items(outline.source, [each for each in items if each.is_listed], gone)
        elif kept:
            rewritten = mover.written([each.binding for each in kept], outline)
            yield TextEdit(statement.start, statement.end, rewritten.encode())
        else:
            yield mover.without_statement(outline, gone[0])
