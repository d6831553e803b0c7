"""Which occurrences of a patch's old text are meant."""

import re
from collections.abc import Sequence

from codepith.edit.refactor.replace.requests import Current, Fragment, Mismatch
from codepith.syntax.source_file import SourceFile, Span

_INSIDE_A_WORD = re.compile(rb"(?<=\w)\w")
_SHOWN_PLACES = 3


def meant(file: Current, fragment: Fragment, old: bytes, new: bytes, starts: Sequence[int]) -> list[int]:
    """Those that are whole words, on the lines asked for. Refuses if there is none."""
    source = file.source

    def lines_of(start: int) -> range:
        first = source.line_of(start)
        return range(first, first + old.count(b"\n") + 1)

    def refusal(problem: str, shown: Sequence[int]) -> Mismatch:
        return Mismatch(problem, file, list(dict.fromkeys(map(lines_of, shown[:_SHOWN_PLACES]))))

    text = source.text
    whole = [at for at in starts if not any(_INSIDE_A_WORD.match(text, end) for end in (at, at + len(old)))]
    if not whole:
        raise refusal("The old text starts or ends in part of a word. Send whole words of:", starts)
    placed = whole
    if lines := fragment.lines:
        placed = [at for at in whole if any(line in lines for line in lines_of(at))]
        if not placed:
            raise refusal(
                f"The old text is not on line {lines[0]}{f'-{lines[-1]}' * (len(lines) > 1)}, but:", whole
            )
    if unindented := [at for at in placed if _lacks_indentation(text[source.line_start(at) : at], old, new)]:
        raise refusal("Send these lines and the new ones with their indentation:", unindented)
    return placed


def _lacks_indentation(before: bytes, old: bytes, new: bytes) -> bool:
    """Whether one line was quoted without it, and the lines that replace it would stand further left."""
    further = filter(bytes.strip, new.split(b"\n")[1:])
    return before.isspace() and b"\n" not in old and not all(line.startswith(before) for line in further)


def with_emptied_lines(source: SourceFile, span: Span) -> Span:
    """A list's `- item` is written as it stands, so its dash was taken for the sign."""
    start, end = source.line_start(span.start), source.line_end(span.end)
    if source.text[start : span.start].strip() not in (b"", b"-") or source.text[span.end : end].strip():
        return span
    return Span(start, end + 1) if end < len(source.text) else Span(max(start - 1, 0), end)
