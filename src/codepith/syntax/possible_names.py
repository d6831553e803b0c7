"""What can be said of a file's facts without parsing it. Loads no grammar."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from codepith.model import File
from codepith.syntax.spec import LANGUAGES_FOLDER, spec_of

_WORD = re.compile(rb"\w+")
_WHOLE_BYTES = 100  # A very long name is cut, perhaps inside a word.
_GIVEN_NAMES = ("Companion",)  # By a query's `#set! name`, to what a keyword of the same letters declares.
_WORDS_ONLY = bytes(each if _WORD.match(bytes([each])) else ord(" ") for each in range(256))


class PossibleName:
    """A test that passes every file which declares or uses a name, and few others.

    Nearly every name is made of whole words of the text, so `Cart` is possible wherever `rg -w Cart` matches.
    """

    def __init__(self, name: str) -> None:
        from codepith.facts.records import DEFAULT_EXPORT, module_key  # Most terminal calls need neither.

        self._name = name
        self._is_default = name == DEFAULT_EXPORT  # `import Cart from "./cart"` uses it.
        spelt = name.encode(errors="replace")
        words = _WORD.findall(spelt[:_WHOLE_BYTES])[: -1 if len(spelt) > _WHOLE_BYTES else None]
        # A whole word that the text must hold, in any case. Empty if nothing is known.
        word: bytes = max(words, key=len, default=b"")
        self.word = word.decode()
        # The word comes first, which lets the search skip ahead.
        whole = word + rb"(?<!\w" + word + rb")(?!\w)"
        if not words:
            whole = re.escape(spelt[:1]) if name != module_key("") else b""
        self._exact, self._folded = re.compile(whole), re.compile(whole if words else b"", re.IGNORECASE)

    def implied_by(self, files: Iterable[File]) -> Iterator[File]:
        """Those that may have the name without spelling it."""
        for file in files:
            spec = spec_of(file.language)
            if self._is_default and (spec.modules.explicit_exports or spec.parsing.injections):
                yield file
            elif spec.symbols.component:
                from codepith.syntax.symbols.names import component_name

                if component_name(file.path) == self._name:
                    yield file

    def is_in(self, text: bytes, language: str) -> bool:
        if spec_of(language).scopes.ignores_case or self._name in _GIVEN_NAMES:
            return not self._name.isascii() or self._folded.search(text) is not None
        return self._exact.search(text) is not None


def possible_in(file: File, text: bytes, names: Iterable[str]) -> Iterator[str]:
    """Those of its names that a file passes the test for.

    The rest come from masks, which put `_` or half a word in place of what a grammar cannot read. The index
    does not list a file under them, so a search finds the same files before and after they are parsed.
    """
    words = set(text.translate(_WORDS_ONLY).decode().split())
    for name in names:
        if (
            name in words
            or (test := _possible_name(name)).is_in(text, file.language)
            or any(test.implied_by([file]))
        ):
            yield name


_possible_name = lru_cache(10_000)(PossibleName)


@cache
def may_imply_names(language: str) -> bool:
    """Whether `PossibleName.implied_by` can ever give a file of this language."""
    spec = spec_of(language)
    return bool(spec.modules.explicit_exports or spec.parsing.injections or spec.symbols.component)


@cache
def always_has_uses(language: str) -> bool:
    return bool(language) and os.path.isfile(os.path.join(LANGUAGES_FOLDER, language, "occurrences.scm"))


def may_have_uses(language: str) -> bool:
    """A page has them only if it holds a script."""
    return always_has_uses(language) or bool(language and spec_of(language).parsing.injections)
