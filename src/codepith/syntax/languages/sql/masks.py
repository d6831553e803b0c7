"""Reduces a statement that the grammar cannot read to its kind, its name and a string.

Each database has its own dialect, and the grammar knows little of their procedural languages. So

    CREATE PROCEDURE sweep() BEGIN DELETE FROM carts; END    becomes
    SELECT f,        sweep,' BEGIN DELETE FROM carts; EN'

which keeps the span, and leaves the string to be searched for the names of tables. Each routine of a package
becomes three more terms of that kind.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codepith.syntax.parsing import blanked, parse_masked

_MOST_TRIED_BYTES = 50_000  # A longer statement is data.
_NOT_CODE = re.compile(
    rb"--[^\n]*|/\*.*?\*/|'[^']*'|^\\[^\n]*|(?<=FROM stdin;)\n.*?^\\\.$", re.DOTALL | re.MULTILINE
)
# A schema that an installer fills in, as `@extschema@.carts`, `${schema}.carts` or `{{ schema }}.carts`.
_PLACEHOLDER = re.compile(rb'(?:@\w+@|\$\{[\w:.]+\}|\$\(\w+\)|\{\{ *\w+ *\}\}|(?<=\s):"?\w+"?)(?=\.)')
_PART = rb'(?:[\w$#\x80-\xff]+|"[^"\n]+"|`[^`\n]+`|\[[^\]\n]+\])'
_CREATE = re.compile(
    rb"(?i)create\s+(?:\S+\s+){0,8}?(?P<kind>table|view|function|proc(?:edure)?|trigger|type|domain|sequence"
    rb"|package|index|schema|database|rule|policy|aggregate)\s+(?:body\s+|if\s+not\s+exists\s+)?"
    rb"(?:%b\.)*(?P<name>%b)" % (_PART, _PART)
)
_MARKS = {b"tab": b"t", b"vie": b"t", b"fun": b"f", b"pro": b"f", b"agg": b"f", b"tri": b"g"}
_MARKS |= {b"typ": b"y", b"dom": b"y", b"seq": b"v", b"pac": b"m"}
_TOKEN = re.compile(
    rb"(?im)(?P<batch>^[ \t]*(?:go|/)[ \t]*$)|^[ \t]*delimiter[ \t]+(?P<delimiter>\S+)|(?P<create>^create\b)"
    rb"|(?P<quote>\$\w*\$)|\bend\s+(?:if|loop|while|repeat)\b|(?P<close>\bend\b(?:\s+case\b)?)"
    rb"|(?P<open>\b(?:begin(?!\s+tran)|case)\b)|(?P<end>;+|//|\|(?=[ \t]*$))"
)
_PACKAGE_TOKEN = re.compile(
    rb"(?i)\b(?:(?P<head>(?:function|procedure)\s+(?P<name>[\w$#]+))|(?P<body>is|as)|end\s+(?:if|loop)"
    rb"|(?P<close>end(?:\s+case)?)|(?P<open>begin|case))\b|(?P<end>;)"
)
_NEXT_BLANK = re.compile(rb"\n* ")
_ROUTINE = re.compile(rb"(?i)function|proc|trigger|package")


class _Statement(NamedTuple):
    start: int
    end: int
    terminator: int | None  # Where its `;` or `GO` is, which may be lines below.


def mask(source: bytes) -> bytes:
    source = _PLACEHOLDER.sub(lambda match: b"s" * len(match[0]), source).replace("\xa0".encode(), b"  ")
    code = _NOT_CODE.sub(_hidden, source)
    result = bytearray(blanked(source))
    for comment in _NOT_CODE.finditer(source):
        if comment[0].startswith((b"--", b"/*")):
            result[comment.start() : comment.end()] = comment[0]
    for start, end, terminator in _statements(code):
        statement = source[start:end]
        if len(statement) > _MOST_TRIED_BYTES or parse_masked(statement, "sql").has_error:
            statement = _reduced(code[start:end])
        result[start:end] = statement
        # A missing terminator takes the place of a blank, never of a line end.
        if terminator is None and (blank := _NEXT_BLANK.match(result, end)):
            terminator = blank.end() - 1
        if statement.strip() and terminator is not None:
            result[terminator] = ord(";")
    return bytes(result)


def _hidden(match: re.Match[bytes]) -> bytes:
    """A string keeps its quotes, so that a statement can end with one."""
    blank = blanked(match[0])
    return b"'" + blank[1:-1] + b"'" if match[0].startswith(b"'") else blank


def _statements(code: bytes) -> Iterator[_Statement]:
    """A semicolon inside a routine's body ends nothing."""
    start, depth, delimiter, quote = 0, 0, b";", b""
    has_batches = re.search(rb"(?im)^[ \t]*(?:go|/)[ \t]*$", code) is not None
    is_routine = None
    for token in _TOKEN.finditer(code):
        kind = token.lastgroup
        if kind in ("quote", "end") and token[0] == delimiter != b";":
            kind = "batch"
        elif kind == "quote":
            quote = b"" if token[0] == quote else quote or token[0]
        if quote or kind in (None, "quote"):
            continue
        if is_routine is None:
            head = _CREATE.match(code[start : token.end() + 400].lstrip())
            is_routine = (
                bool(head and _ROUTINE.match(head["kind"])) if code[start : token.start()].strip() else None
            )
        if kind in ("open", "close"):
            depth += (1 if kind == "open" else -1) * bool(is_routine)
            continue
        is_inside = is_routine and (depth > 0 or has_batches or delimiter != b";")
        if (kind == "end" and (is_inside or token[0][:1] != b";")) or (kind == "create" and depth > 0):
            continue
        yield from _trimmed(code, start, token.start(), None if kind == "create" else token.start())
        start, depth, is_routine = token.start() if kind == "create" else token.end(), 0, None
        delimiter = token["delimiter"] or delimiter
    yield from _trimmed(code, start, len(code), None)


