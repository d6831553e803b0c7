"""Finds the symbol that a tool's `name`, `path`, `line` and `pathPrefix` arguments point at."""

import os
import re
from collections.abc import Sequence
from typing import Annotated

from codepith.errors import AmbiguousSymbol, SymbolNotFound, UserError
from codepith.index import names
from codepith.model import OUTLINE_KINDS, TYPE_KINDS, Kind, Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Positional
from codepith.tools.render.wording import some_of

Name = Annotated[str, Help("name, Class.method or path:Class.method"), Positional]
FilePath = Annotated[str, Positional]

_OVERLOAD_LINES = 120
_NAMED_FILES = 3
_HIT = re.compile(r"(.+?)(?::|#L)(\d{1,9})(?::\d+|-L?(\d{1,9}))?")


def file_named(call: Call, written: str) -> str:
    """Its path from the root, or "" if the text names no file that a tool may read."""
    try:
        path = call.workspace.relative(written)
    except UserError:
        return ""
    return path if os.path.isfile(call.workspace.absolute(path)) else ""


def hit_in(call: Call, written: str) -> tuple[str, int, int] | None:
    """The file, line and last line (or 0) of `a.py:4`, `a.py:4:9`, `a.py:4-7` or a link's `a.py#L4-L7`."""
    hit = _HIT.fullmatch(written.strip())
    if hit and file_named(call, hit[1]):
        return hit[1], max(int(hit[2]), 1), int(hit[3] or 0)
    return None


def find_symbols(call: Call, name: str, *, path: str = "", line: int = 0, prefix: str = "") -> list[Symbol]:
    """Every symbol that the arguments fit, source before tests. Never empty."""
    name = name.strip()
    if line and not path:
        raise UserError("line needs a path. Give both, or the name alone.")
    if not name and not line:
        advice = " get_file_skeleton lists a file's symbols." if path else ""
        raise UserError(f"Give a symbol's name, or a path and a line inside it.{advice}")
    if not path:
        mention_unparsed(call, name)
        found = names.definitions(call.index, name, under=prefix)
        if not found and (file := file_named(call, name)):
            raise UserError(f"{file} is a file, not a symbol. get_file_skeleton lists its symbols.")
        if not found:
            raise SymbolNotFound(name, names_near(call, name), prefix)
        return found
    document = call.document(path)
    found = names.matching(document.symbols, name) if name else list(document.symbols)
    if name and not found:
        raise SymbolNotFound(name, names.closest(name, [each.name for each in document.symbols]), path)
    if not line:
        return found
    around = names.at_line(found, line)
    if not around:
        raise UserError(
            f"{document.path}:{line} is not inside {name or 'a symbol'}. "
            "outline_file gives the file's spans, and read_lines any range."
        )
    return around


def names_near(call: Call, written: str) -> list[str]:
    """Also for a name that came with its keyword, its parameters or quotes: `def total(self)`."""
    bare = re.sub(r"(?<=\w)[(<].*|[`'\"]", "", written).strip().rpartition(" ")[2]
    if bare != written and (found := names.definitions(call.index, bare)):
        return [f"{symbol.path}:{symbol.qualified}" for symbol in found[:_NAMED_FILES]]
    return names.near(call.index, written)


def mention_unparsed(call: Call, name: str) -> None:
    """A file that is text only may define or use the name, and no lookup would show it."""
    view, word = call.index, re.split(r"[.:#]", name)[-1].encode()
    if paths := [path for path in view.problems if word in view.text(view.files[path])]:
        listed = some_of(paths, _NAMED_FILES)
        call.notice(f"warning: this name is also in files that could not be parsed: {listed}")


def one_symbol(call: Call, name: str, *, path: str = "", line: int = 0, prefix: str = "") -> Symbol:
    found = find_symbols(call, name, path=path, line=line, prefix=prefix)
    if len(found) > 1:
        raise AmbiguousSymbol(name or f"{path}:{line}", found)
    return found[0]


def foremost(symbols: Sequence[Symbol]) -> list[Symbol]:
    """Code wins over a heading of the same name, and a type over its constructors and `impl` blocks."""
    code = [each for each in symbols if each.kind not in OUTLINE_KINDS] or list(symbols)
    types = {each.qualified for each in code if each.kind in TYPE_KINDS}
    return [
        each
        for each in code
        if each.kind in TYPE_KINDS
        or not (each.qualified.rpartition(".")[0] in types or (types and each.kind == Kind.EXTENSION))
    ]


def meant(found: Sequence[Symbol]) -> list[Symbol]:
    """The match that a reader plainly wants, if there is one. The caller still lists the others.

    Overloads, and a getter with its setter, are one thing to a reader.
    """
    code = foremost(found)
    if len({(symbol.path, symbol.qualified) for symbol in code}) > 1:
        return []
    lines = sum(symbol.end_line - symbol.doc_line + 1 for symbol in code)
    return code if len(code) == 1 or lines <= _OVERLOAD_LINES else []
