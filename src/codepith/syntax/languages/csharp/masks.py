"""The grammar skips `#else` branches. Without the directives, it reads them all."""

import re

from codepith.syntax.languages.c.canvas import Canvas
from codepith.syntax.languages.c.directives import paint_conditional
from codepith.syntax.parsing import blanked

_NOT_CODE = re.compile(
    rb"""//[^\n]*|/\*.*?(?:\*/|\Z)|("{3,}).*?(?:\1|\Z)|@\$?"(?:[^"]++|"")*"|"(?:[^"\\\n]++|\\.)*"|'\\?[^\n]'|#[^\n]*""",
    re.DOTALL,
)


def mask(text: bytes) -> bytes:
    if b"#if" not in text:
        return text
    canvas = Canvas(text, _NOT_CODE.sub(lambda match: blanked(match[0]), text))
    groups: list[list[tuple[int, int]]] = []
    for match in _NOT_CODE.finditer(text):
        if match[0].startswith(b"#"):
            paint_conditional(canvas, text, match.span(), groups)
    return bytes(canvas.text)
