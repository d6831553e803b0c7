"""Turns the matches that describe a name into its binding: its type, its value, and the steps to it."""

from tree_sitter import Node

from codepith.facts import terms
from codepith.facts.terms import STEP
from codepith.syntax.lower.captures import Captured, Match
from codepith.syntax.lower.scopes import Binding
from codepith.syntax.spec import LanguageSpec

_SOURCES = {"value": "", "element": STEP + terms.ITERATE, "entered": STEP + terms.ENTER}


def gather(fact: str, captured: Captured, spec: LanguageSpec) -> list[tuple[Node, Binding]]:
    """One binding for each name, however many patterns describe it."""
    if not captured.facts.get(fact):
        return []
    found: dict[int, tuple[Node, Binding]] = {}
    field = spec.nodes.declarator
    for match in captured.facts[fact]:
        for written in match[fact]:
            node = _declared(written, field) if field else written
            if node is None:
                continue
            start = node.start_byte
            if start not in found:
                found[start] = (node, Binding(start))
            _fill(found[start][1], node, match)
    return [found[start] for start in sorted(found)]


def position_in(node: Node, container: Node) -> int:
    start = node.start_byte
    return sum(1 for child in container.named_children if child.end_byte <= start and not child.is_extra)


def _declared(node: Node, field: str) -> Node | None:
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


def _fill(binding: Binding, node: Node, match: Match) -> None:
    if len(match) == 1:
        return
    if "type" in match:
        binding.type = match["type"][0]
    for source, steps in _SOURCES.items():
        if source in match:
            binding.value, binding.steps = match[source][0], steps
            binding.after = max(binding.start, binding.value.end_byte)
            if "targets" in match:
                binding.steps += f"{STEP}{terms.PICK}{position_in(node, match['targets'][0])}"
            return
