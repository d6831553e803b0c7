"""Reads a patch: edits of any files as plain text, which costs a model less to write than JSON or sed.

Each line of text starts with `-` or `+`, so none needs an escape. A slip that could mean two things is refused.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from codepith.edit.refactor.replace.requests import Fragment
from codepith.errors import UserError
from codepith.tools.core.context import Call
from codepith.tools.render.edit_forms import MOST_EDITS, Edit, FragmentEdit
from codepith.tools.render.short_paths import completed_path, files_shown_with
from codepith.tools.wording import clipped, some_of

_HASH = re.compile(r"(?:hash=)?([0-9a-f]{8})")
_SPOT = re.compile(r"(?P<start>[1-9]\d{0,6}|0(?=\+))(?:-(?P<end>\d{1,7})|(?P<after>\+))?|import|new|all")
_DIFF_HEADER = re.compile(r"--- \S|@@ -\d|\*\*\* (?:Begin|Update) |diff --git ")
_FENCE = re.compile(r"\A\s*```\w*\r?\n(.*)\n```\s*\Z", re.DOTALL)
_SIGNED_FILE = re.compile(r"[\w@.-]+\.\w+(?=(?::[\w+-]+)?$)")
_FORM = (
    "A body with no name is a patch: a place (HASH:12-14, HASH:12+ or a path), then lines that start with - or +. "
    "For a symbol, give its name, or a path and a line inside it. For a new file, add create=true."
)


@dataclass
class _Hunk:
    place: str
    old: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)

    @property
    def is_heading(self) -> bool:
        """Whether it only names the file of those that follow."""
        return not (self.old or self.new or _SPOT.fullmatch(self.place.rpartition(":")[2]))


def edits_in(patch: str) -> list[Edit]:
    """Each has the path or hash that stands with it, or on the line above, and no other."""
    edits, heading = [], ""
    for hunk in _hunks(_FENCE.sub(r"\1", patch)):
        if not hunk.is_heading:
            edits.append(_edit(hunk, heading))
        elif heading:
            raise _refusal(heading, "does not say what to change")
        heading = hunk.place if hunk.is_heading else ""
    if heading or not edits:
        raise _refusal(heading, "does not say what to change")
    if len(edits) > MOST_EDITS:
        raise UserError(f"A patch takes at most {MOST_EDITS} edits, not {len(edits)}. Split the call.")
    return edits


def _refusal(line: str, problem: str) -> UserError:
    return UserError(f"Nothing was changed: `{clipped(line, 60)}` {problem}. {_FORM}")


def _hunks(patch: str) -> Iterator[_Hunk]:
    hunk, blanks = _Hunk(""), 0
    for line in re.split(r"\r?\n", patch):
        if not line.strip():
            blanks += 1
            continue
        sign, text = line[0], line[1:]
        if sign.isspace() or (_DIFF_HEADER.match(line) and (sign != "-" or not hunk.place)):
            raise _refusal(line, "is no place")
        if sign == "-" and hunk.new and not hunk.old:  # As an item of a list does, without its `+`.
            raise _refusal(line, "follows new lines, so it needs a + or a place before it")
        if sign not in "-+" or (sign == "-" and hunk.new):
            yield from [hunk] if hunk != _Hunk("") else []
            hunk = _Hunk("" if sign == "-" else line.strip().removeprefix("@@").strip())
        if sign in "-+":
            lines = hunk.old if sign == "-" else hunk.new
            lines += [*[""] * (blanks if lines else 0), text]  # A blank line inside a text needs no sign.
        blanks = 0
    yield hunk


def _edit(hunk: _Hunk, heading: str) -> Edit:
    file, _, written = hunk.place.rpartition(":")
    if not (spot := _SPOT.fullmatch(written)):
        file = hunk.place
    where = Edit()
    for name in filter(None, (heading, file)):
        if where.path and not _HASH.fullmatch(name):
            raise _refusal(heading, "does not say what to change")
        where = (
            replace(where, hash=digest[1]) if (digest := _HASH.fullmatch(name)) else replace(where, path=name)
        )
    old, new = "\n".join(hunk.old), "\n".join(hunk.new)
    lines = "".join(line + "\n" for line in hunk.new)
    word = spot[0] if spot else ""
    start = int(spot["start"] or 0) if spot else 0
    end = int(spot["end"] or start) if spot else 0
    if old and word not in ("import", "new") and not word.endswith("+"):
        fragment = Fragment(range(start, end + 1) if start else None, is_removal=not hunk.new)
        return FragmentEdit(
            path=where.path, hash=where.hash, old=old, new=new, all=word == "all", fragment=fragment
        )
    if not hunk.old:
        if word == "new" and where.path:
            return replace(where, body=lines, create=True)
        if word == "import" and new.strip():
            return replace(where, imports=(new,))
        if word.endswith("+") and hunk.new:
            return replace(where, start=start + 1, end=start, new=lines)
        if start and not word.endswith("+"):
            return replace(where, start=start, end=end, new=lines)
    raise _refusal(hunk.place or heading, "does not say what to change")


def with_paths(call: Call, edits: Sequence[Edit], path: str) -> list[Edit]:
    """Each with its file: the one that it names, else that of its hash, else the one before it, at first `path`."""
    placed: list[Edit] = []
    path = path and completed_path(call, path)
    by_hash = {edits[0].hash: path} if path and not edits[0].path else {}
    for edit in edits:
        _check_no_place_is_text(call, edit)
        if placed and placed[-1].create and edit.imports and not edit.hash and edit.path in ("", path):
            placed[-1] = replace(placed[-1], imports=placed[-1].imports + edit.imports)
            continue
        if edit.path:
            path = edit.path if edit.create else completed_path(call, edit.path)
        elif edit.hash:
            path = by_hash.get(edit.hash) or _file_of(call, edit.hash)
        by_hash[edit.hash] = path
        placed.append(replace(edit, path=path))
    return placed


def _file_of(call: Call, digest: str) -> str:
    paths = files_shown_with(call, digest)
    if len(paths) != 1:
        shown = some_of(paths, 3) if paths else "no file"
        raise UserError(
            f"Nothing was changed: hash={digest} was shown with {shown}. Put the path on a line above that place."
        )
    return paths[0]


def _check_no_place_is_text(call: Call, edit: Edit) -> None:
    """SvelteKit's `+page.svelte` reads as a new line."""
    for line in (edit.new or edit.body).split("\n"):
        name = _SIGNED_FILE.match(line)
        if name and any(f"/{each}".endswith(f"/+{name[0]}") for each in call.index.files):
            raise UserError(
                f"Nothing was changed: `+{line}` may be a file or new text. Name a file with its folder."
            )
