"""Sorts a symbol's lines into documentation, comments and code."""

from collections.abc import Sequence
from typing import NamedTuple

from codepith.model import Symbol
from codepith.syntax.registry import language_named


class SymbolLines(NamedTuple):
    """Line numbers, in order. Blank lines are in none of these."""

    texts: dict[int, str]
    doc: list[int]
    comments: list[int]
    code: list[int]


def lines_of(symbol: Symbol, file_lines: Sequence[str]) -> SymbolLines:
    texts = {
        number: text
        for number in range(symbol.doc_line, min(symbol.end_line, len(file_lines)) + 1)
        if (text := file_lines[number - 1].rstrip())
    }
    language = language_named(symbol.file.language)
    marks = tuple(language.line_comments) if language else ()
    doc = _documentation(symbol, texts)
    rest = texts.keys() - doc
    comments = {number for number in rest if texts[number].lstrip().startswith(marks)}
    return SymbolLines(texts, doc, sorted(comments), sorted(rest - comments))


def _documentation(symbol: Symbol, texts: dict[int, str]) -> list[int]:
    """The lines of its doc comment, or else of its docstring."""
    if symbol.doc_line < symbol.start_line or not symbol.doc:
        return [number for number in texts if number < symbol.start_line]
    quoted = [number for number, text in texts.items() if '"""' in text]
    if not quoted or not texts[quoted[0]].lstrip(" \tr").startswith('"""'):
        return []
    last = quoted[0] if texts[quoted[0]].count('"""') > 1 else quoted[:2][-1]
    return [number for number in texts if quoted[0] <= number <= last]
