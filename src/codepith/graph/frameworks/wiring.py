"""File edges that no import shows: types that XML names, as in Spring, Android or Salesforce metadata."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.graph.relations import Relations
from codepith.index.index import Index
from codepith.index.view import IndexView
from codepith.model import TYPE_KINDS, File, Symbol

_SUFFIXES = (".xml", ".xaml", ".fxml", ".config", ".storyboard", ".xib")
_IGNORED = re.compile(r"<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)", re.DOTALL)
_NAME = r"\.?[^\W\d][\w$]*(?:(?:\.|\\|::)[^\W\d][\w$]*)*"
# A whole attribute value or element text, or a dotted tag. A name inside prose wires nothing.
_MENTION = re.compile(
    rf"""=\s*["']\s*({_NAME})\s*(?:,[^"'<>]*)?["']|>\s*({_NAME})\s*<|<(\w+(?:\.\w+)+)[\s/>]"""
)


class Wire(NamedTuple):
    file: File
    line: int
    target: Symbol
    certain: bool  # The full name was given, or the language has no other.


class Wiring:
    """Keeps the names in each XML file. They are resolved anew for each question."""

    def __init__(self, index: Index) -> None:
        self._names: dict[int, dict[str, int]] = {}

    def wires_from(self, view: IndexView, relations: Relations, file: File) -> list[Wire]:
        names = self._names_in(view, file) if is_wiring(file) else {}
        return [wire for name, line in names.items() for wire in _resolve(view, relations, file, name, line)]

    def wires_to(self, view: IndexView, relations: Relations, target: File) -> list[Wire]:
        declared = {each.name for each in view.symbols_in(target) if each.kind in TYPE_KINDS}
        self._names = {key: names for key, names in self._names.items() if key in view.files_by_id}
        return [
            wire
            for file in sorted(
                filter(is_wiring, view.files.values() if declared else ()), key=lambda each: each.path
            )
            for name, line in self._names_in(view, file).items()
            if name.rpartition(".")[2] in declared
            for wire in _resolve(view, relations, file, name, line)
            if wire.target.path == target.path
        ]

    def _names_in(self, view: IndexView, file: File) -> dict[str, int]:
        """Each with its first line."""
        if file.id not in self._names:
            checkpoint()
            text = _IGNORED.sub(
                lambda match: "\n" * match[0].count("\n"), view.text(file).decode(errors="replace")
            )
            names: dict[str, int] = {}
            line, position = 1, 0
            for match in _MENTION.finditer(text):
                start = match.start(match.lastindex or 0)
                line, position = line + text.count("\n", position, start), start
                names.setdefault(re.sub(r"\\|::|\$", ".", match[match.lastindex or 0]).strip("."), line)
            self._names[file.id] = names
        return self._names[file.id]


def is_wiring(file: File) -> bool:
    return file.path.lower().endswith(_SUFFIXES)


def _resolve(view: IndexView, relations: Relations, file: File, name: str, line: int) -> Iterator[Wire]:
    last = name.rpartition(".")[2]
    namesakes = (
        [each for each in view.symbols_named(last) if each.kind in TYPE_KINDS] if last[:1].isupper() else []
    )
    if not namesakes:
        return
    if found := relations.types_named(name):
        yield from (Wire(file, line, each, "." in name or file.path.endswith("-meta.xml")) for each in found)
    elif "." not in name:
        yield from (Wire(file, line, each, False) for each in namesakes if each.parent < 0)
