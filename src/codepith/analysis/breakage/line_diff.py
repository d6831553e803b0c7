"""The diff of two versions of a file, by line. It keeps the checks of new code to the size of the change."""

import re
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from codepith.syntax.source_file import SourceFile


class LineDiff(NamedTuple):
    # The new version's lines that were written, and those that start a call whose arguments were edited.
    written: set[int]
    words: set[str]  # Those of the lines that differ, in either version.


def diff_lines(old: SourceFile, new: SourceFile) -> LineDiff:
    diff = LineDiff(set(), set())
    for each in Levenshtein.opcodes(old.lines, new.lines):
        if each.tag != "equal":
            diff.written.update(range(each.dest_start + 1, each.dest_end + 1))
            if each.dest_start < len(new.lines) and new.spec.is_code:
                diff.written.update(new.calls_around(new.offset_of(each.dest_start + 1, 1)))
            lines = old.lines[each.src_start : each.src_end] + new.lines[each.dest_start : each.dest_end]
            diff.words.update(re.findall(r"[\w$]+", " ".join(lines)))
    return diff
