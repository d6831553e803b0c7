"""The way in: one file's text to its facts."""

from hashlib import blake2b

from codepith.model import VALUE_KINDS, Definition, FileFacts
from codepith.syntax.captures import Captured, capture
from codepith.syntax.definitions import describe
from codepith.syntax.lower.extraction import extract_uses
from codepith.syntax.nesting import place
from codepith.syntax.parsing import Layer, MarkupLayer, parse, spec_of
from codepith.syntax.recovery import isolate_errors, repaired, salvage
from codepith.syntax.sections import sections
from codepith.syntax.trivia import Trivia

_Reading = tuple[tuple[Definition, ...], Trivia]
# Once one block explains every error, a lower count is most likely the end of spilled local functions.
_TOLERATED_SHARE = 0.5


def extract(text: bytes, language: str, *, is_test: bool = False, with_uses: bool = True) -> FileFacts:
    """What `text`, which must be clean, declares and uses. Raises `ParseTimeout` if a grammar gets stuck."""
    if not language:
        return FileFacts()
    layers = parse(text, language)
    markup = [layer for layer in layers if isinstance(layer, MarkupLayer)]
    layers = [layer for layer in layers if not isinstance(layer, MarkupLayer)]
    has_errors = any(layer.root.has_error for layer in layers)
    if has_errors:
        layers, (definitions, trivia) = _read_broken(text, language, layers, is_test)
    else:
        definitions, trivia = _read(text, language, capture(layers, is_test), is_test)
    if with_uses and (found := extract_uses([*layers, *markup], text, definitions)):
        return FileFacts(definitions, trivia.loose_comments(), *found, has_errors)
    declared = "\n".join(f"{each.kind} {each.qualified} {each.signature}" for each in definitions)
    return FileFacts(
        definitions,
        trivia.loose_comments(),
        shape=int.from_bytes(blake2b(declared.encode(), digest_size=7).digest()),
        has_errors=has_errors,
    )


def _read(text: bytes, language: str, captured: Captured, is_test: bool) -> _Reading:
    spec = spec_of(language)
    trivia = Trivia(text, captured)
    candidates = sections(text, spec) if spec.headings else captured.candidates
    return tuple(describe(text, place(text, candidates), trivia, is_test)), trivia


def _read_broken(
    text: bytes, language: str, layers: list[Layer], is_test: bool
) -> tuple[list[Layer], _Reading]:
    """The better of two readings: the grammar's own, and one with the broken blocks set apart."""
    layers = [repaired(text, layer) for layer in layers]
    first = _read(text, language, capture(layers, is_test), is_test)
    isolated = [isolate_errors(text, layer) for layer in layers]
    broken = [(each.rest.language, block) for each in isolated for block in each.broken]
    if not broken:
        return layers, first
    rest = [each.rest for each in isolated]
    captured = capture(rest, is_test)
    for inner, block in broken:
        captured.candidates.extend(salvage(inner, block, is_test))
    captured.candidates.sort(key=lambda each: each[:3])
    second = _read(text, language, captured, is_test)
    is_explained = len(broken) == 1 and not any(layer.root.has_error for layer in rest)
    if _worth(second[0]) >= _worth(first[0]) * (_TOLERATED_SHARE if is_explained else 1):
        return rest, second
    return layers, first


def _worth(definitions: tuple[Definition, ...]) -> int:
    """Values do not count, because a misread function spills its locals."""
    return sum(each.kind not in VALUE_KINDS for each in definitions)
