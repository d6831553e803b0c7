"""Mentions: the strings and settings that name what moves, such as `patch("shop.cart.total")` or a path."""

import posixpath
import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from codepith.edit.refactor.move.mover import Mover, Spelling
from codepith.graph.edges import Location
from codepith.graph.usages.mentions import is_document
from codepith.index.text.words import WordMatches
from codepith.model import File
from codepith.syntax.questions.words import is_markup, string_at
from codepith.syntax.source_file import SourceFile, Span

_FOLDERS = re.compile(r"(?:/[\w.@~$-]*)*")  # Over the text reversed.
_PATH_REACH = 300


class Mention(NamedTuple):
    location: Location
    span: Span
    new: str  # Empty if it cannot be rewritten.
    is_prose: bool  # In a comment or a document.


def mentions_of(mover: Mover) -> list[Mention]:
    """By position. What the mover rewrites is left out, and of two that overlap, the later spelling."""
    spelt = (
        (matches, spelling)
        for spelling in [*_paths(mover), *mover.spellings()]
        for matches in mover.words.find(mover.view, spelling.old).matches
    )
    found, taken = [], set[tuple[str, int]]()
    for (file, text, offsets), spelling in chain(_relative_paths(mover), spelt):
        for mention in _judged(mover, file, text, offsets, spelling):
            if taken.isdisjoint(covered := [(file.path, each) for each in range(*mention.span)]):
                taken.update(covered)
                found.append(mention)
    return sorted(found, key=lambda each: (each.location.file.path, each.span))


def _paths(mover: Mover) -> Iterator[Spelling]:
    """The file's path from each folder that it stays in, since a setting there may name it so."""
    if mover.symbols:
        return
    old, new = mover.origin, mover.target
    while True:
        yield Spelling(old, new)
        (top, _, old), (other, _, new) = old.partition("/"), new.partition("/")
        if top != other or "/" not in old:
            return


def _relative_paths(mover: Mover) -> Iterator[tuple[WordMatches, Spelling]]:
    """Paths to the file from the folder of the one that holds them: `../src/a.js`, or a page's `/src/a.js`."""
    if mover.symbols:
        return
    name = posixpath.basename(mover.origin)
    for file, text, offsets in mover.words.find(mover.view, name).matches:
        here, after = posixpath.dirname(file.path), posixpath.dirname(mover.path_after(file.path))
        for offset in offsets:
            folders = _FOLDERS.match(text[max(0, offset - _PATH_REACH) : offset][::-1])
            assert folders  # It matches the empty text.
            old = folders[0][::-1] + name
            if posixpath.normpath(posixpath.join(here, old.lstrip("/"))) != mover.origin:
                continue
            new = posixpath.relpath(f"/{mover.target}", f"/{after}")
            if old.startswith(("/", ".")) and not new.startswith("../"):
                new = ("/" if old.startswith("/") else "./") + new
            elif old.startswith("/"):
                new = ""  # It leaves the folder that is served.
            if new != old:
                yield WordMatches(file, text, [offset - len(folders[0])]), Spelling(old, new)


def _judged(mover: Mover, file: File, text: str, offsets: list[int], spelling: Spelling) -> Iterator[Mention]:
    is_indexed = file.path in mover.view.files
    source = (
        mover.outline(file.path).source
        if is_indexed
        else SourceFile(file._replace(language=""), text.encode())
    )
    imports = mover.outline(file.path).imports if mover.is_code(file.path) else ()
    for offset in offsets:
        start = len(text[:offset].encode())
        end = start + len(spelling.old.encode())
        # Part of a longer name, unless the rest leads to the root, as in `<rootDir>/src/cart.js`.
        if re.search(r"\w[./-]$", text[max(0, offset - 2) : offset]) or source.text.startswith(b"-", end):
            continue
        if not spelling.new and source.text.startswith(b".", end):
            continue  # A member of it, which is the same object by any path.
        if any(each.module_span.start <= start < each.module_span.end for each in imports):
            continue
        is_prose = is_document(file.path)
        if source.language and file.path not in mover.view.problems:
            string = string_at(source, start)
            is_prose = is_prose or bool(source.comment_at(start) or (string and string.is_docstring))
            if mover.is_code(file.path) and not (string or is_prose or is_markup(source, start)):
                continue  # Code, which is the mover's to mend.
        draft = mover.drafts.get(file.path)
        if not (draft and any(each.start < end and start < each.end for each in draft.edits)):
            line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
            yield Mention(Location(file, line, column), Span(start, end), spelling.new * is_indexed, is_prose)
