"""Finds the words in a note that may name code. It knows prose, and nothing about any repository."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codepith.search.question import STOP_WORDS


class Mention(NamedTuple):
    text: str  # As written: a name, a qualified name or a path.
    is_code: bool  # Spelled or quoted as code. Otherwise it could be an ordinary word.
    in_file: str = ""  # `cart.py`, for the name in "total in cart.py".
    start: int = 0  # Offsets in the note.
    in_file_start: int = -1


_LONGEST_NAME = 300
_URL = r"[a-z][a-z+]*://\S+"
# Prose in Chinese and Japanese sets no space round a name, so those scripts end a word.
_LETTER = r"(?:[^\W\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]|\$)"
_WORD = rf"(?:\.{{1,2}}[/\\]|[./])?{_LETTER}+(?:(?:[./\\#-]|::|[/\\]\.|->){_LETTER}+)*"
# As web frameworks name files: `app/(shop)/[id]/page.tsx`, `routes/+page.svelte`, `packages/@ui/x.ts`.
_ROUTE = (
    r"(?:[\w.-]{1,80}/){1,20}(?:\[+[\w.-]+\]+|\([\w.-]+\)|[@+][\w-]+)(?:/[\w.@+\[\]()-]{1,80}){0,20}\.\w+"
)
_TOKEN = re.compile(rf"{_URL}|`(?P<quoted>[^`\n]{{1,{_LONGEST_NAME}}})`|(?P<word>{_ROUTE}|{_WORD})")
_WORDS = re.compile(_WORD)
_CODE_SPELLING = re.compile(r"[_./\\#$]|::|->|[a-z]\d*[A-Z]|[A-Z]{2}[a-z]{2}")
_FILE_SPELLING = re.compile(r"[/\\]|\.\w+$")
_KIND_WORDS = "function|func|fn|def|method|class|struct|interface|enum|trait|type|constant|macro"
_AFTER_KIND = re.compile(rf"\b(?:{_KIND_WORDS}) $")
_BEFORE_KIND = re.compile(r" (?:function|method|class)\b")
_NAME_THEN_FILE = re.compile(r"(?:\(\))?`?(?: (?:in|of|from|at) |,? \((?:in )?|, in )`?")
_FILE_THEN_NAME = re.compile(r"`?(?:::?|#|['’]s |:\d+(?:-\d+)? )`?")
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n])[\s*\-\"'(]*$")
# What follows the subject of a sentence: `Cart holds…`, but not `Count the rows…`.
_PREDICATE = re.compile(
    r"['’]s | (?:is|must|should|can|cannot|may|will|never|always|only|(?!this|us\b)\w+[^\Ws]s)\b"
)

_NEVER_NAMES = STOP_WORDS | {"after", "all", "before", "not", "now", "only"}


def mentions_in(text: str) -> list[Mention]:
    tokens = list(_tokens(text))
    found = []
    for position, (word, start, is_quoted) in enumerate(tokens):
        end = start + len(word)
        in_file, in_file_start = "", -1
        for other, other_start, _ in tokens[max(position - 2, 0) : position + 3]:
            joint = text[end:other_start] if other_start > start else text[other_start + len(other) : start]
            pattern = _NAME_THEN_FILE if other_start > start else _FILE_THEN_NAME
            if other_start != start and _FILE_SPELLING.search(other) and pattern.fullmatch(joint):
                in_file, in_file_start = other, other_start
        before, after = text[max(start - 12, 0) : start], text[end : end + 30]
        is_code = is_quoted or after.startswith("(") or bool(_CODE_SPELLING.search(word))
        if is_code or in_file or _reads_as_a_name(word, before, after):
            found.append(Mention(word, is_code, in_file, start, in_file_start))
    return found


def joined_names(mention: Mention) -> list[Mention]:
    """The names in `get_a/get_b`, `parse_it->run_it` or `parse_it-based`, for when the whole names nothing."""
    pieces = list(re.finditer(r"[^/>-]+", mention.text))
    names = [piece for piece in pieces if _CODE_SPELLING.search(piece[0])]
    is_path = "/" in mention.text and len(names) < len(pieces)
    if is_path or len(pieces) < 2:
        return []
    return [Mention(piece[0], is_code=True, start=mention.start + piece.start()) for piece in names]


def _tokens(text: str) -> Iterator[tuple[str, int, bool]]:
    for token in _TOKEN.finditer(text):
        if (word := token["word"]) and len(word) <= _LONGEST_NAME:
            yield from _split_at_file(word, token.start(), is_quoted=False)
        elif quoted := token["quoted"]:
            start = token.start("quoted")
            words = list(_WORDS.finditer(quoted))
            if len(words) > 1 and re.fullmatch(r"[^:]*/[^:]*\.\w+", quoted):
                yield quoted, start, True  # A path with spaces or brackets.
                continue
            if not quoted.isascii() and (whole := re.fullmatch(r"([\w./]+)(?:\(\))?", quoted)):
                yield whole[1], start, True  # Between backticks, every script is part of the name.
                continue
            # In a quoted command or expression, most plain words are not ours.
            is_alone = len(words) == 1 or bool(re.fullmatch(r"\S+:\S+", quoted))
            for each in words:
                yield from _split_at_file(each[0], start + each.start(), is_quoted=is_alone)


def _split_at_file(word: str, start: int, *, is_quoted: bool) -> Iterator[tuple[str, int, bool]]:
    """`cart.py::total` and `cart.py#total` are a file and a name."""
    if parts := re.fullmatch(r"(.*/.*\.\w+|[\w-]+\.[a-z]{1,5})(?:::|#)(.+)", word):
        yield parts[1], start, is_quoted
        yield parts[2], start + parts.start(2), True
    elif not word[0].isdigit() or _FILE_SPELLING.search(word):
        yield word, start, is_quoted


def _reads_as_a_name(word: str, before: str, after: str) -> bool:
    if len(word) < 3 or word.lower() in _NEVER_NAMES:
        return False
    if _AFTER_KIND.search(before) or _BEFORE_KIND.match(after):
        return True
    if not word[0].isupper():
        return False
    return not _SENTENCE_START.search(before) or bool(_PREDICATE.match(after))
