"""Writes the short texts that stand for files and passages when searching by meaning.

A card depends on its own file alone, so equal code has equal cards in every clone and branch.
"""

import json
import re
from array import array

import apsw

from codepith.index.passages import NO_PASSAGE, SPAN_COLUMNS, Sort
from codepith.index.schema import ORDINAL_MASK, symbol_ids
from codepith.index.words import spell_out

CARD_TOKENS = 40

_DOC_WORDS = 28
_TEST_DOC_WORDS = 12
_FOLDERS_NAMED = 2
# Tags and links cost many tokens and say little.
_MARKUP = re.compile(
    r"https?://\S+|</?\w+[^<>]{0,80}>|\{@\w+|(?<!\w)@(?:param|returns?|throws|brief|var)\b|:\w+:"
)
_WORD = re.compile(r"\w+(?:'[a-z]+)?[.,]?")


def cards_of(db: apsw.Connection, file_id: int) -> dict[int, str]:
    """By passage, with the file's own card under NO_PASSAGE. Empty if the file has gone."""
    row = db.execute(
        "SELECT path, is_test, spans, openings FROM term_streams JOIN files ON id = file_id WHERE id = ?",
        (file_id,),
    ).fetchone()
    if row is None:
        return {}
    path, is_test, spans = row[0], row[1], array("i", row[2])
    summary, *comments = json.loads(row[3])
    symbols = {
        symbol_id & ORDINAL_MASK: fields
        for symbol_id, *fields in db.execute(
            "SELECT id, name, qualified, doc FROM symbols WHERE id BETWEEN ? AND ?", symbol_ids(file_id)
        )
    }
    words = _TEST_DOC_WORDS if is_test else _DOC_WORDS
    title = " ".join(path.split("/")[-_FOLDERS_NAMED - 1 :])
    cards = {NO_PASSAGE: _card(title.rpartition(".")[0] or title, summary, words)}
    unused_comments = iter(comments)
    for passage, (sort, ordinal) in enumerate(
        zip(spans[::SPAN_COLUMNS], spans[1::SPAN_COLUMNS], strict=True)
    ):
        if sort == Sort.COMMENT:
            cards[passage] = _card("", next(unused_comments), words)
        elif sort != Sort.OUTLINE:
            name, qualified, doc = symbols[ordinal]
            parent = qualified.removesuffix(name).rstrip(".").rpartition(".")[2]
            cards[passage] = _card(name if parent == name else f"{parent} {name}", doc, words)
    return cards


def _card(title: str, prose: str, words: int) -> str:
    opening = " ".join(map(_plain_word, _WORD.findall(_MARKUP.sub(" ", prose))[:words]))
    return ": ".join(filter(None, (spell_out(title), opening)))


def _plain_word(word: str) -> str:
    is_identifier = "_" in word or not (word[1:].islower() or word.isupper())
    return spell_out(word) if is_identifier and word.isascii() else word
