"""Where moved code goes in a module: below what it needs and above what needs it, as code runs while it loads."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from codepith.edit.refactor.move.modules import Meaning, ModuleMover
from codepith.edit.refactor.move.mover import refusal
from codepith.syntax.questions.imports.records import NameUse


def place_in_target(
    mover: ModuleMover, needs: Mapping[str, Sequence[NameUse]], offered: Collection[str]
) -> int | None:
    """None for the end. The uses inside functions count too, unless no place suits them all."""
    target = mover.outline(mover.target)
    users = [use.start for name in mover.names for use in target.uses_named(name)]
    users += [each.span.start for each in mover.accesses(mover.target, offered) if each.member in offered]
    closing = [each.start for each in target.statements if mover.is_closing(each, target)]
    for counts_all in (True, False):
        earliest = max(_needed_in_target(mover, needs, counts_all), default=-1)
        limits = [start for start in users if counts_all or target.runs_at_load(start)]
        limits += [start for start in closing if start > earliest]
        if not limits:
            return None
        if (statement := target.statement_at(min(limits))).start > earliest:
            return statement.start
    cause = f"In {mover.target}, the code would be used before what it needs is defined"
    raise refusal(cause, "Choose another file")


def _needed_in_target(
    mover: ModuleMover, needs: Mapping[str, Sequence[NameUse]], counts_all: bool
) -> Iterator[int]:
    """The start of each declaration and import there that the moved code uses."""
    origin, target = mover.outline(mover.origin), mover.outline(mover.target)
    for name, uses in needs.items():
        uses = [use for use in uses if counts_all or origin.runs_at_load(use.start)]
        names = {name} if uses else set()
        if mover.meaning(mover.origin, name) == Meaning(mover.target):
            names = {origin.members_after(use.end)[0][0] for use in uses}
        yield from (each.start for each in target.source.symbols if each.qualified in names)
        yield from (found.span.start for each in names for found in target.imports_of(each))
