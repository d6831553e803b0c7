"""Keeps a syntax error inside the function that holds it.

To recover, the grammar may skip a brace, and then takes the functions that follow for part of this one.
"""

import re
from collections.abc import Callable, Sequence

from tree_sitter import Node

from codepith.syntax.languages.c.canvas import Canvas

_NAMES = re.compile(rb"\b[A-Za-z_]\w*+(?:(?:->|\.|::)[A-Za-z_]\w*+)*")
_KEYWORDS = frozenset(
    b"""auto bool break case catch char class const constexpr continue default delete do double else enum extern
    float for goto if inline int long new register return short signed sizeof static struct switch template
    throw try typedef typename union unsigned using void volatile while asm""".split()
)


def may_spread(root: Node) -> bool:
    """Whether some error holds a brace. Any other leaves the declarations around it as they are."""
    pending = [root]
    while pending:
        node = pending.pop()
        children = node.children
        if node.is_missing and node.type in ("{", "}"):
            return True
        if node.is_error and any(child.type in ("{", "}") for child in children):
            return True
        pending.extend(child for child in children if child.has_error)
    return False


def reduce_broken_blocks(
    canvas: Canvas, blocks: Sequence[tuple[int, int]], root: Node, parse: Callable[[bytes], Node]
) -> bool:
    """Rewrites the blocks that the tree got wrong and that fail on their own too. True if there were any."""
    changed = False
    for start, end in blocks:
        brace = root.descendant_for_byte_range(start, start + 1)
        block = brace.parent if brace else None
        if block and block.byte_range == (start, end) and not block.is_error:
            continue
        is_value = canvas.code[max(0, start - 200) : start].rstrip().endswith(b"=")
        opening, closing = (b"int x=", b";") if is_value else (b"void f()", b"")
        if canvas.code[end - 1 : end] == b"}" and parse(opening + canvas.text[start:end] + closing).has_error:
            _keep_names(canvas, start + 1, end - 1, b"," if is_value else b";")
            changed = True
    return changed


def _keep_names(canvas: Canvas, start: int, end: int, separator: bytes) -> None:
    """Leaves a list of the block's names, so that they still count as uses."""
    code = bytes(canvas.code[start:end])
    canvas.blank(start, end)
    for name in _NAMES.finditer(code):
        if name[0] not in _KEYWORDS and name.end() < len(code):
            canvas.write(start + name.start(), name[0] + separator)
