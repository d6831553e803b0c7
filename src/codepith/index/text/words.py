"""Whole-word search, in every file that may be read."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.index.filters import Filters
from codepith.index.grams import gram_hashes
from codepith.index.index import Index
from codepith.index.text.skipped import SkippedFiles
from codepith.index.view import IndexView
from codepith.model import File

_MOST_KEPT = 8_000_000  # Characters.


class WordMatches(NamedTuple):
    file: File
    text: str
    offsets: list[int]  # In characters.


class WordsFound(NamedTuple):
    matches: list[WordMatches]  # By path, with the skipped files last.
    unread: list[str]  # The paths of files that could not be read.


class WordSearch:
    """Keeps the texts that it reads, since the names that are asked for together share their files."""

    def __init__(self, index: Index | None) -> None:
        self.filters, self._skipped = index.filters if index else Filters(), SkippedFiles(index)
        self._texts: dict[int, str] = {}
        self._kept, self._revision = 0, -1

    def candidates(self, view: IndexView, word: str) -> list[File]:
        """The indexed files that `find` must read."""
        return self.filters.with_word(view, word)

    def find(self, view: IndexView, word: str) -> WordsFound:
        """As `rg -w`, but an end of the word that is no letter, as in `empty?`, needs no boundary."""
        found, needle = WordsFound([], []), word.encode()

        def texts() -> Iterator[tuple[File, str]]:
            for file in sorted(self.candidates(view, word), key=lambda each: each.path):
                yield file, self.text(view, file)
            for file, _, text in self._skipped.texts(view, [gram_hashes([needle], ascii_only=False)]):
                if text is None:
                    found.unread.append(file.path)
                elif needle in text:
                    yield file, text.decode(errors="replace")

        for file, text in texts():
            checkpoint()
            if offsets := _whole_words(word, text):
                found.matches.append(WordMatches(file, text, offsets))
        return found

    def text(self, view: IndexView, file: File) -> str:
        if view.revision != self._revision:  # An edited file has a new id, so its old text is of no use.
            self._texts = {key: text for key, text in self._texts.items() if key in view.files_by_id}
            self._kept, self._revision = sum(map(len, self._texts.values())), view.revision
        if file.id not in self._texts:
            if self._kept > _MOST_KEPT:
                self._texts, self._kept = {}, 0
            self._texts[file.id] = view.text(file, keep=False).decode(errors="replace")
            self._kept += file.size
        return self._texts[file.id]


def _whole_words(word: str, text: str) -> list[int]:
    """Compiling a regex would take longer than most searches."""
    opens, closes = _is_letter(word[0]), _is_letter(word[-1])
    found, size, end = [], len(word), 0
    while (start := text.find(word, end)) >= 0:
        end = start + size
        if (closes and _is_letter(text[end : end + 1])) or (opens and start and _is_letter(text[start - 1])):
            end = start + 1
        else:
            found.append(start)
    return found


@cache
def _is_letter(character: str) -> bool:
    return character.isalnum() or character == "_"
