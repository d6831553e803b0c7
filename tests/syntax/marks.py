"""Reads the expectations that a fixture carries in its comments. docs/adding-a-language.md describes them."""

import re
from pathlib import Path

from codepith.syntax.parsing import column_at
from codepith.syntax.questions.errors import grammar_errors
from codepith.syntax.source_file import SourceFile
from codepith.syntax.spec import LANGUAGES_FOLDER

FIXTURES = sorted(path for path in Path(LANGUAGES_FOLDER).glob("*/fixture*") if path.is_file())

_MARK = re.compile(r"[ \t]*(?:(?://|#|--|\.\.)= (\w+ .*)|/\*= (.*?) \*/|<!--= (.*?) -->)$")
_SEPARATOR = re.compile(r"; (?=(?:def|sig|doc|text|certain|possible) )")
_DEFINITION = re.compile(r"def (\w+) (.+?)(?: -(\d+))?(?: \+(\d+))?")


def read_fixture(path):
    """The text without its marks, each expected definition, and the details to check on some of them."""
    lines, expected, details = [], [], []
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        mark = _MARK.search(line)
        lines.append(line[: mark.start()] if mark else line)
        for part in _SEPARATOR.split(mark[mark.lastindex]) if mark else ():
            word, _, rest = part.partition(" ")
            if word == "def":
                kind, qualified, above, below = _DEFINITION.fullmatch(part).groups()
                expected.append((number, kind, qualified, number - int(above or 0), number + int(below or 0)))
            elif word in ("sig", "doc", "text"):
                details.append((expected[-1], word, rest))
    return "\n".join(lines), expected, details


def as_mark(definition):
    return definition.line, definition.kind, definition.qualified, definition.start_line, definition.end_line


def syntax_errors(text, language):
    """The line, column and wording of each error that the grammar finds."""
    source = SourceFile.of("", language, text, False)
    return [
        (source.line_of(each.start), column_at(text, each.start), each.what)
        for each in grammar_errors(source)
    ]
