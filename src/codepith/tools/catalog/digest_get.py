from collections.abc import Iterator
from dataclasses import dataclass, field

from codepith.memory.digests import check_digest
from codepith.memory.freshness import Status
from codepith.tools.core.context import Call
from codepith.tools.core.notebook import index_if_writable, open_notes
from codepith.tools.core.table import Group, tool
from codepith.tools.render.notes import digest_freshness
from codepith.tools.wording import some_of

_LISTED = 40


@dataclass(frozen=True, kw_only=True)
class DigestGet:
    """The architecture sheet, and which covered files changed since it was saved."""


@dataclass(frozen=True)
class CheckedDigest:
    text: str = ""
    covers: tuple[str, ...] = ()
    saved: str = ""
    files: dict[str, Status] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.text)


def render(digest: CheckedDigest) -> Iterator[str]:
    if not digest:
        yield "No digest is saved. digest_save stores one."
        return
    covers = some_of(digest.covers, 10) or "everything"
    yield f"digest of {digest.saved[:10]}, covering {covers}: {digest_freshness(digest.files.values())}"
    yield digest.text
    changes = sum(fate is not Status.UNCHANGED for fate in digest.files.values())
    # The first line counts the unchanged files. They are named only when all fit.
    listed = len(digest.files) if len(digest.files) <= _LISTED else min(changes, _LISTED)
    yield from (f"{path} {fate}" for path, fate in list(digest.files.items())[:listed])
    if changes > _LISTED:
        yield f"showing {_LISTED} of {changes} files that differ"


@tool(render=render, group=Group.REMEMBER)
def digest_get(call: Call, args: DigestGet) -> CheckedDigest:
    digest = open_notes(call).digest()
    if digest is None:
        return CheckedDigest()
    view = index_if_writable(call)
    return CheckedDigest(digest.text, digest.covers, digest.saved, check_digest(view, digest) if view else {})
