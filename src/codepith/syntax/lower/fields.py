"""Finds the members that no definition declares, and what is stored in members."""

from tree_sitter import Node

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.facts.terms import STEP, UNKNOWN
from codepith.model import Kind
from codepith.syntax.lower.captures import Captured
from codepith.syntax.lower.expressions import Expressions
from codepith.syntax.lower.gathering import gather
from codepith.syntax.lower.outline import Declaration, Outline
from codepith.syntax.lower.scopes import TYPE, Scope


def bind_fields(captured: Captured, outline: Outline, expressions: Expressions) -> None:
    _declare_fields(captured, outline, expressions)
    _store_fields(captured, outline, expressions)
    for node in captured.nodes("optional"):
        owner = outline.scopes.at(node.start_byte).self_ordinal
        if member := outline.members.get(f"{owner}.{expressions.text_of(node)}"):
            member.flags += blob.OPTIONAL


def _declare_fields(captured: Captured, outline: Outline, expressions: Expressions) -> None:
    """A literal's entries, and parameters that become fields."""
    for node, binding in gather("field", captured, outline.spec):
        scope = outline.scopes.at(binding.start)
        parent = scope.ordinal if scope.kind == TYPE else scope.self_ordinal if binding.type else -1
        if parent >= 0 and not binding.type and not _is_entry(node, scope):
            continue
        if parent >= 0 and binding.start not in outline.named_at:
            name = expressions.text_of(node)
            member = outline.members.get(f"{parent}.{name}") or outline.imply(name, Kind.FIELD, parent)
            member.bindings.append(binding)


def _store_fields(captured: Captured, outline: Outline, expressions: Expressions) -> None:
    for node, binding in gather("store", captured, outline.spec):
        expressions.roles.setdefault(node.id, terms.WRITES)
        definition = outline.named_at.get(binding.start)
        if not binding.value and not binding.type:
            binding.term = UNKNOWN
        if definition is None and not outline.spec.types.static:
            definition = _own_field(expressions.term(node), outline)
        if definition is not None:
            definition.bindings.append(binding)


def _own_field(term: str, outline: Outline) -> Declaration | None:
    receiver, _, member = term.rpartition(STEP)
    if receiver[:1] not in (terms.SELF, terms.OWN_TYPE) or STEP in receiver:
        return None
    parent, name = int(receiver[1:]), member[1:]
    return outline.members.get(f"{parent}.{name}") or outline.imply(name, Kind.FIELD, parent)


def _is_entry(node: Node, literal: Scope) -> bool:
    """Whether the node names an entry of this literal, and not of one nested in it."""
    around = node.parent
    return any(each and each.start_byte == literal.start for each in (around, around and around.parent))
