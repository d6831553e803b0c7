"""Statements: the one that declares a symbol, what a token is nested in, and those that open a file."""

from typing import NamedTuple

from tree_sitter import Node

from codepith.model import Kind, Symbol
from codepith.syntax.source_file import SourceFile, Span

_CLOSERS = ("}", ")", "]")


class Statement(NamedTuple):
    span: Span  # With the doc comment.
    is_list_item: bool  # Commas part it from its neighbours.


def statement_of(source: SourceFile, symbol: Symbol) -> Statement:
    """The statement that declares a symbol. For `b` in `let a = 1, b = 2;`, that is all of it."""
    own = (symbol.start, symbol.end)
    node = source.node_at(*own)
    if node is None or node.byte_range != own:
        node = _after_attributes(source, symbol, node)
        return Statement(Span(symbol.doc_start, symbol.end), _is_list_item(source, node))
    while (parent := node.parent) and parent.parent and parent.byte_range == own:
        node = parent
    while (parent := node.parent) and parent.parent and symbol.kind != Kind.MEMBER:
        beside = {each.type for each in (node.prev_sibling, node.next_sibling) if each}
        is_bracketed = parent.children[-1].type in _CLOSERS and parent.children[0].type in ("{", "[")
        is_wrapped = parent.type in source.spec.nodes.wrappers and node.byte_range != own
        if is_bracketed or not (beside & {",", "=", ":="} or is_wrapped):
            break
        node = parent
    span = Span(min(node.start_byte, symbol.doc_start), max(node.end_byte, symbol.end))
    return Statement(span, _is_list_item(source, node))


def _after_attributes(source: SourceFile, symbol: Symbol, around: Node | None) -> Node | None:
    """The declaration's own node, where its attributes are nodes beside it, as in Rust."""
    if around is None or symbol.start not in source.attributes:
        return None
    return next((each for each in around.named_children if each.end_byte == symbol.end), None)


def _is_list_item(source: SourceFile, node: Node | None) -> bool:
    if node is None or (parent := node.parent) is None:
        return False
    is_list = parent.type in (source.spec.edits.object_literal, *source.spec.edits.comma_lists)
    return is_list or any(child.type == "," for child in parent.children)


def holds_whole_statements(source: SourceFile, start: int, end: int) -> bool:
    """Whether the code in a span leaves nothing open and closes no block, as `; b = 2` after `a = 1`."""
    final = source.code_before(end)
    around, last = source.node_at(start, final + 1), source.node_at(final)
    while last is not None and around is not None and last.parent is not None and last.parent != around:
        last = last.parent
    return last is not None and last.type not in _CLOSERS and last.end_byte <= end


def nests_differently(old: SourceFile, old_offset: int, new: SourceFile, new_offset: int) -> bool:
    """Whether a token that stood in sound code is part of other constructs in the new version."""
    was = [node.type for node in old.ancestors(old_offset)]
    return "ERROR" not in was and was != [node.type for node in new.ancestors(new_offset)]


def count_late_preamble(source: SourceFile) -> int:
    """The package lines and imports that are not at the top, in a language that wants them there."""
    if not (types := source.spec.edits.preamble):
        return 0
    first = source.symbols[0].start if source.symbols else len(source.text)
    nodes = [node for node in source.layers[0].root.named_children if node.type in types]
    return sum(node.start_byte > first or (node.type == types[0] and node != nodes[0]) for node in nodes)


def count_repeated_imports(source: SourceFile) -> int:
    """The imports that repeat an earlier one, in a language that forbids it."""
    if not (types := source.spec.edits.once_only):
        return 0
    texts = [source.text_of(node) for node in source.layers[0].root.named_children if node.type in types]
    return len(texts) - len(set(texts))