def _trimmed(code: bytes, start: int, end: int, terminator: int | None) -> Iterator[_Statement]:
    piece = code[start:end]
    if piece.strip():
        yield _Statement(end - len(piece.lstrip()), start + len(piece.rstrip()), terminator)


def _reduced(code: bytes) -> bytes:
    """Blanks, unless it creates something with a name."""
    head = _CREATE.match(code)
    mark = head and _MARKS.get(head["kind"][:3].lower())
    if not head or not mark:
        return blanked(code)
    start, end = head.span("name")
    if code[start] in b'"`[':
        start, end = start + 1, end - 1
    if b"\n" in code[:8] or not code[:start].strip(b"\n")[8:]:
        return blanked(code)
    result = _as_terms(code, b"SELECT " + mark, start, end)
    if mark == b"m" and (routines := list(_routines(code, end))) and code[end : routines[0][0]].strip():
        result[end:] = blanked(code[end:-1]) + b"0"
        result[result.index(b" ", end)] = ord(",")
        for first, (start, end), last in routines:
            result[first : last + 1] = _as_terms(code[first:last], b"r", start - first, end - first) + b","
    return bytes(result)


def _as_terms(code: bytes, mark: bytes, start: int, end: int) -> bytearray:
    """The mark, the name that lies between the offsets, and the rest as a string."""
    result = bytearray(blanked(code[:start]) + b"x" * (end - start) + code[end:].replace(b"'", b" "))
    result[: len(mark)] = mark
    result[result.index(b" ", len(mark))] = ord(",")
    room = [position for position in range(end, min(end + 20, len(code))) if code[position] != ord("\n")]
    if len(room) < 3 or code.endswith(b"\n"):
        result[end:] = blanked(code[end:])
    else:
        result[room[0]], result[room[1]], result[-1] = b",''"
        result[room[1] + 1 : -1] = result[room[1] + 1 : -1].replace(b"\\", b" ")
    return result


def _routines(package: bytes, after: int) -> Iterator[tuple[int, tuple[int, int], int]]:
    """For each function or procedure: its start, the span of its name, and where its last semicolon is."""
    head, in_head, unfinished = None, False, 0
    blocks: list[bytes] = []
    for token in _PACKAGE_TOKEN.finditer(package, after, len(package) - 1):
        if token["head"]:
            head, in_head = head or token, True
        elif token["body"] and in_head:
            in_head, unfinished = False, unfinished + 1
        elif token["open"]:
            blocks.append(token[0].lower())
        elif token["close"] and blocks and blocks.pop() == b"begin" and not blocks:
            unfinished -= 1
        elif token["end"]:
            in_head = False
            if head and unfinished <= 0:
                yield head.start(), head.span("name"), token.start()
                head, unfinished = None, 0
