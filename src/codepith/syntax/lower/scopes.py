"""Lexical scopes, and reaching definitions: which bindings an occurrence of a local can see."""

import sys
from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import Literal

from tree_sitter import Node

from codepith.facts.paths import FILE_SCOPE, UNKNOWN, Space
from codepith.syntax.lower.bindings import Binding
from codepith.syntax.lower.captures import Captures

ScopeKind = Literal["file", "namespace", "type", "function", "block"]
# The hot loops use these, since each lookup of an enum's member is a call.
VALUE_SPACE, TYPE_SPACE, CALLED_SPACE = Space.VALUE, Space.TYPE, Space.CALLED
MAX_REACHING = 32
_AFTER = attrgetter("after")


class Scope:
    __slots__ = (
        "bindings", "context", "end", "function", "holder", "is_variadic", "kind", "ordinal", "parameters",
        "parent", "returned", "returns", "self_ordinal", "start", "yielded",
    )  # fmt: skip

    def __init__(self, start: int, end: int, kind: ScopeKind, ordinal: int = -1) -> None:
        self.start, self.end, self.kind = start, end, kind
        self.ordinal = ordinal  # Of the declaration whose inside it is, if any.
        self.parent: Scope | None = None
        self.function: Scope | None = None  # The nearest one, which may be itself.
        self.holder = FILE_SCOPE  # The ordinal of the nearest declaration.
        self.context = FILE_SCOPE  # The ordinal at which the search for a free name starts.
        self.self_ordinal = -1  # That of the type that `self` is an instance of, or of its method.
        self.bindings: dict[str, list[Binding]] = {}
        # For a function.
        self.parameters: list[Binding] = []
        self.is_variadic = False
        self.returns: Node | None = None  # The declared type.
        self.returned: list[Node] = []
        self.yielded: list[Node] = []

    def bind(self, name: str, binding: Binding) -> None:
        self.bindings.setdefault(name, []).append(binding)

    @property
    def is_local(self) -> bool:
        return self.kind in ("function", "block")


class ScopeTree:
    """Nested scopes, found by offset."""

    def __init__(self, scopes: list[Scope]) -> None:
        """Of two scopes with one span, the earlier in `scopes` is the outer."""
        self.ordered = sorted(scopes, key=lambda scope: (scope.start, -scope.end))
        stack = [Scope(0, sys.maxsize, "file")]
        # Each offset at which the innermost scope changes, and that scope.
        self.starts, self.innermost = [0], stack[:]
        for scope in self.ordered:
            self._close(stack, scope.start)
            scope.parent = stack[-1]
            scope.end = min(scope.end, scope.parent.end)
            scope.function = scope if scope.kind == "function" else scope.parent.function
            stack.append(scope)
            self.starts.append(scope.start)
            self.innermost.append(scope)
        self._close(stack, sys.maxsize - 1)

    def _close(self, stack: list[Scope], offset: int) -> None:
        while stack[-1].end <= offset:
            self.starts.append(stack.pop().end)
            self.innermost.append(stack[-1])

    def at(self, offset: int) -> Scope:
        return self.innermost[bisect_right(self.starts, offset) - 1]

    def release(self) -> None:
        """Ends the cycles that would keep the tree alive, so the next file reuses memory that is still cached."""
        for scope in self.ordered:
            scope.function = None


