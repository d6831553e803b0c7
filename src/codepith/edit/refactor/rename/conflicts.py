"""Name conflicts: the new name is reserved, is declared already, would shadow or be shadowed, or is private."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from codepith.errors import UserError
from codepith.graph.edges import EdgeKind, Location
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Symbol
from codepith.syntax.questions.words import Word
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import spec_of

_NAME = re.compile(r"[$#@]?[^\W\d][\w$]*[?!]?|\$")
_STAR = re.compile(r"\*(?!\s*as\b)")


def check_new_name(view: IndexView, relations: Relations, family: Sequence[Symbol], new_name: str) -> None:
    has_hyphens = spec_of(family[0].file.language).edits.hyphens and new_name == new_name.strip("-")
    if not _NAME.fullmatch(new_name.replace("-", "") if has_hyphens else new_name):
        raise UserError(f"{new_name!r} is not a name. Give the new name alone, with no class or path.")
    if new_name == family[0].name:
        raise UserError(f"{family[0].qualified} has that name already.")
    is_constructor = (
        family[0].parent >= 0 and new_name in spec_of(family[0].file.language).methods.constructors
    )
    if is_constructor or new_name in spec_of(family[0].file.language).edits.reserved:
        raise UserError(f"{new_name} cannot be used as a name here: the language reserves it.")
    owners = {view.symbol(each.file, each.parent) for each in family if each.parent >= 0}
    # A subclass also has the members of its other bases.
    hierarchy = _closure(_closure(owners, relations.subtypes), relations.supertypes)
    for other in view.symbols_named(new_name):
        is_inherited = other.parent >= 0 and view.symbol(other.file, other.parent) in hierarchy
        if (
            is_inherited
            or any(_share_scope(member, other) for member in family)
            or _meet_in_star_imports(view, relations, family[0], other)
        ):
            raise name_taken(new_name, f"{other.path}:{other.line} {other.kind} {other.qualified}")
    _check_attributes(view, hierarchy, new_name)


def _closure(symbols: set[Symbol], step: Callable[[Symbol], list[Symbol]]) -> set[Symbol]:
    """The symbols, and every type that can be reached from them."""
    found, pending = set(symbols), list(symbols)
    while pending:
        symbol = pending.pop()
        reached = set(step(symbol) if symbol.kind in TYPE_KINDS else ()) - found
        found |= reached
        pending += reached
    return found


def name_taken(new_name: str, place: str) -> UserError:
    return UserError(f"{new_name} is taken, so nothing was changed. Choose another name.\n{place}")


def _share_scope(member: Symbol, other: Symbol) -> bool:
    if member.qualified.rpartition(".")[0] != other.qualified.rpartition(".")[0]:
        return False
    language = member.file.language
    is_beside = (
        os.path.dirname(member.path) == os.path.dirname(other.path) and language == other.file.language
    )
    return member.path == other.path or (is_beside and spec_of(language).modules.folder_is_package)


def _starred_by(view: IndexView, relations: Relations, file: File) -> set[File]:
    """The files whose every name it imports."""
    imports = (each for each in relations.imports(file) if _STAR.search(view.lines(file)[each.line - 1]))
    return {source for each in imports for source in each.files}


def _meet_in_star_imports(view: IndexView, relations: Relations, symbol: Symbol, other: Symbol) -> bool:
    """Whether some file takes every name of both their files."""
    if symbol.parent >= 0 or other.parent >= 0 or symbol.name != symbol.qualified or other.is_test:
        return False
    return any(
        {symbol.file, other.file} <= _starred_by(view, relations, each)
        for each in relations.dependents(symbol.file)
    )


def _check_attributes(view: IndexView, hierarchy: Iterable[Symbol], new_name: str) -> None:
    """An attribute that is only ever assigned is no symbol, and would hide a member of its name."""
    assigned = re.compile(rb"\b(?:self|this)\.%b\s*(?::[^=\n]+)?=(?!=)" % re.escape(new_name.encode()))
    for owner in sorted(hierarchy, key=lambda each: (each.path, each.line)):
        text = view.text(owner.file)
        if owner.kind in TYPE_KINDS and (found := assigned.search(text, owner.start, owner.end)):
            line = text.count(b"\n", 0, found.start()) + 1
            raise name_taken(
                new_name, f"{owner.path}:{line} {view.lines(owner.file)[line - 1].strip()[:160]}"
            )


def check_capture(source: SourceFile, offsets: set[int], new_name: str) -> None:
    """A bare use under its new name must not be shadowed by another thing of that name, nor shadow one.

    `total` cannot become `n` in `def f(n): return total() + n`.
    """
    name = new_name.encode()
    if name not in source.text or not (
        bare := [offset for offset in offsets if Word(source, offset).is_bare]
    ):
        return
    functions = [each for each in source.symbols if each.kind in CALLABLE_KINDS]
    declared = {source.offset_of(s.line, s.column): s for s in source.symbols if s.name == new_name}
    for match in re.finditer(rb"(?<![\w$\x80-\xff])%b(?![\w$\x80-\xff])" % re.escape(name), source.text):
        offset = match.start()
        if not Word(source, *match.span()).is_whole or not Word(source, offset).is_bare:
            continue
        if offset in declared:
            scope, is_call = source.parent_of(declared[offset]), False
        else:
            scope = next((each for each in functions if each.start <= offset < each.end), None)
            is_call = source.text.startswith(b"(", match.end())
        if is_call or scope is None or any(scope.start <= use < scope.end for use in bare):
            line = source.line_of(offset)
            raise name_taken(new_name, f"{source.path}:{line} {source.lines[line - 1].strip()[:160]}")


def check_visibility(
    view: IndexView, relations: Relations, symbol: Symbol, uses: Sequence[Location], new_name: str
) -> None:
    """Spelling can make a name private. Go's `Total` cannot become `sum` if another package uses it."""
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
    is_left_out = symbol.parent < 0 and hides(spec.visibility.module_private)
    if is_left_out and (use := next(_served_by_star(view, relations, symbol, uses), None)):
        raise _out_of_reach(f"{new_name} would be left out of `import *`", use, " Import it by name first.")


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
            if file not in importers and source in _starred_by(view, relations, file):
                importers.append(file)
                pending.append(file)
    return importers


def _is_listed(view: IndexView, file: File, name: str) -> bool:
    variable = re.escape(spec_of(file.language).modules.export_list)
    listed = rf"""(?m)^{variable}\b[^\[(]*[\[(][^\])]*["']{re.escape(name)}["']"""
    return re.search(listed.encode(), view.text(file)) is not None
