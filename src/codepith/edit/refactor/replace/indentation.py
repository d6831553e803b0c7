"""Indents new code for its place. Multi-line strings keep their content."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from codepith.edit.source_change import TextEdit, with_edits
from codepith.syntax.questions.words import string_at
from codepith.syntax.source_file import SourceFile, indent_of

# These stand level with the first line of their declaration.
_LEVEL_LINE = re.compile(rb"[})\]{]|</|(?:end|where|fi|done)\b")
_LEAD_MARKS = (b"@", b"#[", b"[")


def reindented(body: bytes, source: SourceFile, start: int, end: int, indent: bytes) -> bytes:
    """`body` for a place whose line is indented by `indent`. Its first line comes back bare."""
    lines = body.split(b"\n")
    if len(lines) == 1:
        return body.lstrip(b" \t")
    old_lines = set(source.text[start:end].split(b"\n")[1:])
    movable = _movable_lines(lines, source, start, end, indent)
    _match_tabs(lines, movable, source, old_lines)
    base = indent_of(lines[0])
    if not base and _rest_is_in_place(lines, movable, indent, old_lines, source):
        base = indent
    for number in movable if base != indent else ():
        own = indent_of(lines[number])
        # A directive or a commented-out line at the margin stays there.
        if own.startswith(base) and (
            own or lines[number] not in old_lines or not lines[number].startswith(b"#")
        ):
            lines[number] = indent + lines[number][len(base) :]
        elif own:
            lines[number] = indent[: max(0, len(indent) - len(base) + len(own))] + lines[number][len(own) :]
    return b"\n".join(lines).lstrip(b" \t")


def _movable_lines(
    lines: Sequence[bytes], source: SourceFile, start: int, end: int, indent: bytes
) -> list[int]:
    """The later lines whose indentation is not part of a string's value."""
    first = lines[0].lstrip(b" \t")
    # A grammar may lose its way in code that is not yet indented, so the second try shifts every line.
    for shift in (b"", indent, b""):
        trial = with_edits(source, TextEdit(start, end, (b"\n" + shift).join([first, *lines[1:]])))
        if not trial.has_errors:
            break
    movable, offset = [], start + len(first) + 1
    for number, line in enumerate(lines[1:], 1):
        if line.strip() and not _is_in_value(trial, offset, start):
            movable.append(number)
        offset += len(shift) + len(line) + 1
    return movable


def _is_in_value(source: SourceFile, line_start: int, body_start: int) -> bool:
    string = string_at(source, line_start)
    if string is None or string.start < body_start:
        return False
    if string.start == line_start and not string.is_heredoc:
        return False
    if not string.is_docstring:
        return True
    # A docstring that is laid out with the code moves with the code.
    margin = source.indent_at(string.start)
    later = source.text[string.start : string.end].split(b"\n")[1:]
    return not all(line.startswith(margin) for line in later if line.strip())


def _rest_is_in_place(
    lines: Sequence[bytes], movable: Sequence[int], indent: bytes, old_lines: set[bytes], source: SourceFile
) -> bool:
    """Tells code that was cut from the middle of its first line from code that was sent unindented."""
    if lines[0].rstrip().endswith(b"{") and lines[-1].lstrip().startswith(b"}") and len(lines) - 1 in movable:
        return indent_of(lines[-1]) == indent or lines[-1] in old_lines
    marks = (b"#", *source.comment_marks)
    rest = [lines[number] for number in movable]
    code = [line for line in rest if not line.startswith(marks)] or rest
    margin = min((len(indent_of(line)) for line in code), default=0)
    old_margin = min((len(indent_of(line)) for line in old_lines if line.strip()), default=0)
    if len(indent) < margin == old_margin - len(indent):
        return False  # Continuation lines, as deep as they were but for the indent.
    shallow = [len(indent_of(line)) for line in code if line not in old_lines]
    least = min(shallow, default=len(indent) + 1)
    if least != len(indent):
        return least > len(indent)
    first_level = next(line for line in code if len(indent_of(line)) == least)
    opens_deeper = lines[0].rstrip().endswith(b":") and len(indent_of(code[0])) > least
    if opens_deeper and first_level.lstrip().startswith((b"def ", b"async def ", b"@")):
        return True  # The block has ended, and a second declaration stands at the place's level.
    return (
        first_level in old_lines
        or bool(_LEVEL_LINE.match(first_level.lstrip()))
        or (lines[0].startswith((*_LEAD_MARKS, *marks)) and not lines[0].rstrip().endswith(b"{"))
    )


def _match_tabs(
    lines: list[bytes], movable: Sequence[int], source: SourceFile, old_lines: set[bytes]
) -> None:
    """Converts a body that is indented wholly in the other way than its place."""
    numbers = [0, *movable]
    sent = [lines[number] for number in numbers]
    # A file may mix both ways, so the code that is replaced decides, if it is indented at all.
    for sample in (b"\n".join([b"", *old_lines]), source.text):
        tabs, spaces = sample.count(b"\n\t"), sample.count(b"\n  ")
        if tabs or spaces:
            break
    own, other = (b"\t", b"  ") if tabs > spaces else (b"  ", b"\t")
    foreign = [line for line in sent if line.startswith(other)]
    is_mixed = any(line.startswith(own) for line in sent) or any(
        own in indent_of(line) and other in indent_of(line) for line in old_lines
    )
    if not foreign or is_mixed or tabs == spaces or any(line in old_lines for line in foreign):
        return
    step = _indent_step(sent if own == b"\t" else source.text.split(b"\n"))
    for number in numbers:
        lead = indent_of(lines[number])
        width = len(lead.expandtabs(step))
        converted = b"\t" * (width // step) + b" " * (width % step) if own == b"\t" else b" " * width
        lines[number] = converted + lines[number][len(lead) :]


def _indent_step(lines: Sequence[bytes]) -> int:
    widths = [len(indent_of(line)) for line in lines if line.strip()]
    steps = Counter(b - a for a, b in pairwise(widths) if b - a > 1)
    return min(steps, key=lambda step: (-steps[step], step), default=4)
