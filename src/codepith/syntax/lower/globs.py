"""What brings names into one block only: a glob import written in it, or the receiver that a lambda runs on."""

from typing import NamedTuple

from tree_sitter import Node

from codepith.syntax.lower.declarations import Declarations
from codepith.syntax.lower.scopes import Scope


class BlockGlob(NamedTuple):
    source: Node
    scope: Scope
    is_receiver: bool


class BlockGlobs:
    """A free name lists by number the globs that it sees, so the resolver needs no positions."""

    def __init__(self, declarations: Declarations) -> None:
        captures, at = declarations.captures, declarations.scopes.at
        found = [BlockGlob(node, at(node.start_byte), False) for node in captures.nodes("import.glob")]
        for match in captures.matches["receiver.implicit"]:
            if inside := declarations.literal_scopes.get(match["region"][0].id):
                found.append(BlockGlob(match["receiver.implicit"][0], inside, True))
        local = {each.source.id: each for each in found if each.scope.is_local}
        self.numbered = sorted(local.values(), key=lambda each: each.source.end_byte)
        self._numbers: dict[Scope, list[int]] = {}
        for number, glob in enumerate(self.numbered):
            self._numbers.setdefault(glob.scope, []).append(number)
        self._is_unordered = declarations.spec.modules.glob_imports == "unordered"
        self._imports: dict[Scope, list[range]] = {}
        for node in captures.nodes("import") + captures.nodes("import.glob") if local else ():
            if (scope := at(node.start_byte)) in self._numbers:
                self._imports.setdefault(scope, []).append(_statement(node, scope))

    def visible(self, origin: Scope, offset: int) -> tuple[tuple[int, ...], ...]:
        """The `blocks` of a `Name` at this offset."""
        blocks = []
        scope: Scope | None = origin if self._numbers else None
        while scope is not None:
            if scope in self._numbers and (seen := self._visible_in(scope, offset)):
                blocks.append(tuple(seen))
            scope = scope.parent
        return tuple(blocks)

    def receiver(self, origin: Scope) -> Node | None:
        """What `this` is, if a lambda has changed it."""
        scope: Scope | None = origin if self._numbers else None
        while scope is not None and scope.kind != "type":
            for number in self._numbers.get(scope, ()):
                if self.numbered[number].is_receiver:
                    return self.numbered[number].source
            scope = scope.parent
        return None

    def _visible_in(self, scope: Scope, offset: int) -> list[int]:
        # An import sees only earlier ones, or each would try every order of the rest.
        if self._is_unordered and not any(offset in each for each in self._imports.get(scope, ())):
            return self._numbers[scope]
        return [each for each in self._numbers[scope] if self.numbered[each].source.end_byte <= offset]


def _statement(node: Node, block: Scope) -> range:
    while (parent := node.parent) and parent.start_byte > block.start:
        node = parent
    return range(node.start_byte, node.end_byte)
