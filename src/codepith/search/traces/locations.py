"""Finds the line of this project that a frame means, although its path and line come from another checkout."""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, File, Symbol
from codepith.search.traces.frames import Frame, function_name
from codepith.workspace.foreign_paths import ForeignPath

_MOST_FRAMES = 200  # Distinct ones. Past that, a text is a log and not a trace.
_SHORTEST_QUOTE = 6


class Fit(Enum):
    """How well a frame agrees with the code as it is now."""

    EXACT = "exact"
    MOVED = "moved"  # The source that it quotes is on another line.
    STALE = "stale"  # Only its function is known. `line` is that of the function's name.


class Location(NamedTuple):
    frame: Frame
    file: File
    line: int
    symbol: Symbol | None  # The innermost one round the line.
    fit: Fit
    depth: int  # 0 for the innermost of its trace's frames in this project.


class FileNames:
    """A project's files by name, without extension: a trace may name `cart.js`, built from `cart.ts`."""

    def __init__(self, files: Iterable[File]) -> None:
        self._by_stem: dict[str, list[File]] = {}
        for file in files:
            self._by_stem.setdefault(_stem(file.path), []).append(file)

    def like(self, name: str) -> list[File]:
        return sorted(self._by_stem.get(_stem(name), ()), key=lambda file: file.path)


def locate(view: IndexView, names: FileNames, traces: Sequence[Sequence[Frame]]) -> list[Location]:
    """The project's own frames, in the order given, each place once. Libraries' frames are left out."""
    found: dict[tuple[int, int], Location] = {}
    tried: set[Frame] = set()
    for frames in traces:
        depth = 0
        for frame in frames:
            if frame in tried or len(tried) >= _MOST_FRAMES:
                continue
            tried.add(frame)
            if location := _location(view, names, frame):
                found.setdefault((location.file.id, location.line), location._replace(depth=depth))
                depth += 1
    return list(found.values())


def _location(view: IndexView, names: FileNames, frame: Frame) -> Location | None:
    given = ForeignPath.parse(frame.path)
    files = names.like(given.parts[-1]) if given.parts else []
    if given.is_dependency:
        # Only an installed copy of this very project: `site-packages/shop/cart.py` for `src/shop/cart.py`.
        files = [file for file in files if given.shared_ending(file.path) == len(given.parts) > 1]
    longest = max((given.shared_ending(file.path) for file in files), default=0)
    files = [file for file in files if given.shared_ending(file.path) == longest]
    whole = [file for file in files if longest == file.path.count("/") + 1]
    is_path_enough = longest > 1 or longest == len(given.parts) or bool(whole)
    found = [each for file in whole or files if (each := _in_file(view, frame, file, is_built=not longest))]
    if len(found) > 1 or not is_path_enough:
        # A file's name alone proves little, so its function must agree as well.
        found = [each for each in found if _is_confirmed(view, each) or not longest]
    return found[0] if len(found) == 1 else None


def _in_file(view: IndexView, frame: Frame, file: File, is_built: bool) -> Location | None:
    symbols, name = view.symbols_in(file), function_name(frame.function)
    named = [each for each in symbols if each.name == name]  # A class too, for the JVM's `Cart.<init>`.
    functions = [each for each in named if each.kind in CALLABLE_KINDS]

    def at(line: int, fit: Fit) -> Location:
        around = [each for each in symbols if each.start_line <= line <= each.end_line]
        callables = [each for each in around if each.kind in CALLABLE_KINDS]
        return Location(frame, file, line, next(reversed(callables or around), None), fit, 0)

    def is_in_function(line: int) -> bool:
        return not functions or any(each.start_line <= line <= each.end_line for each in named)

    if not is_built:
        quoting = [line for line in _lines_like(view, file, frame.source) if is_in_function(line)]
        if quoting:
            line = min(quoting, key=lambda each: abs(each - frame.line))
            return at(line, Fit.EXACT if line == frame.line else Fit.MOVED)
        is_contradicted = len(frame.source) >= _SHORTEST_QUOTE and bool(functions)
        if 1 <= frame.line <= file.lines and is_in_function(frame.line) and not is_contradicted:
            return at(frame.line, Fit.EXACT)
    if not functions:
        return None
    nearest = min(functions, key=lambda each: max(each.start_line - frame.line, frame.line - each.end_line))
    return at(nearest.line, Fit.STALE)


def _lines_like(view: IndexView, file: File, source: str) -> list[int]:
    if len(source) < _SHORTEST_QUOTE:
        return []
    return [number for number, text in enumerate(view.lines(file), 1) if source in text]


def _is_confirmed(view: IndexView, location: Location) -> bool:
    """Whether the line is the one quoted, or lies in a function of the frame's name."""
    frame, line = location.frame, location.line
    if location.fit == Fit.STALE:
        return False
    name = function_name(frame.function)
    around = (each for each in view.symbols_in(location.file) if each.start_line <= line <= each.end_line)
    return any(each.name == name for each in around) or line in _lines_like(view, location.file, frame.source)


def _stem(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name
