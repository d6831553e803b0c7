"""Reads what a definition takes. Grammars name their nodes much alike, so one reader serves them all."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from codepith.analysis.breakage.versions import Version
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, Kind, Symbol
from codepith.syntax.conventions import Convention, convention_of

if TYPE_CHECKING:
    from tree_sitter import Node

_LISTS = frozenset({
    "parameters", "formal_parameters", "parameter_list", "method_parameters", "function_value_parameters",
    "class_parameters", "preproc_params",
})  # fmt: skip
_HOLDS_LIST = frozenset(
    {"primary_constructor", "arrow_function", "function_expression", "function_definition"}
)
_NAMES = frozenset({"identifier", "simple_identifier", "field_identifier", "name", "self", "this"})
_NOT_PARAMETERS = frozenset({"attribute_item", "block_parameter", "receiver_parameter"})
_REST = frozenset({
    "...", "params", "vararg", "vararg_expression", "list_splat_pattern", "rest_pattern", "splat_parameter",
    "spread_parameter", "variadic_parameter", "variadic_parameter_declaration", "repeated_parameter_type",
    "forward_parameter",
})  # fmt: skip
_KEYWORD_REST = frozenset({"dictionary_splat_pattern", "hash_splat_parameter", "forward_parameter"})
_AROUND_NAME = ("splat_pattern", "declarator")
_CLIMB = 4


class Parameter(NamedTuple):
    name: str
    type: str = ""
    required: bool = True
    by_position: bool = True
    by_name: bool = False
    is_rest: bool = False


class Parameters(NamedTuple):
    items: tuple[Parameter, ...]  # Without the receiver.
    takes_any_keyword: bool = False
    takes_receiver: bool = False  # When called through its type.


def parameters_of(version: Version, symbol: Symbol) -> Parameters | None:
    """None if they cannot be read."""
    name = version.node_at(symbol.line, symbol.column) if symbol.kind in CALLABLE_KINDS | TYPE_KINDS else None
    convention = convention_of(symbol.file.language)
    nodes = _listed(name, symbol, convention) if name else None
    if nodes is None or any(node.has_error for node in nodes):
        return None
    items: list[Parameter] = []
    by_position, takes_any_keyword, takes_receiver = True, False, False
    for group in _between_commas(nodes):
        marks = {each.type for node in group for each in (node, *node.children)}
        modifiers = [each for node in group for each in (node, *node.children) if "modifier" in each.type]
        marks.update(word for node in modifiers for word in version.text_of(node).split())
        written = version.text_of(group[0])
        takes_any_keyword |= not marks.isdisjoint(_KEYWORD_REST)
        if "positional_separator" in marks:
            items = [each._replace(by_name=False) for each in items]
        elif "keyword_separator" in marks:
            by_position = False
        elif "self" in marks or re.match(r"this\b", written):
            takes_receiver = convention.receiver == "marked"
        elif written != "void" and group[0].type not in _NOT_PARAMETERS:
            is_rest = not marks.isdisjoint(_REST)
            if is_rest or marks.isdisjoint(_KEYWORD_REST):
                items += _read(version, group, marks, convention, by_position, is_rest)
            takes_any_keyword |= is_rest and convention.rest_takes_keywords
            by_position &= not (is_rest and convention.rest_ends_positions)
    if not nodes[1:-1] and convention.empty_is_unknown:
        return None
    if symbol.kind == Kind.METHOD or symbol.parent >= 0:
        head = head_of(version, symbol)
        if convention.receiver == "first" and not re.search(convention.static, head):
            items = items if items and items[0].is_rest else items[1:]
            takes_receiver = not re.search(convention.always_bound, head)
    return Parameters(tuple(items), takes_any_keyword, takes_receiver)


def head_of(version: Version, symbol: Symbol) -> str:
    """Its decorators, and the line of its name."""
    lines = version.text[symbol.start : symbol.end].split(b"\n", symbol.line - symbol.start_line + 1)
    return b"\n".join(lines[: symbol.line - symbol.start_line + 1]).decode(errors="replace")


def _listed(name: "Node", symbol: Symbol, convention: Convention) -> "list[Node] | None":
    """The nodes of the first parameter list after the name, brackets included."""
    node = name
    for _ in range(_CLIMB):
        if node.parent is None or node.start_byte < symbol.start:
            break
        node = node.parent
        following = [child for child in node.children if name.end_byte <= child.start_byte < symbol.end]
        for position, child in enumerate(following):
            if child.type in _HOLDS_LIST:
                if lone := child.child_by_field_name("parameter"):
                    return [lone]
                child = next((inner for inner in child.children if inner.type in _LISTS), child)
            if child.type in _LISTS:
                return child.children
            if child.type == "(" and convention.keywords == "labels":
                closing = [each.type for each in following].index(")", position)
                return following[position : closing + 1]
        if convention.bare_calls and node.children[0].type == "def":
            return []
    return None


def _between_commas(nodes: "list[Node]") -> "Iterator[list[Node]]":
    group: list[Node] = []
    for node in nodes:
        if node.type == "," and group:
            yield group
            group = []
        elif node.type not in ("(", ")", ",", "attribute_item") and not node.is_extra:
            group.append(node)
    if group:
        yield group


def _read(
    version: Version,
    group: "list[Node]",
    marks: set[str],
    convention: Convention,
    by_position: bool,
    is_rest: bool,
) -> list[Parameter]:
    """Several for Go's `a, b int`."""
    main = next(
        (node for node in group if "parameter" in node.type and "modifier" not in node.type), group[0]
    )
    if main.type == "params":
        main = group[-1]
    names = [each for each in main.children_by_field_name("name") if each.type in _NAMES] or [_name_in(main)]
    by_name = convention.keywords == "named"
    if main.type == "keyword_parameter":
        by_position, by_name = False, True
    if convention.keywords == "labels":
        label = main.child_by_field_name("external_name")
        if label is None or version.text_of(label) != "_":
            names, by_position, by_name = [label or names[0]], False, True
    has_default = "=" in marks or "?" in marks or main.child_by_field_name("value") is not None
    declared = main.child_by_field_name("type")
    written = "".join(version.text_of(declared).lstrip(":").split()) if declared else ""
    return [
        Parameter(version.text_of(name), written, not (has_default or is_rest), by_position, by_name, is_rest)
        for name in names
    ]


def _name_in(node: "Node") -> "Node":
    """The whole parameter, if it has no simple name."""
    inner: Node | None = node
    while inner is not None and inner.type not in _NAMES:
        fields = map(inner.child_by_field_name, ("name", "pattern", "declarator", "left"))
        plain = [
            each for each in inner.named_children if each.type in _NAMES or each.type.endswith(_AROUND_NAME)
        ]
        inner = next(filter(None, [*fields, *plain]), None)
    return inner or node
