"""In some languages a name's spelling makes it private. Checks that every use could still reach it."""

import os
import re
from collections.abc import Iterator, Sequence

from codepith.edit.refactor.new_names import clash, starred_by
from codepith.edit.refactor.rename_sites import Site
from codepith.errors import UserError
from codepith.graph.relations import Relations
from codepith.graph.results import Role
from codepith.index.view import IndexView
from codepith.model import File, Symbol
from codepith.syntax.habits import habits_of


def check_reach(
    view: IndexView, relations: Relations, symbol: Symbol, sites: Sequence[Site], new_name: str
) -> None:
    habits = habits_of(symbol.file.language)

    def hides(pattern: str) -> bool:
        return bool(pattern and re.match(pattern, new_name) and not re.match(pattern, symbol.name))

    lost: list[Site] = []
    if hides(habits.hidden_in_folder):
        lost += (site for site in sites if os.path.dirname(site.file.path) != os.path.dirname(symbol.path))
    if hides(habits.hidden_in_type) and symbol.parent >= 0:
        owner = view.symbol(symbol.file, symbol.parent)
        lost += (
            site
            for site in sites
            if site.file != owner.file or not owner.start_line <= site.line <= owner.end_line
        )
    if lost:
        raise _out_of_reach(f"{new_name} would be private", lost[0])
    if not habits.hidden_from_star or symbol.parent >= 0:
        return
    if hides(habits.hidden_from_star):
        if site := next(_served_by_star(view, relations, symbol, sites), None):
            raise _out_of_reach(
                f"{new_name} would be left out of `import *`", site, " Import it by name first."
            )
    elif not re.match(habits.hidden_from_star, new_name):
        _check_star_capture(view, relations, symbol, new_name)


def _out_of_reach(cause: str, site: Site, advice: str = "") -> UserError:
    return UserError(
        f"{cause}, and out of reach of {site.file.path}:{site.line}, so nothing was changed.{advice}"
    )


def _served_by_star(
    view: IndexView, relations: Relations, symbol: Symbol, sites: Sequence[Site]
) -> Iterator[Site]:
    """The sites that get the name through a `*` import, in their own file or in one that they import."""
    holders = {symbol.file, *(use.file for use in relations.references(symbol) if use.role is Role.IMPORT)}
    unlisted = [file for file in holders if not _is_listed(view, file, symbol.name)]
    takers = set(_star_takers(view, relations, unlisted)) - holders
    for site in sites:
        sources = {source for each in relations.imports(site.file) for source in each.files}
        is_relayed = site.file != symbol.file and sources & takers and not sources & holders
        if site.file in takers or is_relayed:
            yield site


def _star_takers(view: IndexView, relations: Relations, sources: Sequence[File]) -> list[File]:
    """The files that take all the names of one of these, at any distance."""
    takers: list[File] = []
    pending = list(sources)
    for source in pending:
        for file in relations.dependents(source):
            if file not in takers and source in starred_by(view, relations, file):
                takers.append(file)
                pending.append(file)
    return takers


def _is_listed(view: IndexView, file: File, name: str) -> bool:
    variable = re.escape(habits_of(file.language).export_list)
    listed = rf"""(?m)^{variable}\b[^\[(]*[\[(][^\])]*["']{re.escape(name)}["']"""
    return re.search(listed.encode(), view.text(file)) is not None


def _check_star_capture(view: IndexView, relations: Relations, symbol: Symbol, new_name: str) -> None:
    """A `*` import would bring the new name into files that call something else by it."""
    variable = habits_of(symbol.file.language).export_list
    has_list = any(each.name == variable for each in view.symbols_in(symbol.file))
    users = set(view.files_using(new_name))
    if not users or (has_list and not _is_listed(view, symbol.file, symbol.name)):
        return
    call = re.compile(rf"(?<![\w.]){re.escape(new_name)}\(")
    for file in (each for each in _star_takers(view, relations, [symbol.file]) if each in users):
        namesakes = {each.line: each for each in view.symbols_in(file) if each.name == new_name}
        if any(each.parent < 0 for each in namesakes.values()):
            continue  # Its own definition wins.
        for number, line in enumerate(view.lines(file), 1):
            if call.search(line) and number not in namesakes:
                raise clash(new_name, f"{file.path}:{number} {line.strip()[:160]}")
