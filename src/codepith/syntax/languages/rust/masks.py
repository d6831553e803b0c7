"""Opens the macro calls that wrap items, whose input the grammar leaves as loose tokens.

    cfg_unix! { pub fn page_len() {} }    becomes
    cfg_unix!{} pub fn page_len() {}

A call is opened only where an item can stand, and only if all of its input parses as items.
"""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codepith.syntax.parsing import blanked, parse_masked

_MOST_NESTED = 4
_MAY_WRAP_ITEMS = re.compile(
    rb"!\s*\{\s*(?:[#/]|if\s+#|\w+!|(?:pub|fn|struct|enum|trait|impl|type|mod|use|const|static|async|unsafe|extern)\b)"
)
_ITEM = re.compile(r"\w+_(?:item|comment)|(?:use|extern_crate)_declaration|macro_(?:definition|invocation)")
_LAZY_STATIC = re.compile(rb"(?<=\bstatic )ref\b")
_OPENING = re.compile(rb"!(?: \{|\{\n? )")


def mask(text: bytes, depth: int = 0) -> bytes:
    if depth == _MOST_NESTED or not _MAY_WRAP_ITEMS.search(text):
        return text
    result = bytearray(text)
    for tokens in _macro_inputs(parse_masked(text, "rust")):
        start, end = tokens.byte_range
        opening = _OPENING.search(text, max(start - 2, 0), start + 3)
        if opening is None or not text.startswith(b"{", start) or tokens.has_error:
            continue
        items = _LAZY_STATIC.sub(b"   ", _without_wrapping(text, tokens))
        if _are_items(parse_masked(items, "rust")):
            result[start:end] = mask(items, depth + 1)
            result[opening.start() : opening.end()] = b"!{\n}" if b"\n" in opening[0] else b"!{}"
    return bytes(result)


def _macro_inputs(root: Node) -> Iterator[Node]:
    """Not those inside a function, where such input is mostly a template, as for `quote!`."""
    pending = [root]
    while pending:
        for child in pending.pop().named_children:
            if child.type == "macro_invocation":
                yield child.children[-1]
            elif child.type in ("mod_item", "impl_item", "trait_item", "declaration_list"):
                pending.append(child)


def _without_wrapping(text: bytes, tokens: Node) -> bytes:
    """What is inside the braces. Of `if #[cfg(…)] {…} else {…}`, what is inside each branch."""
    start, end = tokens.byte_range
    first = next((each for each in tokens.children[1:] if not each.is_extra), tokens)
    blocks = tokens.named_children if first.type == "if" else [tokens]
    result = bytearray(blanked(text[start:end]))
    for left, right in (each.byte_range for each in blocks if text.startswith(b"{", each.start_byte)):
        result[left + 1 - start : right - 1 - start] = text[left + 1 : right - 1]
    return bytes(result)


def _are_items(root: Node) -> bool:
    # With a semicolon, a macro call is parsed as a statement.
    nodes = (
        each.children[0] if each.type == "expression_statement" else each for each in root.named_children
    )
    return not root.has_error and all(_ITEM.fullmatch(each.type) for each in nodes)
