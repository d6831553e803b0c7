"""What a file says of its functions: what they return, how they are marked, and where a literal is passed."""

from tree_sitter import Node

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.facts.terms import STEP
from codepith.syntax.lower.captures import Captured
from codepith.syntax.lower.gathering import position_in
from codepith.syntax.lower.outline import Outline
from codepith.syntax.lower.scopes import FUNCTION, Scope


def describe_functions(captured: Captured, outline: Outline) -> None:
    at = outline.scopes.at
    for node in captured.nodes("returns"):
        if function := _function_around(node, outline):
            function.returns = node
    for node in captured.nodes("variadic"):
        at(node.start_byte).is_variadic = True
    for node in captured.nodes("return"):
        if function := _function_around(node, outline):
            function.returned.append(node)
    for node in captured.nodes("yield"):
        if function := _function_around(node, outline):
            function.yielded.append(node)
    for fact, flag in (
        ("getter", blob.GETTER),
        ("provider", blob.PROVIDER),
        ("lent", blob.LENT),
        ("macro", blob.MACRO),
    ):
        for node in captured.nodes(fact):
            scope = at(node.start_byte)
            if definition := outline.named_at.get(node.start_byte):
                definition.flags += flag
            elif scope.kind == FUNCTION and scope.ordinal >= 0:
                outline.declarations[scope.ordinal].flags += flag


def type_callbacks(captured: Captured, outline: Outline) -> None:
    """An untyped parameter of a function literal takes its type from where the function goes."""
    for match in captured.facts["callback"]:
        node = match["callback"][0]
        scope = outline.inner_scopes.get(node.id)
        untyped = [each for each in enumerate(scope.parameters) if not each[1].type] if scope else []
        if not untyped:
            continue
        if "callee" not in match:
            function = _function_around(node, outline)
            source = match["type"][0] if "type" in match else function.returns if function else None
            steps = f"{STEP}{terms.INSTANCE}{STEP}{terms.PARAMETER}"
        else:
            position = position_in(node, match["arguments"][0]) if "arguments" in match else 0
            source, steps = match["callee"][0], f"{STEP}{terms.PARAMETER}{position}"
        for position, binding in untyped if source else ():
            binding.term, binding.value, binding.steps = "", source, f"{steps}:{position}"


def _function_around(node: Node, outline: Outline) -> Scope | None:
    own = outline.inner_scopes.get(node.id)
    scope = own.parent if own else outline.scopes.at(node.start_byte)
    # An expression can start with a function literal that it is not inside.
    while scope is not None and scope.parent and scope.end < node.end_byte:
        scope = scope.parent
    return scope.function if scope else None
