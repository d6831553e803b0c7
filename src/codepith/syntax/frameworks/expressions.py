"""Turns a tree's expressions into terms. One reader serves every grammar, since they name like things alike."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from codepith.syntax.frameworks import terms
from codepith.syntax.frameworks.terms import Term
from codepith.syntax.source_file import SourceFile, Span

EXPORTED = "default"  # The name under which `export default x` and `module.exports = x` are bound.
_MAX_DEPTH = 120


def _types(words: str) -> frozenset[str]:
    return frozenset(words.split())


_STRINGS = _types(
    "string template_string string_literal interpreted_string_literal raw_string_literal encapsed_string "
    "interpolated_string_expression concatenated_string bare_string bare_symbol delimited_symbol"
)
_ATOMS = _types(
    "simple_symbol hash_key_symbol verbatim_string_literal integer number int_literal integer_literal "
    "decimal_integer_literal true false boolean boolean_literal"
)
_NAMES = _types(
    "identifier constant name variable_name property_identifier field_identifier type_identifier this self "
    "shorthand_property_identifier private_property_identifier instance_variable package_identifier"
)
_MEMBERS = _types(
    "attribute member_expression selector_expression field_access member_access_expression scope_resolution "
    "class_constant_access_expression qualified_name scoped_identifier qualified_type namespace_name"
)
_CALLS = _types(
    "call call_expression new_expression method_invocation invocation_expression object_creation_expression "
    "function_call_expression member_call_expression scoped_call_expression annotation marker_annotation "
    "composite_literal"
)
_LISTS = _types(
    "list tuple set array string_array symbol_array element_value_array_initializer array_creation_expression "
    "collection_expression initializer_expression expression_list"
)
_MAPS = _types("dictionary object hash")
_PAIRS = _types("pair keyword_argument element_value_pair assignment_expression array_element_initializer")
# These stand for their first named child.
_WRAPPERS = _types(
    "parenthesized_expression await await_expression as_expression satisfies_expression non_null_expression "
    "list_splat spread_element splat_argument decorator interpolation template_substitution generic_name "
    "unary_expression literal_element array_element_initializer expression_element collection_element"
)
_LITERAL_FUNCTIONS = _types(
    "lambda arrow_function function_expression func_literal lambda_expression anonymous_function do_block"
)
_FUNCTIONS = _LITERAL_FUNCTIONS | _types(
    "function_definition function_declaration method_definition method_declaration method constructor_declaration"
)
_LOOPS = _types("for_statement for_in_statement")
_CLASSES = _types("class_definition class_declaration abstract_class_declaration class")
_ASSIGNMENT = re.compile(
    r"assignment|declarator$|^(?:var|const)_spec|short_var|field_definition|^const_element"
)
_HOLDS_STATEMENTS = re.compile(
    r"statement|declaration|block|body|clause|_list$|_case$|^(?:if|else|then|unless)$"
)


class _Binding(NamedTuple):
    at: int  # Where it takes effect.
    value: Node
    is_added: bool = False  # By `+=`.
    position: int = -1  # Of a parameter.
    until: int = 1 << 62  # The end of the `if` that it is in. After that, it may not have happened.


class Expressions:
    """The terms of one file."""

    def __init__(self, source: SourceFile) -> None:
        self._source, self._text = source, source.text
        self._terms: dict[int, Term] = {}  # By the id of a node.
        self._scopes: dict[int, dict[str, list[_Binding]]] = {}
        self._depth = 0

    def declared(self, name: str, offset: int | None = None) -> Term | None:
        """The value of the variable, field or function whose name is at a byte, or else at the top of the file."""
        if offset is None:
            found = (self._bound_in(root, name, len(self._text)) for _, root in self._source.layers)
            return next(filter(None, found), None)
        node = self._source.node_at(offset)
        holder = node and node.parent
        if node is None or holder is None:
            return None
        value = holder.child_by_field_name("value") or holder
        if value.type in _FUNCTIONS or holder.type == "pair":
            return self.term(value)
        found = (self._bound_in(scope, name, len(self._text)) for scope in _scopes_around(node))
        return next(filter(None, found), None)

    def call_of(self, offset: int) -> terms.Call | None:
        """The call of the name at a byte."""
        call = next((each for each in self._source.ancestors(offset) if each.type in _CALLS), None)
        term = call and self.term(call)
        return term if isinstance(term, terms.Call) else None

    def characters(self, offset: int) -> int:
        return offset if self._is_ascii else len(self._text[:offset].decode(errors="replace"))

    @cached_property
    def _is_ascii(self) -> bool:
        return self._text.isascii()

    def term(self, node: Node) -> Term:
        if node.id not in self._terms:
            self._terms[node.id] = Term(_span(node))  # What a cycle meets.
            if self._depth < _MAX_DEPTH:
                self._depth += 1
                self._terms[node.id] = self._read(node) or self._terms[node.id]
                self._depth -= 1
        return self._terms[node.id]

    def _written(self, node: Node) -> str:
        return self._source.text_of(node).decode(errors="replace")

    def _read(self, node: Node) -> Term | None:
        kind, span, children = node.type, _span(node), _children(node)
        if kind in _STRINGS:
            return self._string(span, children)
        if kind in _ATOMS:
            return terms.Text(span, self._written(node).strip(':@"'))
        if kind == "nil":  # As in `namespace :api, path: nil`.
            return terms.Text(span, "")
        if kind in _NAMES:
            return self._name(node, node, None)
        if kind == "composite_literal" and children[0].type == "slice_type":
            return terms.Items(span, self._split(_children(children[-1]))[0])
        if kind in _CALLS or (kind == "attribute" and not node.child_by_field_name("object")):
            return self._call(node)
        if kind in _FUNCTIONS or (kind == "block" and node.parent and node.parent.type in _CALLS):
            is_callback = node.parent and (node.parent.type in _CALLS or "argument" in node.parent.type)
            return terms.Function(span, [] if is_callback else [self.term(each) for each in _results(node)])
        if kind in _MAPS or kind in _LISTS:
            items, entries = self._split(children)
            return terms.Entries(span, entries) if entries or kind in _MAPS else terms.Items(span, items)
        if not children:
            return None
        if kind in _MEMBERS:
            return self._name(node, children[-1], children[0] if len(children) > 1 else None)
        if kind in ("subscript", "subscript_expression") and children[-1].type in _STRINGS:
            key = self.term(children[-1])
            return (
                terms.Name(span, key.value, -1, self.term(children[0]))
                if isinstance(key, terms.Text)
                else None
            )
        if kind in _WRAPPERS:
            return self.term(next((each for each in children if "brace" not in each.type), children[0]))
        if kind in ("argument", "attribute_argument", "assignment_expression"):
            return self.term(children[-1])
        if "conditional" in kind or "ternary" in kind:
            arms = children[::2] if self._source.language == "python" else children[1:]
            return terms.Choice(span, [self.term(each) for each in arms])
        return self._operation(node, children) if "binary" in kind or kind == "boolean_operator" else None

    def _operation(self, node: Node, children: list[Node]) -> Term | None:
        operator = node.child_by_field_name("operator")
        sign, span = operator.type if operator else "", _span(node)
        if sign not in ("+", ".", "%", "||", "??", "or"):
            return None
        operands = [self.term(each) for each in children]
        if sign == "%":
            values = operands[-1].items if isinstance(operands[-1], terms.Items) else operands[1:]
            return terms.Call(span, terms.Name(span, "format", -1, operands[0]), values, {})
        return terms.Joined(span, operands) if sign in "+." else terms.Choice(span, operands)

    def _string(self, span: Span, children: list[Node]) -> Term:
        parts: list[Term] = []
        for child in children:
            if child.type.endswith(("content", "fragment", "escape_sequence")):
                parts.append(terms.Text(_span(child), self._written(child)))
            elif not child.type.endswith(("_start", "_end", "_quote")):
                parts.append(self.term(child))
        texts = [each.value for each in parts if isinstance(each, terms.Text)]
        return terms.Text(span, "".join(texts)) if len(texts) == len(parts) else terms.Joined(span, parts)

    def _name(self, whole: Node, name: Node, receiver: Node | None) -> Term:
        if name.type == "generic_name":
            name = name.children[0]
        written = self._written(name)
        owner = self.term(receiver) if receiver else None
        term = terms.Name(_span(whole), written, self.characters(name.start_byte), owner)
        if owner is None or isinstance(owner, terms.Name):
            key = f"{owner.name}.{written}" if owner else written
            found = (self._bound_in(scope, key, whole.start_byte) for scope in _scopes_around(whole))
            term.value = (None if owner else self._element(whole, written)) or next(filter(None, found), None)
        return term

    def _element(self, node: Node, name: str) -> Term | None:
        """The loop around a name whose variable that is."""
        start = node.start_byte
        while node.parent:
            node = node.parent
            field = node.child_by_field_name
            variable, listed = (field("left"), field("right")) if node.type in _LOOPS else (None, None)
            callee = node.prev_sibling if node.type == "arguments" else None
            if callee and self._written(callee).endswith(".forEach") and (callback := node.named_child(0)):
                variable, listed = next(_parameters(callback), None), callee.named_child(0)
            if variable and listed and listed.end_byte <= start:
                names = [self._written(each) for each in _children(variable)]
                if name in names or name == self._written(variable):
                    return terms.Element(
                        _span(listed), self.term(listed), names.index(name) if names else None
                    )
        return None

    def _call(self, node: Node) -> Term | None:
        field = node.child_by_field_name
        if name := field("method") or field("name"):
            receiver = field("receiver") or field("object") or field("scope")
            callee = self._name(name, name, receiver) if receiver else self.term(name)
        elif named := field("function") or field("constructor") or field("type") or node.named_child(0):
            callee = self.term(named)
        else:
            return None
        listed = field("arguments") or next((each for each in node.children if "argument" in each.type), None)
        arguments, keywords = self._split(_children(listed) if listed else [])
        if block := field("block"):
            arguments.append(self.term(block))
        return terms.Call(_span(node), callee, arguments, keywords)

    def _split(self, nodes: list[Node]) -> tuple[list[Term], dict[str, Term]]:
        """The items of a list or of a call's arguments: those without a key, and those with one."""
        items, entries = [], {}
        for node in nodes:
            children = _children(node)
            if node.type == "attribute_argument" and children[-1].type in _PAIRS:
                node, children = children[-1], _children(children[-1])
            if node.type == "shorthand_property_identifier":
                entries[self._written(node)] = self.term(node)
            elif len(children) == 2 and (node.type in _PAIRS or node.type.endswith("argument")):
                key = self.term(children[0]) if children[0].type in _STRINGS else None
                written = key.value if isinstance(key, terms.Text) else self._written(children[0]).strip(":")
                entries[written] = self.term(children[1])
            else:
                items.append(self.term(node))
        return items, entries

    def _bound_in(self, scope: Node, name: str, at: int) -> Term | None:
        """What a scope has last assigned to a name before a byte. A function may also see a later assignment."""
        if scope.id not in self._scopes:
            self._scopes[scope.id] = self._bindings(scope)
        bindings = self._scopes[scope.id].get(name, [])
        earlier = [each for each in bindings if each.at <= at]
        parts: list[Term] = []
        arms: list[Term] = []
        for binding in reversed(earlier or [each for each in bindings[:1] if each.value.start_byte > at]):
            value = binding.value
            is_parameter = binding.position >= 0
            term = (
                terms.Parameter(_span(value), name, binding.position, _span(scope))
                if is_parameter
                else self.term(value)
            )
            (parts if binding.is_added else arms).insert(0, term)
            if not binding.is_added and at <= binding.until:
                break
        parts[:0] = [terms.Choice(arms[0].span, arms)] if len(arms) > 1 else arms
        return terms.Joined(parts[0].span, parts) if len(parts) > 1 else next(iter(parts), None)

    def _bindings(self, scope: Node) -> dict[str, list[_Binding]]:
        found: defaultdict[str, list[_Binding]] = defaultdict(list)
        for position, name in enumerate(_parameters(scope)):
            found[self._written(name)].append(_Binding(scope.start_byte, name, position=position))
        for node in _statements(scope):
            if node.type == "export_statement" and (value := node.child_by_field_name("value")):
                found[EXPORTED].append(_Binding(node.end_byte, value))
            elif _ASSIGNMENT.search(node.type):
                is_added = any(each.type in ("+=", ".=") for each in node.children)
                for target, value in _assigned(node):
                    written = self._written(target).replace("->", ".").replace("module.exports", EXPORTED)
                    found[written].append(
                        _Binding(node.end_byte, value, is_added, until=_branch_end(node, scope))
                    )
            elif scope.type in _CLASSES:  # A field may be set in any method.
                method = node.child_by_field_name("definition") or node
                for written, bindings in self._bindings(method).items() if method.type in _FUNCTIONS else ():
                    if written.startswith(("self.", "this.", "$this.", "@")):
                        found[written] += bindings
        return found


