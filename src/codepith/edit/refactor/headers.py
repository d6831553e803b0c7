"""A file's header: the licence or pragma at its top, which belongs to no declaration and stays above imports."""

import re

from codepith.edit.source_change import TextEdit, with_edits
from codepith.model import Symbol
from codepith.syntax.source_file import SPACE, SourceFile

_HEADER = re.compile(
    rb"(?i)copyright|spdx-|licensed under|@licen[sc]e|@ts-(?:no)?check|@flow|@jsx|@file|<reference |eslint-disable(?!-)"
    # What an interpreter, an editor or a checker reads about the whole file.
    rb"|coding[:=] ?[-\w.]+ *(?:-\*-|\n)|-\*- |\bvim?:|frozen_string_literal:|# typed:|swift-tools-version"
    rb"|# *(?:shellcheck|mypy:|pyright:|ruff:|flake8:|pylint:|yaml-language-server:)|#:schema "
)


def is_header(comments: bytes) -> bool:
    """Whether the comments at the top of a file speak of all of it, as a licence or a pragma does."""
    return comments.startswith(b"#!") or _HEADER.search(comments) is not None


def below_header(source: SourceFile, symbol: Symbol, body: bytes) -> Symbol:
    """A licence or a pragma at the top of a file is not the doc comment of the declaration that follows.

    `body` is the code that replaces the declaration, if any does.
    """
    is_first = source.code_before(symbol.doc_start) < len(b"<?php")
    marks = list(_HEADER.finditer(source.text, symbol.doc_start, symbol.start)) if is_first else []
    comment = source.comment_at(marks[-1].start()) if marks else None
    if comment is None or (body and _brings_header(source, symbol, body)):
        return symbol
    rest = source.text[comment.end : symbol.start]
    return symbol._replace(doc_start=symbol.start - len(rest.lstrip(SPACE)))


def _brings_header(source: SourceFile, old: Symbol, body: bytes) -> bool:
    """Whether its leading comments have every such mark of the old ones. Its code may hold the same words."""

    def marks(holder: SourceFile) -> set[bytes]:
        found = _HEADER.findall(holder.text, old.doc_start, holder.code_after(old.doc_start))
        return {re.split(rb"[:=]", mark.lower())[0] for mark in found}

    return marks(source) <= marks(with_edits(source, TextEdit(old.doc_start, old.end, body)))
