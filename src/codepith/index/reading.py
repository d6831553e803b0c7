"""Reads one file into everything that the index keeps of it. Runs in workers, or in place for a small change."""

import os
import sys
import time
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from codepith.index import terms
from codepith.index.grams import gram_filter
from codepith.index.schema import ORDINAL_MASK, mention_token
from codepith.model import FileFacts
from codepith.syntax.registry import detect_language, is_test_path
from codepith.workspace import skips
from codepith.workspace.stamps import Stamp, is_recent, read_regular, stamp_of
from codepith.workspace.text import NotText, content_hash, decode, is_minified, skip_reason

if TYPE_CHECKING:
    from codepith.workspace.workspace import Workspace


class Recipe(NamedTuple):
    """All that decides an entry, besides the file. Plain values only: it crosses to a worker."""

    root: str
    languages: Mapping[str, str]
    search_suffixes: tuple[str, ...]

    @classmethod
    def of(cls, workspace: "Workspace") -> "Recipe":
        settings = workspace.settings
        return cls(str(workspace.root), dict(settings.languages), settings.search_suffixes)

    def digest(self) -> int:
        return zlib.crc32(repr((sorted(self.languages.items()), sorted(self.search_suffixes))).encode())


class Content(NamedTuple):
    raw: bytes
    stamp: Stamp | None  # None if it is too recent to trust.


class Entry(NamedTuple):
    """Plain values only: it crosses from a worker through `marshal`."""

    path: str
    stamp: Stamp | None = None
    hash: bytes = b""
    size: int = 0
    skipped: str = ""
    problem: str = ""
    language: str = ""
    lines: int = 0
    is_test: bool = False
    shape: int = 0
    definitions: tuple[tuple[Any, ...], ...] = ()
    mentions: str = ""
    uses: bytes = b""
    grams: bytes = b""
    terms: Any = None


def read_content(root: str, path: str) -> Content:
    """The stamp is taken first, so a write during the read shows as a change later."""
    now, stamp = time.time_ns(), stamp_of(os.lstat(f"{root}/{path}"))
    return Content(read_regular(f"{root}/{path}"), None if is_recent(stamp, now) else stamp)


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


def read_entry(recipe: Recipe, path: str, problem: str = "") -> Entry:
    """Given a `problem`, the file is read as plain text."""
    try:
        raw, stamp = read_content(recipe.root, path)
    except OSError:
        return Entry(path, skipped=skips.UNREADABLE)
    entry = Entry(path, stamp, content_hash(raw), len(raw))
    try:
        text = decode(raw).text
    except NotText:
        return entry._replace(skipped=skips.BINARY)
    if is_minified(text) and (reason := skip_reason(path, raw)):
        return entry._replace(skipped=reason)
    language = detect_language(path, text, recipe.languages)
    is_test = is_test_path(path, language)
    facts = FileFacts()
    if language and not problem:
        facts, problem = _extract(text, language, is_test)
    has_terms = terms.covers(path, recipe.search_suffixes)
    return entry._replace(
        problem=problem,
        language=language,
        lines=count_lines(text),
        is_test=is_test,
        shape=facts.shape,
        definitions=tuple(map(tuple, facts.definitions)),
        mentions=_mentions(facts.names),
        uses=facts.uses,
        grams=gram_filter(text),
        terms=terms.prepare(path, text, language, facts, is_test) if has_terms else None,
    )


def count_lines(text: bytes) -> int:
    return text.count(b"\n") + (not text.endswith(b"\n") and text != b"")


def _extract(text: bytes, language: str, is_test: bool) -> tuple[FileFacts, str]:
    from codepith.syntax.extract import extract

    try:
        facts = extract(text, language, is_test=is_test)
    except Exception as error:  # One file must not stop the rest. Status names it.
        return FileFacts(), f"could not be parsed ({type(error).__name__}: {str(error)[:100]})"
    if len(facts.definitions) > ORDINAL_MASK:
        return FileFacts(), "has too many symbols"
    return facts, ""


def _mentions(names: tuple[str, ...]) -> str:
    joined = "".join(names)
    return " ".join(names if mention_token(joined) == joined else map(mention_token, names))
