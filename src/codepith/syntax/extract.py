"""The way in: one file's text to its facts."""

from hashlib import blake2b

from codepith.model import VALUE_KINDS, Definition, FileFacts
from codepith.syntax.captures import capture
from codepith.syntax.definitions import describe
from codepith.syntax.nesting import place
from codepith.syntax.parsing import Layer, parse, spec_of
from codepith.syntax.recovery import isolate_errors
from codepith.syntax.sections import sections
from codepith.syntax.trivia import Trivia


def extract(text: bytes, language: str, *, is_test: bool = False, with_uses: bool = True) -> FileFacts:
    """What `text`, which must be clean, declares and uses. Raises `ParseTimeout` if a grammar gets stuck."""
    if not language:
        return FileFacts()
    layers = parse(text, language)
    has_errors = any(layer.root.has_error for layer in layers)
    definitions, trivia = _read(text, language, layers, is_test)
    if has_errors:
        isolated = [isolate_errors(text, layer) for layer in layers]
        if any(isolated):
            mended = [
                each for layer, parts in zip(layers, isolated, strict=True) for each in parts or [layer]
            ]
            second_reading = _read(text, language, mended, is_test)
            if _worth(second_reading[0]) >= _worth(definitions):
                (definitions, trivia), layers = second_reading, mended
    declared = "\n".join(f"{each.kind} {each.qualified} {each.signature}" for each in definitions)
    return FileFacts(
        definitions,
        trivia.loose_comments(),
        shape=int.from_bytes(blake2b(declared.encode(), digest_size=7).digest()),
        has_errors=has_errors,
    )


def _read(
    text: bytes, language: str, layers: list[Layer], is_test: bool
) -> tuple[tuple[Definition, ...], Trivia]:
    spec = spec_of(language)
    captured = capture(layers, is_test)
    trivia = Trivia(text, captured)
    candidates = sections(text, spec) if spec.headings else captured.candidates
    return tuple(describe(text, place(text, candidates), trivia, is_test)), trivia


def _worth(definitions: tuple[Definition, ...]) -> int:
    """Values do not count, because a misread function spills its locals."""
    return sum(each.kind not in VALUE_KINDS for each in definitions)
