"""The way in: one file's text to its symbols and its facts. Only this module hands records to the codec."""

from bisect import bisect_right
from hashlib import blake2b
from typing import NamedTuple

from codepith.facts import codec
from codepith.facts.records import Role
from codepith.model import NOT_INDEXED, VALUE_KINDS, File, FileFacts, Kind, Symbol
from codepith.syntax.captures import Captured, capture
from codepith.syntax.definitions import describe
from codepith.syntax.lower.lowering import lower
from codepith.syntax.nesting import place
from codepith.syntax.parsing import Layer, MarkupLayer, parse
from codepith.syntax.recovery import isolate_errors, repaired, salvage
from codepith.syntax.sections import sections
from codepith.syntax.spec import spec_of
from codepith.syntax.trivia import Trivia

# Once one block explains every error, a lower count is most likely the end of spilled local functions.
_TOLERATED_SHARE = 0.5


class _Reading(NamedTuple):
    """One attempt at a file: its trees, and what was found in them."""

    layers: list[Layer]
    symbols: tuple[Symbol, ...]
    trivia: Trivia


def extract(text: bytes, language: str, *, is_test: bool = False, with_uses: bool = True) -> FileFacts:
    """What `text`, which must be clean, declares and uses. Raises `ParseTimeout` if a grammar gets stuck.

    The symbols' file has no path. The index gives them theirs when it reads them back.
    """
    if not language:
        return FileFacts()
    code, markup = _parse_apart(text, language)
    has_errors = _has_errors(code)
    layers, symbols, trivia = _read(File(NOT_INDEXED, "", language, is_test=is_test), text, code)
    if with_uses and (lowered := lower([*layers, *markup], text, symbols)):
        stored, interface_hash = codec.encode(lowered.interface, lowered.occurrences, lowered.layout)
        return FileFacts(symbols, trivia.loose_comments(), lowered.names, stored, interface_hash, has_errors)
    declared = "\n".join(f"{each.kind} {each.qualified} {each.signature}" for each in symbols)
    return FileFacts(
        symbols,
        trivia.loose_comments(),
        interface_hash=int.from_bytes(blake2b(declared.encode(), digest_size=7).digest()),
        has_errors=has_errors,
    )


def extract_symbols(file: File, text: bytes) -> tuple[Symbol, ...]:
    """Only the symbols, at a third of the cost of `extract`."""
    return _read(file, text, _parse_apart(text, file.language)[0]).symbols if file.language else ()


def extract_bases(file: File, text: bytes) -> dict[int, set[str]]:
    """The names that each type derives from, by its ordinal."""
    reading = _read(file, text, _parse_apart(text, file.language)[0])
    symbols = reading.symbols
    lowered = lower(reading.layers, text, symbols)
    if lowered is None:
        return {}
    bases: dict[int, set[str]] = {}
    changes = lowered.layout.enclosing
    for (name, role, _, _), offsets in lowered.occurrences.offsets.items():
        for offset in offsets if role is Role.BASE else ():
            ordinal = changes[bisect_right(changes, offset, key=lambda change: change[0]) - 1][1]
            if ordinal >= 0 and symbols[ordinal].kind == Kind.FIELD:  # Go's embedded types.
                ordinal = symbols[ordinal].parent
            bases.setdefault(ordinal, set()).add(name)
    return bases


def _parse_apart(text: bytes, language: str) -> tuple[list[Layer], list[Layer]]:
    """The layers of code, and those of markup, which use names but declare none."""
    layers = parse(text, language)
    return (
        [layer for layer in layers if not isinstance(layer, MarkupLayer)],
        [layer for layer in layers if isinstance(layer, MarkupLayer)],
    )


def _has_errors(layers: list[Layer]) -> bool:
    return any(layer.root.has_error for layer in layers)


def _read(file: File, text: bytes, layers: list[Layer]) -> _Reading:
    if _has_errors(layers):
        return _read_broken(file, text, layers)
    return _describe(file, text, layers, capture(layers, file.is_test))


def _describe(file: File, text: bytes, layers: list[Layer], captured: Captured) -> _Reading:
    spec = spec_of(file.language)
    trivia = Trivia(text, captured)
    candidates = sections(text, spec) if spec.symbols.headings else captured.candidates
    return _Reading(layers, tuple(describe(file, text, place(text, candidates), trivia)), trivia)


def _read_broken(file: File, text: bytes, layers: list[Layer]) -> _Reading:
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
    is_explained = len(broken) == 1 and not _has_errors(rest)
    return second if _worth(second) >= _worth(first) * (_TOLERATED_SHARE if is_explained else 1) else first


def _worth(reading: _Reading) -> int:
    """Values do not count, because a misread function spills its locals."""
    return sum(each.kind not in VALUE_KINDS for each in reading.symbols)
