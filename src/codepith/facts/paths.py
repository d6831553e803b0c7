"""Access paths: expressions cut down to what resolving a name needs.

A path is a root, or a step from a shorter path, its `base`. So `load().items[0]` is

    Index(Member(Call(Name("load", Space.CALLED)), "items"))

Paths are immutable and compare by value. An *ordinal* is a declaration's position in the path's own file.
"""

from collections import namedtuple
from enum import StrEnum, auto
from typing import NamedTuple, TypeVar, cast, dataclass_transform

FILE_SCOPE = -1  # In place of an ordinal: the top of the file.

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True)
def _record(cls: type[_T]) -> type[_T]:
    """A frozen dataclass stored as a named tuple, which is several times quicker to build and hash.

    A hidden last field holds the class's name, or `Call(x)` would equal `Iterate(x)`.
    """
    fields = [*getattr(cls, "_fields", ())[:-1], *cls.__annotations__]
    body = {key: value for key, value in vars(cls).items() if key not in (*fields, "__dict__", "__weakref__")}
    defaults = [vars(cls)[name] for name in fields if name in vars(cls)]
    storage = namedtuple(cls.__name__, [*fields, "record"], defaults=[*defaults, cls.__name__])  # type: ignore[misc]
    body |= {"__slots__": (), "__repr__": AccessPath.__repr__}
    return cast("type[_T]", type(cls.__name__, (storage, *cls.__bases__), body))


class AccessPath:
    __slots__ = ()

    @property
    def root(self) -> "AccessPath":
        while isinstance(self, Step):
            self = self.base
        return self

    @property
    def steps(self) -> list["Step"]:
        """Each prefix after the root, ending with the path itself."""
        found = []
        while isinstance(self, Step):
            found.append(self)
            self = self.base
        return found[::-1]

    @property
    def last_name(self) -> str:
        """The name that it ends in: `total` for `cart.total`, but "" for `cart.total()`."""
        return self.name if type(self) is Member or type(self) is Name else ""

    def before(self, kind: "type[Step]") -> "AccessPath":
        """The path up to its first step of this kind, or all of it."""
        return next((step.base for step in self.steps if type(step) is kind), self)

    def with_root(self, root: "AccessPath") -> "AccessPath":
        """The same steps, from another root."""
        for step in self.steps:
            root = step._replace(base=root)  # type: ignore[attr-defined]
        return root

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, cast('tuple[object, ...]', self)[:-1]))})"


class Space(StrEnum):
    """What a bare name must be. Some languages let a type, a function and a variable share a name."""

    VALUE = auto()
    TYPE = auto()
    CALLED = auto()


@_record
class Name(AccessPath):
    """A bare name that no local variable explains."""

    name: str
    space: Space
    scope: int = FILE_SCOPE  # The ordinal of the type or namespace around it.
    blocks: tuple[tuple[int, ...], ...] = ()  # The numbers of each enclosing block's globs, innermost first.


@_record
class Constant(AccessPath):
    meaning: str


UNKNOWN = Constant("unknown")
NOTHING = Constant("nothing")  # Null, or no value yet.
LITERAL = Constant("literal")  # A value of a built-in type.
OWN_MODULE = Constant("own module")
GLOBAL = Constant("global")  # The outermost namespace.


@_record
class InjectedName(AccessPath):
    """A parameter that a framework fills in by its name, as pytest does with a fixture."""

    function: int
    name: str


@_record
class DeclarationRef(AccessPath):
    ordinal: int


@_record
class SelfRef(AccessPath):
    """`self` or `this`. Here and in the next two, the ordinal is that of the type or of one of its methods."""

    ordinal: int


@_record
class SelfTypeRef(AccessPath):
    ordinal: int


@_record
class SuperRef(AccessPath):
    ordinal: int


@_record
class ModuleRef(AccessPath):
    spelling: str  # As the import has it.


@_record
class ExportRef(AccessPath):
    """What this file offers to others under a name. Only the resolver asks this, so it is never stored."""

    name: str


@_record
class GroupRef(AccessPath):
    """One of the file's `Group`s. Referring by number keeps a path small, however deeply groups nest."""

    number: int


@_record
class TypeParameterRef(AccessPath):
    ordinal: int  # Of the type that declares it.
    position: int
    bound: GroupRef


class GroupKind(StrEnum):
    UNION = auto()
    LIST = auto()  # One item: the element.
    GENERATOR = auto()  # Likewise.
    TUPLE = auto()
    MAP = auto()  # The key, then the value.
    FUNCTION = auto()  # What it returns, then its parameters.
    NARROWED = auto()  # The type that a test has proved, then the value.


class Group(NamedTuple):
    """An expression made of several paths: `a or b` is the `UNION` of `a` and `b`."""

    kind: GroupKind
    items: tuple[AccessPath, ...]


@_record
class Step(AccessPath):
    base: AccessPath


@_record
class Member(Step):
    name: str
    is_called: bool = False


@_record
class InnerNamespace(Step):
    """A part of a dotted name that is known to be a namespace, though a type may share its name."""

    name: str


@_record
class Label(Step):
    """The field that a named argument sets: `size` in `Box(size=1)`."""

    name: str


@_record
class Key(Step):
    """A literal's key, as in Go's `T{size: 1}`. It is this bare name if `T` is a map or a list, and not a struct."""

    name: Name


@_record
class Overloads(Step):
    """The overloads that take this many arguments."""

    argument_count: int


@_record
class Call(Step):
    """What calling it returns."""


@_record
class InstanceOf(Step):
    """A value of the type."""


@_record
class TypeArguments(Step):
    arguments: GroupRef | None = None


@_record
class Index(Step):
    arguments: GroupRef | None = None  # Set where the brackets may hold type arguments: `list[Cart]`.


@_record
class Iterate(Step):
    """An element, as a loop gets it."""


@_record
class Unpack(Step):
    position: int


@_record
class Enter(Step):
    """What a `with` statement binds."""


@_record
class Unwrap(Step):
    """What an optional, a result or a promise holds."""


@_record
class Evaluate(Step):
    """The value of a variable or a getter."""


@_record
class Provided(Step):
    """What a provider gives: what it returns, or else yields."""


@_record
class Parameter(Step):
    """The declared type of a parameter. In `each(x => …)`, `x` is parameter 0 of parameter 0 of `each`."""

    position: int


@_record
class Result(Step):
    """What a function of this type should return."""


@_record
class Entry(Step):
    """The member that a literal's key or a tag's attribute sets. The base is the type that is expected there."""

    name: str
