"""The span and text of an edit that replaces, inserts or deletes one declaration."""

import re
from collections import Counter

from codepith.edit.refactor.replace.indentation import reindented
from codepith.edit.source_change import TextEdit, with_edits
from codepith.errors import UserError
from codepith.model import VALUE_KINDS, Kind, Symbol
from codepith.syntax.questions.statements import holds_whole_statements, statement_of
from codepith.syntax.source_file import SPACE, SourceFile, indent_of

_SMALL_KINDS = VALUE_KINDS | {Kind.KEY}


def replacement(source: SourceFile, old: Symbol, body: bytes) -> TextEdit:
    """The old doc comment and decorators stay, unless the body has its own."""
    text = source.text
    body = _without_surroundings(source, old, body)
    has_comment = body.lstrip().startswith(source.comment_marks) and not body.lstrip().startswith(b"#[")
    start = old.doc_start if has_comment else old.start
    indent = source.indent_at(old.start)
    if indent_of(body) != indent or not indent:
        indent = source.indent_at(start)  # A doc comment is not always level with its code.
    body = reindented(body, source, start, old.end, indent)
    old_doc, old_attributes, _ = _parts(source, old, old.doc_start, old.end)
    prefix = lost_prefix(source, old, body)
    if not old_doc and not old_attributes and not prefix:
        return TextEdit(old.start, old.end, body)
    trial = with_edits(source, TextEdit(start, old.end, body))
    defined = trial.defined_in(start, start + len(body))
    new = next((each for each in defined if each.name == old.name), defined[0] if defined else None)
    if new is None:
        return TextEdit(old.doc_start, old.end, text[old.doc_start : start] + body)
    # Other code may come first in the body. What is kept belongs above the symbol itself.
    lead = max(start, new.doc_start)
    doc, attributes, rest = _parts(trial, new, lead, start + len(body))
    # A grammar that misreads the body can miss its decorators, so its text has a say too.
    head = trial.text[start : trial.offset_of(new.line, new.column)] if new is defined[0] else b""
    if any(line.lstrip()[:1] == old_attributes[:1] == b"@" for line in head.split(b"\n")):
        old_attributes = b""
    if old_doc.strip() in head:
        old_doc = b""
    if rest.startswith(prefix.split(b" ")[0]):
        prefix = b""
    doc += _lost_directives(source, old_doc, doc, indent) if doc else old_doc
    merged = trial.text[start:lead] + doc + (attributes or old_attributes) + prefix + rest
    return TextEdit(old.doc_start, old.end, merged)


def lost_prefix(source: SourceFile, old: Symbol, body: bytes) -> bytes:
    """The `export` that the old declaration has and the body lacks."""
    if not (pattern := source.spec.edits.kept_prefix.encode()):
        return b""
    had = re.match(pattern, _parts(source, old, old.doc_start, old.end)[2])
    # It stands before the name, in `export { name }`, or on any line as deep as the first.
    before_name = rb"(?:[\w@()* ]*|\{[^}]*)\b%b\b" % re.escape(old.name.encode())
    is_sent = re.search(rb"(?m)^%b%b|\b%b%b" % (indent_of(body), pattern, pattern, before_name), body)
    return had[0] if had and not is_sent else b""


def _lost_directives(source: SourceFile, old_doc: bytes, doc: bytes, indent: bytes) -> bytes:
    """They are kept as decorators are: all of them, if the body has none."""
    if not (start := source.spec.edits.directive):
        return b""
    directive = re.compile(rb"(?m)^[ \t]*((?:%b).*)" % start.encode())
    lines = [] if directive.search(doc) else directive.findall(old_doc)
    return b"".join(line + b"\n" + indent for line in lines)


def _parts(source: SourceFile, symbol: Symbol, start: int, end: int) -> tuple[bytes, bytes, bytes]:
    """A declaration's doc comment, its decorators and the rest, each with the space that follows it."""
    text, bare = source.text, symbol.start
    if text[bare : bare + 1] in b"@#[" or not text.startswith(symbol.signature.encode()[:2], bare):
        while bare in source.attributes and source.attributes[bare] < symbol.end:
            bare = source.code_after(source.attributes[bare])
    return text[start : symbol.start], text[symbol.start : bare], text[bare:end]


def _without_surroundings(source: SourceFile, old: Symbol, body: bytes) -> bytes:
    """An agent that was shown whole lines may send the parts of them that are outside the symbol."""
    own = source.text[old.start : old.end]
    before = source.text[source.line_start(old.start) : old.start].lstrip()
    after = source.text[old.end : source.line_end(old.end)].rstrip()
    if before and body.lstrip().startswith(before) and not own.startswith(before):
        body = indent_of(body) + body.lstrip()[len(before) :]
    if after.lstrip().startswith((b",", b";", *source.comment_marks)) and not own.endswith(after):
        body = body.removesuffix(after) if body.endswith(after) else body
    if after[:1] in (b",", b";") and not own.endswith(after[:1]):
        body = body.removesuffix(after[:1])
    return body


