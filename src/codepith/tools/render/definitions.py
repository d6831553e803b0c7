"""Lists of definitions: a page of those that a lookup found, or those to choose from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

from codepith.errors import UserError
from codepith.model import Kind, Symbol
from codepith.tools.core.parameters import Help
from codepith.tools.core.targets import Choices
from codepith.tools.render.paging import Page, render_rest
from codepith.tools.wording import definition_line, definition_lines, near_names, under

Outcome = TypeVar("Outcome")

KindName = Annotated[str, Help("function, method, class, interface, type, constant, test…")]

_OTHER_SPELLINGS = {
    "const": Kind.CONSTANT,
    "var": Kind.VARIABLE,
    "func": Kind.FUNCTION,
    "fn": Kind.FUNCTION,
    "def": Kind.FUNCTION,
    "property": Kind.FIELD,
    "namespace": Kind.MODULE,
    "protocol": Kind.INTERFACE,
    "impl": Kind.EXTENSION,
    "heading": Kind.SECTION,
}


def kind_named(written: str) -> Kind | None:
    name = written.strip().lower()
    try:
        return _OTHER_SPELLINGS.get(name) or Kind(name) if name else None
    except ValueError:
        raise UserError(f"There is no kind {written!r}. Kinds: {', '.join(Kind)}.") from None


@dataclass(frozen=True)
class Listing(Page[Symbol]):
    query: str = ""
    kind: Kind | None = None
    path_prefix: str = ""
    near: Sequence[str] = ()


def render_listing(listing: Listing) -> Iterator[str]:
    if not listing:
        what = f"{listing.kind or 'symbol'} {listing.query}".strip() + under(listing.path_prefix)
        yield f"No {what}.{near_names(listing.near) or ' search_code finds any text.'}"
    yield from map(definition_line, listing.items)
    yield from render_rest(listing)


def or_choices(render: Callable[[Outcome], Iterable[str]]) -> Callable[[Outcome | Choices], Iterable[str]]:
    """Extends a tool's `render` to the reply that asks which symbol was meant."""
    return lambda outcome: _render_choices(outcome) if isinstance(outcome, Choices) else render(outcome)


def _render_choices(choices: Choices) -> Iterator[str]:
    yield f"{choices.name} has {choices.total} definitions. Ask for one as Class.name or path:name."
    yield from definition_lines(choices.definitions, choices.total)
