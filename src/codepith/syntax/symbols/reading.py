"""The steps that find a file's symbols, with a second attempt for broken code."""

from typing import NamedTuple

from codepith.model import VALUE_KINDS, File, Kind, Symbol
from codepith.syntax.parsing import Layer
from codepith.syntax.spec import spec_of
from codepith.syntax.symbols.captures import KEYS, Candidate, Captures, Rule, capture
from codepith.syntax.symbols.names import component_name
from codepith.syntax.symbols.nesting import place
from codepith.syntax.symbols.recovery import isolate_errors, repaired, salvage
from codepith.syntax.symbols.sections import sections
from codepith.syntax.symbols.spans import describe
from codepith.syntax.symbols.trivia import Trivia

# Once one block explains every error, a lower count is most likely the end of spilled local functions.
_TOLERATED_SHARE = 0.5


class Reading(NamedTuple):
    """One attempt at a file: its trees, and what was found in them."""

    layers: list[Layer]
    symbols: tuple[Symbol, ...]
    trivia: Trivia


def has_errors(layers: list[Layer]) -> bool:
    return any(layer.root.has_error for layer in layers)


def read_symbols(file: File, text: bytes, layers: list[Layer]) -> Reading:
    if has_errors(layers):
        return _read_broken(file, text, layers)
    return _describe(file, text, layers, capture(layers, file.is_test))


def read_keys(file: File, text: bytes, layers: list[Layer]) -> tuple[Symbol, ...]:
    """The keys of a data file at every depth, by its language's `keys.scm`."""
    return _describe(file, text, layers, capture(layers, file.is_test, KEYS)).symbols


def _describe(file: File, text: bytes, layers: list[Layer], captured: Captures) -> Reading:
    spec = spec_of(file.language)
    trivia = Trivia(text, captured, spec)
    candidates = sections(text, spec) if spec.symbols.headings else captured.candidates
    if spec.symbols.component and file.path and text.strip():
        whole = Rule(Kind.COMPONENT.value, spec, name=component_name(file.path), transparent=True)
        candidates = [Candidate(0, -len(text), 0, whole, None, {}), *candidates]
    return Reading(layers, tuple(describe(file, text, place(text, candidates), trivia)), trivia)


def _read_broken(file: File, text: bytes, layers: list[Layer]) -> Reading:
    """The better of two readings: the grammar's own, and one with the broken blocks set apart."""
    layers = [repaired(text, layer) for layer in layers]
    first = _describe(file, text, layers, capture(layers, file.is_test))
    isolated = [isolate_errors(text, layer) for layer in layers]
    broken = [(each.rest.language, block) for each in isolated for block in each.broken]
    if not broken:
        return first
    rest = [each.rest for each in isolated]
    captured = capture(rest, file.is_test)
    for inner, block in broken:
        captured.candidates.extend(salvage(inner, block, file.is_test))
    captured.candidates.sort(key=lambda each: each[:3])
    second = _describe(file, text, rest, captured)
    is_explained = len(broken) == 1 and not has_errors(rest)
    return second if _worth(second) >= _worth(first) * (_TOLERATED_SHARE if is_explained else 1) else first


def _worth(reading: Reading) -> int:
    """Values do not count, because a misread function spills its locals."""
    return sum(each.kind not in VALUE_KINDS and not each.is_local for each in reading.symbols)
