"""Reads a regular expression for what a search must know first, such as the text that every match holds."""

import re

_TOKEN = re.compile(
    r"""
      \[ \^? \]? (?: \[:\^?\w+:\] | \\. | [^\]] )* \]   # A class.
    | \\ [pPx] \{ [^}]* \} | \\ [pP] . | \\ x .. | \\ \d+ | \\ .
    | \{ \d+ ,? \d* \}
    | .
    """,
    re.VERBOSE | re.DOTALL,
)
_LINE_END = re.compile(r"\n|\\n|\\x0[aA]|\\s\\S|\\S\\s")
_FLAGS = re.compile(r"\(\?[imsU]+\)")
_DOT_ALL = re.compile(r"\(\?[imU]*s[imU]*[:)]")


def required_literals(pattern: str) -> list[list[str]]:
    """One list for each top-level alternative. Whatever is unclear is left out, which only costs time."""
    if "\\Q" in pattern:
        return [[]]
    alternatives = [[""]]
    depth = 0
    for token in _TOKEN.findall(pattern):
        runs = alternatives[-1]
        depth += (token == "(") - (token == ")")
        if depth:
            runs.append("")
        elif token == "|":
            alternatives.append([""])
        elif token in ("*", "?") or (token[0] == "{" and len(token) > 1):
            runs[-1:] = [runs[-1][:-1], ""]
        elif len(token) == 1 and token not in ".^$+)":
            runs[-1] += token
        elif len(token) == 2 and token[0] == "\\" and not token[1].isalnum():
            runs[-1] += token[1]
        else:
            runs.append("")
    return [[run for run in runs if run] for runs in alternatives]


def asks_for_line_ends(pattern: str) -> bool:
    """`[^\\n]` and an escaped backslash before an `n` do not. `(?s)` and `[\\s\\S]` do."""
    tokens = [token for token in _TOKEN.findall(pattern) if not token.startswith("[^")]
    return any(_LINE_END.search(token.replace("\\\\", "")) for token in tokens) or bool(
        _DOT_ALL.search(pattern)
    )


def without_word_edges(pattern: str) -> tuple[bool, str, bool]:
    """Takes off a `\\b` that opens or closes every match, and says at which ends there was one."""
    if "\\Q" in pattern or len(required_literals(pattern)) > 1:
        return False, pattern, False
    flags = found[0] if (found := _FLAGS.match(pattern)) else ""
    tokens = _TOKEN.findall(pattern[len(flags) :]) or [""]
    opens, closes = tokens[0] == "\\b", tokens[-1] == "\\b"
    return opens, flags + "".join(tokens[opens : len(tokens) - closes]), closes
