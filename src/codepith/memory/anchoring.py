"""Anchors a note to the symbols and files that it names.

"Cart.total rounds once; see tax.py" gets two anchors: one to the method and one to the file, each with a
fingerprint of its content.
"""

import os
import re
from functools import cached_property
from typing import NamedTuple

from codepith.analysis.choice import is_source, prefer
from codepith.index.view import IndexView
from codepith.memory.fingerprints import Fingerprints
from codepith.memory.mentions import Mention, joined_names, mentions_in
from codepith.memory.records import Anchor
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, File, Kind, Symbol

MAX_ANCHORS = 50
# A name with more definitions than this says too little about which is meant.
_MOST_DEFINITIONS = 3


class _Target(NamedTuple):
    file: File
    symbol: str = ""  # A qualified name. Empty for the whole file.


class Anchoring(NamedTuple):
    anchors: tuple[Anchor, ...]
    ambiguous: dict[str, int]  # Names left unanchored, with the number of things that each could mean.
    left_out: int  # Past `MAX_ANCHORS`.


class Anchorer:
    """Anchors any number of notes to one snapshot. `root` is the root's path from the store's top."""

    def __init__(self, view: IndexView, root: str) -> None:
        self._view, self._root = view, root
        self._fingerprints = Fingerprints(view)

    def anchor(self, text: str, written: float | None = None) -> Anchoring:
        """`written` is the note's time, if that is not now."""
        mentions = [each for mention in mentions_in(text) for each in self._separated(mention)]
        files = {mention.start: self._files_named(mention.text) for mention in mentions}
        named_files = {file for found in files.values() if len(found) == 1 for file in found}
        words = {part for mention in mentions for part in _parts(mention.text)}
        targets: dict[int, list[_Target]] = {}
        qualifiers = set()
        for mention in mentions:
            if files[mention.start]:
                targets[mention.start] = [_Target(file) for file in files[mention.start]]
                continue
            symbols = self._symbols_named(mention)
            if in_file := [each for each in symbols if each.file in files.get(mention.in_file_start, ())]:
                # In "total in cart.py" the file only says which total: the note is not about the rest of it.
                qualifiers.add(mention.in_file_start)
            symbols = in_file or _likeliest(mention, symbols, named_files, words)
            targets[mention.start] = list(
                dict.fromkeys(_Target(each.file, each.qualified) for each in symbols)
            )
        chosen: dict[_Target, None] = {}
        ambiguous = {}
        for mention in mentions:
            found = [] if mention.start in qualifiers else targets[mention.start]
            if len(found) <= (_MOST_DEFINITIONS if mention.is_code else 1):
                chosen.update(dict.fromkeys(found))
            elif mention.is_code:
                ambiguous[mention.text] = len(found)
        anchors = tuple(self._anchor_to(*target, written) for target in list(chosen)[:MAX_ANCHORS])
        return Anchoring(anchors, ambiguous, len(chosen) - len(anchors))

    def _separated(self, mention: Mention) -> list[Mention]:
        names = joined_names(mention)
        return (
            names
            if names and not (self._files_named(mention.text) or self._symbols_named(mention))
            else [mention]
        )

    def _anchor_to(self, file: File, symbol: str, written: float | None) -> Anchor:
        prints = self._fingerprints
        content = prints.of_symbol(file, symbol) if symbol else prints.of_file(file)
        lines = 0 if symbol else file.lines
        copies = len(prints.files_holding(file.path, symbol, content, lines))
        late = written is not None and modified_since(self._view, file, written)
        return Anchor(self._root + file.path, symbol, content, lines, copies, late)

    def _files_named(self, word: str) -> list[File]:
        path = (
            word.replace("\\", "/")
            .removeprefix(self._view.workspace.root.as_posix() + "/")
            .removeprefix("./")
        )
        if path.isalpha() and path.islower():
            return []
        for spelling in (path, path.removeprefix(self._root)):
            if spelling in self._view.files:
                return [self._view.files[spelling]]
        if "." not in path and "/" not in path:
            return []
        return [
            file for file in self._by_name.get(path.rpartition("/")[2], ()) if file.path.endswith("/" + path)
        ]

    def _symbols_named(self, mention: Mention) -> list[Symbol]:
        *owners, name = _parts(mention.text)
        found = [
            symbol
            for spelling in (name, name + "?", name + "!")  # Ruby's marks read as punctuation.
            for symbol in self._view.symbols_named(spelling)
            if symbol.kind not in OUTLINE_KINDS and (owners or not symbol.is_local)
        ]
        return [symbol for symbol in found if _is_owned_by(symbol, owners, self._view.workspace.root.name)]

    @cached_property
    def _by_name(self) -> dict[str, list[File]]:
        files: dict[str, list[File]] = {}
        for path, file in self._view.files.items():
            files.setdefault(path.rpartition("/")[2], []).append(file)
        return files


def modified_since(view: IndexView, file: File, seconds: float) -> bool:
    try:
        return os.stat(view.workspace.absolute(file.path)).st_mtime > seconds + 0.001
    except OSError:
        return True


def _parts(name: str) -> list[str]:
    return re.split(r"::|->|[.#]", name.lstrip("."))


def _is_owned_by(symbol: Symbol, owners: list[str], root_name: str) -> bool:
    """Whether `a.b` in `a.b.name` fits: the enclosing types, the module path, or an instance named after one."""
    if not owners:
        return True
    if owners in (["self"], ["this"], ["cls"]):
        return "." in symbol.qualified
    module = [root_name, *os.path.splitext(symbol.path)[0].split("/")]
    enclosing = symbol.qualified.split(".")[:-1]
    wanted = [owner.lower() for owner in owners]
    # A package may export what one of its files defines.
    chains = (module[:depth] + enclosing for depth in range(max(len(module) - 2, 0), len(module) + 1))
    return any([part.lower() for part in chain[-len(wanted) :]] == wanted for chain in chains)


def _likeliest(mention: Mention, symbols: list[Symbol], files: set[File], words: set[str]) -> list[Symbol]:
    """The symbols that best fit the rest of the note: the `files` and `words` that it also names."""
    if not mention.is_code:
        if mention.in_file and mention.text.islower():
            return []
        kinds = TYPE_KINDS | CALLABLE_KINDS | {Kind.CONSTANT}
        symbols = [symbol for symbol in symbols if symbol.kind in kinds and not symbol.is_test]
    written = ".".join(_parts(mention.text))
    return prefer(
        symbols,
        lambda symbol: symbol.file in files,
        is_source,
        lambda symbol: "." in written and symbol.qualified == written,
        lambda symbol: symbol.qualified.rpartition(".")[0].rpartition(".")[2] in words,
        lambda symbol: symbol.kind in TYPE_KINDS,  # A class before its constructor or a field named after it.
    )
