"""A use by its offset. Working out lines costs as much as judging, so it waits until a use is shown."""

from typing import NamedTuple

from codepith.facts import terms
from codepith.graph.results import RANKS, Doubt, Reference, Role
from codepith.graph.units import Content, Unit
from codepith.model import File

ROLES = {
    terms.CALLS: Role.CALL,
    terms.READS: Role.READ,
    terms.WRITES: Role.WRITE,
    terms.TYPES: Role.TYPE,
    terms.EXTENDS: Role.BASE,
    terms.OVERRIDES: Role.OVERRIDE,
    terms.IMPORTS: Role.IMPORT,
}


class Site(NamedTuple):
    file: File
    offset: int
    content: Content
    role: Role
    name: str
    doubt: Doubt
    indirect: bool

    def located(self) -> Reference:
        file, offset, content, role, name, doubt, indirect = self
        return Reference(file, *content.places.locate(offset), role, name, doubt, indirect)


def sites_of(unit: Unit, name: str, mark: str, offsets: str, doubt: Doubt, indirect: bool) -> list[Site]:
    """The sites of one row of a file's uses."""
    file, content, role, indirect = unit.file, unit.content, ROLES[mark.lower()], indirect or mark.isupper()
    return [Site(file, int(offset), content, role, name, doubt, indirect) for offset in offsets.split()]


def in_order(sites: list[Site]) -> list[Site]:
    """Certain first, then by the kind of doubt, source before tests, and position. One for each place."""
    sites.sort(
        key=lambda each: (RANKS[each.doubt], each.file.is_test, each.file.path, each.offset, each.indirect)
    )
    distinct: dict[tuple[int, int], Site] = {}
    for each in sites:
        distinct.setdefault((each.file.id, each.offset), each)
    return list(distinct.values())
