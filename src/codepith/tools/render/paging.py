"""Lists come a page at a time, and say what was left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from codepith.tools.core.parameters import Range

Item = TypeVar("Item")

Limit = Annotated[int, Range(most=1000)]
MaxChars = Annotated[int, Range(most=1_000_000)]


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    total: int
    offset: int = 0

    def __bool__(self) -> bool:
        return self.total > 0


@dataclass(frozen=True, kw_only=True)
class Paged:
    limit: Limit = 20
    offset: Annotated[int, Range(least=0)] = 0

    def page(self, items: Sequence[Item]) -> Page[Item]:
        return Page(items[self.offset : self.offset + self.limit], len(items), self.offset)


def render_rest(page: Page[Item]) -> Iterator[str]:
    shown = len(page.items)
    if page.offset + shown < page.total:
        yield f"showing {shown} of {page.total}; next: offset={page.offset + shown}"
    elif page.offset and shown:
        yield f"showing the last {shown} of {page.total}"
    elif page.offset and page.total:
        yield f"offset={page.offset} is past the end: there are {page.total}"
