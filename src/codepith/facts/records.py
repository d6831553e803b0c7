"""The records of one file: its interface, its occurrences, and where they lie. Offsets count characters."""

from collections.abc import Mapping, Sequence, Set
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple, TypeAlias

from codepith.facts.paths import FILE_SCOPE, AccessPath, Group

IMPORT_KIND = "import"  # In place of a `Kind`: a name that an import binds.
# Names that code does not spell.
CONSTRUCTOR = "()"  # The member name that finds a constructor with the flag `NAMED_AS_TYPE`.
WHOLE_EXPORT = "="  # What the module itself stands for: `module.exports = Cart`.
DEFAULT_EXPORT = "default"


class Flag(StrEnum):
    PRIVATE = auto()
    SYNTHETIC = auto()  # It is no symbol: an import, a literal's type, a field that is only assigned.
    TYPED = auto()  # Its value is a declared type, and not an inferred one.
    GETTER = auto()
    PROVIDER = auto()  # It supplies injected parameters, as a pytest fixture does.
    PROTOTYPE = auto()
    CONSTRUCTOR = auto()
    NAMED_AS_TYPE = auto()  # A constructor such as Java's `Cart()`, which its name must not find.
    OPTIONAL = auto()
    OVERRIDE = auto()  # It says that it replaces an inherited member.
    VARIANT = (
        auto()
    )  # It is one thing with the other variants of its full name: Kotlin's `expect` and `actual`.
    MACRO = auto()  # It is seen everywhere, whatever it is written in.
    EXTENSION_METHOD = auto()  # It can be called on values of types that do not declare it.
    OUT_OF_LINE = auto()  # A member declared outside its type, which `owner` names: `void Cart::add() {}`.
    LOCAL = auto()  # No lookup by name finds it.
    BOUND = auto()  # Local, and known by its name to the scope around it.


class Arity(NamedTuple):
    least: int
    most: int | None  # None if it is variadic.


class Declaration(NamedTuple):
    """A name that a file declares. The file's symbols come first, with their own ordinals, then synthetic names."""

    ordinal: int
    name: str
    kind: str  # A `Kind`, or `IMPORT_KIND`.
    parent: int = FILE_SCOPE
    flags: Set[Flag] = frozenset()
    value: AccessPath | None = None  # What a variable holds, or what an alias or an import stands for.
    returns: AccessPath | None = None
    owner: AccessPath | None = None  # The type that it extends, or is declared outside of.
    bases: Sequence[AccessPath] = ()
    parameter_types: Sequence[AccessPath] = ()
    arity: Arity | None = None  # Only in a language that selects overloads by it.


class Export(NamedTuple):
    name: str
    path: AccessPath


class Glob(NamedTuple):
    """A source whose members can be named bare: `from shop import *`, or the receiver of `with(cart) { … }`."""

    source: AccessPath
    scope: int = FILE_SCOPE  # The ordinal of the type or namespace around it.
    is_receiver: bool = False


class Interface(NamedTuple):
    """All that other files can depend on. It has no positions, so most edits to a body leave its hash alone."""

    declarations: Sequence[Declaration] = ()
    exports: Sequence[Export] = ()
    glob_imports: Sequence[Glob] = ()
    block_globs: Sequence[Glob] = ()  # Those that only one block sees. `Name.blocks` has their numbers.
    shared_imports: Sequence[AccessPath] = ()  # Seen by other files too: C#'s `global using`.
    glob_exports: Sequence[AccessPath] = ()
    includes: Sequence[str] = ()  # The spelling of each module that is imported outside any function.
    package: str = ""
    groups: Sequence[Group] = ()


class Role(StrEnum):
    """What an occurrence does with the thing that it names."""

    CALL = auto()
    READ = auto()
    WRITE = auto()
    TYPE = auto()
    BASE = auto()
    OVERRIDE = auto()
    IMPORT = auto()


class Occurrence(NamedTuple):
    """A name in use, as one file sees it. Uses that differ only in position share a record, and so one resolution."""

    name: str
    role: Role
    path: AccessPath
    is_indirect: bool  # It goes through a local alias, or a word such as `super`.
    offsets: Sequence[int]


# An `Occurrence` without its offsets. A plain tuple, since one is built for most words of a file.
OccurrenceKey: TypeAlias = tuple[str, Role, AccessPath, bool]


class Visibility(StrEnum):
    FILE = auto()
    MEMBER = auto()  # Wherever the type that holds it is seen.
    PUBLIC = auto()


class Alias(NamedTuple):
    """A second name: `import Cart as Basket` makes `Basket` an alias, with the original `Cart`."""

    original: str
    path: AccessPath
    name: str
    visibility: Visibility


class ImportedPath(NamedTuple):
    path: AccessPath
    offset: int


class Occurrences(NamedTuple):
    """All that a file uses. No other file's resolution depends on it."""

    offsets: Mapping[OccurrenceKey, Sequence[int]]
    aliases: Sequence[Alias] = ()
    imports: Sequence[ImportedPath] = ()  # In order of position.
    groups: Sequence[Group] = ()  # Numbered on from those of the interface.


class Layout(NamedTuple):
    """What turns an offset into a `Position`."""

    line_lengths: Sequence[int]
    enclosing: Sequence[
        tuple[int, int]
    ]  # Each offset at which the enclosing symbol changes, and its ordinal.


class RegionKind(IntEnum):
    COMMENT = 0  # Also the text between JSX tags.
    STRING = 1  # Only its text: what it interpolates is code.
    MARKUP = 2  # What lies round the code of a page or a component.


class Region(NamedTuple):
    start: int
    end: int
    kind: RegionKind


class TextMap(NamedTuple):
    """What the words that are no occurrences are. A word that it does not explain may mean anything."""

    regions: Sequence[Region] = ()  # Those that are not code, in order. None overlap.
    locals: Sequence[int] = ()  # The words that declare or name a local, in order.
    keys: Sequence[int] = ()  # The words that may name a member as well, as in `{ total }`, in order.


class Position(NamedTuple):
    line: int
    column: int
    enclosing: int  # An ordinal, or `FILE_SCOPE`.


def module_key(word: str) -> str:
    """The name under which the index lists a file that imports a module whose spelling ends in this word."""
    return f"/{word}"


def dotted(name: str) -> str:
    """A namespace's name with dots, however its language separates the parts."""
    return name.replace("::", ".").replace("\\", ".").replace(" ", "").strip(".")
