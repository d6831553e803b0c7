"""Shortens very long runs of comment lines. At each one the grammar reads all the rest, in quadratic time."""

import re

from codepith.syntax.parsing import blanked

LONGEST_RUN = 500
KEPT_LINES = 10  # At each end.
_RUN = re.compile(rb"\n[ \t]*+#.*+(?:\s*?\n[ \t]*+#.*+)*+")


def mask(text: bytes) -> bytes:
    return _RUN.sub(_shortened, text) if text.count(b"#") > LONGEST_RUN else text


def _shortened(run: re.Match[bytes]) -> bytes:
    if run[0].count(b"#") <= LONGEST_RUN or len(lines := run[0].split(b"\n")) <= LONGEST_RUN:
        return run[0]
    # The run may lie in a string, which one of its lines ends.
    lines[KEPT_LINES:-KEPT_LINES] = [
        line if b'"""' in line or b"'''" in line else blanked(line) for line in lines[KEPT_LINES:-KEPT_LINES]
    ]
    return b"\n".join(lines)