class Scopes(ScopeTree):
    """A file's scopes, with as much of its control flow as tells which bindings reach an occurrence.

        cart = Cart()
        if empty:
            cart = Basket()
        cart.total()

    Both bindings reach the last line, since the branch may not run.
    """

    def __init__(self, scopes: list[Scope], captures: Captures) -> None:
        super().__init__(scopes)
        self._rules, self._assignments_narrow = captures.spec.scopes, captures.spec.types.assignments_narrow
        self._spec = captures.spec
        self._branch_nodes, self._loops = captures.nodes("branch"), captures.nodes("loop")
        self._branches: ScopeTree | None = None
        self.narrowings: dict[str, list[tuple[range, Node]]] = {}  # Where a name is known to have a type.
        self.type_aliases: dict[str, dict[Scope, list[Binding]]] = {}  # Local ones. They shadow no variable.

    def bound_names(self) -> set[str]:
        return {name for scope in self.ordered for name in scope.bindings}.union(self.type_aliases)

    def reaching(self, name: str, origin: Scope, offset: int, space: Space) -> Sequence[Binding]:
        """The bindings whose value `name` may have at `offset`. There are none if the name is free."""
        if space is TYPE_SPACE and self._rules.variable_paths and name[:1].islower():
            space = VALUE_SPACE
        aliases = self.type_aliases.get(name) if space is TYPE_SPACE else None
        ignores_case = self._rules.ignores_case
        scope: Scope | None = origin
        while scope is not None:
            bindings = scope.bindings.get(name)
            if bindings is None and ignores_case:
                folded = name.lower()
                bindings = next((each for key, each in scope.bindings.items() if key.lower() == folded), None)
            if aliases:
                bindings = aliases.get(scope, bindings)
            if bindings and (found := self._reaching_in(scope, bindings, origin, offset, space)):
                return self._narrowed(name, found, offset) if name in self.narrowings else found
            scope = scope.parent
        return ()

    def _narrowed(self, name: str, found: Sequence[Binding], offset: int) -> Sequence[Binding]:
        for region, proved_type in reversed(self.narrowings[name]):
            if offset in region and all(
                each.kind == "variable" and each.start < region.start for each in found
            ):
                binding = Binding(found[0].start)
                binding.type, binding.narrows = proved_type, found
                return [binding]
        return found

    def _reaching_in(
        self, scope: Scope, bindings: list[Binding], origin: Scope, offset: int, space: Space
    ) -> Sequence[Binding]:
        first = bindings[0]
        if space is not VALUE_SPACE and first.kind == "variable" and not self._shadows(first, space):
            return ()
        function = origin.function
        if function is not None and function is not scope.function:
            if scope.kind != "type" or first.kind == "type_parameter":
                if self._is_declared_later(first, offset):
                    return ()
                # A closure can run at any time.
                return bindings[:1] if first.type else _capped(bindings)
            # A method's decorators and defaults see the class body so far, but its own body does not.
            if self._branch(offset).start > function.start:
                return ()
        if offset < first.after and not (first.is_early and offset < first.start):
            return ()
        if len(bindings) == 1 or (first.type and not self._assignments_narrow):
            return bindings[:1]
        found, earlier = [], max(1, bisect_right(bindings, offset, key=_AFTER))
        for binding in reversed(bindings[max(0, earlier - MAX_REACHING - 1) : earlier]):
            found.append(binding)
            if offset < min(self._branch(binding.start).end, self.at(binding.start).end):
                break
        if self._loops and earlier < len(bindings):
            later = bindings[earlier : earlier + MAX_REACHING]
            found += self._from_last_round(later, found[-1].start, offset)
        return _capped(found)

    def _is_declared_later(self, binding: Binding, offset: int) -> bool:
        """A compiler lets a closure see only the variables before it. In C++ that counts the one that holds it."""
        seen_from = binding.start if self._spec.nodes.declarator else binding.after
        return self._spec.types.static and not binding.is_early and offset < seen_from

    def _shadows(self, variable: Binding, space: Space) -> bool:
        """Whether a variable shadows a type, or a method, of its name."""
        rules = self._rules
        if space is TYPE_SPACE:
            return not rules.separate_types
        if rules.shadowing_locals == "functions":
            return _holds_function(variable)
        return not rules.separate_calls or rules.shadowing_locals == "all"

    def _from_last_round(self, later: list[Binding], settled: int, offset: int) -> list[Binding]:
        """Later bindings reach an occurrence through a loop that starts after the last binding sure to reach it."""
        ends = [loop.end_byte for loop in self._loops if settled < loop.start_byte <= offset < loop.end_byte]
        end = max(ends, default=0)
        return [each for each in later if each.start < end]

    def _branch(self, offset: int) -> Scope:
        if self._branches is None:
            self._branches = ScopeTree([Scope(*node.byte_range, "block") for node in self._branch_nodes])
        return self._branches.at(offset)


def _capped(bindings: list[Binding]) -> list[Binding]:
    """An unknown value stands for all but the first few, so that a use's cost does not grow with its function."""
    return bindings if len(bindings) <= MAX_REACHING else [*bindings[:MAX_REACHING], Binding(0, path=UNKNOWN)]


def _holds_function(binding: Binding) -> bool:
    if binding.type:
        return b"->" in (binding.type.text or b"")
    return bool(binding.value and not binding.steps and (binding.value.text or b"").startswith(b"{"))
