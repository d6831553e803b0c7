"""Makes Apex parse as Java, byte for byte. Names are still read from the original text."""

import re
from itertools import pairwise

from codepith.syntax.languages.c.canvas import Canvas, nested
from codepith.syntax.parsing import blanked

_NOT_CODE = re.compile(rb"//[^\n]*|/\*.*?(?:\*/|\Z)|'(?:[^'\\\n]|\\.)*'", re.DOTALL)
_GROUP = nested(b"(", b")")
_BRACES = nested(b"{", b"}", depth=12)
_ANGLES = nested(b"<", b">", b";(){}")


def _pattern(source: bytes) -> re.Pattern[bytes]:
    return re.compile(source, re.IGNORECASE)


_KEYWORD = _pattern(
    rb"(?<![.\w])(?:public|private|protected|static|final|abstract|class|interface|enum|extends|implements|void|new"
    rb"|return|if|else|for|while|do|try|catch|finally|throw|this|super|null|true|false|instanceof|transient)\b"
)
_JAVA_ONLY_WORD = re.compile(
    rb"\b(?:default|native|package|assert|record|throws|volatile|synchronized|yield)\b|(?<=\.)new\b"
)
_MODIFIER = _pattern(
    rb"\b(?:global|virtual|override|webservice|testmethod|(?:with|without|inherited)\s+sharing)(?=\s+\w)"
)
_QUERY = _pattern(rb"(?=\[\s*(?:select|find)\b)" + nested(b"[", b"]"))
_BIND = re.compile(rb":\s*([A-Za-z_][\w.]*+(?:%s(?:\.\w+)*)*)" % _GROUP)
_ANNOTATION_ARGUMENTS = re.compile(rb"@\w+\s*(%s)" % _GROUP)
_DML = _pattern(rb"(?<![.\w])(?:insert|update|upsert|delete|undelete|merge)(?:\s+as\s+\w+)?(?=\s+[\w(\[])")
_DML_KEY = _pattern(rb"\b(?:upsert|merge)\s+(?!new\b|as\b)[\w.]+(\s+[\w.]+)\s*;")
_COLLECTION = _pattern(rb"\bnew\s+[\w.]+\s*%s\s*(?=\{)" % _ANGLES)
_PROPERTY = _pattern(
    rb"(?<=\w)\s*(?=\{\s*(?:(?:public|private|protected|global)\s+)?[gs]et\s*[;{])(%s)" % _BRACES
)
_ACCESSOR = _pattern(rb"(?:(?:public|private|protected|global)\s+)?\b[gs]et\s*(?:;|(%s))" % _BRACES)
_SWITCH = _pattern(rb"\b(switch\s+on)\b[^{;]{0,400}(\{)")
_WHEN = _pattern(rb"(?<=[{}])\s*(when\b[^{};]*)(?=\{)")
_RUN_AS = _pattern(rb"\bSystem\.runAs\s*%s\s*(?=\{)" % _GROUP)
_TRIGGER = _pattern(rb"\A\s*(trigger)\s+\w+(\s+on\s+[\w.]+\s*%s)" % _GROUP)
_OPERATOR = re.compile(rb"\?\.|\?\?|[=!]==|<>")
_JAVA_OPERATORS = {b"?.": b" .", b"??": b"||", b"===": b"== ", b"!==": b"!= ", b"<>": b"!="}


def mask(text: bytes) -> bytes:
    def hide(match: re.Match[bytes], comment: bytes | None) -> bytes:
        return (
            b'"' + blanked(match[0][1:-1]) + b'"'
            if match[0].startswith(b"'")
            else comment or blanked(match[0])
        )

    canvas = Canvas(
        _NOT_CODE.sub(lambda match: hide(match, match[0]), text),
        _NOT_CODE.sub(lambda match: hide(match, None), text),
    )
    for paint in (_paint_queries, _paint_statements, _paint_properties, _paint_words):
        paint(canvas)
    return bytes(canvas.text)


def _find(pattern: re.Pattern[bytes], canvas: Canvas) -> list[re.Match[bytes]]:
    return list(pattern.finditer(bytes(canvas.code)))


def _replace(canvas: Canvas, span: tuple[int, int], word: bytes) -> None:
    canvas.blank(*span)
    canvas.write(span[0], word)


