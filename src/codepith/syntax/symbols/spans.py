"""Gives each symbol its exact span, its signature and its doc."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from codepith.model import VALUE_KINDS, File, Symbol
from codepith.syntax.parsing import column_at
from codepith.syntax.schema import bytes_pattern
from codepith.syntax.symbols.nesting import Placed
from codepith.syntax.symbols.trivia import Trivia

MAX_SIGNATURE_CHARACTERS = 240
MAX_VALUE_CHARACTERS = 100
_FIRST_LINE_KINDS = VALUE_KINDS | {"key", "section", "macro"}
_BRACKET_PADDING = re.compile(r"(?<=[(\[<])\n|,?\n(?=[)\]>])")


def describe(file: File, text: bytes, placed: Sequence[Placed], trivia: Trivia) -> list[Symbol]:
    symbols: list[Symbol] = []
    next_starts = _next_sibling_starts(placed, len(text))
    # For each parent: where its latest child ended. Nothing may reach back past that.
    floors = {-1: 0}
    counted, start_line = 0, 1
    for position, each in enumerate(placed):
        candidate, name, name_start, qualified, kind, parent, shares_node, is_local = each
        spec, captures = candidate.rule.spec, candidate.captures
        floor = floors[parent]
        ceiling = min(next_starts[position], symbols[parent].end if parent >= 0 else len(text))
        start, end = candidate.start, -candidate.negative_end
        if shares_node:
            signature = _signature(trivia.without(start, min(end, start + 400), start), kind)
            doc_start = start = name_start
            if names := captures.get("name") or captures.get("path"):
                doc_start, end = names[0].start_byte, names[-1].end_byte
                start = doc_start
        else:
            if spec.nodes.wrappers and candidate.node:
                start, wrapper_end = _wrapped(candidate.node, spec.nodes.wrappers, floor, ceiling)
                end = max(end, wrapper_end)
            end = trivia.code_end(start, min(end, ceiling))
            while start < name_start and text[start] in b" \t\n":  # After a token that the grammar invented.
                start += 1
            head = trivia.without(
                start, min(_head_end(candidate.node, captures, end), start + 2000), name_start
            )
            if candidate.node is None:  # Found by a regex: only the name's line is known to be its head.
                head = text[text.rfind(b"\n", 0, name_start) + 1 : min(end, name_start + 400)].partition(
                    b"\n"
                )[0]
            signature = f"{kind} {name}" if kind == "component" else _signature(head, kind)
            if end < ceiling and spec.symbols.terminators and chr(text[end]) in spec.symbols.terminators:
                end += not _follows_comma(text, trivia, start, kind)
            start, doc_start = trivia.lead(start, floor, kind)
        doc = trivia.claim_doc(doc_start, start) if doc_start < start else ""
        if "doc" in captures:
            doc = trivia.docstring(*captures["doc"][0].byte_range) or doc
        if kind in ("function", "method") and not is_local:
            if file.is_test and spec.tests.names and re.match(spec.tests.names, name):
                kind = "test"
            elif spec.tests.attributes and start < name_start:
                attributes = trivia.attributes_between(start, name_start)
                kind = "test" if any(map(bytes_pattern(spec.tests.attributes).search, attributes)) else kind
        start_line += text.count(b"\n", counted, start)
        counted = start
        floors[parent], floors[position] = end, start
        symbols.append(
            Symbol(
                file,
                position,
                name,
                qualified,
                kind,
                parent,
                start_line + text.count(b"\n", start, name_start),
                column_at(text, name_start),
                start_line,
                start_line + text.count(b"\n", start, end),
                start_line - text.count(b"\n", doc_start, start),
                start,
                end,
                doc_start,
                signature,
                doc,
                is_local,
            )
        )
    return symbols


def _next_sibling_starts(placed: Sequence[Placed], text_end: int) -> list[int]:
    starts = [text_end] * len(placed)
    latest: dict[int, int] = {}
    for position, each in enumerate(placed):
        if each.parent in latest:
            starts[latest[each.parent]] = each.name_start if each.shares_node else each.candidate.start
        latest[each.parent] = position
    return starts


def _wrapped(node: Node, wrappers: Sequence[str], floor: int, ceiling: int) -> tuple[int, int]:
    """The span of the outermost wrapper that holds this declaration and no other."""
    while (parent := node.parent) is not None and parent.type in wrappers:
        if parent.start_byte < floor or parent.end_byte > ceiling:
            break
        if (
            parent.named_child_count > 1
            and [each.type for each in parent.named_children].count(node.type) > 1
        ):
            break
        node = parent
    return node.byte_range


def _follows_comma(text: bytes, trivia: Trivia, start: int, kind: str) -> bool:
    """The `;` of `int a, b;` ends the statement, and is not `b`'s."""
    return kind == "member" or text.endswith(b",", 0, trivia.code_end(0, start))


def _head_end(node: Node | None, captures: dict[str, list[Node]], end: int) -> int:
    if "head" in captures:
        return captures["head"][-1].end_byte
    body = captures["body"][0] if "body" in captures else node and node.child_by_field_name("body")
    return end if body is None else min(end, body.start_byte)


def _signature(head: bytes, kind: str) -> str:
    written = head.decode(errors="ignore").strip()
    limit, is_cut = MAX_SIGNATURE_CHARACTERS, False
    if kind in _FIRST_LINE_KINDS:
        limit = MAX_VALUE_CHARACTERS
        written, line_end, _ = written.partition("\n")
        is_cut = bool(line_end)
    elif "\n" in written:
        written = _BRACKET_PADDING.sub("", "\n".join(filter(None, map(str.strip, written.split("\n")))))
    line = " ".join(written.split())
    if is_cut or len(line) > limit:
        return line[:limit].rstrip(" \\") + "…"
    return line if kind == "section" else line.rstrip(" {:;=,")
