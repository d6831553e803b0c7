"""JavaScript and TypeScript: ES modules and CommonJS."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codepith.facts.records import DEFAULT_EXPORT, WHOLE_EXPORT
from codepith.model import Symbol
from codepith.syntax.parsing import Layer
from codepith.syntax.questions.imports.nodes import captured, inside_quotes, parts_of, span_of, words_of
from codepith.syntax.questions.imports.records import GLOB, Binding, Context, Form, Import
from codepith.syntax.source_file import SourceFile, Span

_CALLS = "(call_expression arguments: (arguments . (string))) @found"
_TAKES_MODULE = re.compile(
    r"import|require(?:\.resolve)?|import\.meta\.resolve"
    r"|(?:jest|vi)\.(?:(?:do|un|doUn)?[mM]ock|(?:require|import)(?:Actual|Mock))"
)
_NEEDS_NO_TYPE = re.compile(rb"private |#|constructor|set ")  # Of a class's members.
_FUNCTION = re.compile(r"(?:\w+_)?function(?:_\w+)?|method_definition")


def read(source: SourceFile, layer: Layer) -> Iterator[Import]:
    for statement in layer.root.named_children:
        if statement.type in ("import_statement", "export_statement"):
            yield from _module_syntax(source, statement)
        elif statement.type == "expression_statement":
            yield from _assigned_exports(source, statement)
    for call in captured(layer, _CALLS):
        if _TAKES_MODULE.fullmatch(callee := words_of(source, call.child_by_field_name("function"))):
            yield from _call(source, call, callee)


def _module_syntax(source: SourceFile, statement: Node) -> Iterator[Import]:
    whole, children = span_of(statement), {each.type: each for each in statement.children}
    clause = children.get("import_require_clause", statement)  # `import cart = require("./cart")`
    string = clause.child_by_field_name("source")
    module, module_span = inside_quotes(source, string) if string else ("", Span(whole.start, whole.start))
    form = Form.IMPORT if statement.type == "import_statement" else Form.REEXPORT if string else Form.EXPORT
    parts = parts_of(children.get("import_clause") or statement)
    found = []
    for part in [*parts, *filter(None, [children.get("*")])]:
        is_listed = part.type in ("named_imports", "export_clause")
        for item in parts_of(part) if is_listed else [part]:
            if named := _name_and_alias(source, item, form):
                is_type = "type" in children or any(each.type == "type" for each in item.children)
                binding = Binding(module, *named, form, is_type)
                found.append(Import(binding, span_of(item), module_span, whole, is_listed=is_listed))
    if string and not found:
        found.append(Import(Binding(module, form=Form.MENTION), module_span, module_span, whole))
    return iter(found)


def _name_and_alias(source: SourceFile, item: Node, form: Form) -> tuple[str, str] | None:
    if item.type in ("import_specifier", "export_specifier"):
        name, alias = map(item.child_by_field_name, ("name", "alias"))
        return words_of(source, name), words_of(source, alias)
    if item.type in ("namespace_import", "namespace_export"):
        return "", words_of(source, item.children[-1])
    if item.type == "import_require_clause":
        return "", words_of(source, item.children[0])
    if item.type == "identifier" and form is Form.IMPORT:
        return DEFAULT_EXPORT, words_of(source, item)
    if item.type == "identifier":
        is_whole = item.prev_sibling is not None and item.prev_sibling.type == "="
        return words_of(source, item), WHOLE_EXPORT if is_whole else DEFAULT_EXPORT
    return (GLOB, "") if item.type == "*" else None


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