def insertion(source: SourceFile, anchor: Symbol, body: bytes, *, is_after: bool) -> TextEdit:
    text = source.text
    (start, end), is_listed = statement_of(source, anchor)
    indent = source.indent_at(start)
    # Indented above the anchor, where it is parsed in the same context.
    body = reindented(body + b"\n", source, start, start, indent).removesuffix(b"\n")
    following = source.code_after(end)
    # A semicolon ends an enum's constants. Another constant goes before it, and a method after.
    ends_list = is_listed and is_after and text[following : following + 1] == b";"
    if ends_list and re.match(rb"\w+[ <\[]+\w", re.sub(rb"(?s)/\*.*?\*/|//[^\n]*|@\w+", b"", body).lstrip()):
        is_listed = ends_list = False
    has_comma = text[following : following + 1] == b","
    is_small = anchor.kind in _SMALL_KINDS and (b"\n" not in body or is_listed or anchor.kind == Kind.KEY)
    gap = b"\n" * (1 + (0 if is_small else _usual_gap(source, anchor)))
    if is_listed:
        body = body.removesuffix(b",") + (b"," if has_comma or not is_after else b"")
    if not is_after:
        opens_line = not text[source.line_start(start) : start].strip()
        return TextEdit(start, start, body + (gap + indent if opens_line else b" "))
    if ends_list:
        space = b" " if text[source.line_start(start) : start].strip() else gap + indent
        return TextEdit(end, end, b"," + space + body.removesuffix(b";"))
    comma = b"," if is_listed and not has_comma else b""
    end = following + 1 if has_comma or text[following : following + 1] == b";" else end
    line_end = source.line_end(end)
    if source.code_after(end) < line_end and not holds_whole_statements(source, anchor.end, line_end):
        return TextEdit(end, end, comma + b" " + body)
    if comment := source.comment_at(line_end) if line_end < len(text) else None:
        line_end = max(line_end, len(text[: comment.end].rstrip(b"\n")))
    next_line = text[line_end + 1 : source.line_end(line_end + 1)]
    is_crowded = next_line.strip() and indent_of(next_line) == indent and indent_of(next_line) != next_line
    added = gap + indent + body + (gap[1:] if is_crowded and next_line.strip()[:1] not in b"})]<" else b"")
    if comma:
        return TextEdit(end, line_end, comma + text[end:line_end] + added)
    return TextEdit(line_end, line_end, added)


def _usual_gap(source: SourceFile, anchor: Symbol) -> int:
    """How many blank lines stand above the larger declarations at this level."""
    siblings = [each for each in source.symbols if each.parent == anchor.parent]
    larger = [each for each in siblings[1:] if each.kind not in _SMALL_KINDS]
    gaps = Counter(_blank_lines_above(source.text, each.doc_start) for each in larger)
    return gaps.most_common(1)[0][0] if gaps else 1


def _blank_lines_above(text: bytes, offset: int) -> int:
    start = offset
    while start and text[start - 1] in SPACE:
        start -= 1
    return max(0, text.count(b"\n", start, offset) - 1)


def deletion(source: SourceFile, old: Symbol) -> TextEdit:
    """Takes the doc comment, a separating comma, and the lines and gap that would be left empty."""
    text, start, end = source.text, old.doc_start, old.end
    if text[old.start : end] == old.name.encode() and "=" in old.signature and old.kind != Kind.MEMBER:
        raise UserError(
            f"{old.qualified} gets its value together with other names, so it cannot be deleted alone. "
            "Change that statement with old and new."
        )
    if separator := re.compile(rb"[ \t]*,[ \t]*|; +(?=\w)").match(text, end):
        end = separator.end()
    elif (previous := source.code_before(start)) >= 0 and text[previous : previous + 1] == b",":
        between = text[previous + 1 : start]
        return TextEdit(previous, end, between.rstrip() if between.strip() else b"")
    line_start, line_end = source.line_start(start), source.line_end(end)
    if text[line_start:start].strip() or source.code_after(end) < line_end:
        return TextEdit(start, line_end - len(text[end:line_end].lstrip(b" \t")), b"")
    if line_end < len(text) and (comment := source.comment_at(line_end)) and comment.end > line_end + 1:
        return TextEdit(start, end, b"")
    return _line_deletion(source, line_start, line_end)


def _line_deletion(source: SourceFile, start: int, end: int) -> TextEdit:
    text = source.text
    above = source.line_end(len(text[:start].rstrip(SPACE))) + 1 if text[:start].strip() else 0
    following = len(text) - len(text[end:].lstrip(SPACE))
    if following == len(text):
        return TextEdit(max(0, above - 1), end if above else len(text), b"")
    below, own = source.line_start(following), len(source.indent_at(start))
    is_last = len(source.indent_at(following)) < own
    is_first = above == 0 or len(source.indent_at(above - 1)) < own
    keeps_lower_gap = is_last or (not is_first and below - (end + 1) > start - above)
    return TextEdit(above, end + 1, b"") if keeps_lower_gap else TextEdit(start, below, b"")
