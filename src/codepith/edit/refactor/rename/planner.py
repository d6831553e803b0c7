"""Plans the new name at a set of locations, and the move of a file that is named after the symbol."""

import os
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from codepith.edit.refactor.rename.conflicts import check_capture, name_taken
from codepith.edit.refactor.rename.family import open_interface
from codepith.edit.refactor.rename.token_pasting import pasting_warning
from codepith.edit.source_change import Action, FileEdit, Intent, Move, SourceChange, TextEdit, without_tree
from codepith.errors import UserError
from codepith.graph.edges import Location
from codepith.index.text.search import TextSearch
from codepith.index.view import IndexView
from codepith.model import TYPE_KINDS, File, Kind, Symbol
from codepith.syntax.questions.words import Word
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import spec_of
from codepith.workspace.workspace import Workspace


def plan_rename(
    view: IndexView,
    search: TextSearch,
    family: Sequence[Symbol],
    locations: Sequence[Location],
    new_name: str,
) -> SourceChange:
    symbol = family[0]
    by_file: dict[File, list[Location]] = {}
    for location in locations:
        by_file.setdefault(location.file, []).append(location)
    owner = view.symbol(symbol.file, symbol.parent) if symbol.parent >= 0 else None
    is_member = symbol.kind == Kind.METHOD or (owner is not None and owner.kind != Kind.MODULE)
    intent, file_edits = Intent(Action.RENAME, symbol, new_name), []
    for file, places in by_file.items():
        source = SourceFile.of(file.path, file.language, view.text(file), file.is_test)
        offsets = {_offset(source, each.line, each.column, symbol.name) for each in places}
        declared = {_offset(source, m.line, m.column, symbol.name) for m in family if m.file == file}
        check_capture(source, offsets - declared if is_member else offsets, new_name)
        edits = [_edit(source, offset, intent, is_member) for offset in sorted(offsets)]
        file_edits.append(FileEdit(without_tree(source), edits))
    warnings = []
    if interface := open_interface(view, family):
        warnings.append(f"a library's type that is used as {interface.qualified} would no longer fit it")
    warnings += filter(None, [pasting_warning(view, search, symbol)])
    return SourceChange(file_edits, moves=list(_moves(view.workspace, symbol, new_name)), warnings=warnings)


def _offset(source: SourceFile, line: int, column: int, name: str) -> int:
    offset = source.offset_of(line, column)
    for sigil in (b"", b"~", b"`", b":", b"$", b"@", b"'", b'"'):
        if source.text.startswith(sigil + name.encode(), offset):
            return offset + len(sigil)
    raise UserError(
        f"{source.path}:{line}:{column} does not spell out {name}, so nothing was changed. "
        "Rename it with an ordinary editor."
    )


def _edit(source: SourceFile, offset: int, intent: Intent, is_member: bool) -> TextEdit:
    """In `{ total }` one word is both a key and a variable, and only one of them is renamed."""
    name, text = intent.target.name, intent.text
    end = offset + len(name.encode())
    word = Word(source, offset, end)
    if word.is_tag and text[0].islower():
        raise UserError(f"<{text}> would be an HTML tag, so nothing was changed. Start with a capital.")
    if word.is_shorthand and is_member:
        text = f"{text}: {name}"
    elif word.is_shorthand and not word.is_pattern:
        text = f"{name}: {text}"
    return TextEdit(offset, end, text.encode(), intent)


def _moves(workspace: Workspace, symbol: Symbol, new_name: str) -> Iterator[Move]:
    path = PurePosixPath(symbol.path)
    is_namesake = symbol.parent < 0 and symbol.kind in TYPE_KINDS and path.stem == symbol.name
    if is_namesake and spec_of(symbol.file.language).modules.file_named_after_type:
        target = str(path.with_stem(new_name))
        if os.path.lexists(workspace.absolute(target)):
            raise name_taken(new_name, f"{target}:1 exists")
        yield Move(symbol.path, target)