def _span(node: Node) -> Span:
    return Span(node.start_byte, node.end_byte)


def _children(node: Node) -> list[Node]:
    return [each for each in node.named_children if not each.is_extra]


def _scopes_around(node: Node) -> Iterator[Node]:
    while node.parent:
        node = node.parent
        if node.type in _FUNCTIONS or node.type in _CLASSES or node.parent is None:
            yield node


def _statements(scope: Node) -> Iterator[Node]:
    """A scope's own statements and what they hold directly, at any depth, in order."""
    pending = scope.named_children[::-1]
    while pending:
        node = pending.pop()
        yield node
        if _HOLDS_STATEMENTS.search(node.type) and node.type not in _FUNCTIONS and node.type not in _CLASSES:
            pending += node.named_children[::-1]


def _branch_end(node: Node, scope: Node) -> int:
    while node.parent and node.parent != scope:
        node = node.parent
        if node.type in ("if_statement", "if"):
            return node.end_byte
    return 1 << 62


def _assigned(node: Node) -> Iterator[tuple[Node, Node]]:
    """Each target of an assignment, with its value."""
    children = _children(node)
    if len(children) > 1 and any(each.type.endswith("=") for each in node.children):
        target = node.child_by_field_name("left") or node.child_by_field_name("name") or children[0]
        value = children[-1]
        targets = _children(target) if target.type == "expression_list" else [target]
        yield from zip(
            targets, _children(value) if value.type == "expression_list" else [value], strict=False
        )


def _parameters(function: Node) -> Iterator[Node]:
    """The name of each."""
    listed = function.child_by_field_name("parameters") if function.type in _FUNCTIONS else None
    for node in _children(listed) if listed else ():
        names = node.children_by_field_name("name") or node.children_by_field_name("pattern")
        yield from names or _children(node)[:1] or [node]
    if only := function.child_by_field_name("parameter"):
        yield only


def _results(function: Node) -> list[Node]:
    body = function.child_by_field_name("body")
    if body and not _HOLDS_STATEMENTS.search(body.type):
        return [body]
    results = [_children(each) for each in _statements(function) if each.type == "return_statement"]
    return [
        _children(each[0])[0] if each[0].type == "expression_list" else each[0] for each in results if each
    ]
