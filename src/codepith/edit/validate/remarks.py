"""What the sender of a valid body may not have meant, or may not know."""

import re
from collections.abc import Iterator, Sequence

from codepith.edit.refactor.placing import lost_prefix
from codepith.edit.splices import Splice
from codepith.edit.validate.numbering import renumbered
from codepith.edit.version import Version
from codepith.model import Definition, Kind

_REACH_WORD = re.compile(rb"@\w+|\b(?:exports|pub|public|local|template)\b")
_NAMED = 5
_QUOTED_CHARS = 60


def on_replacement(
    old: Version, new: Version, target: Definition, span: tuple[int, int], body: str
) -> Iterator[str]:
    """`span` is where the body stands in `new`."""
    defined = new.defined_in(*span)
    lead = old.text[target.doc_start : target.start] or old.text[target.start : target.end]
    lead = lead.partition(b"\n")[0].strip()
    has_lead = target.doc_start < target.start or target.start_line < target.line
    if has_lead and new.text.startswith(lead, *span) and lead.decode() not in body:
        yield "kept the doc comment or decorators above it"
    namesake = next((each for each in defined if each.name == target.name), None)
    if namesake is None:
        yield f"{target.qualified} is gone; its uses were not renamed"
    if prefix := lost_prefix(old, target, body.encode()):
        yield f"kept `{prefix.decode().strip()}`"
    if namesake:
        yield from _losses(old, new, target, namesake)


def _losses(old: Version, new: Version, target: Definition, namesake: Definition) -> Iterator[str]:
    had, has = (
        _REACH_WORD.findall(version.text, each.start, version.offset_of(each.line, each.column))
        for version, each in ((old, target), (new, namesake))
    )
    if words := [word.decode() for word in dict.fromkeys(had) if word not in has]:
        yield f"it no longer has `{' '.join(words)}`"
    left = {each.qualified for each in new.definitions}
    members = (each for each in old.defined_in(target.start + 1, target.end) if each.parent >= 0)
    if gone := list(dict.fromkeys(each.name for each in members if each.qualified not in left)):
        yield f"it no longer holds {_some(gone)}"


def on_distant_doc(old: Version, target: Definition, written: bytes) -> Iterator[str]:
    """A block with a blank line below it is taken for the doc comment, but may have been a title."""
    lead = old.text[target.doc_start : target.start]
    comment = lead.rstrip()
    if lead.count(b"\n", len(comment)) > 1 and comment not in written:
        words = " ".join(re.sub(r"(?m)^[\s/*]+|\*/$", "", comment.decode()).split())
        quoted = words[:_QUOTED_CHARS] + "…" * (len(words) > _QUOTED_CHARS)
        yield f"removed the comment that stood a blank line above it: {quoted}"


def on_namesakes(new: Version, span: tuple[int, int], replaced: str) -> Iterator[str]:
    """`replaced` is the qualified name that the body was meant to define again, if any."""
    known = {each.qualified: each for each in new.definitions if not span[0] <= each.start < span[1]}
    for each in new.defined_in(*span):
        if each.qualified in known and each.qualified != replaced and each.kind != Kind.EXTENSION:
            yield f"{each.qualified} is also defined at line {known[each.qualified].line}"


def on_numbering(old: Version, new: Version, splices: Sequence[Splice]) -> Iterator[str]:
    if names := renumbered(old, new, splices):
        yield f"this changes the value of {_some(names)}, set by position in the list"


def _some(names: Sequence[str]) -> str:
    more = len(names) - _NAMED
    return ", ".join(names[:_NAMED]) + f" and {more} more" * (more > 0)