def _paint_queries(canvas: Canvas) -> None:
    """`[SELECT … WHERE Id = :key]` reads as the sum of its bound expressions: `(0 + key)`."""
    for query in _find(_QUERY, canvas):
        start, end = query.span()
        canvas.blank(start, end)
        canvas.write(start, b"(")
        canvas.write(end - 1, b")")
        canvas.write(end - 1 - len(query[0][1:-1].lstrip()), b"0")
        for bind in _BIND.finditer(query[0]):
            if bind[1].lower() != b"new":
                canvas.write(start + bind.start(), b"+" + bind[0][1:])


def _paint_statements(canvas: Canvas) -> None:
    for match in _find(_DML_KEY, canvas):
        canvas.blank(*match.span(1))
    for match in _find(_ANNOTATION_ARGUMENTS, canvas):  # Apex puts no commas between them.
        canvas.blank(match.start(1) + 1, match.end(1) - 1)
    for match in _find(_DML, canvas):
        _replace(canvas, match.span(), b"throw")
    for match in _find(_COLLECTION, canvas):  # Its values read as the arguments of a constructor.
        if values := re.compile(_BRACES).match(bytes(canvas.code), match.end()):
            canvas.write(values.start(), b"(" + values[0][1:-1].replace(b"=>", b", ") + b")")
    for match in _find(_SWITCH, canvas):  # `if(value){ {…} {…} }`
        _replace(canvas, match.span(1), b"if(")
        _write_before(canvas, match.start(2), b")")
    for match in _find(_WHEN, canvas):
        canvas.blank(*match.span(1))
    for match in _find(_RUN_AS, canvas):
        _replace(canvas, (match.start(), match.start() + len(b"System.runAs")), b"if")
    for match in _find(_TRIGGER, canvas):  # `void Name() {`
        _replace(canvas, match.span(1), b"void")
        canvas.blank(*match.span(2))
        canvas.write(match.start(2) + match[2].index(b"("), b"(")
        canvas.write(match.end(2) - 1, b")")


def _write_before(canvas: Canvas, brace: int, mark: bytes) -> None:
    """Puts one byte between an expression and its `{`. With no room there, the expression gives up a byte."""
    at = brace - 1
    while canvas.code[at] == ord("\n"):
        at -= 1
    if canvas.code[at] == ord(")"):
        opening = canvas.code.rfind(b"if(", 0, at)
        canvas.blank(opening + len(b"if("), at)
        canvas.write(opening + len(b"if("), b"0")
    canvas.write(at, mark)


def _paint_properties(canvas: Canvas) -> None:
    """`T name { get {…} set; }` reads as the field `T name = _ -> {…};`, or `T name;` with no code."""
    for match in _find(_PROPERTY, canvas):
        start, end = match.span(1)
        accessors = list(_ACCESSOR.finditer(match.string, start + 1, end - 1))
        bodies = [accessor.span(1) for accessor in accessors if accessor[1]]
        edges = [start, *(edge for span in bodies for edge in span), end]
        for gap in zip(edges[::2], edges[1::2], strict=True):
            canvas.blank(*gap)
        if bodies and _scatter(canvas, start, bodies[0][0], [b"=", b"_", b"->"]):
            for previous, following in pairwise(bodies):
                canvas.write(previous[1] - 1, b" ")
                canvas.write(following[0], b" ")
        else:
            canvas.blank(start, end)
        canvas.write(end - 1, b";")


def _scatter(canvas: Canvas, start: int, end: int, words: list[bytes]) -> bool:
    """Writes the words in order into blank space, around its line ends. False if they do not fit."""
    for word in words:
        start = canvas.code.find(b" " * len(word), start, end)
        if start < 0:
            return False
        canvas.write(start, word)
        start += len(word)
    return True


def _paint_words(canvas: Canvas) -> None:
    for match in _find(_KEYWORD, canvas):
        canvas.write(match.start(), match[0].lower())
    for match in _find(_JAVA_ONLY_WORD, canvas):
        canvas.write(match.start(), match[0].upper())
    for match in _find(_MODIFIER, canvas):  # A modifier stays in the span, as an annotation.
        _replace(canvas, match.span(), b"@___Method" if match[0].lower() == b"testmethod" else b"@___")
    for match in _find(_OPERATOR, canvas):
        canvas.write(match.start(), _JAVA_OPERATORS[match[0]])
