"""Values: what an access path can stand for. A path resolves to a tuple of these, its alternatives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from codepith.facts.paths import AccessPath
from codepith.graph.units import Decl, Unit


@dataclass(slots=True)
class TypeArgument:
    """`Cart` in `List<Cart>`. It is resolved only when something is taken out of its container."""

    unit: Unit
    path: AccessPath
    receivers: tuple["Instance", ...] = ()  # Which fill in the type parameters that the path mentions.


@dataclass(slots=True)
class Instance:
    """An instance of one of the project's types."""

    decl: Decl
    arguments: tuple[TypeArgument, ...] = ()
    is_exact: bool = False  # Known not to be of a subtype.
    is_self: bool = False  # Stands for whatever receiver the member was reached through.


@dataclass(slots=True)
class Named:
    """Declarations that are one thing to a caller, such as overloads."""

    decls: tuple[Decl, ...]
    receiver: Instance | None = None
    arguments: tuple[TypeArgument, ...] = ()


@dataclass(slots=True)
class OwnType:
    """The type of `self`, as a value."""

    decl: Decl


@dataclass(slots=True)
class Super:
    decl: Decl


@dataclass(slots=True)
class Module:
    path: str  # Of a file, or of a folder that holds only submodules.


@dataclass(slots=True)
class ExternalName:
    """A dotted name that the project does not declare: a library's, or that of a namespace."""

    name: str
    arguments: tuple[TypeArgument, ...] = ()

    @property
    def last(self) -> str:
        return self.name.rpartition(".")[2]


@dataclass(slots=True)
class ExternalInstance:
    """An instance of a library's type."""

    name: str = ""
    arguments: tuple[TypeArgument, ...] = ()


# The names of the containers that a language writes with its own syntax, as in `Cart[]`.
LIST, TUPLE, MAP, GENERATOR = "list", "tuple", "map", "generator"


@dataclass(slots=True)
class ExternalMember:
    """A member of a library's type: `get` in `map.get`."""

    name: str
    of: ExternalInstance
    receiver: Instance | None = None  # If one of the project's types inherits it.


@dataclass(slots=True)
class Absent:
    """A member that a type or a module, fully known, does not declare."""

    of: "Instance | Module | ExternalInstance | Function"


@dataclass(slots=True)
class Function:
    """A function literal, or a value of a function type."""

    result: TypeArgument
    parameters: tuple[TypeArgument, ...]


@dataclass(slots=True)
class TypeParameter:
    owner: Decl
    position: int
    bound: TypeArgument


class Unknown:
    def __repr__(self) -> str:
        return "UNKNOWN"


UNKNOWN = Unknown()

Value: TypeAlias = (
    Instance | Named | OwnType | Super | Module | ExternalName | ExternalInstance | ExternalMember | Absent
    | Function | TypeParameter | Unknown
)  # fmt: skip
Values: TypeAlias = tuple[Value, ...]
UNRESOLVED: Values = (UNKNOWN,)
MAX_ALTERNATIVES = 24


def merged(alternatives: Sequence[Value]) -> Values:
    if len(alternatives) < 2:
        return tuple(alternatives)
    distinct: list[Value] = []
    for each in alternatives:
        if each not in distinct:
            if len(distinct) == MAX_ALTERNATIVES:
                return (*distinct, UNKNOWN)
            distinct.append(each)
    return tuple(distinct)
