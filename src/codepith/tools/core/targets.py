"""Turns a tool's `name`, `path`, `line` and `pathPrefix` arguments into the symbol that it is to work on.

`choose_symbol` picks the likeliest, for a tool that reads. A tool that writes never guesses: it calls `one_symbol`,
or judges all that `find_symbols` gives. The rules are in `analysis.choice`.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from codepith.analysis import lookup
from codepith.analysis.choice import Choice, choose, only, outermost, principal
from codepith.errors import SymbolNotFound, UserError
from codepith.index.view import ChangedMeanwhile, IndexView
from codepith.model import File, Kind, Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Positional
from codepith.tools.wording import counted, near_names, some_of

Name = Annotated[str, Help("name, Class.method or path:Class.method", for_agents=False), Positional]
FilePath = Annotated[str, Positional]

_LISTED = 20
_NAMED_FILES = 3
_RUNTIME_MARK = re.compile(r"[/$<{]|\(\*|::.*::|\.func\d|^(?:async|new|block in) | \[as |\..*\..*\(")
_LOCATION = re.compile(r"(.+?)(?::|#L)(\d{1,9})(?::\d+|-L?(\d{1,9}))?")


@dataclass(frozen=True)
class Choices:
    """The reply to a name that fits several symbols."""

    name: str
    definitions: Sequence[Symbol]
    total: int


def choose_symbol(
    call: Call, name: str, *, path: str = "", line: int = 0, prefix: str = ""
) -> Symbol | Choices:
    """The indexed symbol that a reader means, or the definitions to choose from."""
    found = template_named(call, name) or find_indexed(call, name, path=path, line=line, prefix=prefix)
    if choice := choose_among(call, found):
        return choice.implementation
    return Choices(name or f"{path}:{line}", found[:_LISTED], len(found))


def template_named(call: Call, name: str) -> list[Symbol]:
    """The template that a name is the path of, if something renders it."""
    from codepith.analysis.rendered import as_template

    path = file_named(call, name) if "." in name else ""
    return list(filter(None, [as_template(call.relations, call.index.files.get(path)) if path else None]))


def choose_among(call: Call, found: Sequence[Symbol], *, strict: bool = False) -> Choice | None:
    """`choose`, with a notice if it passed over namesakes in tests."""
    choice = choose(found, call.relations.declarations, strict=strict)
    tests = {each for each in principal(found) if each.is_test}
    if (
        choice
        and tests
        and (
            others := tests.difference(
                call.relations.declarations(choice.implementation), choice.declarations
            )
        )
    ):
        call.notice(f"not counting {counted(len(others), 'namesake')} in tests")
    return choice


def one_symbol(call: Call, name: str, *, path: str = "", line: int = 0, prefix: str = "") -> Symbol:
    """The only symbol that the arguments fit."""
    return only(name or f"{path}:{line}", find_symbols(call, name, path=path, line=line, prefix=prefix))


def find_indexed(call: Call, name: str, *, path: str = "", line: int = 0, prefix: str = "") -> list[Symbol]:
    """`find_symbols`, for a tool that goes on to ask the graph, which knows only indexed files."""
    view = call.index  # First, so that a file named by its path is in the index.
    found = find_symbols(call, name, path=path, line=line, prefix=prefix)
    if indexed_file(view, found[0].path) != found[0].file:
        raise ChangedMeanwhile(found[0].path)
    return found


def indexed_file(view: IndexView, path: str) -> File:
    if path not in view.files:
        raise UserError(f"{path} is not indexed, so its uses are unknown. index_repo lists what is skipped.")
    return view.files[path]


def find_symbols(call: Call, name: str, *, path: str = "", line: int = 0, prefix: str = "") -> list[Symbol]:
    """Every symbol that the arguments fit, source before tests. Never empty."""
    name = name.strip()
    if line and not path:
        raise UserError("line needs a path. Give both, or the name alone.")
    if not name and not line:
        advice = " get_file_skeleton lists a file's symbols." if path else ""
        raise UserError(f"Give a symbol's name, or a path and a line inside it.{advice}")
    if not path and call.only_reads and lookup.is_route(name) and (routes := call.relations.routes(name)):
        for each in routes[:_NAMED_FILES]:
            call.notice(f"{each.symbol.name} is registered at {each.symbol.path}:{each.symbol.line}")
        return list(dict.fromkeys(each.handler for each in routes))
    if not path:
        found = lookup.definitions(call.index, name, under=prefix)
        warn_of_unparsed(call, name)  # After the lookup, which may be the first to parse a file.
        if not found and (file := file_named(call, name)):
            raise UserError(f"{file} is a file, not a symbol. get_file_skeleton lists its symbols.")
        if not found and call.only_reads:
            found = _as_in_a_trace(call, name, prefix)
        if not found and call.only_reads and lookup.is_route(name) and (routes := call.relations.routes()):
            near = lookup.closest(name, (each.symbol.name for each in routes))
            raise UserError(f"No route {name}.{near_names(near)} search_symbols kind=route lists them.")
        if not found:
            raise SymbolNotFound(name, lookup.suggestions(call.index, name), prefix)
        return outermost(found)
    document = call.document(path)
    found = lookup.matching(document.symbols, name) if name else list(document.symbols)
    found = found or lookup.nested_keys(document.file, document.text, document.symbols, name)
    if name and not found:
        raise SymbolNotFound(name, lookup.closest(name, [each.name for each in document.symbols]), path)
    if not line:
        return outermost(found)
    if not name and not call.only_reads:  # A write takes a line for a nested symbol only if it declares that.
        found = [
            each for each in found if each.kind != Kind.COMPONENT and (not each.is_local or each.line == line)
        ]
    around = lookup.at_line(found, line)
    if not around:
        raise UserError(
            f"{document.path}:{line} is not inside {name or 'a symbol'}. "
            "outline_file gives the file's spans, and read_lines any range."
        )
    return around


def warn_of_unparsed(call: Call, name: str) -> None:
    """Warns if the name is in a file that could not be parsed, since no lookup would show that."""
    view, word = call.index, re.split(r"[.:#]", name)[-1].encode()
    if paths := [path for path in view.problems if word in view.text(view.files[path])]:
        listed = some_of(paths, _NAMED_FILES)
        call.notice(f"warning: this name is also in files that could not be parsed: {listed}")


def file_named(call: Call, written: str) -> str:
    """Its path from the root, or "" if the text names no file that a tool may read."""
    try:
        path = call.guarded(written)
    except UserError:
        return ""
    return path if os.path.isfile(call.workspace.absolute(path)) else ""


def split_location(written: str) -> tuple[str, int, int] | None:
    """The path, line and last line (or 0) of `a.py:4`, `a.py:4:9`, `a.py:4-7` or a link's `a.py#L4-L7`."""
    match = _LOCATION.fullmatch(written.strip())
    return (match[1], max(int(match[2]), 1), int(match[3] or 0)) if match else None


def location_in(call: Call, written: str) -> tuple[str, int, int] | None:
    """`split_location`, if the path names a file."""
    place = split_location(written)
    return (path, *place[1:]) if place and (path := file_named(call, place[0])) else None


def _as_in_a_trace(call: Call, written: str, prefix: str) -> list[Symbol]:
    """What a stack trace would mean by it: a whole frame, a path from another machine, or a runtime's name."""
    from codepith.search.traces.frames import function_names, read_traces

    for frame in (frame for trace in read_traces(written) for frame in trace):
        if path := file_named(call, frame.path):
            return lookup.at_line(call.document(path).symbols, frame.line)
    file, _, name = written.rpartition(":")
    if file and (path := file_named(call, file.rstrip(":"))):
        return lookup.matching(call.document(path).symbols, name)
    names = function_names(written) if _RUNTIME_MARK.search(written) else []
    # A runtime starts with a crate's or a module's name, which the project's paths may lack.
    for start in range(max(len(names) - 1, bool(names))):
        dotted = ".".join(names[start:])
        if found := lookup.definitions(call.index, dotted, under=prefix):
            call.notice(f"read as {dotted}")
            return found
    return []
