"""JavaScript and TypeScript: ES modules and CommonJS."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codepith.facts.records import DEFAULT_EXPORT, WHOLE_EXPORT
from codepith.model import Symbol
from codepith.syntax.parsing import Layer
from codepith.syntax.questions.imports.nodes import captured, inside_quotes, parts_of, span_of, words_of
from codepith.syntax.questions.imports.records import GLOB, Binding, Context, Form, Import
from codepith.syntax.questions.imports.statements import Statement, item_at, statements_in
from codepith.syntax.source_file import SourceFile, Span

_CALLS = "(call_expression arguments: (arguments . (string))) @found"
_TAKES_MODULE = re.compile(
    r"import|require(?:\.resolve)?|import\.meta\.resolve"
    r"|(?:jest|vi)\.(?:(?:do|un|doUn)?[mM]ock|(?:require|import)(?:Actual|Mock))"
)
_NEEDS_NO_TYPE = re.compile(rb"private |#|constructor|set ")  # Of a class's members.
_FUNCTION = re.compile(r"(?:\w+_)?function(?:_\w+)?|method_definition")


def read(source: SourceFile, layer: Layer) -> Iterator[Import]:
    for statement in statements_in(source, layer):
        if statement.qualifier != b"require":  # That is a call, which may stand anywhere.
            yield from _module_syntax(source, statement)
    for node in layer.root.named_children:
        if node.type == "expression_statement":
            yield from _assigned_exports(source, node)
    for call in captured(layer, _CALLS):
        if _TAKES_MODULE.fullmatch(callee := words_of(source, call.child_by_field_name("function"))):
            yield from _call(source, call, callee)


def _module_syntax(source: SourceFile, statement: Statement) -> Iterator[Import]:
    whole, module, module_span = statement.span, statement.module.decode(), statement.module_span
    form = Form.IMPORT if not statement.is_aside else Form.REEXPORT if module else Form.EXPORT
    for span in (*statement.bindings, *statement.items):
        name, alias, is_type = item_at(source, span)
        if not (is_listed := span in statement.items):
            name, alias = _unlisted(source, span, name, alias, form)
        binding = Binding(module, name, alias, form, is_type or bool(statement.qualifier))
        yield Import(binding, span, module_span, whole, is_listed=is_listed)
    if module and not statement.bindings and not statement.items:
        yield Import(Binding(module, form=Form.MENTION), module_span, module_span, whole)


def _unlisted(source: SourceFile, span: Span, name: str, alias: str, form: Form) -> tuple[str, str]:
    """The name and alias of `*`, `* as cart`, `import cart`, `export default cart` or `export = cart`."""
    if name == GLOB:
        return ("", alias) if alias else (GLOB, "")
    if form is Form.IMPORT:  # Or `import cart = require("./cart")`.
        return "" if source.text.startswith(b"=", source.code_after(span.end)) else DEFAULT_EXPORT, name
    return name, WHOLE_EXPORT if source.text.startswith(
        b"=", source.code_before(span.start)
    ) else DEFAULT_EXPORT


def _assigned_exports(source: SourceFile, statement: Node) -> Iterator[Import]:
    """`module.exports = { total }`, `module.exports = Cart` and `exports.total = total`."""
    assignment, whole = statement.children[0], span_of(statement)
    left, right = (
        words_of(source, assignment.child_by_field_name("left")),
        assignment.child_by_field_name("right"),
    )
    match = re.fullmatch(r"(?:module\.)?exports(?:\.([\w$]+))?", left)
    if not match or right is None:
        return
    nowhere = Span(whole.start, whole.start)
    if right.type == "identifier":
        name = words_of(source, right)
        alias = "" if match[1] == name else match[1] or WHOLE_EXPORT
        yield Import(Binding("", name, alias, Form.EXPORT), span_of(right), nowhere, whole)
    for item in parts_of(right) if right.type == "object" and not match[1] else ():
        if named := _entry(source, item):
            key, value = named
            binding = Binding("", value, "" if key == value else key, Form.EXPORT)
            yield Import(binding, span_of(item), nowhere, span_of(right), is_listed=True)


def _entry(source: SourceFile, item: Node) -> tuple[str, str] | None:
    """The key and the variable of `total` or `total: due`, in an object or a pattern."""
    if item.type.startswith("shorthand_property_identifier"):
        return words_of(source, item), words_of(source, item)
    key, value = map(item.child_by_field_name, ("key", "value"))
    if key and value and key.type == "property_identifier" and value.type == "identifier":
        return words_of(source, key), words_of(source, value)
    return None


def _call(source: SourceFile, call: Node, callee: str) -> Iterator[Import]:
    module, module_span = inside_quotes(source, parts_of(call.child_by_field_name("arguments"))[0])
    function = next(
        (each for each in source.ancestors(call.start_byte) if _FUNCTION.fullmatch(each.type)), None
    )
    declarator = call.parent if callee == "require" and call.parent else call
    member = words_of(source, declarator.child_by_field_name("property"))  # `require("./cart").total`
    declarator = (member and declarator.parent) or declarator
    statement, pattern = declarator.parent or call, declarator.child_by_field_name("name")
    is_top = statement.parent is not None and statement.parent.parent is None
    context = (
        Context.LOCAL if function or callee != "require" else Context.TOP if is_top else Context.CONDITIONAL
    )
    bindings: list[tuple[Binding, Node]] = []
    if declarator.type == "variable_declarator" and pattern and len(parts_of(statement)) == 1:
        entries = {item: _entry(source, item) for item in parts_of(pattern)}
        if pattern.type == "identifier":
            bindings = [(Binding(module, "", words_of(source, pattern), Form.REQUIRE).named(member), pattern)]
        elif pattern.type == "object_pattern" and not member and all(entries.values()):
            bindings = [
                (Binding(module, entry[0], "" if entry[0] == entry[1] else entry[1], Form.REQUIRE), item)
                for item, entry in entries.items()
                if entry
            ]
    scope = span_of(statement.parent) if statement.parent and not is_top else None
    for binding, item in bindings:
        yield Import(binding, span_of(item), module_span, span_of(statement), context, item != pattern, scope)
    if not bindings:
        yield Import(Binding(module, form=Form.MENTION), module_span, module_span, span_of(call), context)


def states_type(source: SourceFile, symbol: Symbol) -> bool:
    """Whether its type can be read without inference: from an annotation or a plain literal."""
    name = source.node_at(source.offset_of(symbol.line, symbol.column))
    return name is not None and name.parent is not None and _is_typed(name.parent)


def _is_typed(node: Node) -> bool:
    if node.child_by_field_name("type") or node.child_by_field_name("return_type"):
        return True
    if value := node.child_by_field_name("value"):
        return value.type in ("string", "number", "true", "false") or _is_typed(value)
    body = node.child_by_field_name("body")
    if body is None or body.type != "class_body":
        return False
    return all(_is_typed(each) or _NEEDS_NO_TYPE.match(each.text or b"") for each in parts_of(body))
