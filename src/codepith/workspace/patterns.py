"""Gitignore patterns, matched one path at a time.

A walker cannot say whether a single new file is ignored, or by which line. This can.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

_NOTHING = "(?!)"
_TOKEN = r"\\.|\*+|\[[!^]?+\]?+(?:\[:\w+:\]|\\.|[^\]\\])*+\]|."
_NAMED_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t\n\r",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}


class Pattern(NamedTuple):
    line: int
    text: str  # As written.
    glob: str
    negated: bool
    folders_only: bool
    anchored: bool  # Matched against the whole path, and not just its last name.


class Patterns:
    """The lines of one ignore file. Paths are relative to that file's folder."""

    def __init__(self, text: str, ignore_case: bool) -> None:
        parsed = (_parse(number, line) for number, line in enumerate(text.split("\n"), 1))
        self._patterns = [pattern for pattern in parsed if pattern]
        self._flags = re.DOTALL | (re.IGNORECASE if ignore_case else 0)
        self._for_files = self._compile([p for p in self._patterns if not p.folders_only])
        self._for_folders = self._compile(self._patterns)

    def match(self, path: str, name: str, is_folder: bool) -> Pattern | None:
        """The last line that matches."""
        best = None
        for anchored, expression, patterns in self._for_folders if is_folder else self._for_files:
            if found := expression.fullmatch(path if anchored else name):
                pattern = patterns[(found.lastindex or 1) - 1]
                if best is None or pattern.line > best.line:
                    best = pattern
        return best

    def brings_back_under(self, folder: str) -> bool:
        """Whether a `!` line spells out a path through this folder."""
        start = folder + "/"
        for pattern in self._patterns:
            if pattern.negated and pattern.anchored:
                literal = re.split(r"[*?\[]", pattern.glob, maxsplit=1)[0]
                below_wildcard = "/" in literal and start.startswith(literal) and "**" in pattern.glob
                if literal.startswith(start) or below_wildcard:
                    return True
        return False

    def _compile(self, patterns: Sequence[Pattern]) -> list[tuple[bool, re.Pattern[str], list[Pattern]]]:
        compiled = []
        for anchored in (False, True):
            if chosen := [pattern for pattern in reversed(patterns) if pattern.anchored == anchored]:
                # The empty group tells which line matched. At the end, it costs the other lines nothing.
                expression = "|".join(rf"{_translate(pattern.glob)}\Z()" for pattern in chosen)
                compiled.append((anchored, re.compile(expression, self._flags), chosen))
        return compiled


@lru_cache(maxsize=1024)
def compile_patterns(text: str, ignore_case: bool = False) -> Patterns:
    return Patterns(text, ignore_case)


def _parse(number: int, line: str) -> Pattern | None:
    glob = line.rstrip(" ")
    if glob != line and (len(glob) - len(glob.rstrip("\\"))) % 2:
        glob += " "
    if glob.startswith("#"):
        return None
    negated, folders_only = glob.startswith("!"), glob.endswith("/")
    glob = glob.removeprefix("!").removesuffix("/")
    return Pattern(number, line, glob.removeprefix("/"), negated, folders_only, "/" in glob) if glob else None


def _translate(glob: str) -> str:
    """Every wildcard but the last takes its first fit and keeps it, so no pattern can take long."""
    segments: list[list[str]] = [[]]
    for token in re.findall(_TOKEN, glob, re.DOTALL):
        if token in ("/", "\\/"):
            segments.append([])
        else:
            segments[-1].append(token)
    runs = [""]  # What lies between one `**` and the next.
    for position, tokens in enumerate(segments, 1):
        is_last = position == len(segments)
        if len(tokens) == 1 and tokens[0].startswith("**"):
            runs.append("[^/]+" if is_last else "")
        else:
            runs[-1] += _translate_segment(tokens) + ("" if is_last else "/")
    return _join(runs, "(?:[^/]+/)*")


def _translate_segment(tokens: Iterable[str]) -> str:
    runs = [""]
    for token in tokens:
        if token.startswith("*"):
            runs.append("")
        elif token == "?":
            runs[-1] += "[^/]"
        elif token in ("[", "\\"):  # Left open. Git matches nothing then.
            return _NOTHING
        else:
            runs[-1] += _translate_class(token[1:-1]) if token[0] == "[" else re.escape(token[-1])
    return _join(runs, "[^/]*")


def _join(runs: Sequence[str], wildcard: str) -> str:
    if len(runs) == 1:
        return runs[0]
    return runs[0] + "".join(f"(?>{wildcard}?{run})" for run in runs[1:-1]) + wildcard + runs[-1]


def _translate_class(body: str) -> str:
    negated = body.startswith(("!", "^"))
    members = ""
    for name, low, high in re.findall(r"\[:(\w+):\]|(\\.|.)(?:-(\\.|.))?", body[negated:], re.DOTALL):
        if name and name not in _NAMED_CLASSES:
            return _NOTHING
        members += _NAMED_CLASSES[name] if name else re.escape(low[-1])
        if high and low[-1] < high[-1]:
            members += "-" + re.escape(high[-1])
    return f"(?!/)[{'^' * negated}{members}]"
