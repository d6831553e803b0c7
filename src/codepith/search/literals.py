"""Finds the plain text that every match of a regular expression must hold."""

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
