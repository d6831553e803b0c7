"""The files that are named after a symbol, and so move when it is renamed."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from codepith.edit.refactor.rename.conflicts import name_taken
from codepith.edit.source_change import Move
from codepith.graph.edges import Location
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import TYPE_KINDS, Kind, Symbol
from codepith.syntax.spec import spec_of


def moves_of(
    view: IndexView, relations: Relations, symbol: Symbol, strings: Sequence[Location], new_name: str
) -> list[Move]:
    """`strings` are those that spell the name."""
    modules, moves = spec_of(symbol.file.language).modules, list[Move]()
    if modules.file_named_after_module and symbol.kind == Kind.MODULE:
        moves += _of_module(view, relations, symbol, new_name)
    elif modules.file_named_after_type and symbol.kind in TYPE_KINDS:
        path = PurePosixPath(symbol.path)
        is_outermost = symbol.parent < 0 or view.symbol(symbol.file, symbol.parent).kind == Kind.MODULE
        lines = (view.lines(each.file)[each.line - 1] for each in strings) if modules.loads_file else ()
        is_required = any(path.name in each and re.search(modules.loads_file, each) for each in lines)
        if is_outermost and path.stem == symbol.name and not is_required:
            moves.append(Move(symbol.path, str(path.with_stem(new_name))))
    for _, target in moves:
        if os.path.lexists(view.workspace.absolute(target)):
            raise name_taken(new_name, f"{target}:1 exists")
    return moves


def _of_module(view: IndexView, relations: Relations, module: Symbol, new_name: str) -> Iterator[Move]:
    """`util.rs`, and all that is in `util/`. A module that is written in place can have such a folder too."""
    if "path" in view.text(module.file)[module.start : module.end].decode().partition("mod ")[0]:
        return  # An attribute names its file.
    inside = (each for each in view.symbols_in(module.file) if module.start <= each.start < module.end)
    lines = {each.line for each in inside if each.kind == Kind.MODULE}
    files = [file for each in relations.imports(module.file) if each.line in lines for file in each.files]
    paths = [each for file in files for each in (PurePosixPath(file.path), *PurePosixPath(file.path).parents)]
    home = next((each for each in paths if each.stem == module.name), None)
    if home is None:
        return
    if home.suffix:
        yield Move(str(home), str(home.with_stem(new_name)))
    folder = home.with_suffix("")
    for path in sorted(view.workspace.absolute(str(folder)).rglob("*")):
        if not path.is_dir():
            below = path.relative_to(view.workspace.absolute(str(folder))).as_posix()
            yield Move(f"{folder}/{below}", f"{folder.with_name(new_name)}/{below}")
