"""The proof of a rename: each word of the old or the new name still resolves to what it did.

The change is made in memory and resolved afresh. That finds a use that was left behind, a use that another
declaration of the new name would capture, and another's use that the renamed symbol would capture.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from codepith.edit.refactor.rename.conflicts import name_taken
from codepith.edit.source_change import EditedFile, SourceChange, spliced
from codepith.edit.validate.checks import validated
from codepith.errors import UserError
from codepith.graph.edges import Location
from codepith.graph.relations import Graph, Relations
from codepith.graph.usages.referents import Referent
from codepith.index.planned import PlannedFile, PlannedView
from codepith.index.view import IndexView
from codepith.syntax.source_file import SourceFile


def prove(
    view: IndexView,
    relations: Relations,
    change: SourceChange,
    names: tuple[str, str],
    left: Collection[Location],
) -> None:
    """Raises `UserError` unless the rename holds. `left` are the places that the caller chose to leave."""
    edited = {
        source.path: EditedFile(source, SourceFile(source.file, spliced(source.text, edits)), edits)
        for source, edits in change.edits
    }
    moves = {path: to for path, to in change.moves if path in view.files}
    planned = PlannedView(
        view,
        (
            PlannedFile(
                file, moves.get(path, path), edited[path].new.text if path in edited else view.text(file)
            )
            for path, file in view.files.items()
            if path in edited or path in moves
        ),
    )
    afterwards = Graph().over(planned)
    for file in sorted({each for name in names for each in view.files_using(name)}, key=lambda f: f.path):
        before = relations.referents(file, names)
        after = afterwards.referents(planned.files_by_id[file.id], names)
        source = SourceFile(file, view.text(file))
        versions = edited.get(file.path) or EditedFile(source, source, ())
        excused = {
            source.offset_of(each.location.line, each.location.column)
            for each in before
            if each.location in left
        }
        for offset in _changed(versions, before, after, is_partial=bool(left)):
            if offset not in excused:
                validated(source, versions.edits)  # A syntax error is the plainer cause.
                raise _refusal(source, offset, names, is_edited=versions.covers(offset))


def _changed(
    file: EditedFile, before: Sequence[Referent], after: Sequence[Referent], is_partial: bool
) -> Iterator[int]:
    """The offsets, in the old version, of the words whose meaning changes."""
    spans = list(file.spans())
    starts = [span.start for _, span in spans]
    was: defaultdict[int, list[Referent]] = defaultdict(list)
    now: defaultdict[int, list[Referent]] = defaultdict(list)
    old_starts = [edit.start for edit in file.edits]
    for each in before:
        offset = file.old.offset_of(each.location.line, each.location.column)
        position = bisect_right(old_starts, offset) - 1
        is_edited = position >= 0 and offset < file.edits[position].end
        was[old_starts[position] if is_edited else offset].append(each)
    for each in after:
        offset = file.new.offset_of(each.location.line, each.location.column)
        if position := bisect_right(starts, offset):
            edit, span = spans[position - 1]
            offset = edit.start if offset < span.end else offset - span.end + edit.end
        now[offset].append(each)
    edited = set(old_starts)
    for offset in sorted({*was, *now}):
        if not _holds(was[offset], now[offset], offset in edited, is_partial):
            yield offset


def _holds(was: Sequence[Referent], now: Sequence[Referent], is_edited: bool, is_partial: bool) -> bool:
    """One word can have several referents, as `total` in `{ total }` has."""
    if not was:  # It was a local, or a declaration.
        return is_edited or all(each.targets for each in now)
    if is_partial and any(not each.is_certain for each in now):
        return True  # It may depend on a place that was left.
    reached = frozenset().union(*(each.targets for each in now))
    known = [each.targets for each in was if each.is_certain]
    if not is_edited and len(known) == len(was) and not any(known):
        return not reached  # A library's name must stay one.
    return all(targets <= reached for targets in known)


def _refusal(source: SourceFile, offset: int, names: tuple[str, str], is_edited: bool) -> UserError:
    line = source.line_of(offset)
    place = f"{source.path}:{line} {source.lines[line - 1].strip()[:160]}"
    old, new = names
    if not is_edited and re.compile(rb"%b(?!\w)" % re.escape(new.encode())).match(source.text, offset):
        return name_taken(new, place)
    if is_edited:
        cause, advice = f"{new} here would not mean what {old} does now", "Choose another name"
    else:
        cause, advice = f"{old} here would lose its meaning", "Pass possible=skip, or edit this place first"
    return UserError(f"After the rename, {cause}, so nothing was changed. {advice}.\n{place}")
