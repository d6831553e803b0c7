"""Reads a patch: edits of any files as plain text, which costs a model less to write than JSON or sed.

Each line of text starts with `-` or `+`, so no text can be taken for a place, and none needs an escape.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from codepith.errors import UserError
from codepith.tools.render.edit_forms import MOST_EDITS, Edit, Removal
from codepith.tools.wording import clipped

_HASH = re.compile(r"(?:hash=)?[0-9a-f]{8}")
_SPOT = re.compile(r"(?P<start>[1-9]\d{0,6}|0(?=\+))(?:-(?P<end>\d{1,7})|(?P<after>\+))?|import|new|all")
_DIFF_HEADER = re.compile(r"@@ -\d|\*\*\* (?:Begin|Update) |diff --git ")
_FORM = "A patch is a place (HASH:12-14, HASH:12+ or a path), then lines that start with - or +."


@dataclass
class _Hunk:
    place: str
    old: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)


def is_patch(body: str) -> bool:
    """Whether it starts as one, and is not code whose target was forgotten."""
    first, _, rest = body.strip().partition("\n")
    return rest.startswith(("-", "+")) or bool(_SPOT.fullmatch(first.strip().rpartition(":")[2]))


def edits_in(patch: str) -> list[Edit]:
    edits = [_edit(hunk) for hunk in _hunks(patch)]
    if len(edits) > MOST_EDITS:
        raise UserError(f"A patch takes at most {MOST_EDITS} edits, not {len(edits)}. Split the call.")
    return edits


def _hunks(patch: str) -> Iterator[_Hunk]:
    hunk, blanks = None, 0
    for line in re.split(r"\r?\n", patch):
        if not line.strip():
            blanks += 1
            continue
        sign, text = line[0], line[1:]
        if sign.isspace() or _DIFF_HEADER.match(line) or (sign in "-+" and not hunk):
            raise UserError(f"Nothing was changed: `{clipped(line, 60)}` is no place. {_FORM}")
        if hunk and (sign not in "-+" or (sign == "-" and hunk.new)):
            yield hunk
        if not hunk or sign not in "-+":
            hunk = _Hunk(line.strip())
        else:
            if sign == "-" and hunk.new:  # Another text of the same file.
                hunk = _Hunk("")
            lines = hunk.old if sign == "-" else hunk.new
            lines += [*[""] * (blanks if lines else 0), text]  # A blank line inside a text needs no sign.
        blanks = 0
    if hunk:
        yield hunk


def _edit(hunk: _Hunk) -> Edit:
    file, _, written = hunk.place.rpartition(":")
    if not (spot := _SPOT.fullmatch(written)):
        file = hunk.place
    where = Edit(hash=file) if _HASH.fullmatch(file) else Edit(path=file)
    old, new = "\n".join(hunk.old), "\n".join(hunk.new)
    lines = "".join(line + "\n" for line in hunk.new)
    word, start = spot[0] if spot else "", int(spot["start"] or 0) if spot else 0
    if old and word not in ("import", "new"):
        form = Edit if hunk.new else Removal
        return form(path=where.path, hash=where.hash, old=old, new=new, line=start, all=word == "all")
    if spot and not hunk.old:
        if word == "new" and where.path:
            return replace(where, body=lines, create=True)
        if word == "import" and new.strip():
            return replace(where, imports=(new,))
        if spot["after"] and hunk.new:
            return replace(where, start=start + 1, end=start, new=lines)
        if start and not spot["after"]:
            return replace(where, start=start, end=int(spot["end"] or start), new=lines)
    raise UserError(f"Nothing was changed: `{clipped(hunk.place, 60)}` does not say what to change. {_FORM}")
