"""Reads what a call passes, from the parse at the place where it names its callee."""

import re
from typing import TYPE_CHECKING, NamedTuple

from codepith.analysis.breakage.versions import Version
from codepith.syntax.conventions import Convention, convention_of

if TYPE_CHECKING:
    from tree_sitter import Node

_LISTS = frozenset({"arguments", "argument_list", "value_arguments"})
_LONE_ARGUMENTS = frozenset({"generator_expression"})
_TRAILING = frozenset({"annotated_lambda", "lambda_literal"})
_NOT_ARGUMENTS = frozenset({"block_argument", "attribute_item"})
_SPREADS = frozenset({
    "list_splat", "spread_element", "variadic_argument", "splat_argument", "variadic_unpacking", "vararg",
    "parameter_pack_expansion", "spread_expression", "vararg_expression", "forward_argument",
    "variadic_placeholder",
})  # fmt: skip
_KEYWORD_SPREADS = frozenset({"dictionary_splat", "hash_splat_argument", "forward_argument"})
_KEYWORDS = frozenset({"keyword_argument", "argument", "value_argument", "pair", "assignment_expression"})
_TYPE_ARGUMENTS = frozenset(
    {"type_arguments", "type_argument_list", "template_argument_list", "?.", "optional_chain", "!"}
)
_QUALIFIER = re.compile(rb"([\w\x80-\xff]*)\s*(\.|::)\s*$")
_CLIMB = 5


class Arguments(NamedTuple):
    positional: int = 0
    keywords: tuple[str, ...] = ()
    spreads: bool = False  # There may be any number more.
    spreads_keywords: bool = False
    trailing: int = 0  # Closures after the brackets.
    qualifier: str = ""  # The name before the dot, else "." or "::". Empty for a bare name.


def arguments_at(version: Version, line: int, column: int) -> Arguments | None:
    """None if no list of arguments follows the name: a decorator, a JSX tag, a function passed as a value."""
    name = version.node_at(line, column)
    convention = convention_of(version.file.language)
    if name is None:
        return None
    found = _QUALIFIER.search(version.text, max(0, name.start_byte - 80), name.start_byte)
    qualifier = "" if not found else "::" if found[2] == b"::" else found[1].decode(errors="replace") or "."
    node = name
    for _ in range(_CLIMB):
        following = node.next_sibling
        while following is not None and _is_skipped(following):
            following = following.next_sibling
        if following is not None and (passed := _read(version, following, convention)):
            return passed._replace(qualifier=qualifier)
        if following is not None or node.parent is None:
            break
        node = node.parent
    return Arguments(qualifier=qualifier) if convention.bare_calls else None


def _is_skipped(node: "Node") -> bool:
    """What can stand between a name and its arguments."""
    if node.type == "::" and node.next_sibling:
        node = node.next_sibling
    return node.type in _TYPE_ARGUMENTS or node.is_extra


def _read(version: Version, node: "Node", convention: Convention) -> Arguments | None:
    if node.type in _LONE_ARGUMENTS:
        return Arguments(1)
    parts = node.named_children if node.type == "call_suffix" else [node]
    if node.parent and (outer := node.parent.next_sibling) and outer.type == "annotated_lambda":
        parts = [*parts, outer]
    trailing = sum(part.type in _TRAILING for part in parts)
    listed = next((part for part in parts if part.type in _LISTS), None)
    if listed is None or listed.has_error:
        return Arguments(trailing=trailing) if trailing and listed is None else None
    passed = [each for each in listed.named_children if not each.is_extra and each.type not in _NOT_ARGUMENTS]
    positional, keywords, spreads, spreads_keywords = 0, [], False, False
    for argument in passed:
        marks = {argument.type}
        if argument.type in ("argument", "value_argument"):
            marks.update(child.type for child in argument.children)
        if marks & _SPREADS or marks & _KEYWORD_SPREADS:
            spreads |= bool(marks & _SPREADS)
            spreads_keywords |= bool(marks & _KEYWORD_SPREADS)
        elif convention.keywords and (keyword := _keyword(version, argument)):
            keywords.append(keyword)
        else:
            positional += 1
    if convention.results_spread and [each.type for each in passed] == ["call_expression"]:
        spreads = True
    return Arguments(positional, tuple(keywords), spreads, spreads_keywords, trailing)


def _keyword(version: Version, argument: "Node") -> str:
    children = argument.children
    if argument.type in _KEYWORDS and len(children) > 1 and children[1].type in ("=", ":", "=>"):
        return version.text_of(children[0]).lstrip(":")
    return ""
