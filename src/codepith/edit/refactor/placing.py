"""Turns a request about one symbol into a splice."""

import re
from collections import Counter

from tree_sitter import Node

from codepith.edit.refactor.indentation import fitted
from codepith.edit.splices import Splice
from codepith.edit.version import SPACE, Version, indent_of
from codepith.errors import UserError
from codepith.model import VALUE_KINDS, Definition, Kind
from codepith.syntax.habits import habits_of

_SMALL_KINDS = VALUE_KINDS | {Kind.KEY}
_CLOSERS = ("}", ")", "]")
_HEADER = re.compile(
    rb"(?i)copyright|spdx-|licensed under|@licen[sc]e|@ts-(?:no)?check|@flow|@jsx|@file|<reference |eslint-disable(?!-)"
    # What an interpreter, an editor or a checker reads about the whole file.
    rb"|coding[:=] ?[-\w.]+ *(?:-\*-|\n)|-\*- |\bvim?:|frozen_string_literal:|# typed:|swift-tools-version"
    rb"|# *(?:shellcheck|mypy:|pyright:|ruff:|flake8:|pylint:|yaml-language-server:)|#:schema "
)


def below_header(version: Version, definition: Definition, body: bytes) -> Definition:
    """A licence or a pragma at the top of a file is not the doc comment of the declaration that follows.

    `body` is the code that replaces the declaration, if any does.
    """
    is_first = version.code_before(definition.doc_start) < len(b"<?php")
    marks = list(_HEADER.finditer(version.text, definition.doc_start, definition.start)) if is_first else []
    comment = version.comment_at(marks[-1].start()) if marks else None
    if comment is None or (body and _brings_header(version, definition, body)):
        return definition
    rest = version.text[comment.end_byte : definition.start]
    return definition._replace(doc_start=definition.start - len(rest.lstrip(SPACE)))


def _brings_header(version: Version, old: Definition, body: bytes) -> bool:
    """Whether its leading comments have every such mark of the old ones. Its code may hold the same words."""

    def marks(holder: Version) -> set[bytes]:
        found = _HEADER.findall(holder.text, old.doc_start, holder.code_after(old.doc_start))
        return {re.split(rb"[:=]", mark.lower())[0] for mark in found}

    return marks(version) <= marks(version.changed([Splice(old.doc_start, old.end, body)]))


def replacement(version: Version, old: Definition, body: bytes) -> Splice:
    """The old doc comment and decorators stay, unless the body has its own."""
    text = version.text
    body = _without_surroundings(version, old, body)
    has_comment = body.lstrip().startswith(version.comment_marks) and not body.lstrip().startswith(b"#[")
    start = old.doc_start if has_comment else old.start
    indent = version.indent_at(old.start)
    if indent_of(body) != indent or not indent:
        indent = version.indent_at(start)  # A doc comment is not always level with its code.
    body = fitted(body, version, start, old.end, indent)
    old_doc, old_attributes, _ = _parts(version, old, old.doc_start, old.end)
    prefix = lost_prefix(version, old, body)
    if not old_doc and not old_attributes and not prefix:
        return Splice(old.start, old.end, body)
    trial = version.changed([Splice(start, old.end, body)])
    defined = trial.defined_in(start, start + len(body))
    new = next((each for each in defined if each.name == old.name), defined[0] if defined else None)
    if new is None:
        return Splice(old.doc_start, old.end, text[old.doc_start : start] + body)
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
    doc += _lost_directives(version, old_doc, doc, indent) if doc else old_doc
    merged = trial.text[start:lead] + doc + (attributes or old_attributes) + prefix + rest
    return Splice(old.doc_start, old.end, merged)


def lost_prefix(version: Version, old: Definition, body: bytes) -> bytes:
    """The `export` that the old declaration has and the body lacks."""
    pattern = habits_of(version.language).kept_prefix.encode()
    had = re.match(pattern, _parts(version, old, old.doc_start, old.end)[2])
    # It stands before the name, in `export { name }`, or on any line as deep as the first.
    before_name = rb"(?:[\w@()* ]*|\{[^}]*)\b%b\b" % re.escape(old.name.encode())
    is_sent = re.search(rb"(?m)^%b%b|\b%b%b" % (indent_of(body), pattern, pattern, before_name), body)
    return had[0] if had and not is_sent else b""


