"""Reads what was asked, be it a word or a bug report: its words, identifiers and frames, and the files it wants."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from codepith.index.roles import Role
from codepith.index.words import spell_out, split_words
from codepith.search.traces.frames import Frame, read_traces

# A word of the title counts as this many of the rest.
TITLE_WEIGHT = 3
_MOST_TITLE_WORDS = 48
_MOST_IDENTIFIERS = 32
_MODEL_CHARS = 1200  # More than the model reads.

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


def _asking(kinds: str, otherwise: str = "(?!)") -> str:
    """A kind of file is asked for when it heads the question or ends it. "Fix the crash in tests of X" does neither."""
    lead_in = r"(?:(?:find|show|me|list|all|the|an?|any|which|what|where|is|are|there|do|does) )*"
    return (
        rf"^{lead_in}(?:{kinds})\b|^(?:\S+ ){{1,3}}(?:{kinds})\W*$|\bin (?:the )?(?:{kinds})\W*$|{otherwise}"
    )


_ASKS_FOR = {
    Role.TEST: _asking(
        r"(?:(?:unit|integration|regression|e2e) )?(?:tests|specs)|(?:unit|integration|regression|e2e) test"
        r"|test (?:for|of|that|case)\w*",
        r"\btested\W*$|^(?:which|what) test\b|^\W*(?:test_\w+|\w+[a-z]Tests?)\b",
    ),
    Role.EXAMPLE: _asking(r"(?:usage )?examples?(?!\.)|samples? (?:code|app|of)|demos?|benchmarks?"),
    Role.DOCS: _asking(
        r"docs|documentation|readme|guide|tutorial|changelog|release notes|markdown", r"\bdocumented\W*$"
    ),
    Role.DATA: _asking(
        r"(?:config\w*|settings|json|yaml|toml) files?|css|scss|style ?sheets?|ci|(?:github|release) workflows?"
        r"|translations?",
        r"\w\.(?:json|ya?ml|toml|ini|cfg|s?css)\b",
    ),
    Role.GENERATED: _asking(r"generated (?:code|files?|client|stubs?)|protobuf"),
    Role.VENDORED: _asking(r"vendored|vendor (?:code|folder)|third.party"),
}
_NAME = re.compile(r"[\w$]+(?:(?:\.|::|#|->)[\w$]+)*")
_SEPARATOR = re.compile(r"\.|::|#|->")
# What a report says of itself and not of the code: a template's comments, links, and lists of installed versions.
_BOILERPLATE = re.compile(
    r"(?s:<!--.{0,2000}?-->)|https?://\S+"
    r"|(?m:^[^\w\n]{0,6}[\w .-]{1,30}[\"*]{0,3}(?::|==| ) {0,40}[\"v]?(?:\d+\.\d|None)[^\n]{0,40}$)"
)
# Python puts a trace's message last, on the first line that is not indented.
_PYTHON_MESSAGE = re.compile(r"\A[^\n]*Traceback \(most recent call last\):\n(?:[ \t][^\n]*\n)+([^\n]+)")


class Identifier(NamedTuple):
    """What may name a definition."""

    owner: str  # `Cart` in `Cart.total`. Empty if none is written.
    name: str


class Question(NamedTuple):
    title: str  # The first line, or the message of a trace. All of a short question.
    body: str
    title_words: list[str]  # In order, with stop words.
    body_words: list[str]
    identifiers: Mapping[
        Identifier, int
    ]  # How often each is written; in the title, `TITLE_WEIGHT` times over.
    is_identifier: bool  # The whole question is one name.
    traces: list[list[Frame]]
    asks_for: frozenset[Role]
    seems_foreign: bool

    @property
    def stop_words(self) -> frozenset[str]:
        return STOP_WORDS | _FOREIGN_WORDS if self.seems_foreign else STOP_WORDS

    @property
    def as_one_name(self) -> Identifier | None:
        """If it is one name with marks of its own: `valid?`, `~Box`, `Box::operator[]`."""
        written = _identifier(self.title.strip("`'\""))
        return None if self.body or " " in self.title or _NAME.fullmatch(written.name) else written

    @property
    def for_model(self) -> list[str]:
        """The title alone, then with the opening of the body. Identifiers are spelled out, as they are on cards."""
        texts = [self.title, f"{self.title} {self.body}"] if self.body else [self.title]
        return [
            re.sub(r"\w+", lambda word: spell_out(word[0]) or word[0], each[:_MODEL_CHARS]) for each in texts
        ]


def read_question(text: str) -> Question:
    title, body = _title_and_body(text.replace("\r\n", "\n").strip())
    words = split_words(title)
    is_identifier = not body and _NAME.fullmatch(title.strip("`'\"()@.?")) is not None
    identifiers = Counter(_identifiers(title, is_identifier) * TITLE_WEIGHT + _identifiers(body, False))
    asked = "" if body or len(words) > _MOST_TITLE_WORDS else _soften(title)
    return Question(
        title=title,
        body=body,
        title_words=words[:_MOST_TITLE_WORDS],
        body_words=words[_MOST_TITLE_WORDS:] + split_words(body),
        identifiers=dict(identifiers.most_common(_MOST_IDENTIFIERS)),
        is_identifier=is_identifier,
        traces=read_traces(text),
        asks_for=frozenset(role for role, pattern in _ASKS_FOR.items() if re.search(pattern, asked)),
        seems_foreign=_seems_foreign(title, words),
    )


def _title_and_body(text: str) -> tuple[str, str]:
    title, _, body = text.partition("\n")
    if message := _PYTHON_MESSAGE.match(text):
        title, body = message[1], body.replace(message[1], "", 1)
    return " ".join(title.split()), " ".join(_BOILERPLATE.sub(" ", body).split())


def _identifiers(text: str, is_identifier: bool) -> list[Identifier]:
    found = []
    for match in _NAME.finditer(text):
        written, start = _identifier(match[0]), match.start()
        is_marked = text.endswith(("`", "."), 0, start) or text.startswith("(", match.end())
        is_capitalised = written.name[0].isupper() and written.name.lower() not in STOP_WORDS and start > 0
        if is_identifier or written.owner or is_marked or is_capitalised or _has_inner_break(written.name):
            found.append(written)
    return [each for each in found if not each.name[0].isdigit() or is_identifier]


def _identifier(written: str) -> Identifier:
    *owners, name = _SEPARATOR.split(written)
    return Identifier(owners[-1] if owners else "", name)


def _has_inner_break(name: str) -> bool:
    return "_" in name or not (name[1:].islower() or name[1:].isdigit() or len(name) == 1)


def _soften(text: str) -> str:
    """Lower-cases plain words, but not the capitals inside an identifier."""
    return re.sub(r"\b(?:[A-Z]+|[A-Z][a-z]+)\b", lambda word: word[0].lower(), text)


def _seems_foreign(text: str, words: list[str]) -> bool:
    has_other_letters = any(not each.isascii() and (each.isalpha() or each in "¿¡") for each in text)
    return has_other_letters or len(_FOREIGN_WORDS.intersection(words)) >= 2
