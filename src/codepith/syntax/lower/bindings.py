"""Bindings: the places where a name gets a value, as the query describes them."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from tree_sitter import Node

from codepith.facts.paths import AccessPath, Enter, Iterate, Unpack
from codepith.syntax.lower.captures import Captures, Match

# "direct": a symbol or an import. "local_definition": a function or a type that is no symbol.
BindingKind = Literal["variable", "injected", "type_parameter", "direct", "local_definition"]
Steps = tuple[Callable[[AccessPath], AccessPath], ...]

_STEPS_BY_CAPTURE: dict[str, Steps] = {"value": (), "element": (Iterate,), "entered": (Enter,)}


class Binding:
    """One place where a name gets a value.

    In `for key, item in pairs`, `item` has the `value` `pairs`, and the `steps` `Iterate` and `Unpack(1)`.
    """

    __slots__ = ("after", "is_early", "kind", "narrows", "path", "source", "start", "steps", "type", "value")

    def __init__(self, start: int, kind: BindingKind = "variable", path: AccessPath | None = None) -> None:
        self.start, self.kind = start, kind
        self.path = path  # Of what it holds. Most are worked out only when first needed.
        self.after = start  # Occurrences from this offset on see it.
        self.is_early = False  # Those before it see it too.
        self.type: Node | None = None
        self.value: Node | None = None
        self.source: Callable[[], AccessPath] | None = None  # In place of a value that has no node.
        self.steps: Steps = ()
        self.narrows: Sequence[Binding] = ()  # The bindings that this one says more about.


def bindings_of(capture: str, captures: Captures) -> list[tuple[Node, Binding]]:
    """One binding for each name with this capture, however many patterns describe it."""
    if not captures.matches.get(capture):
        return []
    found: dict[int, tuple[Node, Binding]] = {}
    declarator = captures.spec.nodes.declarator
    for match in captures.matches[capture]:
        for written in match[capture]:
            node = _declared_name(written, declarator) if declarator else written
            if node is None:
                continue
            start = node.start_byte
            if start not in found:
                found[start] = (node, Binding(start))
            if len(match) > 1:
                _describe(found[start][1], node, match)
    starts = sorted(found)
    # In `let (mut op, rest) = op(text)`, the value does not yet see what the pattern binds.
    for match in captures.matches.get("bind.all", ()) if capture == "bind" else ():
        first, last = (bisect_left(starts, edge) for edge in match["bind.all"][0].byte_range)
        for _, binding in (found[start] for start in starts[first:last]):
            binding.after = max(binding.after, match["value"][0].end_byte)
    return [found[start] for start in starts]


def position_in(node: Node, container: Node) -> int:
    start = node.start_byte
    return sum(1 for child in container.named_children if child.end_byte <= start and not child.is_extra)


def _declared_name(node: Node, field: str) -> Node | None:
    """The name inside a declarator, if it has one."""
    while node.child_count:
        inner = node.child_by_field_name(field) or node.child_by_field_name("name")
        if inner is None and node.type.endswith(field):
            inner = next(
                (each for each in node.named_children if each.type.endswith((field, "identifier"))), None
            )
        if inner is None:
            return node if node.type.endswith("name") else None
        node = inner
    return node


def _describe(binding: Binding, node: Node, match: Match) -> None:
    if "type" in match:
        binding.type = match["type"][0]
        binding.after = max(binding.after, binding.type.end_byte)  # As in Go's `var url url.URL`.
    for source, steps in _STEPS_BY_CAPTURE.items():
        if source in match:
            binding.value, binding.steps = match[source][0], steps
            binding.after = max(binding.start, binding.value.end_byte)
            if "targets" in match:
                binding.steps += (partial(Unpack, position=position_in(node, match["targets"][0])),)
            return
