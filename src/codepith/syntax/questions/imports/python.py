"""Python: `import`, `from … import` and `__all__`."""

from collections.abc import Iterator

from tree_sitter import Node

from codepith.syntax.parsing import Layer
from codepith.syntax.questions.imports.nodes import captured, inside_quotes, parts_of, span_of, words_of
from codepith.syntax.questions.imports.records import Binding, Context, Form, Import
from codepith.syntax.questions.imports.statements import Statement, item_at, statements_in
from codepith.syntax.source_file import SourceFile, Span

_EXPORTS = """
([(assignment left: (identifier) @name right: [(list (string) @found) (tuple (string) @found)])
  (augmented_assignment left: (identifier) @name right: [(list (string) @found) (tuple (string) @found)])]
 (#eq? @name "__all__"))
"""


def read(source: SourceFile, layer: Layer) -> Iterator[Import]:
    for statement in statements_in(source, layer):
        yield from _names_of(source, statement)
    for string in captured(layer, _EXPORTS):
        assert string.parent
        name, span = inside_quotes(source, string)
        yield Import(
            Binding("", name, form=Form.EXPORT), span_of(string), span, span_of(string.parent), is_listed=True
        )


def _names_of(source: SourceFile, statement: Statement) -> Iterator[Import]:
    node, module = source.node_at(*statement.span), "".join(statement.module.decode().split())
    assert node
    context, scope = _context_of(source, node)
    holder = node.parent
    is_alone = holder and holder.type == "block" and len(parts_of(holder)) == 1
    block = span_of(holder.parent) if holder and holder.parent and is_alone else None
    for span in (*statement.items, *statement.bindings):
        name, alias, _ = item_at(source, span)
        binding = Binding(module or name, module and name, alias, is_type=context is Context.TYPE_CHECKING)
        module_span = statement.module_span if module else Span(span.start, span.start + len(name.encode()))
        yield Import(binding, span, module_span, statement.span, context, True, scope, block)


def _context_of(source: SourceFile, statement: Node) -> tuple[Context, Span | None]:
    context, node = Context.TOP, statement
    while (parent := node.parent) and parent.parent:
        if parent.type == "function_definition":
            return Context.LOCAL, span_of(parent)
        condition = words_of(source, parent.child_by_field_name("condition"))
        if condition.endswith("TYPE_CHECKING") and node.type == "block" and not condition.startswith("not"):
            context = Context.TYPE_CHECKING
        elif context is Context.TOP:
            context = Context.CONDITIONAL
        node = parent
    return context, None
