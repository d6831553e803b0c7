"""Reads a question: its words, the identifiers in it, and the kinds of file that it asks for."""

import re
from typing import NamedTuple

from codepith.index.roles import Role
from codepith.index.words import spell_out, split_words

_WORDS_A_PART = 16
_MOST_IDENTIFIERS = 8

STOP_WORDS = frozenset(
    """a about also am an and any are as at be been being but by can could did do does doing done for from had has
    have how i if in into is it its me my of on or our s should so such t than that the their them then there
    these they this those through to us via was we were what when where whether which who whose why will with
    would you your""".split()  # noqa: SIM905
)
# Frequent words of other languages in Latin script that are seldom English words.
_FOREIGN_WORDS = frozenset(
    """como cual de del donde el en es esta la las los para por que se una dans des du est le les ou pour
    quel sont une das der ein eine ist und welche wie wird wo da onde uma che della di dove il het waar wordt
    gdzie jak jest sie nerede nasil""".split()  # noqa: SIM905
)
_ASKS_FOR = {
    Role.TEST: r"\b(?:tests|tested|specs|(?:unit|integration|regression|e2e) test|test (?:for|of|that|case)\w*"
    r"|which test)\b|\btest_\w|[a-z]Tests?\b",
    Role.EXAMPLE: r"\b(?:examples?|samples? (?:code|app|of)|demos?|benchmarks?)\b(?!\.(?:com|org))",
    Role.DOCS: r"\b(?:docs|documentation|documented|readme|guide|tutorial|changelog|release notes|markdown)\b",
    Role.DATA: r"\b(?:(?:config\w*|settings|json|yaml|toml) files?|css|scss|style ?sheets?|workflows?|ci)\b"
    r"|\w\.(?:json|ya?ml|toml|ini|cfg|html|s?css)\b",
    Role.GENERATED: r"\b(?:generated (?:code|files?|client|stubs?)|protobuf)\b",
    Role.VENDORED: r"\b(?:vendored|vendor (?:code|folder)|third.party)\b",
}
_NAME = re.compile(r"[\w$]+(?:(?:\.|::|#|->)[\w$]+)*")
_SEPARATOR = re.compile(r"\.|::|#|->")


class Question(NamedTuple):
    text: str
    words: list[str]  # In order, with stop words.
    identifiers: list[tuple[str, str]]  # What may name a definition: its owner, if written, and its name.
    is_identifier: bool  # The whole question is one name.
    asks_for: frozenset[Role]
    seems_foreign: bool

    @property
    def stop_words(self) -> frozenset[str]:
        return STOP_WORDS | _FOREIGN_WORDS if self.seems_foreign else STOP_WORDS

    @property
    def as_one_name(self) -> tuple[str, str]:
        """Its owner and name, if it is one name with marks of its own: `valid?`, `~Box`, `Box::operator[]`."""
        *owners, name = _SEPARATOR.split(self.text.strip("`'\""))
        return owners[-1] if owners else "", "" if " " in self.text or _NAME.fullmatch(name) else name

    @property
    def for_model(self) -> str:
        """Identifiers are spelled out, as they are on cards."""
        return re.sub(r"\w+", lambda word: spell_out(word[0]) or word[0], self.text)


def read_question(text: str) -> Question:
    text = " ".join(text.split())
    words = _abridged(split_words(text))
    is_identifier = _NAME.fullmatch(text.strip("`'\"()@.?")) is not None
    identifiers = []
    for found in _NAME.finditer(text):
        *owners, name = _SEPARATOR.split(found[0])
        is_marked = text[: found.start()].endswith(("`", ".")) or text.startswith("(", found.end())
        is_capitalised = name[0].isupper() and name.lower() not in STOP_WORDS and found.start() > 0
        if is_identifier or owners or is_marked or is_capitalised or _has_inner_break(name):
            identifiers.append((owners[-1] if owners else "", name))
    asks_for = frozenset(role for role, pattern in _ASKS_FOR.items() if re.search(pattern, _soften(text)))
    unique = list(dict.fromkeys(identifiers))[:_MOST_IDENTIFIERS]
    return Question(text, words, unique, is_identifier, asks_for, _seems_foreign(text, words))


def _abridged(words: list[str]) -> list[str]:
    """Both ends, since a stack trace has its message at one of them, and the first new words in between."""
    if len(words) <= 3 * _WORDS_A_PART:
        return words
    head, tail = words[:_WORDS_A_PART], words[-_WORDS_A_PART:]
    between = [word for word in dict.fromkeys(words) if word not in head and word not in tail]
    return head + between[:_WORDS_A_PART] + tail


def _has_inner_break(name: str) -> bool:
    return "_" in name or not (name[1:].islower() or name[1:].isdigit() or len(name) == 1)


def _soften(text: str) -> str:
    """Lower-cases plain words, but not the capitals inside an identifier."""
    return re.sub(r"\b(?:[A-Z]+|[A-Z][a-z]+)\b", lambda word: word[0].lower(), text)


def _seems_foreign(text: str, words: list[str]) -> bool:
    has_other_letters = any(not each.isascii() and (each.isalpha() or each in "¿¡") for each in text)
    return has_other_letters or len(_FOREIGN_WORDS.intersection(words)) >= 2
