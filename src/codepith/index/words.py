"""Turns text into search terms: identifiers split, case and accents folded, English stemmed.

Documents and questions go through the same functions, so they always agree.
"""

import re
import unicodedata
from functools import cache
from threading import Lock
from typing import Any

# Longer runs are hashes and encoded data.
LONGEST_WORD = 32
# `URLs` and `IPv6` are one word each; `HTTPServer` is two; digits stay with the letters before them.
_ASCII_WORD = re.compile(r"[A-Z]{2,}(?:s|v\d)(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")
# Thai, Lao, Myanmar, Khmer, kana, Han and Hangul: scripts in which spaces do not set words apart.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u3096\u30a1-\u30fa\u30fc"
    "\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003134f"
)
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_stemming = Lock()  # A stemmer holds state while it works.


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Accents, and runs of letters. Compiled on first use: wide classes take milliseconds."""
    accents = "[\u0300-\u036f\u0591-\u05bd\u064b-\u065f]"
    # `\w` leaves out the vowel signs of Indic scripts.
    runs = f"([{_UNSPACED}]+)|((?:[^\\W_{_UNSPACED}]|[\u0900-\u0963\u0970-\u0dff])+)"
    return re.compile(accents), re.compile(runs)


@cache
def _stemmer(language: str) -> Any:
    try:
        import Stemmer
    except ImportError:  # It has no wheel for the newest Python.
        import snowballstemmer

        return snowballstemmer.stemmer(language)
    return Stemmer.Stemmer(language, 0)


def split_words(text: str) -> list[str]:
    """Lower-case words without accents, in order. Unspaced scripts give overlapping pairs of characters."""
    if text.isascii():
        return [word.lower() for word in _ASCII_WORD.findall(text)]
    accents, runs = _patterns()
    plain = unicodedata.normalize("NFC", accents.sub("", unicodedata.normalize("NFKD", text)))
    words: list[str] = []
    for unspaced, run in runs.findall(plain):
        if unspaced:
            words += [unspaced[at : at + 2] for at in range(max(len(unspaced) - 1, 1))]
        elif run.isascii():
            words += split_words(run)
        else:
            words += [part.casefold().translate(_UNDECOMPOSED) for part in _split_at_capitals(run)]
    return words


def _split_at_capitals(run: str) -> list[str]:
    if run[1:].islower():
        return [run]
    starts = [0, *(at for at in range(1, len(run)) if run[at].isupper() and run[at - 1].islower())]
    return [run[start:end] for start, end in zip(starts, [*starts[1:], len(run)], strict=True)]


def stem(word: str) -> str:
    """The term for one word of `split_words`."""
    if len(word) < 3:
        return word
    with _stemming:
        return str(_stemmer("russian" if "а" <= word[0] <= "я" else "english").stemWord(word))


def terms_of(text: str) -> list[str]:
    return [stem(word) for word in split_words(text) if len(word) <= LONGEST_WORD]


def spell_out(identifier: str) -> str:
    """`parseHTTPDate` as `parse http date`, for a model. Text in other scripts keeps its letters."""
    if identifier.isascii():
        return " ".join(split_words(identifier))
    return " ".join(part for run in re.split(r"[\s_./:-]+", identifier) for part in _split_at_capitals(run))