def _lost_directives(version: Version, old_doc: bytes, doc: bytes, indent: bytes) -> bytes:
    """They are kept as decorators are: all of them, if the body has none."""
    if not (start := habits_of(version.language).directive):
        return b""
    directive = re.compile(rb"(?m)^[ \t]*((?:%b).*)" % start.encode())
    lines = [] if directive.search(doc) else directive.findall(old_doc)
    return b"".join(line + b"\n" + indent for line in lines)


def _parts(version: Version, definition: Definition, start: int, end: int) -> tuple[bytes, bytes, bytes]:
    """A declaration's doc comment, its decorators and the rest, each with the space that follows it."""
    text, bare = version.text, definition.start
    if text[bare : bare + 1] in b"@#[" or not text.startswith(definition.signature.encode()[:2], bare):
        while bare in version.attributes and version.attributes[bare] < definition.end:
            bare = version.code_after(version.attributes[bare])
    return text[start : definition.start], text[definition.start : bare], text[bare:end]


def _without_surroundings(version: Version, old: Definition, body: bytes) -> bytes:
    """An agent that was shown whole lines may send the parts of them that are outside the symbol."""
    own = version.text[old.start : old.end]
    before = version.text[version.line_start(old.start) : old.start].lstrip()
    after = version.text[old.end : version.line_end(old.end)].rstrip()
    if before and body.lstrip().startswith(before) and not own.startswith(before):
        body = indent_of(body) + body.lstrip()[len(before) :]
    if after.lstrip().startswith((b",", b";", *version.comment_marks)) and not own.endswith(after):
        body = body.removesuffix(after) if body.endswith(after) else body
    if after[:1] in (b",", b";") and not own.endswith(after[:1]):
        body = body.removesuffix(after[:1])
    return body


def insertion(version: Version, anchor: Definition, body: bytes, *, is_after: bool) -> Splice:
    text = version.text
    start, end, node = _statement(version, anchor)
    indent = version.indent_at(start)
    # Fitted above the anchor, where it is parsed in the same context.
    body = fitted(body + b"\n", version, start, start, indent).removesuffix(b"\n")
    is_listed = node is not None and _is_list_item(version, node)
    following = version.code_after(end)
    # A semicolon ends an enum's constants. Another constant goes before it, and a method after.
    ends_list = is_listed and is_after and text[following : following + 1] == b";"
    if ends_list and re.match(rb"\w+[ <\[]+\w", re.sub(rb"(?s)/\*.*?\*/|//[^\n]*|@\w+", b"", body).lstrip()):
        is_listed = ends_list = False
    has_comma = text[following : following + 1] == b","
    is_small = anchor.kind in _SMALL_KINDS and (b"\n" not in body or is_listed or anchor.kind == Kind.KEY)
    gap = b"\n" * (1 + (0 if is_small else _usual_gap(version, anchor)))
    if is_listed:
        body = body.removesuffix(b",") + (b"," if has_comma or not is_after else b"")
    if not is_after:
        opens_line = not text[version.line_start(start) : start].strip()
        return Splice(start, start, body + (gap + indent if opens_line else b" "))
    if ends_list:
        space = b" " if text[version.line_start(start) : start].strip() else gap + indent
        return Splice(end, end, b"," + space + body.removesuffix(b";"))
    comma = b"," if is_listed and not has_comma else b""
    end = following + 1 if has_comma or text[following : following + 1] == b";" else end
    line_end = version.line_end(end)
    if version.code_after(end) < line_end and not _ends_line(version, anchor, line_end):
        return Splice(end, end, comma + b" " + body)
    if comment := version.comment_at(line_end) if line_end < len(text) else None:
        line_end = max(line_end, len(text[: comment.end_byte].rstrip(b"\n")))
    next_line = text[line_end + 1 : version.line_end(line_end + 1)]
    is_crowded = next_line.strip() and indent_of(next_line) == indent and indent_of(next_line) != next_line
    added = gap + indent + body + (gap[1:] if is_crowded and next_line.strip()[:1] not in b"})]<" else b"")
    return (
        Splice(end, line_end, comma + text[end:line_end] + added)
        if comma
        else Splice(line_end, line_end, added)
    )


def _ends_line(version: Version, anchor: Definition, line_end: int) -> bool:
    """Whether all that follows on the line is whole statements, as in `a = 1; b = 2`."""
    node = version.node_at(anchor.end, version.code_before(line_end) + 1)
    last = version.node_at(version.code_before(line_end), version.code_before(line_end) + 1)
    while last is not None and node is not None and last.parent is not None and last.parent != node:
        last = last.parent
    return last is not None and last.type not in _CLOSERS and last.end_byte <= line_end


