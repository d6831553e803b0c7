"""Python: `import`, `from … import` and `__all__`."""

from collections.abc import Iterator

from tree_sitter import Node

from codepith.syntax.parsing import Layer
from codepith.syntax.questions.imports.nodes import captured, inside_quotes, parts_of, span_of, words_of
from codepith.syntax.questions.imports.records import GLOB, Binding, Context, Form, Import
from codepith.syntax.source_file import SourceFile, Span

_STATEMENTS = "[(import_statement) (import_from_statement) (future_import_statement)] @found"
_EXPORTS = """
([(assignment left: (identifier) @name right: [(list (string) @found) (tuple (string) @found)])
  (augmented_assignment left: (identifier) @name right: [(list (string) @found) (tuple (string) @found)])]
 (#eq? @name "__all__"))
"""


def read(source: SourceFile, layer: Layer) -> Iterator[Import]:
    for statement in captured(layer, _STATEMENTS):
        yield from _names_of(source, statement)
    for string in captured(layer, _EXPORTS):
        assert string.parent
        name, span = inside_quotes(source, string)
        yield Import(
            Binding("", name, form=Form.EXPORT), span_of(string), span, span_of(string.parent), is_listed=True
        )


def _names_of(source: SourceFile, statement: Node) -> Iterator[Import]:
    context, scope = _context_of(source, statement)
    holder = statement.parent
    is_alone = holder and holder.type == "block" and len(parts_of(holder)) == 1
    block = span_of(holder.parent) if holder and holder.parent and is_alone else None
    is_type = context is Context.TYPE_CHECKING
    origin = None if statement.type == "import_statement" else statement.children[1]
    globs = [each for each in statement.children if each.type == "wildcard_import"]
    for item in globs or statement.children_by_field_name("name"):
        name = item.child_by_field_name("name") or item
        written, alias = words_of(source, name), words_of(source, item.child_by_field_name("alias"))
        if origin:
            binding = Binding(words_of(source, origin), GLOB if globs else written, alias, is_type=is_type)
        else:
            binding = Binding(written, "", alias, is_type=is_type)
        yield Import(
            binding, span_of(item), span_of(origin or name), span_of(statement), context, True, scope, block
        )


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
