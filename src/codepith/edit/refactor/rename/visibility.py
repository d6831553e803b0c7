"""Visibility that depends on spelling. Go's `Total` cannot become `sum` if another package uses it."""

import os
import re
from collections.abc import Iterator, Sequence

from codepith.edit.refactor.rename.conflicts import name_taken, starred_by
from codepith.errors import UserError
from codepith.graph.edges import EdgeKind, Location
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import File, Symbol
from codepith.syntax.spec import spec_of


def check_visibility(
    view: IndexView, relations: Relations, symbol: Symbol, uses: Sequence[Location], new_name: str
) -> None:
    spec = spec_of(symbol.file.language)

    def hides(pattern: str) -> bool:
        return bool(pattern and re.match(pattern, new_name) and not re.match(pattern, symbol.name))

    lost: list[Location] = []
    if hides(spec.visibility.folder_private):
        lost += (use for use in uses if os.path.dirname(use.file.path) != os.path.dirname(symbol.path))
    if hides(spec.visibility.type_private) and symbol.parent >= 0:
        owner = view.symbol(symbol.file, symbol.parent)
        lines = range(owner.start_line, owner.end_line + 1)
        lost += (use for use in uses if use.file != owner.file or use.line not in lines)
    if lost:
        raise _out_of_reach(f"{new_name} would be private", lost[0])
    if not spec.visibility.module_private or symbol.parent >= 0:
        return
    if hides(spec.visibility.module_private):
        if use := next(_served_by_star(view, relations, symbol, uses), None):
            raise _out_of_reach(
                f"{new_name} would be left out of `import *`", use, " Import it by name first."
            )
    elif not re.match(spec.visibility.module_private, new_name):
        _check_star_capture(view, relations, symbol, new_name)


def _out_of_reach(cause: str, use: Location, advice: str = "") -> UserError:
    return UserError(
        f"{cause}, and out of reach of {use.file.path}:{use.line}, so nothing was changed.{advice}"
    )


def _served_by_star(
    view: IndexView, relations: Relations, symbol: Symbol, uses: Sequence[Location]
) -> Iterator[Location]:
    """The uses that get the name through a `*` import, in their own file or in one that they import."""
    holders = {
        symbol.file,
        *(edge.file for edge in relations.incoming(symbol) if edge.kind is EdgeKind.IMPORT),
    }
    unlisted = [file for file in holders if not _is_listed(view, file, symbol.name)]
    importers = set(_star_importers(view, relations, unlisted)) - holders
    for use in uses:
        sources = {source for each in relations.imports(use.file) for source in each.files}
        is_relayed = use.file != symbol.file and sources & importers and not sources & holders
        if use.file in importers or is_relayed:
            yield use


def _star_importers(view: IndexView, relations: Relations, sources: Sequence[File]) -> list[File]:
    """The files that take all the names of one of these, at any distance."""
    importers: list[File] = []
    pending = list(sources)
    for source in pending:
        for file in relations.dependents(source):
            if file not in importers and source in starred_by(view, relations, file):
                importers.append(file)
                pending.append(file)
    return importers


def _is_listed(view: IndexView, file: File, name: str) -> bool:
    variable = re.escape(spec_of(file.language).modules.export_list)
    listed = rf"""(?m)^{variable}\b[^\[(]*[\[(][^\])]*["']{re.escape(name)}["']"""
    return re.search(listed.encode(), view.text(file)) is not None


def _check_star_capture(view: IndexView, relations: Relations, symbol: Symbol, new_name: str) -> None:
    """A `*` import would bring the new name into files that call something else by it."""
    variable = spec_of(symbol.file.language).modules.export_list
    has_list = any(each.name == variable for each in view.symbols_in(symbol.file))
    users = set(view.files_using(new_name))
    if not users or (has_list and not _is_listed(view, symbol.file, symbol.name)):
        return
    call = re.compile(rf"(?<![\w.]){re.escape(new_name)}\(")
    for file in (each for each in _star_importers(view, relations, [symbol.file]) if each in users):
        namesakes = {each.line: each for each in view.symbols_in(file) if each.name == new_name}
        if any(each.parent < 0 for each in namesakes.values()):
            continue  # Its own definition wins.
        for number, line in enumerate(view.lines(file), 1):
            if call.search(line) and number not in namesakes:
                raise name_taken(new_name, f"{file.path}:{number} {line.strip()[:160]}")