def _statement(version: Version, definition: Definition) -> tuple[int, int, Node | None]:
    """The span of the whole statement, where the symbol is one of several names in it."""
    node = version.node_at(definition.start, definition.end)
    if node is None or node.byte_range != (definition.start, definition.end):
        return definition.doc_start, definition.end, _after_attributes(version, definition, node)
    while (parent := node.parent) and parent.parent and parent.byte_range == node.byte_range:
        node = parent
    while (parent := node.parent) and parent.parent and definition.kind != Kind.MEMBER:
        beside = {each.type for each in (node.prev_sibling, node.next_sibling) if each}
        is_bracketed = parent.children[-1].type in _CLOSERS and parent.children[0].type in ("{", "[")
        is_wrapped = parent.type in version.spec.wrappers and node.byte_range != (
            definition.start,
            definition.end,
        )
        if is_bracketed or not (beside & {",", "=", ":="} or is_wrapped):
            break
        node = parent
    return min(node.start_byte, definition.doc_start), max(node.end_byte, definition.end), node


def _after_attributes(version: Version, definition: Definition, around: Node | None) -> Node | None:
    """The declaration's own node, where its attributes are nodes beside it, as in Rust."""
    if around is None or definition.start not in version.attributes:
        return None
    return next((each for each in around.named_children if each.end_byte == definition.end), None)


def _is_list_item(version: Version, node: Node) -> bool:
    parent = node.parent
    if parent is None:
        return False
    if parent.type in habits_of(version.language).comma_lists:
        return True
    return parent.type == "object" or any(child.type == "," for child in parent.children)


def _usual_gap(version: Version, anchor: Definition) -> int:
    """How many blank lines stand above the larger declarations at this level."""
    siblings = [each for each in version.definitions if each.parent == anchor.parent]
    larger = [each for each in siblings[1:] if each.kind not in _SMALL_KINDS]
    gaps = Counter(_blank_lines_above(version.text, each.doc_start) for each in larger)
    return gaps.most_common(1)[0][0] if gaps else 1


def _blank_lines_above(text: bytes, offset: int) -> int:
    start = offset
    while start and text[start - 1] in SPACE:
        start -= 1
    return max(0, text.count(b"\n", start, offset) - 1)


def deletion(version: Version, old: Definition) -> Splice:
    """Takes the doc comment, a separating comma, and the lines and gap that would be left empty."""
    text, start, end = version.text, old.doc_start, old.end
    if text[old.start : end] == old.name.encode() and "=" in old.signature and old.kind != Kind.MEMBER:
        raise UserError(
            f"{old.qualified} gets its value together with other names, so it cannot be deleted alone. "
            "Change that statement with an ordinary editor."
        )
    if separator := re.compile(rb"[ \t]*,[ \t]*|; +(?=\w)").match(text, end):
        end = separator.end()
    elif (previous := version.code_before(start)) >= 0 and text[previous : previous + 1] == b",":
        between = text[previous + 1 : start]
        return Splice(previous, end, between.rstrip() if between.strip() else b"")
    line_start, line_end = version.line_start(start), version.line_end(end)
    if text[line_start:start].strip() or version.code_after(end) < line_end:
        return Splice(start, line_end - len(text[end:line_end].lstrip(b" \t")), b"")
    if line_end < len(text) and (comment := version.comment_at(line_end)) and comment.end_byte > line_end + 1:
        return Splice(start, end, b"")
    return _line_deletion(version, line_start, line_end)


def _line_deletion(version: Version, start: int, end: int) -> Splice:
    text = version.text
    above = version.line_end(len(text[:start].rstrip(SPACE))) + 1 if text[:start].strip() else 0
    following = len(text) - len(text[end:].lstrip(SPACE))
    if following == len(text):
        return Splice(max(0, above - 1), end if above else len(text), b"")
    below, own = version.line_start(following), len(version.indent_at(start))
    is_last = len(version.indent_at(following)) < own
    is_first = above == 0 or len(version.indent_at(above - 1)) < own
    keeps_lower_gap = is_last or (not is_first and below - (end + 1) > start - above)
    return Splice(above, end + 1, b"") if keeps_lower_gap else Splice(start, below, b"")
