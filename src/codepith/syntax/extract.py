"""The way in: one file's text to its facts."""

from hashlib import blake2b

from codepith.model import FileFacts
from codepith.syntax.captures import capture
from codepith.syntax.definitions import describe
from codepith.syntax.nesting import place
from codepith.syntax.parsing import parse, spec_of
from codepith.syntax.sections import extend_sections, ruled_headings
from codepith.syntax.trivia import Trivia


def extract(text: bytes, language: str, *, is_test: bool = False, with_uses: bool = True) -> FileFacts:
    """What `text`, which must be clean, declares and uses. Raises `ParseTimeout` if a grammar gets stuck."""
    if not language:
        return FileFacts()
    layers = parse(text, language)
    captured = capture(layers, is_test)
    trivia = Trivia(text, captured)
    spec = spec_of(language)
    candidates = ruled_headings(text, spec) if spec.headings else captured.candidates
    if any(each.rule.level for each in candidates):
        candidates = extend_sections(candidates, len(text))
    definitions = tuple(describe(text, place(text, candidates), trivia, is_test))
    declared = "\n".join(f"{each.kind} {each.qualified} {each.signature}" for each in definitions)
    return FileFacts(
        definitions,
        trivia.loose_comments(),
        shape=int.from_bytes(blake2b(declared.encode(), digest_size=7).digest()),
        has_errors=any(layer.root.has_error for layer in layers),
    )
