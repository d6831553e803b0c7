"""Rewrites valid Kotlin that the grammar rejects. One rejected line can cost it the whole file."""

import re

from codepith.syntax.languages.c.canvas import Canvas, nested
from codepith.syntax.parsing import blanked

MAX_LINE_BYTES = 400

_TEMPLATE = rb"\$" + nested(b"{", b"}", depth=3)
_NOT_CODE = re.compile(
    rb'''//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"{3,}|\Z)|"(?>%s|\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|`[^`\n]+`'''
    % _TEMPLATE,
    re.DOTALL,
)
_GROUP = nested(b"(", b")")
_MODIFIERS = (
    b"abstract|actual|crossinline|dynamic|expect|external|final|infix|inline|inner|internal|lateinit|noinline"
    b"|open|override|private|protected|public|sealed|tailrec|vararg"
)
# Each pattern's first group is overwritten with the given byte.
_REWRITES = [
    (re.compile(pattern), byte)
    for pattern, byte in [
        # Soft keywords used as names.
        (rb"\bwher(e)\b(?!\s+(?:@\w+\s+)?\w+\s*:)", b"_"),
        (rb"[\w})] [gs]e(t) (?=[\w(])(?!\(\w*\)\s*[={])", b"_"),
        (rb"\bsuspen(d)\s*\{", b"_"),
        (rb"\b(?=(?:%s)\b ?[(:=.,)?])\w(\w)" % _MODIFIERS, b"_"),
        (rb"\bsuspen(d)\b(?= ?[:=.,)?]|%s(?!\s*->|\??\.\())" % _GROUP, b"_"),  # Not `suspend() -> Unit`.
        (rb"\bva[lr] (?=(?:%s|suspend)\b)\w(\w)" % _MODIFIERS, b"_"),
        (rb"\bb(y)(?= ?[=.])", b"_"),
        (rb"\b(?<!@)[gs]e(t)(?= ?[:=.,)\[]| (?:and|or) )", b"_"),
        (rb"\n[ \t]*i(n)[\d_]", b"_"),
        # Context parameters, and annotations on accessors and primary constructors.
        (rb"\bclass \w+(?:<[^\n]*>)?\s+@[\w.]+(%s)\s+(?:\w+ )?constructor\b" % _GROUP, b" "),
        (rb"\n[ \t]*(context\(\w+:[^()\n]*\))", b" "),
        (rb"\n[ \t]*((?:@[\w.]+(?:%s)?\s+){1,5})(?:(?:private|internal|protected) )?[gs]et\b" % _GROUP, b" "),
    ]
]
_DOLLAR_STRING = re.compile(rb'\$\$+"\s*"')
_TOP_ANNOTATION = re.compile(rb"(?:\n|\A)(@)[A-Z][\w.]*+(?:%s)?(?=[ \t]*\n)" % _GROUP)
_GUARD = re.compile(rb"\n[ \t]*!?is [\w.]+(?:<[^\n]*?>)?\??( if)\b(?:[^()\n]|%s)*?(?=->)" % _GROUP)
_TYPE_BODY = re.compile(rb"\b(?:class|object|interface)\b(?:[^{}()\n]|%s){0,200}\{" % _GROUP)
_BRACE = re.compile(rb"[{}]")


def mask(text: bytes) -> bytes:
    canvas = Canvas(text, _NOT_CODE.sub(_hide, text))
    code = bytes(canvas.code)
    for pattern, byte in _REWRITES:
        for match in pattern.finditer(code):
            if byte == b" ":
                canvas.blank(*match.span(1))
            else:
                canvas.write(match.start(1), byte)
    for match in _DOLLAR_STRING.finditer(code):
        canvas.blank(*match.span())
        canvas.write(match.start(), b"0")
        canvas.write(match.end() - 2, b"+0")
    # At the top level, the grammar can take `@A class B {…}` for an annotated expression, with no error.
    for match in _TOP_ANNOTATION.finditer(code):
        canvas.write(match.start(1), b"!")
    for match in _GUARD.finditer(code):  # `is A if b ->` reads as two conditions.
        canvas.write(match.start(1), b",  ")
    for match in _TYPE_BODY.finditer(code):
        _end_last_member(canvas, code, match.end())
    return bytes(canvas.text)


def _hide(match: re.Match[bytes]) -> bytes:
    found = match[0]
    return blanked(found) if found.startswith(b"/") else b'"' + blanked(found[1:-1]) + b'"'


def _end_last_member(canvas: Canvas, code: bytes, start: int) -> None:
    """The grammar wants a line end or a semicolon between a type's last member and its `}`."""
    line = code[start : start + MAX_LINE_BYTES].partition(b"\n")[0]
    depth = 1
    for brace in _BRACE.finditer(code, start, start + len(line)):
        depth += 1 if brace[0] == b"{" else -1
        if depth == 0:
            members = code[start : brace.start()]
            if members.endswith(b" ") and members.strip() and not members.rstrip().endswith(b";"):
                canvas.write(brace.start() - 1, b";")
            return
