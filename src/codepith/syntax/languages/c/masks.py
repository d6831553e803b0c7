"""Makes C, C++ and Objective-C parse without a preprocessor. No rule knows any project's macros."""

import re
from collections.abc import Callable

from tree_sitter import Node

from codepith.syntax.languages.c.canvas import Canvas
from codepith.syntax.languages.c.declarations import (
    ANGLES,
    GROUP,
    MACRO,
    paint_head,
    paint_type_head,
    tokens_of,
)
from codepith.syntax.languages.c.directives import blank_defines, paint_directives
from codepith.syntax.languages.c.repair import may_spread, reduce_broken_blocks

# A longer head is a table written with macros, not a declaration.
MAX_HEAD_BYTES = 4000

_HEAD = re.compile(rb"(?:[^;{}()@]++|%s|[()]|@(?!end|interface|implementation|protocol))*" % GROUP)
_BRACE = re.compile(rb"[{}]")
# Most heads hold no macro. These are passed over without being split into tokens.
_PLAIN_HEAD = re.compile(
    rb"""\s*+(?>(?:(?:static|inline|const|extern|virtual|unsigned|struct|enum)\s++)*)
    (?!namespace|typedef|union|class)(?:[a-z]\w*+|__[a-z]++\d++)[\s*&]++(?:_++(?=\w++\())?[a-z]\w*+\s*+
    (?:\((?:[\s*&,]++|[a-z]\w*+|[A-Z][a-z]\w*+)*\)\s*+|(?:\[[^\]]*+\]\s*+)++|:\s*+\d++\s*+)?(?:=|\Z)|\s*+\Z""",
    re.VERBOSE,
)
_PLAIN_TYPE_HEAD = re.compile(rb"\s*+(?:struct|union)\s++(?P<name>[a-z]\w*+)\s*+\{")
_PREAMBLE = re.compile(
    rb"""\s*+(?:
      (?:public|private|protected)(?P<slots>\s+\w+)?\s*:(?!:)
    | @(?:optional|required|public|private|protected|package)
    | (?P<label>(?:signals|%(macro)s)[ \t]*:(?=[ \t]*\n))
    | (?P<alone>(?:%(macro)s|X\b)[ \t]*
        (?:%(group)s(?=[ \t]*\n\s*+(?:%(next)s|\w+[\s*]+\w|%(macro)s\s*\())|(?=\n[ \t]*\n|\s*+(?:%(next)s))))
    )"""
    % {
        b"macro": MACRO,
        b"group": GROUP,
        b"next": rb"\Z|[-+@]|(?:namespace|template|typedef|using|public|private|protected)\b"
        rb"|(?:%s|X\b)[ \t]*(?:%s)?[ \t]*\n" % (MACRO, GROUP),
    },
    re.VERBOSE,
)
_OPENS_SCOPE = re.compile(rb'\s*+(?:extern\s*" *"\s*\Z|(?:inline\s+|export\s+)?namespace\b\s*[\w:]*)')
_KNR = re.compile(
    rb"\s*+(?P<type>[\w\s*]{0,200}+)\(\s*+\w++(?:\s*+,\s*+\w++)*\s*+\)\s*+"
    rb"(?=[a-zA-Z])(?:[^;{}=]{3,200}+;\s*+){1,30}(?=\{)"
)
_NAMED_ENUM = re.compile(rb"\s*+(?P<all>typedef\s+\w*(?:ENUM|OPTIONS)\s*\([^,()]+,\s*)\w+\s*(?P<close>\))")
_TRAILING_MACROS = re.compile(rb"(?<=[\w>])(?:\s++%s(?:\s*%s)?(?!\s*:))+" % (MACRO, GROUP))
_TEMPLATE_MACRO = re.compile(rb",\s*+%s%s(?=\s*+[,>])" % (MACRO, GROUP))
_LIST_MACRO = re.compile(rb"(?<=[{,])(?:\s*+%s\s*%s)+|\n[ \t]*%s(?=\s*\n\s*\w)" % (MACRO, GROUP, MACRO))
_TYPE_TAIL = re.compile(rb"\b(?:__[a-z]\w*+(?<!_t)|%s(?=\s*\(|\s+[\w*]))(?:\s*%s)?" % (MACRO, GROUP))
_OBJC_BLOCK = re.compile(
    rb"@end|@\w+\s+\w+(?:\s*%(angles)s)?(?:\s*:\s*\w+|[ \t]*\(\s*\w*\s*\))?"
    rb"(?:\s*%(angles)s)*(?P<fields>\s*\{)?" % {b"angles": ANGLES}
)
_OBJC_MEMBER = re.compile(rb"\s*+(?:(?P<method>[-+])|@property\s*(?:%s)?|(?P<other>@))" % GROUP)
_TYPE_ARGUMENT = re.compile(rb"struct(?=\s++\w++,)|unsigned(?= (?:long|int),)|\*(?<=\w\*)(?=\[)")
_LOCAL_MARK = re.compile(
    rb"__(?:(?<=\w __)(?<!const __)(?<!struct __)(?<!return __)[a-z]++(?= \*)|(?<=\(__)[a-z]++(?= \w))"
)
_LOOP_MACRO = re.compile(
    rb"\n[ \t]++(?=[a-z]++_|[A-Z]{2}|_|foreach)\w++(?<!_) ?%s(?:\n[ \t]*)?[ \t](?=[{\w])" % GROUP
)


