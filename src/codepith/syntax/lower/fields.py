"""Fields that are no symbols, such as the one that `self.total = 0` makes, and what is stored in fields."""

from tree_sitter import Node

from codepith.facts.paths import UNKNOWN, Member, SelfRef, SelfTypeRef
from codepith.facts.records import Flag, Role
from codepith.model import Kind
from codepith.syntax.lower.bindings import bindings_of
from codepith.syntax.lower.declarations import Declarations, Draft
from codepith.syntax.lower.expressions import Expressions
from codepith.syntax.lower.scopes import Scope


def bind_fields(declarations: Declarations, expressions: Expressions) -> None:
    _declare_fields(declarations, expressions)
    _store_fields(declarations, expressions)
    for node in declarations.captures.nodes("optional"):
        owner = declarations.scopes.at(node.start_byte).self_ordinal
        if member := declarations.members.get((owner, expressions.text_of(node))):
            member.flags.add(Flag.OPTIONAL)


def _declare_fields(declarations: Declarations, expressions: Expressions) -> None:
    """A literal's entries, and parameters that become fields."""
    for node, binding in bindings_of("field", declarations.captures):
        scope = declarations.scopes.at(binding.start)
        parent = scope.ordinal if scope.kind == "type" else scope.self_ordinal if binding.type else -1
        is_new = parent >= 0 and binding.start not in declarations.named_at
        if is_new and (binding.type or _is_entry(node, scope)):
            _field(declarations, parent, expressions.text_of(node)).bindings.append(binding)


def _store_fields(declarations: Declarations, expressions: Expressions) -> None:
    for node, binding in bindings_of("store", declarations.captures):
        expressions.roles.setdefault(node.id, Role.WRITE)
        if not binding.value and not binding.type:
            binding.path = UNKNOWN
        if draft := declarations.named_at.get(binding.start):
            draft.bindings.append(binding)
        elif not declarations.spec.types.static:
            path = expressions.path_of(node)
            if type(path) is Member and isinstance(path.base, (SelfRef, SelfTypeRef)):
                _field(declarations, path.base.ordinal, path.name).bindings.append(binding)


def _field(declarations: Declarations, parent: int, name: str) -> Draft:
    return declarations.members.get((parent, name)) or declarations.synthesise(name, Kind.FIELD, parent)


def _is_entry(node: Node, literal: Scope) -> bool:
    """Whether the node names an entry of this literal, and not of one nested in it."""
    around = node.parent
    return any(each and each.start_byte == literal.start for each in (around, around and around.parent))
