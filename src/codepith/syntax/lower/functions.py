"""What functions return."""

from tree_sitter import Node

from codepith.syntax.lower.declarations import Declarations
from codepith.syntax.lower.scopes import Scope


def describe_functions(declarations: Declarations) -> None:
    captures = declarations.captures
    for node in captures.nodes("returns"):
        if function := function_around(node, declarations):
            function.returns = node
    for node in captures.nodes("variadic"):
        declarations.scopes.at(node.start_byte).is_variadic = True
    for node in captures.nodes("return"):
        if function := function_around(node, declarations):
            function.returned.append(node)
    for node in captures.nodes("yield"):
        if function := function_around(node, declarations):
            function.yielded.append(node)


def function_around(node: Node, declarations: Declarations) -> Scope | None:
    own = declarations.literal_scopes.get(node.id)
    scope = own.parent if own else declarations.scopes.at(node.start_byte)
    # An expression can start with a function literal that it is not inside.
    while scope is not None and scope.parent and scope.end < node.end_byte:
        scope = scope.parent
    return scope.function if scope else None
