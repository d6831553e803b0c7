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
    TEST = "test"
    SECTION = "section"
    KEY = "key"
    RULE = "rule"


CALLABLE_KINDS = frozenset({Kind.FUNCTION, Kind.METHOD, Kind.MACRO, Kind.TRIGGER, Kind.TEST})
TYPE_KINDS = frozenset({Kind.CLASS, Kind.INTERFACE, Kind.STRUCT, Kind.ENUM, Kind.TRAIT, Kind.TYPE})
VALUE_KINDS = frozenset({Kind.CONSTANT, Kind.VARIABLE, Kind.FIELD, Kind.MEMBER})
# Structure of files that hold no code. Nothing calls these.
OUTLINE_KINDS = frozenset({Kind.SECTION, Kind.KEY, Kind.RULE})


class Definition(NamedTuple):
    """A declaration, as its own file knows it. A file's definitions are ordered by `start`, parents first."""

    name: str
    qualified: str  # Joined with dots: `Cart.total`, also for a Go receiver or C++'s `Cart::total`.
    kind: str  # A `Kind` value. Plain strings cross process boundaries faster.
    parent: int  # The position of the enclosing definition, or -1.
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


class FileFacts(NamedTuple):
    """What one file says, with no knowledge of any other."""

    definitions: tuple[Definition, ...] = ()
    comments: tuple[tuple[int, int], ...] = ()  # Offsets of comment blocks that document no definition.
    names: tuple[str, ...] = ()  # The keys under which the file can be found: every name that it uses.
    uses: bytes = b""  # Scopes, imports and uses. Only `facts.codec` knows the layout.
    shape: int = 0  # A signed 63-bit digest of all that other files can depend on: declarations and imports.
    has_errors: bool = False


class File(NamedTuple):
    """One version of an indexed file. New content gets a new id, so an id is a safe cache key."""

    id: int
    path: str
    language: str  # Empty for plain text.
    hash: bytes
    size: int
    lines: int
    symbols: int
    is_test: bool
    shape: int


class Symbol(NamedTuple):
    """A definition and the file that holds it. The fields after `ordinal` are those of `Definition`."""

    file: File
    ordinal: int  # Its position among the file's definitions.
    name: str
    qualified: str
    kind: str
    parent: int
    line: int
    column: int
    start_line: int
    end_line: int
    doc_line: int
    start: int
    end: int
    doc_start: int
    signature: str
    doc: str

    @property
    def path(self) -> str:
        return self.file.path

    @property
    def is_test(self) -> bool:
        return self.file.is_test or self.kind == Kind.TEST
