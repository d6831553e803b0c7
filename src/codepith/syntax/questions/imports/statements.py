"""A file's import statements and what stands above them, as the language's `preamble.scm` captures them.

| Capture | Is |
|---|---|
| `@header` | What stays above the imports: a package line, a docstring, `"use client"` |
| `@statement` | An import. Patterns that capture the same one add up |
| `@module`, `@qualifier` | What it imports from, and a word such as `type` or `static` |
| `@item` | A name in its list, which others may join unless it is also `@unlisted` |
| `@binding` | What it brings apart from a list: an alias, a default, `*` |
| `@first`, `@standard` | Marks one that must precede all others, and one of the standard library |
| `@aside` | Marks one that no new import stands beside: an export, or one inside a block |
| `@lone` | A declaration round a single import. With a second, it becomes its `(#set! group "… {} …")` |
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node, QueryCursor

from codepith.syntax.parsing import Layer, MarkupLayer, has_query, load_query, pattern_options
from codepith.syntax.source_file import SourceFile, Span

_PREAMBLE_DEPTH = 3
_TOKEN = re.compile(r"""\*|"[^"]*"|'[^']*'|[^\s*\\]+""")


class Statement(NamedTuple):
    span: Span
    declaration: Span  # Wider than `span` for Go's lone `import "fmt"`.
    group: str  # For such a one, the declaration that holds several, with `{}` in their place.
    module: bytes  # Without quotes. Empty for Python's `import os`, which is all binding.
    module_span: Span
    qualifier: bytes
    items: Sequence[Span]
    bindings: Sequence[Span]
    has_list: bool
    is_first: bool
    is_standard: bool
    is_aside: bool


class Item(NamedTuple):
    """`type Cart as Basket`, in a statement."""

    name: str
    alias: str
    is_type: bool


class Preamble(NamedTuple):
    language: str  # That of the script, in a file such as a Vue component.
    imports: Sequence[Statement]
    header_end: int  # 0 if there is no header.
    code_start: int  # Of the first thing that is neither header nor comment.


def preamble_of(source: SourceFile) -> Preamble | None:
    """None if the language has no imports, or the file no script."""
    layers = [each for each in source.layers if not isinstance(each, MarkupLayer)]
    found = [_read(source, layer) for layer in layers if has_query(layer.language, "preamble")]
    return max(reversed(found), key=lambda each: bool(each.imports), default=None)


def statements_in(source: SourceFile, layer: Layer) -> list[Statement]:
    """At any depth, in order."""
    return _captured(source, layer, None)[0] if has_query(layer.language, "preamble") else []


def item_at(source: SourceFile, span: Span) -> Item:
    words = _TOKEN.findall(source.text[span.start : span.end].decode())
    is_type = len(words) % 2 == 0 and words[0] == "type"
    name, *rest = words[is_type:]
    return Item(name, rest[-1] if rest else "", is_type)


def _captured(source: SourceFile, layer: Layer, depth: int | None) -> tuple[list[Statement], set[Node]]:
    """The statements, and the nodes of the header."""
    query = load_query(layer.language, "preamble")
    assert query
    options, cursor = pattern_options(layer.language, "preamble", query), QueryCursor(query)
    if depth:
        cursor.set_max_start_depth(depth)
    headers: set[Node] = set()
    statements: dict[Node, dict[str, set[Node]]] = {}
    groups: dict[Node, str] = {}
    for pattern, captures in cursor.matches(layer.root):
        headers.update(captures.get("header", ()))
        for statement in captures.get("statement", ()):
            groups[statement] = groups.get(statement) or options[pattern].get("group", "")
            for name, nodes in captures.items():
                statements.setdefault(statement, {}).setdefault(name, set()).update(nodes)
    return sorted(_statement(source, node, each, groups[node]) for node, each in statements.items()), headers


def _read(source: SourceFile, layer: Layer) -> Preamble:
    statements, headers = _captured(source, layer, _PREAMBLE_DEPTH)
    header_end, code_start = 0, layer.root.end_byte
    for node in layer.root.named_children:
        if node in headers:
            header_end = _span(source, node).end
        elif "comment" not in node.type:
            code_start = node.start_byte
            break
    imports = [each for each in statements if not each.is_aside]
    # One under an attribute, such as `#[cfg(test)]`, is not always there.
    conditional = {source.code_after(end) for end in source.attributes.values()} if imports else set()
    if source.spec.edits.macro_input:  # Nor is one inside a macro call, which a mask has brought to the top.
        conditional |= {each.span.start for each in imports if source.indent_at(each.span.start)}
    return Preamble(
        layer.language,
        [each for each in imports if each.span.start not in conditional],
        header_end,
        code_start,
    )


def _statement(source: SourceFile, node: Node, captures: dict[str, set[Node]], group: str) -> Statement:
    def spans(name: str) -> list[Span]:
        return sorted(_span(source, each) for each in captures.get(name, ()))

    def text(name: str) -> bytes:
        return b" ".join(source.text[start:end] for start, end in spans(name))

    start, end = (spans("module") or [Span(node.start_byte, node.start_byte)])[0]
    is_quoted = source.text[start:end].startswith((b'"', b"'", b"`"))
    return Statement(
        span=_span(source, node),
        declaration=(spans("lone") or spans("statement"))[0],
        group=group,
        module=text("module").strip(b"\"'`"),
        module_span=Span(start + is_quoted, end - is_quoted),
        qualifier=text("qualifier"),
        items=spans("item"),
        bindings=spans("binding"),
        has_list="item" in captures and "unlisted" not in captures,
        is_first="first" in captures,
        is_standard="standard" in captures,
        is_aside="aside" in captures,
    )


def _span(source: SourceFile, node: Node) -> Span:
    """Without the line end that some grammars give to a directive."""
    return Span(node.start_byte, node.start_byte + len(source.text_of(node).rstrip()))
