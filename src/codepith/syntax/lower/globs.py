"""What brings names into one block only: a glob import written in it, or the receiver that a lambda runs on."""

from typing import NamedTuple

from tree_sitter import Node

from codepith.facts import terms
from codepith.syntax.lower.captures import Captured
from codepith.syntax.lower.outline import Outline
from codepith.syntax.lower.scopes import BLOCK, FUNCTION, TYPE, Scope


class Glob(NamedTuple):
    source: Node
    scope: Scope
    is_receiver: bool


class Globs:
    """A name's term lists by number the globs that it sees, so the resolver needs no positions."""

    def __init__(self, captured: Captured, outline: Outline) -> None:
        at = outline.scopes.at
        found = [Glob(node, at(node.start_byte), False) for node in captured.nodes("import.all")]
        for match in captured.facts.get("receiver.implicit", ()):
            if inside := outline.inner_scopes.get(match["region"][0].id):
                found.append(Glob(match["receiver.implicit"][0], inside, True))
        local = {each.source.id: each for each in found if each.scope.kind in (FUNCTION, BLOCK)}
        self.numbered = sorted(local.values(), key=lambda each: each.source.end_byte)
        self._numbers: dict[Scope, list[int]] = {}
        for number, glob in enumerate(self.numbered):
            self._numbers.setdefault(glob.scope, []).append(number)
        self._is_unordered = outline.spec.modules.glob_imports == "unordered"
        self._imports: dict[Scope, list[range]] = {}
        for node in captured.nodes("import") + captured.nodes("import.all") if local else ():
            if (scope := at(node.start_byte)) in self._numbers:
                self._imports.setdefault(scope, []).append(_statement(node, scope))

    def context(self, origin: Scope, offset: int) -> str:
        """Where the search for a free name starts: see `terms.BLOCK`."""
        context = origin.context
        scope: Scope | None = origin if self._numbers else None
        while scope is not None:
            if scope in self._numbers and (seen := self._seen(scope, offset)):
                context += terms.BLOCK + terms.GLOB.join(map(str, seen))
            scope = scope.parent
        return context

    def receiver(self, origin: Scope) -> Node | None:
        """What `this` is, if a lambda has changed it."""
        scope: Scope | None = origin if self._numbers else None
        while scope is not None and scope.kind != TYPE:
            for number in self._numbers.get(scope, ()):
                if self.numbered[number].is_receiver:
                    return self.numbered[number].source
            scope = scope.parent
        return None

    def _seen(self, scope: Scope, offset: int) -> list[int]:
        # An import sees only earlier ones, or each would try every order of the rest.
        if self._is_unordered and not any(offset in each for each in self._imports.get(scope, ())):
            return self._numbers[scope]
        return [each for each in self._numbers[scope] if self.numbered[each].source.end_byte <= offset]


def _statement(node: Node, block: Scope) -> range:
    while (parent := node.parent) and parent.start_byte > block.start:
        node = parent
    return range(node.start_byte, node.end_byte)