def mask(text: bytes) -> bytes:
    canvas = paint_directives(text)
    _paint_declarations(canvas)
    return bytes(canvas.text)


def repair(text: bytes, root: Node, parse: Callable[[bytes], Node]) -> bytes | None:
    """A better mask for a file whose tree has errors, if there is one."""
    if not may_spread(root):
        return None
    canvas = paint_directives(text)
    blocks = _paint_declarations(canvas)
    return bytes(canvas.text) if reduce_broken_blocks(canvas, blocks, root, parse) else None


def _paint_declarations(canvas: Canvas) -> list[tuple[int, int]]:
    """Returns the blocks that it passed over: function bodies and initialisers."""
    blocks = []
    code = canvas.code
    owners: list[bytes | None] = []  # The open scopes: a type's name, or None for a namespace.
    position, after_type = 0, False
    while position < len(code):
        start = position
        end = match.end() if (match := _HEAD.match(code, start)) else len(code)
        closer = code[end : end + 1]
        position = end + 1
        opened: bytes | None = None
        if after_type:
            _blank_all(canvas, _TYPE_TAIL, start, end)
        elif plain_type := _PLAIN_TYPE_HEAD.match(code, start, position):
            opened = bytes(plain_type["name"])
        elif not _PLAIN_HEAD.match(code, start, end):
            start = _skip_preamble(canvas, start, end)
            if closer == b"{" and (scope := _OPENS_SCOPE.match(code, start, end)):
                canvas.blank(scope.end(), end)
                owners.append(None)
                continue
            if closer == b";" and not any(owners) and (old_style := _KNR.match(code, start)):
                # The grammar takes a K&R function that returns a pointer for a prototype.
                canvas.write(old_style.start("type"), old_style["type"].replace(b"*", b" "))
                position = old_style.end()
                continue
            if len(code[start:end].strip()) <= MAX_HEAD_BYTES:
                opened = _paint_one(canvas, start, end, closer == b"{", owners[-1] if owners else None)
        after_type = False
        if closer == b"@" and (block := _OBJC_BLOCK.match(code, end)):
            position = block.end()
            if block["fields"]:
                owners.append(None)
        elif closer == b"}":
            after_type = bool(owners) and owners.pop() is not None
        elif closer == b"{" and opened is not None and not re.search(rb"\benum\b", code[start:end]):
            owners.append(opened)
        elif closer == b"{":
            position = _end_of_block(code, end)
            after_type = opened is not None
            blank_defines(canvas, end, position)
            (_paint_enumerators if after_type else _paint_body)(canvas, end, position)
            blocks += [] if after_type else [(end, position)]
    return blocks


def _skip_preamble(canvas: Canvas, start: int, end: int) -> int:
    """Passes access labels, and blanks the macros that stand on lines of their own with no semicolon."""
    while match := _PREAMBLE.match(canvas.code, start, end):
        if (
            match["alone"]
            and canvas.code.startswith((b"{", b";"), end)
            and not canvas.code[match.end() : end].strip()
        ):
            break
        if match.lastgroup:
            canvas.blank(*match.span(match.lastgroup))
        start = match.end()
    return start


def _paint_one(canvas: Canvas, start: int, end: int, has_body: bool, owner: bytes | None) -> bytes | None:
    """Paints one head. Returns the name of the type that it opens, if it opens one."""
    if member := _OBJC_MEMBER.match(canvas.code, start, end):
        if member["method"]:
            _blank_all(canvas, _TRAILING_MACROS, start, end)
        elif not member["other"]:
            paint_head(canvas, tokens_of(canvas, member.end(), end))
        return None
    if has_body and (enum := _NAMED_ENUM.match(canvas.code, start, end)):
        canvas.blank(*enum.span("all"))
        canvas.blank(enum.start("close"), end)
        canvas.write(enum.start("all"), b"enum")
        return b""
    if canvas.code.find(b"template", start, end) >= 0:
        _blank_all(canvas, _TEMPLATE_MACRO, start, end)
    tokens = tokens_of(canvas, start, end)
    if has_body and (name := paint_type_head(canvas, tokens)) is not None:
        return name
    paint_head(canvas, tokens, has_body=has_body, owner=owner)
    return None


def _end_of_block(code: bytearray, opening: int) -> int:
    depth = 0
    for match in _BRACE.finditer(code, opening):
        depth += 1 if match[0] == b"{" else -1
        if depth == 0:
            return match.end()
    return len(code)


def _paint_enumerators(canvas: Canvas, start: int, end: int) -> None:
    _blank_all(canvas, _LIST_MACRO, start, end)
    _blank_all(canvas, _TRAILING_MACROS, start, end)


def _paint_body(canvas: Canvas, start: int, end: int) -> None:
    """`container_of(p, struct item, link)` and `for_each(item, list) {` read as plain calls."""
    _blank_all(canvas, _TYPE_ARGUMENT, start, end)
    _blank_all(canvas, _LOCAL_MARK, start, end)
    for match in list(_LOOP_MACRO.finditer(canvas.code, start, end)):
        canvas.write(match.end() - 1, b";")


def _blank_all(canvas: Canvas, pattern: re.Pattern[bytes], start: int, end: int) -> None:
    for span in [match.span() for match in pattern.finditer(canvas.code, start, end)]:
        canvas.blank(*span)
