"""Reads one file into what the index keeps of it. Runs in workers, or in place for a small change."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress

from codepith.index import terms
from codepith.index.grams import gram_filter
from codepith.index.refresh.entries import Entry, Part, ReadOptions, count_lines, read_content
from codepith.index.schema import FIRST_STORED_FIELD, ORDINAL_MASK, mention_token
from codepith.model import NOT_INDEXED, File, FileFacts
from codepith.syntax.possible_names import may_have_uses, possible_in
from codepith.syntax.registry import detect_language, is_test_path
from codepith.workspace import skips
from codepith.workspace.text import NotText, content_hash, decode_file, is_minified


def read_ahead(root: str, paths: Iterable[str]) -> None:
    """Asks the system to fetch these files now, so that a cold disk works while the first is parsed."""
    if sys.platform == "linux":
        for path in paths:
            with suppress(OSError):
                descriptor = os.open(f"{root}/{path}", os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
                try:
                    os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_WILLNEED)
                finally:
                    os.close(descriptor)


def read_entry(options: ReadOptions, path: str, parts: int, problem: str = "") -> Entry:
    """The parts asked for, and any others that cost nothing. Given a `problem`, the file is read as plain text."""
    try:
        raw, stamp = read_content(options.root, path)
    except OSError:
        return Entry(path, skipped=skips.UNREADABLE)
    digest = content_hash(raw)
    try:
        text = decode_file(path, raw, options.encodings).text
    except NotText:
        return Entry(path, Part.ALL, stamp, digest, len(raw), skips.BINARY)
    if is_minified(text):
        return Entry(path, Part.ALL, stamp, digest, len(raw), skips.MINIFIED)
    language = detect_language(path, text, options.languages)
    is_test = is_test_path(path, language)
    has_terms = terms.covers(path, options.search_suffixes)
    parts |= empty_parts(options, path, language)
    if language and parts & Part.PARSED and not may_have_uses(language):
        parts |= Part.USES
    facts = FileFacts()
    if language and parts & Part.PARSED and not problem:
        facts, problem = _extract(path, text, language, is_test, with_uses=bool(parts & Part.USES))
    declared = facts.symbols if parts & Part.DECLARATIONS else ()
    names = possible_in(File(NOT_INDEXED, path, language), text, facts.names) if facts.names else ()
    has_terms &= bool(parts & Part.DECLARATIONS)
    return Entry(
        path,
        parts | Part.USES if problem else parts,
        stamp,
        digest,
        len(raw),
        problem=problem,
        language=language,
        lines=count_lines(text),
        is_test=is_test,
        interface_hash=facts.interface_hash,
        symbol_rows=tuple(symbol[FIRST_STORED_FIELD:] for symbol in declared),
        mentions=" ".join(map(mention_token, names)),
        uses=facts.uses,
        grams=gram_filter(text) if parts & Part.TEXT else b"",
        terms=terms.prepare(path, text, language, facts, is_test) if has_terms else None,
    )


def empty_parts(options: ReadOptions, path: str, language: str) -> int:
    """Those that a file has without being parsed, since nothing goes in them."""
    if language:
        return 0
    return Part.USES if terms.covers(path, options.search_suffixes) else Part.PARSED


def _extract(path: str, text: bytes, language: str, is_test: bool, with_uses: bool) -> tuple[FileFacts, str]:
    from codepith.syntax.extract import extract, extract_declarations

    try:
        facts = (extract if with_uses else extract_declarations)(text, language, is_test=is_test, path=path)
    except Exception as error:  # One file must not stop the rest. Status names it.
        return FileFacts(), f"could not be parsed ({type(error).__name__}: {str(error)[:100]})"
    if len(facts.symbols) > ORDINAL_MASK:
        return FileFacts(), "has too many symbols"
    return facts, ""
