"""Reduces a style sheet to its blocks and comments.

The CSS and SCSS grammars reject much of today's syntax, and lose the rules around it. Only the nesting is needed,
so each block's prelude becomes one letter, which tells `definitions.scm` what it was, and declarations vanish.
"""

import re

from codepith.syntax.parsing import blanked

_TOKEN = rb"""(?sx)
    (?P<comment>/\*.*?(?:\*/|\Z) %s)
  | "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' | \\. | url\([^"'()\n]*\) | \#\{(?:[^{}]|\{[^{}]*\})*+\}
  | (?P<end>[{};]) | [^\s{};"'\\/\#u]+ | \S
"""
_WITHOUT_LINE_COMMENTS = re.compile(_TOKEN % b"")
_WITH_LINE_COMMENTS = re.compile(_TOKEN % rb"| //[^\n]*")
_PRELUDE = re.compile(
    rb"(?P<f>@(?:mixin|function)\s)|(?P<k>@(?:-\w+-)?keyframes\s)"
    rb"|(?P<c>@(?:if|else|each|for|while|include)\b|--|[\w-]+:\s*\{)|(?P<r>)"
)


def mask(text: bytes, *, line_comments: bool = False) -> bytes:
    reduced = bytearray(blanked(text))
    start, depth = -1, 0  # Of the statement being read.
    for token in (_WITH_LINE_COMMENTS if line_comments else _WITHOUT_LINE_COMMENTS).finditer(text):
        at = token.start()
        if token.lastgroup is None:
            start = at if start < 0 else start
        elif token.lastgroup == "comment":
            if start < 0 and (token[0].startswith(b"//") or token[0].endswith(b"*/")):
                reduced[at : token.end()] = token[0]
        else:
            if token[0] != b";":
                reduced[at] = text[at]
                depth += 1 if token[0] == b"{" else -1
            if token[0] == b"{" and start >= 0 and (prelude := _PRELUDE.match(text, start)):
                reduced[start] = ord(prelude.lastgroup or "r")
            elif token[0] == b";" and depth == 0 and 0 <= start < at - 2 and text[start] == ord("$"):
                reduced[start], reduced[start + 1], reduced[at] = b"v{}"
            start = -1
    return bytes(reduced)
