"""What the readers share."""

from functools import cache

from tree_sitter import Node, Query, QueryCursor

from codepith.syntax.parsing import Layer, load_grammar
from codepith.syntax.source_file import SourceFile, Span


def captured(layer: Layer, pattern: str) -> list[Node]:
    """The nodes that a query captures as `@found`."""
    return QueryCursor(_query(layer.language, pattern)).captures(layer.root).get("found", [])


@cache
def _query(language: str, pattern: str) -> Query:
    return Query(load_grammar(language), pattern)


def span_of(node: Node) -> Span:
    return Span(*node.byte_range)


def inside_quotes(source: SourceFile, string: Node) -> tuple[str, Span]:
    span = Span(string.start_byte + 1, string.end_byte - 1)
    return source.text[span.start : span.end].decode(), span


def words_of(source: SourceFile, node: Node | None) -> str:
    """Its text without spaces, or "" for no node."""
    return "".join(source.text_of(node).decode().split()) if node else ""


def parts_of(node: Node | None) -> list[Node]:
    return [each for each in node.named_children if "comment" not in each.type] if node else []
