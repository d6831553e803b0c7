"""Terms: expressions cut down to what a framework's wiring needs, alike in every language.

`client.get(f"/books/{id}")` is a `Call` of the `Name` `get`, whose receiver is the `Name` `client`. Its argument is
`Joined` from the `Text` "/books/" and the `Name` `id`. Unlike an access path, a term keeps strings and arguments.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from codepith.syntax.source_file import Span


@dataclass(slots=True, eq=False)
class Term:
    """An expression. One that is of no subclass is opaque."""

    span: Span


@dataclass(slots=True, eq=False)
class Text(Term):
    """A string without its quotes, a Ruby symbol, a number or a boolean."""

    value: str


@dataclass(slots=True, eq=False)
class Joined(Term):
    """A string with interpolations, a sum, or a variable and what `+=` adds to it."""

    parts: Sequence[Term]


@dataclass(slots=True, eq=False)
class Choice(Term):
    """The arms of a conditional or of an `or`."""

    arms: Sequence[Term]


@dataclass(slots=True, eq=False)
class Name(Term):
    name: str
    offset: int  # In characters, as that of an occurrence.
    receiver: Term | None = None
    value: Term | None = None  # What this file last assigned to it, or the parameter that it is.


@dataclass(slots=True, eq=False)
class Parameter(Term):
    name: str
    position: int
    function: Span


@dataclass(slots=True, eq=False)
class Element(Term):
    """The variable of a loop, or of `forEach`."""

    of: Term
    position: int | None = None  # Set if each element is unpacked.


@dataclass(slots=True, eq=False)
class Call(Term):
    """A call, a construction, an annotation or an attribute."""

    callee: Term
    arguments: Sequence[Term]  # A Ruby block is the last.
    keywords: Mapping[str, Term]

    @property
    def name(self) -> str:
        return self.callee.name if isinstance(self.callee, Name) else ""

    @property
    def receiver(self) -> Term | None:
        return self.callee.receiver if isinstance(self.callee, Name) else None


@dataclass(slots=True, eq=False)
class Items(Term):
    """A list, tuple, array or set."""

    items: Sequence[Term]


@dataclass(slots=True, eq=False)
class Entries(Term):
    """A map or an object, with those of its keys that are literal."""

    entries: Mapping[str, Term]


@dataclass(slots=True, eq=False)
class Function(Term):
    results: Sequence[Term] = ()  # What it returns. A callback's are not read.


class Capture(NamedTuple):
    """A node that a framework's query has named. `start` and `end` count bytes."""

    text: str
    start: int
    end: int
    line: int
    column: int
    offset: int  # `start` in characters, as an edge has it.
    term: Term


class Match(NamedTuple):
    """One match of a pattern: its captures, less those that start with `_`, and its `(#set! key "value")` options."""

    captures: Mapping[str, Capture]
    options: Mapping[str, str]

    def term(self, part: str) -> Term | None:
        """The capture of that name, or else the argument that the option of that name selects.

        `(#set! path "0 rule")` selects the first argument of the call that the pattern captures outermost, or else
        its keyword `rule`. `-1` is the last, `*` a list of all, `1.method` an entry of the second, and `=GET` is
        that text itself.
        """
        if part in self.captures:
            return self.captures[part].term
        call = max(
            (each.term for each in self.captures.values() if type(each.term) is Call), key=_size, default=None
        )
        for selector in self.options.get(part, "").split():
            if selector.startswith("="):
                return Text(Span(0, 0), selector[1:])
            if found := selected(call, selector):
                return found
        return None


def _size(term: Term) -> int:
    return term.span.end - term.span.start


def selected(term: Term | None, selector: str) -> Term | None:
    """The part of a call, list or map that a dotted selector leads to."""
    for key in selector.split("."):
        while isinstance(term, Name) and term.value:
            term = term.value
        if key == "*":
            term = Items(term.span, term.arguments) if isinstance(term, Call) else None
        elif key.lstrip("-").isdigit():
            items = (
                term.arguments if isinstance(term, Call) else term.items if isinstance(term, Items) else ()
            )
            term = items[int(key)] if -len(items) <= int(key) < len(items) else None
        else:
            named = (
                term.keywords if isinstance(term, Call) else term.entries if isinstance(term, Entries) else {}
            )
            term = named.get(key)
    return term
