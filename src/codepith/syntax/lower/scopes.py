"""A file's nested scopes, the locals bound in each, and which bindings can reach a given use."""

import sys
from bisect import bisect_right
from collections.abc import Sequence

from tree_sitter import Node

from codepith.facts.terms import CALLED_NAME, TYPE_NAME, VALUE_NAME
from codepith.syntax.spec import LanguageSpec

TYPE_ONLY = " "  # Before the name of a local type that a variable may share.
FILE, NAMESPACE, TYPE, FUNCTION, BLOCK = range(5)
# A direct binding is a symbol or an import. A local definition is a function or a type that is no symbol.
VARIABLE, INJECTED, TYPE_PARAMETER, DIRECT, LOCAL_DEFINITION = range(5)


class Binding:
    """One place where a name gets a value. `term` is worked out when first needed."""

    __slots__ = ("after", "is_early", "kind", "narrows", "start", "steps", "term", "type", "value")

    def __init__(self, start: int, kind: int = VARIABLE, term: str = "") -> None:
        self.start, self.kind, self.term = start, kind, term
        self.after = start  # Uses from this offset on see it.
        self.is_early = False  # Uses before it see it too.
        self.type: Node | None = None
        self.value: Node | None = None
        self.narrows: Sequence[Binding] = ()
        self.steps = ""  # From the value to what is bound.


class Scope:
    __slots__ = (
        "bindings", "context", "end", "function", "holder", "is_variadic", "kind", "ordinal", "parameters",
        "parent", "returned", "returns", "self_ordinal", "start", "yielded",
    )  # fmt: skip

    def __init__(self, start: int, end: int, kind: int, ordinal: int = -1) -> None:
        self.start, self.end, self.kind = start, end, kind
        self.ordinal = ordinal  # Of the declaration that it is the inside of.
        self.parent: Scope | None = None
        self.function: Scope | None = None
        self.holder = -1  # The nearest ordinal.
        self.self_ordinal = -1
        self.context = ""  # The ordinal at which the search for a free name starts.
        self.bindings: dict[str, list[Binding]] = {}
        self.parameters: list[Binding] = []
        self.is_variadic = False
        self.returns: Node | None = None
        self.returned: list[Node] = []
        self.yielded: list[Node] = []


class Scopes:
    def __init__(self, scopes: list[Scope], branches: Sequence[Node], spec: LanguageSpec) -> None:
        """Of two scopes with one span, the earlier in `scopes` is the outer."""
        self.file = Scope(0, sys.maxsize, FILE)
        self.ordered = sorted(scopes, key=lambda scope: (scope.start, -scope.end))
        self._spec, self._branch_nodes = spec, branches
        self._branches: Scopes | None = None
        self.narrowings: dict[str, list[tuple[range, Node]]] = {}  # Where a name is known to have a type.
        self.loops: Sequence[Node] = ()
        self.starts, self.innermost = [0], [self.file]
        stack = [self.file]
        for scope in self.ordered:
            self._close(stack, scope.start)
            scope.parent = stack[-1]
            scope.end = min(scope.end, scope.parent.end)
            scope.function = scope if scope.kind == FUNCTION else scope.parent.function
            stack.append(scope)
            self.starts.append(scope.start)
            self.innermost.append(scope)
        self._close(stack, sys.maxsize - 1)

    def _close(self, stack: list[Scope], offset: int) -> None:
        while stack[-1].end <= offset:
            self.starts.append(stack.pop().end)
            self.innermost.append(stack[-1])

    def release(self) -> None:
        """Ends the cycles that would keep the tree alive, so the next file reuses memory that is still cached."""
        for scope in self.ordered:
            scope.function = None

    def at(self, offset: int) -> Scope:
        return self.innermost[bisect_right(self.starts, offset) - 1]

    def bound_names(self) -> set[str]:
        return {name.removeprefix(TYPE_ONLY) for scope in self.ordered for name in scope.bindings}

    def reaching(self, name: str, origin: Scope, offset: int, space: str) -> Sequence[Binding]:
        """The bindings whose value a use of `name` at `offset` may see. None, if the name is free."""
        if space == TYPE_NAME and self._spec.scopes.variable_paths and name[:1].islower():
            space = VALUE_NAME
        scope: Scope | None = origin
        while scope is not None:
            bindings = scope.bindings.get(name)
            if bindings is None and self._spec.scopes.ignores_case:
                folded = name.lower()
                bindings = next((each for key, each in scope.bindings.items() if key.lower() == folded), None)
            if space == TYPE_NAME:
                bindings = scope.bindings.get(TYPE_ONLY + name, bindings)
            if bindings and (found := self._reaching_in(scope, bindings, origin, offset, space)):
                return self._narrowed(name, found, offset) if name in self.narrowings else found
            scope = scope.parent
        return ()

    def _narrowed(self, name: str, found: Sequence[Binding], offset: int) -> Sequence[Binding]:
        for region, kind in reversed(self.narrowings[name]):
            if offset in region and all(
                each.kind == VARIABLE and each.start < region.start for each in found
            ):
                binding = Binding(found[0].start)
                binding.type, binding.narrows = kind, found
                return [binding]
        return found

    def _reaching_in(
        self, scope: Scope, bindings: list[Binding], origin: Scope, offset: int, space: str
    ) -> Sequence[Binding]:
        first, spec = bindings[0], self._spec
        if first.kind == VARIABLE and (
            (
                space == CALLED_NAME
                and spec.scopes.separate_calls
                and spec.scopes.shadowing_locals != "all"
                and not (spec.scopes.shadowing_locals == "functions" and _is_function(first))
            )
            or (space == TYPE_NAME and spec.scopes.separate_types)
        ):
            return ()
        function = origin.function
        if function is not None and function is not scope.function:
            # A method's decorators and defaults see the class body, but its own body does not.
            if (
                scope.kind == TYPE
                and first.kind != TYPE_PARAMETER
                and self._branch(offset).start > function.start
            ):
                return ()
            # A closure can run at any time.
            return bindings[:1] if first.type else bindings
        if offset < first.after and not (first.is_early and offset < first.start):
            return ()
        if len(bindings) == 1 or (first.type and not spec.types.assignments_narrow):
            return bindings[:1]
        found = []
        for binding in reversed(bindings):
            if offset >= binding.after or binding is first:
                found.append(binding)
                if offset < min(self._branch(binding.start).end, self.at(binding.start).end):
                    break
        if self.loops and bindings[-1].after > offset and found:
            found += self._from_last_round(bindings, found[-1].start, offset)
        return found

    def _from_last_round(self, bindings: list[Binding], settled: int, offset: int) -> list[Binding]:
        """Later bindings reach a use through a loop that starts after the last binding sure to reach it."""
        ends = [loop.end_byte for loop in self.loops if settled < loop.start_byte <= offset < loop.end_byte]
        return [each for each in bindings if each.after > offset and each.start < max(ends)] if ends else []

    def _branch(self, offset: int) -> Scope:
        if self._branches is None:
            spans = [Scope(node.start_byte, node.end_byte, BLOCK) for node in self._branch_nodes]
            self._branches = Scopes(spans, (), self._spec)
        return self._branches.at(offset)


def _is_function(binding: Binding) -> bool:
    if binding.type:
        return b"->" in (binding.type.text or b"")
    return bool(binding.value and not binding.steps and (binding.value.text or b"").startswith(b"{"))
