"""Lines up the columns of a reply, for those who turned `pretty` on."""

import re
from itertools import groupby

_HIT = re.compile(r"([^\s:]+:\d+(?:[:-]\d+)?) (.*)")
_COUNTS = re.compile(r"(\S+) (\d+(?: \d+)+)")


def aligned(text: str) -> str:
    lines: list[str] = []
    for pattern, run in groupby(text.split("\n"), _pattern_of):
        if pattern is None:
            lines += run
            continue
        rows = [match.groups() for line in run if (match := pattern.fullmatch(line))]
        width = max(len(first) for first, _ in rows)
        for first, rest in rows:
            columns = "".join(count.rjust(8) for count in rest.split()) if pattern is _COUNTS else rest
            lines.append(f"{first.ljust(width)}  {columns}")
    return "\n".join(lines)


def _pattern_of(line: str) -> re.Pattern[str] | None:
    is_code = line.partition(":")[0].isdigit()
    return None if is_code else next((each for each in (_HIT, _COUNTS) if each.fullmatch(line)), None)
