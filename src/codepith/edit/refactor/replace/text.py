"""Edits of text and of lines, in any file. What is sent is written as it is, apart from its line ends."""

from collections.abc import Sequence

from codepith.edit.refactor.replace import fragments
from codepith.edit.refactor.replace.body import check_elisions, clean_text
from codepith.edit.refactor.replace.declarations import found_again
from codepith.edit.refactor.replace.requests import Current, Mismatch, ReplaceLines, ReplaceText, Shown
from codepith.edit.source_change import TextEdit, in_order
from codepith.errors import UserError
from codepith.index.view import symbol_hash
from codepith.syntax.source_file import SourceFile, Span

MAX_OCCURRENCES = 2000
_CANDIDATES = 3
_LISTED_OCCURRENCES = 8
_LEAST_SIMILARITY = 55  # Of 100.
_NEARLY_AS_SIMILAR = 5
_CONTEXT_LINES = 3
_CUT, _UNCUT_BYTES = "…".encode(), 100  # No reply cuts a shorter line.


def text_edits(file: Current, request: ReplaceText) -> list[TextEdit]:
    source = file.source
    old = clean_text(request.old, "old", b"\0")
    new = clean_text(request.new, "new", old)
    if b"\n" in old:
        check_elisions(new.decode().split("\n"), source, old, replaces=False)
    scope, where = Span(0, len(source.text)), source.path
    if request.within:
        symbol = found_again(file, request.within, request.hash)
        above = source.text[source.line_start(symbol.doc_start) : symbol.doc_start]
        scope = Span(symbol.doc_start - (0 if above.strip() else len(above)), symbol.end)
        where = symbol.qualified
    starts = _occurrences(source, old, scope, overlapping=not request.everywhere)
    if not starts:
        raise _miss(file, old, scope, where)
    if request.fragment:
        starts = fragments.meant(file, request.fragment, old, new, starts)
    if not request.within:
        check_hash(file, request.hash, _lines_of(source, starts[0], old, _CONTEXT_LINES))
    if request.line and not request.everywhere:
        starts = [each for each in starts if request.line in _lines_of(source, each, old)] or starts
    count = f"over {MAX_OCCURRENCES}" if len(starts) > MAX_OCCURRENCES else len(starts)
    if len(starts) > 1 and not request.everywhere:
        advice = (
            "Use FILE:LINE or FILE:all"
            if request.fragment
            else "Add the line of the one you mean, or all=true"
        )
        problem = f"old occurs {count} times in {where}. {advice}."
        places = (_lines_of(source, each, old, 1) for each in starts[:_LISTED_OCCURRENCES])
        raise Mismatch(problem, file, list(dict.fromkeys(places)))
    if len(starts) > MAX_OCCURRENCES:
        raise UserError(f"old occurs {count} times in {where}, the most that one edit replaces.")
    spans = [Span(start, start + len(old)) for start in starts]
    if request.fragment and request.fragment.is_removal:
        spans = [fragments.with_emptied_lines(source, span) for span in spans]
    return [TextEdit(*span, new) for span in spans]


def check_hash(file: Current, digest: str, shown: range) -> None:
    """For an edit that needs no hash, but may send the file's or a symbol's as a guard."""
    if digest not in ("", file.hash) and not _holders(file.source, digest):
        problem = f"{file.source.path} has changed since that hash was read. Send its new one, or none."
        raise Mismatch(problem, file, [shown])


def _occurrences(source: SourceFile, old: bytes, scope: Span, *, overlapping: bool) -> list[int]:
    """Those that start in the scope. They may run on to the end of its last line."""
    starts: list[int] = []
    start, limit = scope.start, source.line_end(scope.end) + 1
    while len(starts) <= MAX_OCCURRENCES and 0 <= (start := source.text.find(old, start, limit)) < scope.end:
        starts.append(start)
        start += 1 if overlapping else len(old)
    return starts


def _lines_of(source: SourceFile, start: int, text: bytes, context: int = 0) -> range:
    first = source.line_of(start)
    return range(first - context, first + text.count(b"\n", 0, -1) + context + 1)


def _miss(file: Current, old: bytes, scope: Span, where: str) -> Mismatch:
    source = file.source
    if elsewhere := _occurrences(source, old, Span(0, len(source.text)), overlapping=False):
        places = [_lines_of(source, each, old) for each in elsewhere[:_CANDIDATES]]
        return Mismatch(f"old is not inside {where}, but the file has it:", file, places)
    wanted = old.decode().strip("\n").split("\n")
    places = _nearest(source.lines, wanted, range(source.line_of(scope.start), source.line_of(scope.end) + 1))
    problem = f"old (`{old.decode().strip().splitlines()[0][:60] if old.strip() else ''}…`) is not in {where}"
    if not places:
        return Mismatch(f"{problem}, nor is anything like it. Read it again.", file)
    best = "".join(source.lines[places[0].start - 1 : places[0].stop - 1])
    is_spacing = "".join(old.decode().split()) in "".join(best.split())
    return Mismatch(
        f"{problem}. " + ("Only its spacing differs from:" if is_spacing else "Nearest:"), file, places
    )


