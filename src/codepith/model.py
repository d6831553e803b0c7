"""Plain frozen types that every layer shares.

Offsets count bytes of a file's *clean text*: UTF-8, with no BOM, and `\\n` for every line end.
Lines and columns count from 1, and columns count characters.
"""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    FUNCTION = "function"
    METHOD = "method"  # Constructors, operators and accessors too.
    CLASS = "class"
    INTERFACE = "interface"  # Protocols and annotation types too.
    STRUCT = "struct"  # Unions too.
    ENUM = "enum"
    TRAIT = "trait"
    TYPE = "type"
    MODULE = "module"  # Namespaces too.
    EXTENSION = "extension"  # A block that adds members to a type declared elsewhere, such as `impl`.
    CONSTANT = "constant"
    VARIABLE = "variable"
    FIELD = "field"
    MEMBER = "member"  # Of an enum.
    MACRO = "macro"
    TRIGGER = "trigger"
    COMPONENT = "component"  # A whole file, as in Vue. Its name is the file's.
    TEST = "test"
    SECTION = "section"
    KEY = "key"
    RULE = "rule"
    # The index holds neither of these. The graph makes them when it is asked.
    ROUTE = "route"  # Named by its method and full path: `GET /books/{id}`.
    TEMPLATE = "template"  # A whole file: see `template_symbol`.


CALLABLE_KINDS = frozenset({Kind.FUNCTION, Kind.METHOD, Kind.MACRO, Kind.TRIGGER, Kind.TEST})
TYPE_KINDS = frozenset({Kind.CLASS, Kind.INTERFACE, Kind.STRUCT, Kind.ENUM, Kind.TRAIT, Kind.TYPE})
VALUE_KINDS = frozenset({Kind.CONSTANT, Kind.VARIABLE, Kind.FIELD, Kind.MEMBER})
# Structure of files that hold no code. Nothing calls these.
OUTLINE_KINDS = frozenset({Kind.SECTION, Kind.KEY, Kind.RULE})


class Origin(StrEnum):
    PROJECT = "project"
    # These are only read, and their paths are absolute.
    STUB = "stub"  # Declares a language's common library types.
    DEPENDENCY = "dependency"  # Of an installed library.


NOT_INDEXED = 0  # The id of a file that the index does not hold.


class File(NamedTuple):
    """One version of a file. New content gets a new id, so an id is a safe cache key.

    A text that the index does not hold, such as an old revision or a planned edit, needs only
    `File(NOT_INDEXED, "cart.py", "python")`.
    """

    id: int
    path: str
    language: str  # Empty for plain text.
    hash: bytes = b""
    size: int = 0
    lines: int = 0
    symbols: int = 0
    is_test: bool = False
    origin: Origin = Origin.PROJECT


class Symbol(NamedTuple):
    """A declaration in a file. The parser, the index and the tools all use this one record.

        1  class Cart:                 ordinal 0, parent -1
        2      # Before tax.           doc_line, doc_start
        3      @cached                 start_line, start
        4      def total(self):        line, column; ordinal 1, parent 0, qualified "Cart.total"
        5          return self.sum     end_line, end

    A file's symbols are ordered by `start`, parents first, so `symbols[symbol.parent]` is the parent.
    """

    file: File
    ordinal: int  # Its position among the file's symbols.
    name: str
    qualified: str  # Joined with dots: `Cart.total`, also for a Go receiver or C++'s `Cart::total`.
    kind: str  # A `Kind` value. Plain strings cross process boundaries faster.
    parent: int  # The ordinal of the enclosing symbol, or -1.
    line: int  # Of the name.
    column: int
    start_line: int  # Of the first decorator, attribute or modifier.
    end_line: int
    doc_line: int  # Of the doc comment above, else `start_line`.
    start: int
    end: int
    doc_start: int  # Of the doc comment above, else `start`.
    signature: str  # One line, without decorators or body.
    doc: str  # The opening of the doc comment or docstring, without comment marks.
    is_local: bool = False  # It is declared inside a function, or is a member of a type that is.

    @property
    def path(self) -> str:
        return self.file.path

    @property
    def is_test(self) -> bool:
        return self.file.is_test or self.kind == Kind.TEST


TEMPLATE_ORDINAL = -2
FIRST_ROUTE_ORDINAL = -3  # Routes count down from here.


def template_symbol(file: File) -> Symbol:
    """A template as one symbol, so that edges can lead to it and on from it."""
    name = file.path.rpartition("/")[2]
    return Symbol(
        file, TEMPLATE_ORDINAL, name, name, Kind.TEMPLATE, -1, 1, 1, 1, file.lines, 1, 0, 0, 0, "", ""
    )


class FileFacts(NamedTuple):
    """What one file says, with no knowledge of any other."""

    symbols: tuple[Symbol, ...] = ()
    comments: tuple[tuple[int, int], ...] = ()  # Offsets of comment blocks that document no symbol.
    names: tuple[str, ...] = ()  # The keys under which the file can be found: every name that it uses.
    uses: bytes = b""  # Scopes, imports and occurrences. Only `facts.codec` knows the layout.
    interface_hash: int = 0  # A signed 63-bit digest of what other files depend on: declarations and imports.
    has_errors: bool = False
