"""Takes the preprocessor out of the grammar's way, and keeps the code of every branch that can be kept."""

import re
from bisect import bisect_left

from codepith.syntax.languages.c.canvas import Canvas
from codepith.syntax.parsing import blanked

# A file with more is a table of registers or opcodes. Text search still finds them.
MAX_CONSTANTS = 300

_COMMENT = rb"/\*[^*]*+(?:\*(?!/)[^*]*+)*(?:\*/)?|//[^\n]*+(?:(?<=\\)\n[^\n]*+)*"
_STRING = rb'"(?:[^"\\\n]++|\\.)*"'
_CHARACTER = rb"'(?:[^'\\\n]{1,4}|\\.[^'\n]{0,8})'"
_RAW_STRING = rb'"(?<=R")([^\s()\\"]{0,16})\(.*?(?:\)\1"|\Z)'
_DIRECTIVE = rb"""#(?:[^\n\\/"']++|\\[ \t]*\n|%s|%s|%s|[^\n])*""" % (_COMMENT, _STRING, _CHARACTER)
_NOT_CODE = re.compile(b"|".join([_COMMENT, _RAW_STRING, _STRING, _CHARACTER, _DIRECTIVE]), re.DOTALL)
_WORD = re.compile(rb"#\s*(\w*)")
_NEVER = re.compile(rb"#\s*if\s+0\s*(?:/[/*]|$)")
_DEFINE = re.compile(rb"#\s*define\s+\w+(?P<parameters>\([^()]*\))?")
_NAMED_REST = re.compile(rb"\.\.\.(?<=\w\.\.\.)")
_EMPTY = re.compile(rb"(?:[\s\\]|(?>%s))*\Z" % _COMMENT)
_COMMENTS = re.compile(b"(%s|%s)|%s" % (_STRING, _CHARACTER, _COMMENT), re.DOTALL)
_BRACKET_OR_END = re.compile(rb"[(){};]")
_ENDING = re.compile(rb"\s*+(?:=[^;{}]*+)?;")
_INCLUDES = (b"include", b"import")


def paint_directives(text: bytes) -> Canvas:
    directives: list[tuple[int, int]] = []

    def hide(match: re.Match[bytes]) -> bytes:
        found = match[0]
        if found[0] in b"\"'":
            return b'"' + blanked(found[1:-1]) + b'"'
        if found[0] == ord("#"):
            directives.append(match.span())
        return blanked(found)

    canvas = Canvas(text, _NOT_CODE.sub(hide, text))
    keep_constants = text.count(b"#define") <= MAX_CONSTANTS
    groups: list[list[tuple[int, int]]] = []
    for start, end in directives:
        word = match[1] if (match := _WORD.match(text, start, end)) else b""
        if word in _INCLUDES:
            continue
        define = _DEFINE.match(text, start, end) if word == b"define" else None
        if not define:
            paint_conditional(canvas, text, (start, end), groups)
        elif define["parameters"] or (keep_constants and not _EMPTY.match(text, define.end(), end)):
            _simplify_body(canvas, text, define.end(), end)
            if named_rest := _NAMED_REST.search(text, start, define.end()):
                canvas.blank(*named_rest.span())
            canvas.defines.append((start, end))
        else:
            canvas.text[start:end] = canvas.code[start:end]
    return canvas


def paint_conditional(
    canvas: Canvas, text: bytes, line: tuple[int, int], groups: list[list[tuple[int, int]]]
) -> None:
    """Blanks any directive. `groups` holds the lines so far of each `#if` that is still open."""
    word = match[1] if (match := _WORD.match(text, *line)) else b""
    canvas.blank(*line)
    if word.startswith(b"if"):
        groups.append([line])
    elif groups and word.startswith((b"el", b"endif")):
        groups[-1].append(line)
        if word == b"endif":
            _join_branches(canvas, text, groups.pop())


def blank_defines(canvas: Canvas, start: int, end: int) -> None:
    """The grammar takes no `#define` in a list of values, and those in a function are local."""
    defines = canvas.defines
    for span in defines[bisect_left(defines, (start,)) : bisect_left(defines, (end,))]:
        canvas.blank(*span)


def _simplify_body(canvas: Canvas, text: bytes, start: int, end: int) -> None:
    """The grammar ends a macro at its first comment, so the body loses its comments and slashes."""
    body = text[start:end]
    if _EMPTY.match(body):  # The grammar would take the next line for the body.
        canvas.text[start:end] = blanked(body)
        if body[:1] not in (b"", b"\n"):
            canvas.text[start] = ord("_")
        return
    if b"/" not in body and b"\\ " not in body:
        return
    body = _COMMENTS.sub(lambda match: match[1] or blanked(match[0]), body).rstrip(b" \t\n\\")
    *continued, last = body.replace(b"/", b"_").split(b"\n")
    lines = [line[:-1].replace(b"\\", b" ") + b"\\" if line else line for line in continued]
    tail = start + len(body)
    canvas.text[start:end] = b"\n".join([*lines, last]) + blanked(text[tail:end])


def _join_branches(canvas: Canvas, text: bytes, lines: list[tuple[int, int]]) -> None:
    """Branches are read one after another. Where each begins the same thing, only the first does."""
    branches = [(lines[i][1], lines[i + 1][0]) for i in range(len(lines) - 1)]
    if _NEVER.match(text, *lines[0]):
        canvas.blank(*branches.pop(0))
    for start, end in branches[1:]:
        # Each branch ends the declaration above in its own way, as with `=> body;` or `;`.
        if ending := _ENDING.match(canvas.code, start, end):
            canvas.blank(*ending.span())
    if len(branches) > 1 and _unfinished(canvas.code, *branches[0]) is not None:
        for start, end in branches[1:]:
            if (tail := _unfinished(canvas.code, start, end)) is not None:
                canvas.blank(tail, end)


def _unfinished(code: bytearray, start: int, end: int) -> int | None:
    """Where the branch's whole statements stop, or None if it holds nothing else."""
    depth, tail = 0, start
    for match in _BRACKET_OR_END.finditer(code, start, end):
        mark = match[0]
        depth += (mark in b"({") - (mark in b")}")
        if depth < 0:
            return start
        if depth == 0 and mark in b";}":
            tail = match.end()
    rest = code[tail:end].strip()
    is_list = rest.endswith(b",") and tail == start
    return None if depth == 0 and (not rest or is_list or rest.endswith(b"@end")) else tail
