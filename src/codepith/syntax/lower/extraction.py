"""The way in: a file's trees and definitions to its names, its blob and its shape."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from hashlib import blake2b
from itertools import accumulate, islice

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.model import Definition
from codepith.syntax.lower.bindings import Binder
from codepith.syntax.lower.body import Body
from codepith.syntax.lower.captures import capture
from codepith.syntax.lower.expressions import Expressions
from codepith.syntax.lower.globs import Globs
from codepith.syntax.lower.head import Head
from codepith.syntax.lower.outline import Outline
from codepith.syntax.parsing import Layer, has_query
from codepith.syntax.spec import spec_of

# The captures that give a role, after bases and callees. The first to claim a name wins.
_ROLES = (
    *((fact, terms.TYPES) for fact in ("type", "returns", "argument", "owner")),
    *((fact, terms.IMPORTS) for fact in ("import", "import.all", "import.path", "export", "export.default")),
)
_EMPTY = blob.pack(blob.join_rows([""]), blob.join_rows([""]), [1], [(0, -1)])


def extract_uses(
    layers: Sequence[Layer], text: bytes, definitions: Sequence[Definition]
) -> tuple[tuple[str, ...], bytes, int] | None:
    """The names, uses and shape of `FileFacts`, or None if no layer's language has a `uses.scm`."""
    layers = [layer for layer in layers if has_query(layer.language, "uses")]
    if not layers:
        return None
    if not text.strip():
        return (), _EMPTY, 0
    spec, lines = spec_of(layers[0].language), _Lines(text)
    captured = capture(layers)
    outline = Outline(text, definitions, [lines.offset_of(each) for each in definitions], captured, spec)
    expressions = Expressions(text, captured, outline.scopes, Globs(captured, outline), spec)
    expressions.inner_scopes = outline.inner_scopes
    expressions.mark([node.id for node in captured.nodes("base")], terms.EXTENDS)
    expressions.mark(captured.callees, terms.CALLS)
    for fact, role in _ROLES:
        if fact in captured.facts:
            expressions.mark([node.id for node in captured.nodes(fact)], role)
    if spec.methods.overloads == "by_arity":
        expressions.count_arguments()
    binder = Binder(captured, outline, expressions, spec)
    binder.bind_all()

    head = Head(captured, outline, expressions)
    head_text = blob.join_rows(head.rows())
    head_groups = len(expressions.groups)
    body = Body(text, captured, outline, expressions, binder, spec)
    rows = body.rows(head.exports, lines.to_characters)
    for group, number in islice(expressions.groups.items(), head_groups, None):
        rows.append(f"{terms.GROUP}{number}\t{group}")
    packed = blob.pack(
        head_text, blob.join_rows(rows), lines.lengths, _owners(definitions, lines.to_characters)
    )
    outline.scopes.release()
    shape = int.from_bytes(blake2b(head_text.encode(), digest_size=7).digest())
    return tuple(sorted(body.names)), packed, shape


class _Lines:
    """The blob counts characters, so that a column needs no text. Trees count bytes."""

    def __init__(self, text: bytes) -> None:
        self._lines = text.split(b"\n")
        self.lengths = [len(line) + 1 for line in self._lines]
        self._starts = list(accumulate(self.lengths, initial=0))
        self.to_characters: Callable[[int], int] | None = None
        if not text.isascii():
            self.lengths = [len(line) + 1 for line in text.decode(errors="replace").split("\n")]
            self._character_starts = list(accumulate(self.lengths, initial=0))
            self.to_characters = self._count_characters

    def _count_characters(self, offset: int) -> int:
        row = bisect_right(self._starts, offset) - 1
        column, line = offset - self._starts[row], self._lines[row]
        if len(line) + 1 != self.lengths[row]:
            column = len(line[:column].decode(errors="replace"))
        return self._character_starts[row] + column

    def offset_of(self, definition: Definition) -> int:
        row, column = definition.line - 1, definition.column - 1
        if self.to_characters:
            column = len(self._lines[row].decode(errors="replace")[:column].encode())
        return self._starts[row] + column


def _owners(definitions: Sequence[Definition], convert: Callable[[int], int] | None) -> list[tuple[int, int]]:
    changes = [(0, -1)]
    around: list[int] = []

    def close(offset: float) -> None:
        while around and definitions[around[-1]].end <= offset:
            end = definitions[around.pop()].end
            changes.append((max(end, changes[-1][0]), around[-1] if around else -1))

    for ordinal, definition in enumerate(definitions):
        close(definition.start)
        around.append(ordinal)
        changes.append((definition.start, ordinal))
    close(float("inf"))
    return [(convert(offset), ordinal) for offset, ordinal in changes] if convert else changes
