"""Tests that are named after a symbol, for when no edge leads from any test to it.

For `def send_reminder` in `billing.py`, that is `test_sends_reminders`, or else the file `test_billing.py`.
"""

import posixpath
from collections.abc import Iterator

from codepith.analysis.reaching_tests import ReachingTest
from codepith.graph.edges import Reason
from codepith.index.names import resembling
from codepith.index.view import IndexView
from codepith.index.words import terms_of
from codepith.model import File, Kind, Symbol

_MOST = 5
_MOST_TRIED = 500
_FILLERS = frozenset(terms_of("test spec src lib app main index init"))


def guessed_tests(view: IndexView, symbol: Symbol) -> list[ReachingTest]:
    """The likeliest first: those that also have the words of its class and path, and few others."""
    view.require_declarations()
    name, module = _terms(symbol.name), _terms(_stem(symbol.file))
    owner = _terms(symbol.qualified.removesuffix(symbol.name))
    context = owner | _terms(posixpath.splitext(symbol.path)[0])
    files = {each: _terms(_stem(each)) for each in view.files.values() if each.is_test and each.symbols}

    def likelihood(test: ReachingTest) -> tuple[int, int, str, int]:
        words = _words_of(test)
        return -len(words & context), len(words - context - name), test.file.path, test.line

    whole = [file for file, words in files.items() if name and name <= words]
    found = [*_whole_files(view, whole), *(x for x in _tests_named(view, name) if x.file not in whole)]
    # One word, such as `get`, is in many names.
    found = [
        each for each in found if len(name) > 1 or files.get(each.file) == name or _words_of(each) & context
    ]
    if not found:
        found = list(
            _whole_files(view, [x for x, words in files.items() if words and words in (owner, module)])
        )
    return sorted(found, key=likelihood)[:_MOST]


def _terms(text: str) -> set[str]:
    return set(terms_of(text)) - _FILLERS


def _stem(file: File) -> str:
    return posixpath.basename(file.path).partition(".")[0]


def _words_of(test: ReachingTest) -> set[str]:
    return _terms(f"{posixpath.splitext(test.file.path)[0]} {test.test.qualified if test.test else ''}")


def _whole_files(view: IndexView, files: list[File]) -> Iterator[ReachingTest]:
    for file in files[:_MOST_TRIED]:
        if any(each.kind == Kind.TEST for each in view.symbols_in(file)):
            yield ReachingTest(file, None, 1, reason=Reason.TEST_NAME)


def _tests_named(view: IndexView, name: set[str]) -> Iterator[ReachingTest]:
    longest = max(sorted(name), key=len, default="").rstrip("i")  # `notify` has the stem `notifi`.
    for file_id, ordinal in resembling(view, longest, kind=Kind.TEST)[:_MOST_TRIED] if longest else ():
        test = view.symbol(view.file_by_id(file_id), ordinal)
        if name <= _terms(test.qualified):
            yield ReachingTest(test.file, test, test.line, reason=Reason.TEST_NAME)
