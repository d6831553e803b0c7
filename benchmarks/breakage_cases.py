"""Spoils a real commit by withholding one thing that it needs. Nothing here uses codepith's own reading of code.

An import case drops one name that the commit came to import, and that the file uses. A caller case reverts one hunk,
so that a call no longer fits a function that the commit removed, or whose parameters or results it changed.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

import tree_sitter_go
import tree_sitter_python
import tree_sitter_typescript
from rapidfuzz.distance import Indel
from tree_sitter import Language, Node, Parser

LANGUAGES = {".py": "Python", ".go": "Go", ".ts": "TypeScript", ".tsx": "TypeScript"}
CALL_LINES = 10  # A hunk so far below a function's name may still be among its arguments.
_GRAMMARS = {
    ".py": tree_sitter_python.language,
    ".go": tree_sitter_go.language,
    ".ts": tree_sitter_typescript.language_typescript,
    ".tsx": tree_sitter_typescript.language_tsx,
}
_IMPORTS = ("import_statement", "import_from_statement", "import_declaration")
_IMPORT_LINE = re.compile(rb'(?m)^\s*(?:(?:import|from) .*|[\w ]+,|[\w ]*"[^" ]+")$')
_FUNCTIONS = ("function_definition", "function_declaration", "method_declaration", "method_definition")
_WORDS = ("identifier", "type_identifier", "package_identifier", "shorthand_property_identifier")


class Version(NamedTuple):
    path: str
    old: bytes
    new: bytes


class Case(NamedTuple):
    kind: str
    path: str
    text: bytes  # The file as the commit has it, less what is withheld.
    name: str
    lines: set[int]  # Any of these is the place.


class Shape(NamedTuple):
    least: int
    most: float
    names: frozenset[str] | None  # Of the keywords that it takes. None if it takes any.
    results: int


@lru_cache(maxsize=40)
def nodes(path: str, text: bytes) -> list[Node]:
    found = [Parser(Language(_GRAMMARS[PurePath(path).suffix]())).parse(text).root_node]
    for node in found:
        found += node.named_children
    return found


def import_cases(version: Version) -> Iterator[Case]:
    path, old, new = version
    if not set(_IMPORT_LINE.findall(new)) - set(_IMPORT_LINE.findall(old)):
        return  # This spares most files a parse.
    had, every = _imported(nodes(path, old)), nodes(path, new)
    for name, items in _imported(every).items():
        start, end = items[0].byte_range
        rest = re.sub(rb"\A[ \t]*,", b"", new[end:])
        texts = [new[:start] + rest, new[:start].rstrip(b", ") + rest]
        texts.append(new[: _statement(items[0]).start_byte] + new[_statement(items[0]).end_byte :])
        for text in texts if name not in had and len(items) == 1 else ():
            spoilt = nodes(path, text)
            if not spoilt[0].has_error and not re.search(rb"import \(\s*\)|import +from", text):
                if lines := {each.start_point.row + 1 for each in spoilt if _is_use(each, name)}:
                    yield Case("import", path, text, name, lines)
                break


def _statement(node: Node) -> Node | None:
    while node and node.type not in _IMPORTS:
        node = node.parent
    return node


def _imported(every: list[Node]) -> dict[str, list[Node]]:
    """The item of an import statement that binds each name."""
    found: dict[str, list[Node]] = {}
    for node in every:
        if node.type in ("import_spec", "import_specifier", "namespace_import"):
            items = [node]
        elif node.type == "import_clause":
            items = [each for each in node.named_children if each.type == "identifier"]
        else:
            items = node.children_by_field_name("name") if node.type in _IMPORTS else []
        for item in items:
            text = item.text.decode()
            if node.type == "import_spec":
                name = (
                    text.split()[0] if " " in text else re.sub(r"/v\d+$", "", text.strip('"')).split("/")[-1]
                )
            else:
                name = text.split()[-1].split(".")[0]
            found.setdefault(name, []).append(item)
    return found


def _is_use(node: Node, name: str) -> bool:
    if node.type not in _WORDS or node.text != name.encode() or _statement(node):
        return False
    is_label = node.parent.type == "keyword_argument" and node == node.parent.child(0)
    return not is_label and node != node.parent.child_by_field_name("attribute")


def caller_cases(versions: list[Version]) -> Iterator[Case]:
    olds, news = (_shapes((each.path, each[side]) for each in versions) for side in (1, 2))
    changed = {name: news.get(name, []) for name in olds if set(olds[name]) != set(news.get(name, []))}
    mention = re.compile(rf"\b(?:{'|'.join(map(re.escape, changed))})\b".encode())
    for path, old, new in versions if changed else ():
        if _misfits(nodes(path, new), changed):
            continue  # A namesake, which these few rules cannot tell apart.
        before, after = old.splitlines(keepends=True), new.splitlines(keepends=True)
        for removed, added in _hunks(before, after):
            if not mention.search(b"".join(before[max(0, removed.start - CALL_LINES) : removed.stop])):
                continue
            text = b"".join(after[: added.start] + before[removed] + after[added.stop :])
            spoilt = nodes(path, text)
            found = not spoilt[0].has_error and _misfits(spoilt, changed)
            if found and _shapes([(path, text)]) == _shapes([(path, new)]):
                yield Case("caller", path, text, found[0][0], {line for _, line in found})


def _hunks(before: list[bytes], after: list[bytes]) -> Iterator[tuple[slice, slice]]:
    start = new_start = 0
    for end, new_end, size in Indel.opcodes(before, after).as_matching_blocks():
        if (end, new_end) != (start, new_start):
            yield slice(start, end), slice(new_start, new_end)
        start, new_start = end + size, new_end + size


def _shapes(files) -> dict[str, list[Shape]]:
    found: dict[str, list[Shape]] = {}
    for path, text in files:
        for node in nodes(path, text):
            is_held = node.type == "arrow_function" and node.parent.type != "pair"
            name = (node.parent if is_held else node).child_by_field_name("name")
            if (is_held or node.type in _FUNCTIONS) and name and node.child_by_field_name("parameters"):
                found.setdefault(name.text.decode(), []).append(_shape(node))
    return found


def _shape(function: Node) -> Shape:
    least, most, names = 0, 0.0, set()
    for item in _items(function.child_by_field_name("parameters")):
        text = item.text.decode()
        name, count = re.match(r"\W*(\w*)", text)[1], max(1, len(item.children_by_field_name("name")))
        names.add("**" if text.startswith("**") else name)
        if text in ("self", "cls", "*", "/") or text.startswith("**"):
            continue
        is_rest = (
            text.startswith(("*", "...")) and item.type != "parameter_declaration"
        ) or "variadic" in item.type
        most += float("inf") if is_rest else count
        least += count * (
            not is_rest and "optional" not in item.type and not item.child_by_field_name("value")
        )
    result = function.child_by_field_name("result")
    results = len(_items(result)) if result and result.type == "parameter_list" else int(bool(result))
    return Shape(least, most, None if "**" in names else frozenset(names), results)


def _items(node: Node) -> list[Node]:
    return [each for each in node.named_children if each.type != "comment"]


def _misfits(every: list[Node], shapes: dict[str, list[Shape]]) -> list[tuple[str, int]]:
    """The name and line of each call that fits none of the shapes of its name."""
    found = []
    for call in (each for each in every if each.type in ("call", "call_expression")):
        callee, arguments = call.child_by_field_name("function"), call.child_by_field_name("arguments")
        name = re.search(r"\w*$", callee.text.decode())[0]
        if name not in shapes or any(
            re.search("splat|spread|variadic", each.type) for each in _items(arguments)
        ):
            continue
        count = len(_items(arguments))
        keywords = {
            each.child(0).text.decode() for each in _items(arguments) if each.type == "keyword_argument"
        }
        is_assigned = call.parent.type == "expression_list" and call.parent.named_child_count == 1
        targets = call.parent.parent.child_by_field_name("left") if is_assigned else None
        if not any(
            each.least <= count
            and (each.names is None or (count <= each.most and keywords <= each.names))
            and (not targets or targets.named_child_count == each.results)
            for each in shapes[name]
        ):
            found.append((name, callee.end_point.row + 1))
    return found
