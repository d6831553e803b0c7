"""What functions return, and the types that a callback's parameters take from where it is passed."""

from functools import partial

from tree_sitter import Node

from codepith.facts.paths import CallbackParameter, InstanceOf
from codepith.syntax.lower.bindings import Steps, position_in
from codepith.syntax.lower.declarations import Declarations
from codepith.syntax.lower.scopes import Scope


def describe_functions(declarations: Declarations) -> None:
    captures = declarations.captures
    for node in captures.nodes("returns"):
        if function := _function_around(node, declarations):
            function.returns = node
    for node in captures.nodes("variadic"):
        declarations.scopes.at(node.start_byte).is_variadic = True
    for node in captures.nodes("return"):
        if function := _function_around(node, declarations):
            function.returned.append(node)
    for node in captures.nodes("yield"):
        if function := _function_around(node, declarations):
            function.yielded.append(node)


def type_callbacks(declarations: Declarations) -> None:
    """Contextual typing: in `carts.each(cart => …)`, the declaration of `each` says what `cart` is."""
    for match in declarations.captures.matches["callback"]:
        node = match["callback"][0]
        scope = declarations.literal_scopes.get(node.id)
        untyped = [each for each in enumerate(scope.parameters) if not each[1].type] if scope else []
        if not untyped:
            continue
        steps: Steps = ()
        if "callee" in match:
            source: Node | None = match["callee"][0]
            argument = position_in(node, match["arguments"][0]) if "arguments" in match else 0
        else:
            function = _function_around(node, declarations)
            source = match["type"][0] if "type" in match else function.returns if function else None
            steps, argument = (InstanceOf,), None
        for position, binding in untyped if source else ():
            binding.path, binding.value = None, source
            binding.steps = (*steps, partial(CallbackParameter, argument=argument, position=position))


def _function_around(node: Node, declarations: Declarations) -> Scope | None:
    own = declarations.literal_scopes.get(node.id)
    scope = own.parent if own else declarations.scopes.at(node.start_byte)
    # An expression can start with a function literal that it is not inside.
    while scope is not None and scope.parent and scope.end < node.end_byte:
        scope = scope.parent
    return scope.function if scope else None
