"""Edges: the one form of every relation between a place in the code and a symbol."""

from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from codepith.model import TEMPLATE_ORDINAL, File, Symbol, template_symbol

if TYPE_CHECKING:
    from codepith.index.view import IndexView


class EdgeKind(StrEnum):
    CALL = "call"  # Constructions, decorators and JSX tags too.
    READ = "read"
    WRITE = "write"
    TYPE = "type"
    BASE = "base"
    OVERRIDE = "override"  # By a method that is no symbol, such as one of an anonymous class.
    IMPORT = "import"  # Exports too.
    MENTION = "mention"  # The name is spelt there, but nothing says what is done with it.
    WIRING = "wiring"  # An XML file names a type.
    CONTAINS = "contains"  # From a function to one that is declared inside it.
    # A framework makes these calls.
    REQUEST = "request"  # From a request for a URL, or for a route by its name, to the handler.
    LINK = "link"  # To a handler, from a link or a redirect that names its route. Nothing need follow that.
    RENDER = "render"  # To a template, from what renders, includes or extends it.
    INJECT = "inject"  # From what is injected with a value to what provides it.
    EVENT = "event"  # From where an event or a task is sent to what receives it.
    POINTER = "pointer"  # From a call through a field to a function that is stored in that field.

    @property
    def runs(self) -> bool:
        """False for an import and for the name of an override, which only mention their target."""
        return self not in (EdgeKind.IMPORT, EdgeKind.OVERRIDE)


_NOT_CALLS = {
    EdgeKind.READ, EdgeKind.WRITE, EdgeKind.TYPE, EdgeKind.BASE, EdgeKind.OVERRIDE, EdgeKind.IMPORT, EdgeKind.MENTION
}  # fmt: skip
REFERENCES = frozenset({EdgeKind.CALL, *_NOT_CALLS})  # A name in the code makes these.
# A new kind counts as a use of its target and as a step of a call path, unless these two leave it out.
# Wiring counts only between files, and a pointer only as a guessed step of a call path.
USES = frozenset(EdgeKind) - {EdgeKind.WIRING, EdgeKind.CONTAINS, EdgeKind.POINTER}
CALLS = USES - _NOT_CALLS

_HOW = {
    EdgeKind.REQUEST: "requests {}",
    EdgeKind.LINK: "links to {}",
    EdgeKind.RENDER: "renders it",
    EdgeKind.INJECT: "by injection",
    EdgeKind.EVENT: "by an event",
}


def is_wiring(file: File) -> bool:
    """Whether it is XML, in which WIRING edges start."""
    return file.path.lower().endswith((".xml", ".xaml", ".fxml", ".config", ".storyboard", ".xib"))


class Confidence(StrEnum):
    CERTAIN = "certain"
    POSSIBLE = "possible"


class Reason(StrEnum):
    """Why an edge is only possible, in the words that replies use. The likeliest come first."""

    NONE = ""
    DISPATCH = "through an interface or base class"
    AMBIGUOUS = "one of several candidates"
    CONVENTION = "by a naming convention"
    BUILT_URL = "its URL is built from parts"
    NAMED_ROUTE = "it names the route, but is not seen to request it"
    EVENT_NAME = "by an event of that name"
    STORED = "through a field that holds it"
    UNRESOLVED = "its import or scope is not resolved"
    QUERY = "in a query"
    TEMPLATE = "named in a template"
    UNKNOWN_RECEIVER = "receiver's type unknown"
    LIBRARY_OBJECT = "on a library's object"
    NAME_STRING = "in a string or comment that is read as code"
    UNRECORDED = "in code that is not followed"
    KEY = "a key or label of that name"
    STRING = "in a string, key or setting"
    SKIPPED = "in a file that is not parsed"
    SHORT_NAME = "XML gives the type's short name only"
    LINKED = "through code that names its URL"
    ROUTER = "only builds the router"
    AS_VALUE = "passed as a value"
    USES_CLASS = "uses its class"
    TEST_NAME = "a guess from names; no use was found"

    @property
    def may_be_data(self) -> bool:
        """Whether the place may be data that only looks like the name, so that no rename may rewrite it."""
        return self in (Reason.STRING, Reason.SKIPPED, Reason.QUERY)


RANKS = {reason: rank for rank, reason in enumerate(Reason)}


class Location(NamedTuple):
    file: File
    line: int
    column: int


class Neighbour(NamedTuple):
    """A file that another needs, or is needed by."""

    path: str
    certain: bool = True
    line: int = 0  # Of a framework's edge, in the file that needs the other.


class Node(NamedTuple):
    """A key for a symbol, or with an ordinal of -1 for the code that is outside every symbol of a file."""

    file_id: int
    ordinal: int

    @classmethod
    def of(cls, symbol: Symbol) -> "Node":
        return cls(symbol.file.id, symbol.ordinal)


class Edge(NamedTuple):
    """A relation from a source to a target, at a location.

    In `def pay(cart: Cart): cart.total()`, a certain CALL edge leads from `pay` to `Cart.total`, at `total`.

    A reply counts many edges and shows few, and finding a line costs as much as resolving a name. So an edge
    keeps an offset, and works out `location` and `source` only when they are read.
    """

    target: Symbol
    kind: EdgeKind
    reason: Reason
    name: str  # As written, but for its case where the language ignores that.
    # The name is not the target's own, even if spelt alike: it is an alias, or the class in a call of its
    # constructor. Renaming the target must leave it alone.
    indirect: bool
    file: File
    offset: int
    locate: Callable[[int], tuple[int, int, int]]  # An offset's line, column and enclosing ordinal.
    holder: Symbol | None = None  # Its source, if that is a symbol which the index does not hold.

    @classmethod
    def at(
        cls,
        location: Location,
        target: Symbol,
        kind: EdgeKind,
        reason: Reason = Reason.NONE,
        *,
        enclosing: int = -1,
    ) -> "Edge":
        """An edge whose line is already known. `enclosing` is the ordinal of its source."""
        file, line, column = location
        return cls(target, kind, reason, target.name, False, file, 0, lambda _: (line, column, enclosing))

    @property
    def location(self) -> Location:
        line, column, _ = self.locate(self.offset)
        return Location(self.file, line, column)

    @property
    def source(self) -> Node:
        """The innermost symbol around the location."""
        return Node(self.file.id, self.holder.ordinal if self.holder else self.locate(self.offset)[2])

    def source_symbol(self, view: "IndexView") -> Symbol | None:
        """None for code outside every symbol."""
        ordinal = self.source.ordinal
        if ordinal == TEMPLATE_ORDINAL:
            return template_symbol(self.file)
        return view.symbol(self.file, ordinal) if ordinal >= 0 else self.holder

    @property
    def how(self) -> str:
        """What a framework does here, in the words that replies use. Empty for a reference."""
        return _HOW.get(self.kind, "").format(self.name)

    @property
    def confidence(self) -> Confidence:
        return Confidence.POSSIBLE if self.reason else Confidence.CERTAIN

    @property
    def certain(self) -> bool:
        return not self.reason
