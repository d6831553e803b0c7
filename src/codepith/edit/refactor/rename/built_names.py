"""Names that code builds at run time, as `getattr(self, "visit_" + kind)` builds `visit_call`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from codepith.edit.refactor.rename.family import shares_runtime
from codepith.graph.edges import Location
from codepith.graph.relations import Relations
from codepith.graph.usages.mentions import is_document
from codepith.index.text.pattern import Pattern
from codepith.index.text.search import TextSearch
from codepith.index.view import IndexView
from codepith.model import TYPE_KINDS, Kind, Symbol
from codepith.syntax.questions.words import string_at
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import spec_of

_MOST_MATCHES = 200
_REACH = 4  # A name is looked up within this many lines of where it is built.
_SHORTEST_PART = 3
_BREAK = re.compile(r"(?<=[^\W_]_)|(?<=[^\W_])(?=_)|(?<=[a-z])(?=[A-Z])")
_HOLE_AFTER = r"""(?:[#$]?\{|%s|\$\w|["'`]\s*[+.]\s*[^\s"'`])"""
_HOLE_BEFORE = r"""(?:\}|%s|[+.]\s*["'`])"""
_TYPE_NAME = r"(?:\)|__class__|cls)\.__name__|getSimpleName\(|(?:constructor|class)\.name\b|GetType\(\)\.Name"
_OWN_LOOKUP = re.compile(r"attr\((?:self|cls),|\bthis\[|\$this->\{?\$|(?<![.\w])(?:public_)?send\(")
_LOOKUP = re.compile(
    r"attr\(|globals\(\)|send\(|[gG]et\w*Method\(|MethodByName\(|call_user_func|\]\(|->\{?\$"
)


def built_at(
    view: IndexView, relations: Relations, search: TextSearch, family: Sequence[Symbol]
) -> Iterator[Location]:
    """The strings that hold the start or the end of the name, beside a look-up by name."""
    symbol, name = family[0], family[0].name
    yield from _mangled(view, search, symbol)
    if symbol.kind in TYPE_KINDS:
        yield from _named_after(view, search, symbol)
    cuts = [each.start() for each in _BREAK.finditer(name) if each.start() < len(name)]
    if symbol.kind not in (Kind.FUNCTION, Kind.METHOD) or not cuts or not name.isidentifier():
        return
    parts = [f"[\"'`]{name[:at]}{_HOLE_AFTER}" for at in cuts if at >= _SHORTEST_PART]
    parts += [f"{_HOLE_BEFORE}{name[at:]}[\"'`]" for at in cuts if len(name) - at >= _SHORTEST_PART]

    def is_near(path: str) -> bool:
        return shares_runtime(view.files[path], symbol.file)

    pattern = Pattern("|".join(parts), regex=True, ignore_case=False)
    for match in search.search(view, pattern, is_near, 0, _MOST_MATCHES).matches if parts else ():
        place = Location(view.files[match.path], match.line, match.column)
        around = "\n".join(view.lines(place.file)[max(0, match.line - 2) : match.line + _REACH])
        if _OWN_LOOKUP.search(around):
            if _is_inside_relative(view, relations, family, place):
                yield place
        elif _LOOKUP.search(around):
            yield place


def printed_at(
    view: IndexView, relations: Relations, symbol: Symbol, prose: Sequence[Location]
) -> Iterator[Location]:
    """The longer strings that spell a type which reads its own name, as a test of its `__repr__` does."""
    types = [symbol, *relations.ancestors(symbol)] if prose and symbol.kind in TYPE_KINDS else []
    if not any(re.search(_TYPE_NAME.encode(), view.text(each.file)[each.start : each.end]) for each in types):
        return
    for file, places in groupby(prose, key=lambda each: each.file):
        if file.path in view.files and shares_runtime(file, symbol.file):
            source = SourceFile(file, view.text(file))
            for place in places:
                string = string_at(source, source.offset_of(place.line, place.column))
                yield from [place] if string and not string.is_docstring else ()


def _mangled(view: IndexView, search: TextSearch, symbol: Symbol) -> Iterator[Location]:
    """Python's `_Cart__total`, which the language makes of a class's name and that of a private member."""
    private = spec_of(symbol.file.language).visibility.type_private
    if private and symbol.kind in TYPE_KINDS:
        word = rf"_{symbol.name.lstrip('_')}__\w+"
    elif private and symbol.parent >= 0 and re.match(private, symbol.name):
        word = f"_{view.symbol(symbol.file, symbol.parent).name.lstrip('_')}{symbol.name}"
    else:
        return
    pattern = Pattern(rf"\b{word}\b", regex=True, ignore_case=False)
    found = search.search(view, pattern, lambda path: not is_document(path), 0, _MOST_MATCHES)
    yield from (Location(view.files[each.path], each.line, each.column) for each in found.matches)


def _named_after(view: IndexView, search: TextSearch, kind: Symbol) -> Iterator[Location]:
    """A visitor's `visit_Call`, and the `"visit_" + type(node).__name__` that finds it by the name of `Call`."""
    spellings = (kind.name, kind.name.lower(), re.sub(r"\B(?=[A-Z])", "_", kind.name).lower())
    pattern = Pattern(_TYPE_NAME, regex=True, ignore_case=False)
    matches = search.search(
        view, pattern, lambda path: shares_runtime(view.files[path], kind.file), 0, _MOST_MATCHES
    )
    for match in matches.matches:
        file = view.files[match.path]
        for prefix in re.finditer(
            rf"[\"'`](\w{{{_SHORTEST_PART},}}){_HOLE_AFTER}", view.lines(file)[match.line - 1]
        ):
            if methods := [
                each for word in dict.fromkeys(spellings) for each in view.symbols_named(prefix[1] + word)
            ]:
                yield from (Location(each.file, each.line, each.column) for each in methods)
                yield Location(file, match.line, prefix.start() + 1)


def _is_inside_relative(
    view: IndexView, relations: Relations, family: Sequence[Symbol], place: Location
) -> bool:
    """Whether `self` there can be of a type that has one of the methods."""
    owners = {view.symbol(each.file, each.parent) for each in family if each.parent >= 0}
    types = (each for each in view.symbols_in(place.file) if each.kind in TYPE_KINDS)
    for holder in (each for each in types if each.start_line <= place.line <= each.end_line):
        subtypes = [holder, *relations.descendants(holder)]
        if any(each in owners or not owners.isdisjoint(relations.ancestors(each)) for each in subtypes):
            return True
    return False
