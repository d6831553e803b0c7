"""Unexported fields and methods, which another package cannot name, implement or set by position."""

import re
from collections.abc import Iterator

from codepith.edit.refactor.move.languages.go.packages import Packages
from codepith.edit.refactor.move.mover import refusal
from codepith.errors import UserError
from codepith.model import Kind, Symbol

# What follows a type's name in a literal that has no keys. `[]T{{a: 1}}` and `[]*T{&T{…}}` are lists of them.
_POSITIONAL = re.compile(rb"\{\s*(?!\s|\}|//|\w+:|\{\s*\w+:|&?\w+\{)")


def check_members(mover: Packages) -> None:
    """Refuses a move that would part one from code that needs it."""
    members = [
        each
        for each in mover.symbols_of(mover.old_files)
        if "." in each.qualified and not each.name[0].isupper()
    ]
    sides: dict[str, set[bool]] = {}
    for member in members:
        sides.setdefault(member.name, set()).add(mover.leaves(member.path, member.start))
    for member in members:
        has_namesake = len(sides[member.name]) > 1  # On the other side.
        if has_namesake and member.kind == Kind.METHOD and member.parent >= 0:
            raise private(mover, "An interface needs", member.qualified)
        for path, offset in _uses(mover, member, trusts_guesses=not has_namesake):
            if mover.leaves(path, offset) != mover.leaves(member.path, member.start):
                raise private(mover, f"{mover.place(path, offset)} uses", member.qualified)


def _uses(mover: Packages, member: Symbol, *, trusts_guesses: bool) -> Iterator[tuple[str, int]]:
    """The path and offset of each in its package."""
    for edge in mover.relations.incoming(member):
        if edge.file.path in mover.old_files and (edge.certain or trusts_guesses):
            yield edge.file.path, mover.offset_of(edge.location)
    owner = member.qualified.partition(".")[0]
    for path in set(mover.files_naming(owner)) & set(mover.old_files) if member.kind == Kind.FIELD else ():
        outline = mover.outline(path)
        yield from (
            (path, use.start) for use in outline.uses_named(owner) if _POSITIONAL.match(outline.text, use.end)
        )


def private(mover: Packages, subject: str, name: str, way_out: str = "Export") -> UserError:
    return refusal(
        f"{subject} {name}, private to the package {mover.old_package}",
        f"{way_out} that first, with rename_symbol",
    )
