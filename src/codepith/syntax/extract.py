"""The way in: one file's text to its symbols and its facts. Only this module hands records to the codec."""

from bisect import bisect_right
from hashlib import blake2b

from codepith.facts import codec
from codepith.facts.records import Role
from codepith.model import NOT_INDEXED, File, FileFacts, Kind, Symbol
from codepith.syntax.lower.lowering import lower
from codepith.syntax.parsing import Layer, MarkupLayer, has_query, parse
from codepith.syntax.spec import spec_of
from codepith.syntax.symbols.captures import KEYS
from codepith.syntax.symbols.reading import has_errors, read_keys, read_symbols


def extract(text: bytes, language: str, *, is_test: bool = False, path: str = "") -> FileFacts:
    """What `text`, which must be clean, declares and uses. Raises `ParseTimeout` if a grammar gets stuck.

    `path` names a file that is one component. The index gives the symbols their file when it reads them back.
    """
    if not language:
        return FileFacts()
    code, markup = _parse_apart(text, language)
    layers, symbols, trivia = read_symbols(File(NOT_INDEXED, path, language, is_test=is_test), text, code)
    if symbols and symbols[0].kind == Kind.COMPONENT and not layers:  # It is an export even with no script.
        layers = parse(b"", spec_of(language).parsing.injections[0].language)
    if lowered := lower([*layers, *markup], text, symbols, in_markup=not spec_of(language).grammar):
        stored, interface_hash = codec.encode(
            lowered.interface, lowered.occurrences, lowered.layout, lowered.text_map
        )
        return FileFacts(
            symbols, trivia.loose_comments(), lowered.names, stored, interface_hash, has_errors(code)
        )
    declared = "\n".join(f"{each.kind} {each.qualified} {each.signature}" for each in symbols)
    return FileFacts(
        symbols,
        trivia.loose_comments(),
        interface_hash=int.from_bytes(blake2b(declared.encode(), digest_size=7).digest()),
        has_errors=has_errors(code),
    )


def extract_declarations(text: bytes, language: str, *, is_test: bool, path: str) -> FileFacts:
    """What `extract` gives, less the uses, which are two thirds of its cost."""
    code = _parse_apart(text, language)[0]
    _, symbols, trivia = read_symbols(File(NOT_INDEXED, path, language, is_test=is_test), text, code)
    return FileFacts(symbols, trivia.loose_comments(), has_errors=has_errors(code))


def extract_symbols(file: File, text: bytes, *, all_keys: bool = False) -> tuple[Symbol, ...]:
    """Only the symbols, at a third of the cost of `extract`. That leaves out the nested keys of a data file."""
    if all_keys and has_query(file.language, KEYS):
        return read_keys(file, text, parse(text, file.language))
    return read_symbols(file, text, _parse_apart(text, file.language)[0]).symbols if file.language else ()


def extract_bases(file: File, text: bytes) -> dict[int, set[str]]:
    """The names that each type derives from, by its ordinal."""
    reading = read_symbols(file, text, _parse_apart(text, file.language)[0])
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
