"""What became of each edit, with what its sender may not have meant or may not know."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from codepith.edit.refactor.replace.placement import lost_prefix
from codepith.edit.source_change import Action, EditedFile, Intent, TextEdit
from codepith.edit.validate.warnings import some_names
from codepith.index.view import symbol_hash
from codepith.model import Kind, Symbol
from codepith.syntax.source_file import SourceFile, Span

_MODIFIER = re.compile(rb"@\w+|\b(?:exports|pub|public|local|template)\b")
_QUOTED_CHARS = 60


class Outcome(NamedTuple):
    """Its fields are keys of a reply's `data`."""

    action: Action
    path: str
    start_line: int
    end_line: int
    target: str
    hashes: dict[str, str]  # Of each outermost symbol that the new code defines, by qualified name.
    notes: Sequence[str]


def whole_file(action: Action, path: str, lines: int) -> Outcome:
    return Outcome(action, path, 1, max(lines, 1), "", {}, ())


def outcomes(file: EditedFile) -> Iterator[Outcome]:
    old, new, _ = file
    for edit, span in file.spans():
        if not edit.intent:
            yield from _of_text(file, edit, span)
            continue
        action, target, text = edit.intent.action, edit.intent.target, edit.text
        replaces = action == Action.REPLACE
        notes = list(_on_replacement(file, edit.intent, span)) if replaces else []
        if replaces or action == Action.DELETE:
            notes += _on_distant_doc(old, target, text)
        notes += _on_namesakes(new, span, target.qualified if replaces else "")
        first = span.end - len(text.lstrip(b", \t\n"))
        last = max(first, span.start + len(text.rstrip()))
        hashes = {each.qualified: symbol_hash(new.text, each) for each in new.defined_in(*span)}
        yield Outcome(
            action, old.path, new.line_of(first), new.line_of(last), target.qualified, hashes, notes
        )


def _of_text(file: EditedFile, edit: TextEdit, span: Span) -> Iterator[Outcome]:
    """The lines that differ, without those that were sent only to find the place."""
    old, new = file.old.text[edit.start : edit.end], file.new
    if old == edit.text:
        return
    head = Prefix.similarity(old, edit.text)
    start, end = span.start + head, span.end - Postfix.similarity(old[head:], edit.text[head:])
    start += start + 1 < end and new.text.startswith(b"\n", start)
    position = bisect_right(new.symbols, start, key=lambda each: each.doc_start) - 1
    while position >= 0 and new.symbols[position].end + 1 < end:
        position = new.symbols[position].parent
    lines = new.line_of(start), new.line_of(max(start, end - 1))
    yield Outcome(
        Action.EDIT, new.path, *lines, new.symbols[position].qualified if position >= 0 else "", {}, ()
    )


def _on_replacement(file: EditedFile, intent: Intent, span: Span) -> Iterator[str]:
    old, new, target = file.old, file.new, intent.target
    lead = old.text[target.doc_start : target.start] or old.text[target.start : target.end]
    lead = lead.partition(b"\n")[0].strip()
    has_lead = target.doc_start < target.start or target.start_line < target.line
    if has_lead and new.text.startswith(lead, *span) and lead.decode() not in intent.text:
        yield "kept the doc comment or decorators above it"
    namesake = next((each for each in new.defined_in(*span) if each.name == target.name), None)
    if namesake is None:
        yield f"{target.qualified} is gone; its uses were not renamed"
    if prefix := lost_prefix(old, target, intent.text.encode()):
        yield f"kept `{prefix.decode().strip()}`"
    if namesake:
        yield from _losses(old, new, target, namesake)


def _losses(old: SourceFile, new: SourceFile, target: Symbol, namesake: Symbol) -> Iterator[str]:
    had, has = (
        _MODIFIER.findall(source.text, each.start, source.offset_of(each.line, each.column))
        for source, each in ((old, target), (new, namesake))
    )
    if words := [word.decode() for word in dict.fromkeys(had) if word not in has]:
        yield f"it no longer has `{' '.join(words)}`"
    left = {each.qualified for each in new.symbols}
    members = (
        each
        for each in old.defined_in(target.start + 1, target.end)
        if each.parent >= 0 and not each.is_local
    )
    if gone := list(dict.fromkeys(each.name for each in members if each.qualified not in left)):
        yield f"it no longer holds {some_names(gone)}"


def _on_distant_doc(old: SourceFile, target: Symbol, written: bytes) -> Iterator[str]:
    """A block with a blank line below it is taken for the doc comment, but may have been a title."""
    lead = old.text[target.doc_start : target.start]
    comment = lead.rstrip()
    if lead.count(b"\n", len(comment)) > 1 and comment not in written:
        words = " ".join(re.sub(r"(?m)^[\s/*]+|\*/$", "", comment.decode()).split())
        quoted = words[:_QUOTED_CHARS] + "…" * (len(words) > _QUOTED_CHARS)
        yield f"removed the comment that stood a blank line above it: {quoted}"


def _on_namesakes(new: SourceFile, span: Span, replaced: str) -> Iterator[str]:
    """`replaced` is the qualified name that the body was meant to define again, if any."""
    known = {each.qualified: each for each in new.symbols if not span.start <= each.start < span.end}
    for each in new.defined_in(*span):
        if each.qualified in known and each.qualified != replaced and each.kind != Kind.EXTENSION:
            yield f"{each.qualified} is also defined at line {known[each.qualified].line}"
