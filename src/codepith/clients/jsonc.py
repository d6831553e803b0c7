"""Edits JSON that may hold comments and trailing commas, leaving every other character in place."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

Key = str | int

_GAP = re.compile(r"(?:[ \t\r\n]+|//[^\r\n]*|/\*.*?\*/)*", re.DOTALL)
_SAME_LINE_GAP = re.compile(r"(?:[ \t]*(?://[^\r\n]*|/\*[^\r\n]*?\*/))*")
_CLOSERS = {"{": "}", "[": "]"}
_SCALARS = json.JSONDecoder()


@dataclass
class _Node:
    start: int
    end: int
    value: Any
    key: Key = ""
    entry_start: int = 0  # Of the key, in an object.
    comma: int | None = None
    children: list["_Node"] = field(default_factory=list)

    def child(self, key: Key) -> "_Node | None":
        # Of two equal keys the last counts, as in every client.
        return next((child for child in reversed(self.children) if child.key == key), None)


def loads(text: str) -> Any:
    """Raises `json.JSONDecodeError`. A file with no value counts as an empty object."""
    return _parse(_with_value(text)).value


def put(text: str, path: Sequence[Key], value: Any) -> str:
    """Sets the value at `path`, making objects on the way. An index past an array's end appends."""
    text = _with_value(text)
    node = _parse(text)
    for depth, key in enumerate(path):
        child = node.child(key)
        if child is None:
            for inner in reversed(path[depth + 1 :]):
                value = {inner: value} if isinstance(inner, str) else [value]
            return _append(text, node, key, value)
        node = child
    if node.value == value:
        return text
    return text[: node.start] + _dump(text, value, _margin(text, node.entry_start)) + text[node.end :]


def remove(text: str, path: Sequence[Key], *, prune: bool = False) -> str:
    """Removes the entry at `path`. With `prune`, so go the containers that this leaves blank."""
    parent = _find(text, path[:-1])
    node = parent.child(path[-1]) if parent else None
    if parent is None or node is None:
        return text
    text = _cut(text, parent, node)
    if isinstance(path[-1], str):
        text = remove(text, path)  # The same key, given twice.
    parent = _find(text, path[:-1])
    if prune and len(path) > 1 and parent and not text[parent.start + 1 : parent.end - 1].strip():
        return remove(text, path[:-1], prune=True)
    return text


def _find(text: str, path: Sequence[Key]) -> _Node | None:
    node: _Node | None = _parse(_with_value(text))
    for key in path:
        node = node.child(key) if node else None
    return node


def _append(text: str, parent: _Node, key: Key, value: Any) -> str:
    label = f"{json.dumps(key)}: " if isinstance(key, str) else ""
    newline, closer = _newline(text), parent.end - 1
    if not parent.children:
        outer = _margin(text, parent.start)
        margin = outer + _indent_unit(text)
        inside = text[parent.start + 1 : closer].rstrip()
        entry = f"{newline}{margin}{label}{_dump(text, value, margin)}{newline}{outer}"
        return text[: parent.start + 1] + inside + entry + text[closer:]
    last = parent.children[-1]
    joint, trailing = (",", "") if last.comma is None else ("", ",")
    after = last.end if last.comma is None else last.comma + 1
    if "\n" in text[parent.start : closer]:
        after = _skip(_SAME_LINE_GAP, text, after)
        margin = _margin(text, last.entry_start)
        entry = f"{newline}{margin}{label}{_dump(text, value, margin)}"
    else:
        entry = f" {label}{json.dumps(value)}"
    return text[: last.end] + joint + text[last.end : after] + entry + trailing + text[after:]


def _cut(text: str, parent: _Node, node: _Node) -> str:
    start = len(text[: node.entry_start].rstrip())
    rest = text[node.end :] if node.comma is None else text[node.end : node.comma] + text[node.comma + 1 :]
    if "\n" in text[start : node.entry_start] and not rest.lstrip(" \t").startswith(("\r", "\n")):
        start = node.entry_start  # What follows keeps this line: the one above may end in a comment.
    head = text[:start]
    if len(parent.children) == 1:
        if start == parent.start + 1 and rest.lstrip().startswith(("}", "]")):
            rest = rest.lstrip()
    elif node.comma is None and (comma := parent.children[-2].comma) is not None:
        head = head[:comma] + head[comma + 1 :]
    return head + rest


def _dump(text: str, value: Any, margin: str) -> str:
    return json.dumps(value, indent=_indent_unit(text)).replace("\n", _newline(text) + margin)


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _indent_unit(text: str) -> str:
    found = re.search(r'^([ \t]+)"', text, re.MULTILINE)
    return found[1] if found else "  "


def _margin(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _with_value(text: str) -> str:
    if _skip(_GAP, text, 0) < len(text):
        return text
    newline = _newline(text)
    return text + (newline if text and not text.endswith("\n") else "") + "{}" + newline


def _skip(gap: re.Pattern[str], text: str, position: int) -> int:
    found = gap.match(text, position)
    return found.end() if found else position


def _parse(text: str) -> _Node:
    try:
        node = _parse_value(text, _skip(_GAP, text, 0))
    except RecursionError:
        raise json.JSONDecodeError("Nested too deeply", text, 0) from None
    if (end := _skip(_GAP, text, node.end)) < len(text):
        raise json.JSONDecodeError("Extra data", text, end)
    return node


def _parse_value(text: str, start: int) -> _Node:
    closer = _CLOSERS.get(text[start : start + 1])
    if closer is None:
        value, end = _SCALARS.raw_decode(text, start)
        return _Node(start, end, value)
    children: list[_Node] = []
    position = _skip(_GAP, text, start + 1)
    while not text.startswith(closer, position):
        if children and children[-1].comma is None:
            raise json.JSONDecodeError(f"Expecting ',' or '{closer}'", text, position)
        key, value_start = _parse_key(text, position) if closer == "}" else (len(children), position)
        child = _parse_value(text, value_start)
        child.key, child.entry_start = key, position
        position = _skip(_GAP, text, child.end)
        if text.startswith(",", position):
            child.comma = position
            position = _skip(_GAP, text, position + 1)
        children.append(child)
    value = {c.key: c.value for c in children} if closer == "}" else [c.value for c in children]
    return _Node(start, position + 1, value, children=children)


def _parse_key(text: str, start: int) -> tuple[Key, int]:
    if not text.startswith('"', start):
        raise json.JSONDecodeError("Expecting a key in double quotes", text, start)
    key, end = _SCALARS.raw_decode(text, start)
    colon = _skip(_GAP, text, end)
    if not text.startswith(":", colon):
        raise json.JSONDecodeError("Expecting ':'", text, colon)
    return key, _skip(_GAP, text, colon + 1)
