"""A name that an installed library defines, for the tools that show definitions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from codepith.model import TYPE_KINDS, Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.targets import file_named

if TYPE_CHECKING:
    from codepith.graph.libraries import Definition, Lookup


def look_in_libraries(call: Call, name: str, path: str = "", line: int = 0) -> "Lookup":
    """`path` and `line` are the project's: they pick one use of the name. So does `path:name`."""
    from codepith.graph.libraries import look_up

    written, colon, rest = name.partition(":")
    if colon and not path and file_named(call, written):
        path, name = written, rest.lstrip(":")
    file = call.index.files.get(call.guarded(path)) if path else None
    return look_up(call.relations, name.strip().removesuffix("()"), file, line if file else 0)


def shown_path(call: Call, path: str) -> str:
    """From the root if it is inside, where `read_lines` can reach it."""
    return path.removeprefix(f"{call.workspace.root.as_posix()}/")


def shown_symbols(call: Call, definition: "Definition") -> Sequence[Symbol]:
    path = shown_path(call, definition.path)
    return [each._replace(file=each.file._replace(path=path)) for each in definition.symbols]


def dependency_line(package: str) -> str:
    return f"installed dependency, read only: {package}"


def library_needs(call: Call, symbol: Symbol) -> list[str]:
    """The lines that say where an installed library would miss the symbol under another name."""
    from codepith.graph.libraries import library_caller

    found = library_caller(call.relations, symbol) if symbol.kind not in TYPE_KINDS else None
    if found is None:
        return []
    how = "declares the member that this overrides" if found.overrides else "may call it by this name"
    return [
        "possible use by an installed library",
        f"{shown_path(call, found.path)}:{found.line} {found.package} {how}",
    ]
