"""Checks the request, has the language's mover plan it, and turns the result into a `SourceChange`."""

import importlib
import os
import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

from codepith.edit.refactor.move.assembly import assembled
from codepith.edit.refactor.move.mentions import mentions_of
from codepith.edit.refactor.move.mover import Mover, refusal
from codepith.edit.refactor.move.proof import prove
from codepith.edit.source_change import FileEdit, Move, SourceChange, TextEdit, WholeFile, without_tree
from codepith.graph.edges import Location
from codepith.graph.relations import Relations
from codepith.graph.units import family_of
from codepith.index.text.words import WordSearch
from codepith.index.view import IndexView
from codepith.model import NOT_INDEXED, File, Symbol
from codepith.syntax.registry import detect_language, is_test_path
from codepith.syntax.source_file import SourceFile
from codepith.workspace.notebooks import is_notebook

_STUB = ".pyi"
# By family, the module that moves symbols, and then the one that moves files if that is another.
_MOVERS = {
    "go": ["go.mover"],
    "java": ["java.mover"],
    "javascript": ["javascript.symbols", "javascript.files"],
    "python": ["python.symbols", "python.files"],
}


class Request(NamedTuple):
    origin: File
    symbols: Sequence[Symbol]  # With none, the file moves.
    to: str
    includes: bool = False  # It rewrites mentions, and in Java makes public what must be.


class Plan(NamedTuple):
    change: SourceChange
    rewritable: Sequence[Location]  # Strings and settings that spell the old name or path.
    doubtful: Sequence[Location]  # Places that the move may break, and that only a reader can mend.
    prose: int
    proved: int  # Uses that resolve as they did.
    along: Sequence[str]  # Private helpers that move too.
    exposed: Sequence[str]  # What becomes public or exported.


def plan_move(view: IndexView, relations: Relations, words: WordSearch, request: Request) -> Plan:
    origin, symbols, to, includes = request
    mover = _mover_class(request)(view, relations, words, origin, _target(view, request), symbols, includes)
    for path in (origin.path, to):
        if path in view.problems or (path in view.files and mover.outline(path).source.has_errors):
            raise refusal(
                f"{path} has code that cannot be parsed", "Mend that first, or move it with an ordinary edit"
            )
    mover.plan()
    mentions = mentions_of(mover)
    rewritable = [each for each in mentions if each.new and not each.is_prose]
    for mention in rewritable if includes else ():
        mover.draft(mention.location.file.path).replace(*mention.span, mention.new)
    if not mover.symbols:
        mover.draft(origin.path)
    results = assembled(mover)
    texts = {path: each.text for path, each in results.items()}
    if SourceFile.of(to, mover.target_file.language, texts[mover.receiver]).has_errors:
        raise refusal(f"The code could not be parsed in {to}", _same_ending(origin))
    planned = mover.planned(texts)
    mover.check({path: each for path, each in results.items() if path == to or mover.is_code(path)}, planned)
    if mover.cycle:
        mover.warnings.append(f"new import cycle, harmless as it loads: {' -> '.join(mover.cycle)}")
    doubtful = {*mover.doubts, *(each.location for each in mentions if not each.new and not each.is_prose)}
    return Plan(
        _change(mover, texts),
        [each.location for each in rewritable],
        sorted(doubtful, key=lambda each: (each.file.path, *each[1:])),
        sum(each.is_prose and bool(each.new) for each in mentions),
        prove(mover, planned, {*doubtful, *(each.location for each in rewritable)}),
        mover.along,
        mover.exposed,
    )


def _mover_class(request: Request) -> type[Mover]:
    language = request.origin.language
    if (modules := _MOVERS.get(family_of(language))) is None:
        raise refusal(
            f"move_symbol cannot move {language or 'plain text'}, only Python, JavaScript, TypeScript, Go and Java",
            "Move it with ordinary edits; find_references and dep_graph list what to mend",
        )
    name = modules[0] if request.symbols else modules[-1]
    mover: type[Mover] = importlib.import_module(f"{__package__}.languages.{name}").Mover
    return mover


def _target(view: IndexView, request: Request) -> File:
    origin, symbols, to, _ = request
    place = view.workspace.absolute(to)
    if to == origin.path:
        raise refusal(f"It is in {to} already", "Give another file as to")
    if os.path.isdir(place):
        raise refusal(
            f"{to or '.'} is a folder",
            f"Give a file, such as {posixpath.join(to, posixpath.basename(origin.path))}",
        )
    if os.path.lexists(place) and not symbols:
        raise refusal(f"{to} exists", "Choose another path, or move symbols into it by name")
    if os.path.lexists(place) and to not in view.files:
        raise refusal(f"{to} is not indexed", "Choose another file; index_repo lists what is skipped")
    language = detect_language(to, b"", view.workspace.settings.languages)
    if family_of(language) != family_of(origin.language):
        raise refusal(f"{to} is no {origin.language} file", _same_ending(origin))
    is_converted = not symbols and is_notebook(origin.path) != is_notebook(to)
    if is_converted or to.endswith(_STUB) != origin.path.endswith(_STUB):
        raise refusal(f"{to} is another kind of file than {origin.path}", _same_ending(origin))
    for symbol in symbols:
        if symbol.parent >= 0:
            top = symbol.qualified.partition(".")[0]
            raise refusal(
                f"{symbol.qualified} is not at the top level",
                f"Move {top}, or cut and paste it with replace_symbol",
            )
    return view.files.get(to) or File(NOT_INDEXED, to, language, is_test=is_test_path(to, language))


def _same_ending(origin: File) -> str:
    return f"Give a path that ends in {posixpath.splitext(origin.path)[1]}"


def _change(mover: Mover, texts: dict[str, bytes]) -> SourceChange:
    edits, creates = [], [WholeFile(path, b"") for path in mover.created]
    for path, text in texts.items():
        if path in mover.view.files:
            source = without_tree(mover.outline(path).source)
            edits += [FileEdit(source, [TextEdit(0, len(source.text), text)])] * (text != source.text)
            continue
        # A new file starts as one line end, like its origin's, which all its lines then get.
        line_end = re.search(rb"\r\n?|\n", mover.view.raw(mover.view.files[mover.origin]).replace(b"\0", b""))
        creates.append(WholeFile(path, line_end[0] if line_end else b"\n"))
        edits.append(
            FileEdit(SourceFile(mover.target_file, b"\n"), [TextEdit(0, 0, text.removesuffix(b"\n"))])
        )
    moves = [] if mover.symbols else [Move(mover.origin, mover.target)]
    return SourceChange(edits, creates, [*moves, *mover.followers], warnings=mover.warnings)
