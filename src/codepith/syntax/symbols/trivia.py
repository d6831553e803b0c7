"""What stands around a definition: attributes and comments. Works on offsets alone, for every language."""

import re
from bisect import bisect_left
from functools import cache

from codepith.model import VALUE_KINDS, Kind
from codepith.syntax.spec import LanguageSpec
from codepith.syntax.symbols.captures import Captures

MAX_DOC_CHARACTERS = 300
_SPACE = b" \t\n\f\r"
_COMMENT_MARKS = (
    r"^[ \t]*(?:/\*+[!<]?|//+[!<]?|\*+(?!/)|#+:?|--+(?:\[=*\[)?|<!--|=begin|=end)|(?:\*+/|-->|\]=*\])[ \t]*$"
    r"|</?(?:summary|remarks|para|p)>|[-=*#/~_]{4,}"
)
_DOC_BLOCK = re.compile(rb"/\*\*(?![*/])")
_ABOUT_MORE = re.compile(
    rb"[@\\](?:file|module|package|licen[sc]e|typedef|callback|(?:def|addto)group|name\b|[{}])|DOC:|[Cc]opyright"
)
_PREAMBLE_BYTES = len("'use strict';")  # A block with no more than this before it heads the file.
_STRING_OPENING = re.compile(rb"[A-Za-z]{0,2}(\"\"\"|'''|\"|')")


class Trivia:
    """The comments and attributes of one file."""

    def __init__(self, text: bytes, captured: Captures, spec: LanguageSpec) -> None:
        self._text, self._marks = text, _comment_marks(spec.block_comments)
        self._free = captured.free_comments
        # Some grammars put the line end inside a comment.
        self._comments = {start: self.before_space(end) for start, end in captured.comments.items()}
        self._comment_ending = {end: start for start, end in self._comments.items()}
        self._attribute_ending = {self.before_space(end): start for start, end in captured.attributes.items()}
        self._ends = self._comments | captured.attributes
        self._starts = sorted(self._ends)
        self._documenting: set[int] = set()

    def before_space(self, offset: int) -> int:
        text = self._text
        while offset and text[offset - 1] in _SPACE:
            offset -= 1
        return offset

    def code_end(self, start: int, end: int) -> int:
        """Leaves out the comments and space that a grammar put at the end of a node."""
        end = self.before_space(end)
        while (comment := self._comment_ending.get(end, -1)) > start:
            end = self.before_space(comment)
        return max(start, end)

    def lead(self, start: int, floor: int, kind: str) -> tuple[int, int]:
        """Where the attributes before `start` begin, and where the doc comment above those does."""
        text = self._text
        doc_start = reached = start
        while True:
            line_start = text.rfind(b"\n", floor, reached) + 1 or floor
            end = self.before_space(reached if text[line_start:reached].strip() else line_start)
            if (attribute := self._attribute_ending.get(end, -1)) >= floor:
                start = doc_start = reached = attribute
            elif (comment := self._comment_ending.get(end, -1)) >= floor and comment not in self._free:
                gap = text.count(b"\n", end, reached)
                is_near = gap < 2 or (gap == 2 and reached == start and self._spans_a_gap(comment, end, kind))
                if doc_start == reached and is_near and self._opens_line(comment):
                    doc_start = comment
                elif not self._attribute_ending:
                    return start, doc_start
                reached = comment  # An attribute may still stand above.
            else:
                return start, doc_start

    def _spans_a_gap(self, start: int, end: int, kind: str) -> bool:
        """JSDoc and its kin bind across a blank line. Above a value or a file, such a block is most often a title."""
        is_about_one = (
            kind not in VALUE_KINDS and kind != Kind.MODULE and self.before_space(start) > _PREAMBLE_BYTES
        )
        return (
            is_about_one
            and _DOC_BLOCK.match(self._text, start) is not None
            and not _ABOUT_MORE.search(self._text, start, end)
        )

    def _opens_line(self, offset: int) -> bool:
        return not self._text[self._text.rfind(b"\n", 0, offset) + 1 : offset].strip()

    def without(self, start: int, end: int, name_start: int) -> bytes:
        """The text of a span, less its comments and the attributes before the name."""
        text, starts = self._text, self._starts
        index = bisect_left(starts, start)
        kept = b""
        while index < len(starts) and (cut := starts[index]) < end:
            if cut >= start and (self._ends[cut] <= name_start or cut in self._comments):
                kept += text[start:cut]
                start = self._ends[cut]
            index += 1
        return kept + text[start:end]

    def attributes_between(self, start: int, end: int) -> list[bytes]:
        inside = self._starts[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        return [self._text[each : self._ends[each]] for each in inside if each not in self._comments]

    def claim_doc(self, start: int, end: int) -> str:
        """The opening of the comments in a span, which from now on document a definition."""
        self._documenting.update(
            self._starts[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        )
        written = self._text[start : min(end, start + 4 * MAX_DOC_CHARACTERS)].decode(errors="ignore")
        return _opening(self._marks.sub("", written))

    def docstring(self, start: int, end: int) -> str:
        if opening := _STRING_OPENING.match(self._text, start):
            start, end = opening.end(), end - len(opening[1])
        return _opening(self._text[start : min(end, start + 2 * MAX_DOC_CHARACTERS)].decode(errors="ignore"))

    def loose_comments(self) -> tuple[tuple[int, int], ...]:
        """Comments that document no definition. Those on neighbouring lines are one block."""
        blocks: list[tuple[int, int]] = []
        for start in sorted(self._comments.keys() - self._documenting):
            end = self._comments[start]
            last = blocks[-1][1] if blocks else -1
            if self.before_space(start) <= last and self._text.count(b"\n", last, start) < 2:
                blocks[-1] = (blocks[-1][0], max(last, end))
            else:
                blocks.append((start, end))
        return tuple(blocks)


@cache
def _comment_marks(block_comments: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    """The marks that many languages share, and a language's own where those do not cover them."""
    own = [(left, right) for left, right in block_comments if not re.match(_COMMENT_MARKS, left)]
    patterns = (rf"^[ \t]*{re.escape(left)}|{re.escape(right)}[ \t]*$" for left, right in own)
    return re.compile("|".join([*patterns, _COMMENT_MARKS]), re.MULTILINE)


def _opening(prose: str) -> str:
    line = " ".join(prose.split())
    if len(line) <= MAX_DOC_CHARACTERS:
        return line
    return line[:MAX_DOC_CHARACTERS].rsplit(" ", 1)[0]
