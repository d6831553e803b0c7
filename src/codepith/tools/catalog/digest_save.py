from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from codepith.memory.digests import covered_files, fingerprints_of
from codepith.memory.records import Digest, timestamp
from codepith.tools.core.context import Call
from codepith.tools.core.notebook import open_notes
from codepith.tools.core.parameters import Help, IsPath, Longest, NotBlank, Positional
from codepith.tools.core.table import Effect, Group, tool
from codepith.tools.wording import counted, some_of


@dataclass(frozen=True, kw_only=True)
class DigestSave:
    """Store the one architecture sheet, replacing the last: modules, flows, conventions."""

    text: Annotated[str, Longest(50_000), NotBlank, Positional]
    covers: Annotated[tuple[str, ...], Help("Files and folders; default all"), IsPath] = ()


@dataclass(frozen=True)
class Stored:
    files: int
    replaced: bool
    empty_covers: list[str]


def render(stored: Stored) -> Iterator[str]:
    yield f"{'replaced' if stored.replaced else 'saved'} the digest, covering {counted(stored.files, 'file')}"
    if stored.empty_covers:
        yield f"warning: no indexed file is in {some_of(stored.empty_covers, 10)}; covers takes files and folders"


@tool(
    render=render,
    group=Group.REMEMBER,
    effect=Effect.ERASES,
    example='"Requests go from api/ through services/ to db/" --covers api --covers services',
)
def digest_save(call: Call, args: DigestSave) -> Stored:
    covers = tuple(dict.fromkeys(call.workspace.relative(cover) or "." for cover in args.covers))
    notebook, view = open_notes(call), call.index
    hashes = fingerprints_of(view, covers)
    empty = [] if call.is_partial else [cover for cover in covers if not covered_files(view, [cover])]
    with notebook.writing() as store:
        replaced = store.digest() is not None
        store.put_digest(Digest(args.text, covers, timestamp(), None if call.is_partial else hashes))
    return Stored(len(hashes), replaced, empty)