def _nearest(lines: list[str], wanted: list[str], scope: range) -> list[range]:
    """The runs of lines that are most like `wanted`. Its longest lines say where to compare."""
    from rapidfuzz import fuzz, process

    texts = {number: line.strip()[:400] for number, line in enumerate(lines, 1) if number in scope}
    anchors = sorted(range(len(wanted)), key=lambda each: -len(wanted[each].strip()))[:_CANDIDATES]
    sought = "\n".join(map(str.strip, wanted))[:4000]

    def similarity(text: str, other: str, **_: object) -> float:
        """`text` may be part of a line, but a short line is no match for a long text."""
        return max(
            fuzz.ratio(text, other), fuzz.partial_ratio(text, other) - 1 if len(other) > len(text) else 0
        )

    firsts = {
        max(scope.start, number - anchor)
        for anchor in anchors
        for _, _, number in process.extract(wanted[anchor].strip()[:400], texts, scorer=similarity, limit=10)
    }
    runs = [range(first, first + len(wanted)) for first in sorted(firsts)]
    scores = {run: similarity(sought, "\n".join(texts.get(each, "") for each in run)[:4000]) for run in runs}
    least = max(_LEAST_SIMILARITY, max(scores.values(), default=0) - _NEARLY_AS_SIMILAR)
    chosen: list[range] = []
    for run in sorted(runs, key=lambda run: -scores[run]):
        if scores[run] >= least and not any(run.start in other or other.start in run for other in chosen):
            chosen.append(run)
    return chosen[:_CANDIDATES]


def line_edits(file: Current, requests: Sequence[ReplaceLines], shown: Shown) -> list[TextEdit]:
    text = file.source.text
    edits = in_order(file.source, [_line_edit(file, each, shown) for each in requests])
    last = [each for each in edits if each.end == len(text)]
    if not text or text.endswith(b"\n") or not last:
        return edits
    # The file has no final line end, so a new last line gets none.
    start, new = last[0].start, b"".join(each.text for each in last)
    joined = (b"\n" + new if start == len(text) else new).removesuffix(b"\n")
    return [*(each for each in edits if each not in last), TextEdit(start, len(text), joined)]


def _line_edit(file: Current, request: ReplaceLines, shown: Shown) -> TextEdit:
    source, (path, first, last, sent, _) = file.source, request
    if last < first - 1:
        raise UserError(f"end is {last} and start {first}. To insert before start, make end {first - 1}.")
    _check_lines(file, request, shown)
    if last > len(source.lines):
        raise UserError(f"{path} has {len(source.lines)} lines, so there is no line {last}.")
    text = source.text
    start, end = (
        source.offset_of(each, 1) if each <= len(source.lines) else len(text) for each in (first, last + 1)
    )
    new = clean_text(sent, "new", text[start:end])
    _check_not_as_shown(new, text[start:end], first)
    if end > start:
        check_elisions(new.decode().split("\n"), source, text[start:end], replaces=False)
    return TextEdit(start, end, new and new.removesuffix(b"\n") + b"\n")


def _check_not_as_shown(new: bytes, old: bytes, first: int) -> None:
    """Refuses the marks of a reply: a line's number, and the cut in a long line."""
    if new.startswith(number := b"%d: " % first) and old and not old.startswith(number):
        raise UserError(f"The new text starts with its line's number, {first}. Send it without.")
    is_cut = any(line.strip().startswith(_CUT) or line.endswith(_CUT) for line in new.split(b"\n"))
    if is_cut and _CUT not in old and max(map(len, old.split(b"\n"))) > _UNCUT_BYTES:
        raise UserError(
            "A … stands for the rest of a long line, which would be lost. Replace old text in it instead."
        )


def _check_lines(file: Current, request: ReplaceLines, shown: Shown) -> None:
    """Refuses unless the hash shows that these are the lines that the caller read."""
    path, first, last, _, digest = request
    if digest == file.hash:
        return
    holders = _holders(file.source, digest) if digest else []
    # Without a record of where it was read, a symbol is taken to have stayed.
    read_at = shown.symbols.get((path, digest))
    unmoved = [lines for lines in holders if read_at in (None, lines.start)]
    if any(lines.start <= first and last < lines.stop for lines in unmoved):
        return
    shift = holders[0].start - read_at if holders and read_at and not unmoved else 0
    if shift:
        problem = f"The symbol with that hash has moved by {shift:+} lines since it was read."
    elif holders:
        problem = f"That is the hash of lines {holders[0].start}-{holders[0].stop - 1} alone."
    else:
        problem = (
            f"{path} has changed since that hash was read." if digest else "An edit by line needs a hash."
        )
    around = range(first + shift - _CONTEXT_LINES, last + shift + _CONTEXT_LINES + 1)
    raise Mismatch(
        f"{problem} Check start and end against these lines, and send the file's hash:", file, [around]
    )


def _holders(source: SourceFile, digest: str) -> list[range]:
    """The lines of each symbol that has this hash."""
    found = (each for each in source.symbols if symbol_hash(source.text, each) == digest)
    return [range(each.doc_line, each.end_line + 1) for each in found]
