"""Reads a tool's parameters from its dataclass, and writes them as a flat JSON Schema.

A field is `str`, `int`, `bool`, a `Literal` or enum of strings, a `dict`, a nested dataclass, or a tuple of
one of these; any of them may be `| None`. `Annotated` adds the marks below.
"""

import dataclasses
from collections.abc import Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

MAX_QUERY_CHARS = 4000

# These mean the same in every tool. People are told, in `--help` and the reference.
# Agents pay for it only where the argument is required.
_USUAL_MEANINGS = {
    "path": "From the root",
    "line": "With path: picks the symbol there",
    "pathPrefix": "Only under this path",
    "limit": "The most to list",
    "top": "How many to list",
    "names": "Several at once",
    "offset": "How many to skip",
    "maxChars": "Cuts the reply at this size",
    "depth": "How many levels to follow",
    "dryRun": "Show the diff and write nothing",
    "query": "Plain words",
    "pattern": "What to find",
    "text": "What to keep",
    "newName": "What to call it",
    "calls": "Run in order",
    "tool": "Its name",
    "source": "The caller",
    "target": "The callee",
    "mode": "What to list",
    "id": "The note's",
    "ids": "The notes'",
    "highlight": "Carets under each match",
    "cursor": "Same as offset",
}


class Help(NamedTuple):
    """Shown to agents and in `--help`. Every character is paid for on every turn."""

    text: str
    for_agents: bool = True  # Otherwise they are told only if the argument is required.


class Range(NamedTuple):
    """Bounds a number. Without it a number is at least 1. Where 0 is out of range, it means "not given"."""

    least: int = 1
    most: int = 1_000_000_000


class Longest(NamedTuple):
    """Bounds the length of a list, or of a string, which otherwise is `MAX_QUERY_CHARS`."""

    length: int


class Positional:
    """In a terminal, the value follows the command without a flag."""


class Letter(NamedTuple):
    """In a terminal, a short form of the flag."""

    letter: str


class IsPath:
    """In a terminal, it may be written from the current folder. `path` and `pathPrefix` always may."""


class NotBlank:
    """Text of only spaces counts as missing."""


class MayBeEmpty:
    """Empty text is a value, and does not count as missing."""


class Unlisted:
    """Accepted, for a predecessor's sake, but left out of the schema."""


class Parameter(NamedTuple):
    field: str
    name: str  # As callers write it, in camel case.
    type: Any  # Of the value, or of each item of a list.
    choices: tuple[str, ...]
    is_list: bool
    default: Any
    help: Help
    range: Range
    longest: int | None
    positional: bool
    listed: bool
    letter: str
    is_path: bool
    not_blank: bool
    may_be_empty: bool

    @property
    def meaning(self) -> str:
        return self.help.text or _USUAL_MEANINGS.get(self.name, "")

    @property
    def is_nested(self) -> bool:
        return dataclasses.is_dataclass(self.type)

    @property
    def required(self) -> bool:
        return self.default is dataclasses.MISSING


@cache
def parameters_of(arguments: type) -> tuple[Parameter, ...]:
    """The class's own parameters first, then inherited ones such as `limit`."""
    hints = get_type_hints(arguments, include_extras=True)
    inherited = getattr(arguments.__mro__[1], "__dataclass_fields__", ())
    fields = sorted(dataclasses.fields(arguments), key=lambda field: field.name in inherited)
    return tuple(_parameter(field, hints[field.name]) for field in fields)


def _parameter(field: dataclasses.Field[Any], hint: Any) -> Parameter:
    marks: list[Any] = []
    if get_origin(hint) is Annotated:
        hint, *marks = get_args(hint)
    if get_origin(hint) in (Union, UnionType):
        hint = next(option for option in get_args(hint) if option is not NoneType)
    is_list = get_origin(hint) in (tuple, list)
    if is_list:
        hint = get_args(hint)[0]
    choices: tuple[str, ...] = ()
    if get_origin(hint) is Literal:
        hint, choices = str, get_args(hint)
    elif get_origin(hint) in (dict, Mapping):
        hint = dict
    elif issubclass(hint, Enum):
        choices = tuple(member.value for member in hint)
    by_type = {type(mark): mark for mark in marks}
    head, *rest = field.name.rstrip("_").split("_")
    return Parameter(
        field=field.name,
        name=head + "".join(map(str.capitalize, rest)),
        type=hint,
        choices=choices,
        is_list=is_list,
        default=field.default if field.default_factory is dataclasses.MISSING else field.default_factory(),
        help=by_type.get(Help, Help("", for_agents=False)),
        range=by_type.get(Range, Range()),
        longest=by_type[Longest].length if Longest in by_type else None,
        positional=Positional in marks,
        listed=Unlisted not in marks,
        letter=by_type[Letter].letter if Letter in by_type else "",
        is_path=IsPath in marks or field.name in ("path", "path_prefix"),
        not_blank=NotBlank in marks,
        may_be_empty=MayBeEmpty in marks,
    )


def schema_of(arguments: type) -> dict[str, Any]:
    parameters = [parameter for parameter in parameters_of(arguments) if parameter.listed]
    schema = {"type": "object", "properties": {each.name: _property(each) for each in parameters}}
    required = [parameter.name for parameter in parameters if parameter.required]
    return {**schema, "required": required} if required else schema


_JSON_TYPES = {int: "integer", bool: "boolean", dict: "object"}


def _property(parameter: Parameter) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": _JSON_TYPES.get(parameter.type, "string")}
    if parameter.is_nested:
        schema = schema_of(parameter.type)
    if parameter.choices:
        schema["enum"] = list(parameter.choices)
    if parameter.is_list:
        schema = {"type": "array", "items": schema}
    if parameter.required or parameter.help.for_agents:
        schema["description"] = parameter.meaning
    return schema
