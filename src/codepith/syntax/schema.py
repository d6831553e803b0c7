"""Validation of a TOML table against the annotations of a class.

pydantic does this job, but importing it takes longer than most commands run.
"""

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin


class SpecError(ValueError):
    """A mistake in a language's `spec.toml`."""


@cache
def bytes_pattern(source: str) -> re.Pattern[bytes]:
    """A spec's regex over a file's text. `^` and `$` match at each line."""
    return re.compile(source.encode(), re.MULTILINE)


# Both stay strings, so the empty one can stand for "none". They are compiled once to check them.
Regex = Annotated[str, re.compile]
TextRegex = Annotated[str, bytes_pattern]
# Written as one string with spaces between the words, which suits a long list of keywords.
Words = frozenset[str]
_REQUIRED = object()


class Table:
    """A read-only table. Each annotated attribute is a key, and one with no default must be given.

    The keys are checked at once. A value is checked when first read, so a command compiles only the regexes it uses.
    """

    def __init_subclass__(cls) -> None:
        for key in cls.__annotations__:
            setattr(cls, key, _Key(key, vars(cls).get(key, _REQUIRED)))

    def __init__(self, given: Mapping[str, Any], place: str) -> None:
        """`place` starts every error, and is followed by the key: "go/spec.toml: types."."""
        vars(self).update(_given=given, _place=place)
        if unknown := [key for key in given if key not in type(self).__annotations__]:
            raise SpecError(f"{place}{unknown[0]} is not a key.{suggestion(unknown[0], self._known_keys())}")

    def _known_keys(self) -> Collection[str]:
        return list(type(self).__annotations__)

    def _read(self, key: str, default: object) -> object:
        given, place = vars(self)["_given"], vars(self)["_place"] + key
        if key in given:
            return checked(given[key], type(self).__annotations__[key], place)
        if default is _REQUIRED:
            raise SpecError(f"{place} is missing.")
        return default

    def __setattr__(self, key: str, value: object) -> None:
        raise AttributeError(f"A spec is read-only, so {key} cannot be set.")


class _Key(NamedTuple):
    """A descriptor that leaves the value in the instance, where later reads find it directly."""

    name: str
    default: object

    def __get__(self, table: Table, owner: type) -> object:
        return vars(table).setdefault(self.name, table._read(self.name, self.default))


def validate(value: object) -> None:
    """Reads every value of a table and of those nested in it, so that any mistake is raised now."""
    if isinstance(value, Table):
        value = tuple(getattr(value, key) for key in type(value).__annotations__)
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ():
        validate(item)


def checked(value: Any, kind: Any, place: str) -> Any:
    """The value as `kind` describes it, with tuples for lists and a `Table` for each nested table."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Union:  # TOML has no null, so None is only ever the default.
        return checked(value, arguments[0], place)
    if origin is Literal:
        if value not in arguments:
            choices = ", ".join(arguments)
            raise SpecError(f"{place} is {value!r}, not one of {choices}.{suggestion(str(value), arguments)}")
        return value
    if origin is Annotated:
        try:
            arguments[1](_expect(value, str, place))
        except re.error as error:
            raise SpecError(f"{place} is not a valid regex: {error}.") from None
        return value
    if origin is frozenset:
        return frozenset(_expect(value, str, place).split())
    if origin is tuple:
        items = _expect(value, list, place)
        if arguments[-1] is not ... and len(items) != len(arguments):
            raise SpecError(f"{place} must have {len(arguments)} items, not {len(items)}.")
        return tuple(checked(item, arguments[0], f"{place}[{index}]") for index, item in enumerate(items))
    if origin is Mapping:
        return {
            checked(key, arguments[0], f"{place} has a key that"): checked(
                item, arguments[1], f"{place}.{key}"
            )
            for key, item in _expect(value, dict, place).items()
        }
    if issubclass(kind, Table):
        return kind(_expect(value, dict, place), f"{place}.")
    return _expect(value, kind, place)


def _expect(value: Any, kind: type, place: str) -> Any:
    if type(value) is not kind:
        wanted = {
            bool: "true or false",
            int: "an integer",
            str: "a string",
            list: "an array",
            dict: "a table",
        }
        raise SpecError(f"{place} must be {wanted[kind]}, not {value!r}.")
    return value


def suggestion(word: str, known: Collection[str]) -> str:
    """A sentence with the nearest right spelling. Of `table.key`, only the key is compared."""
    from difflib import SequenceMatcher

    nearest = max(known, key=lambda each: SequenceMatcher(None, word, each.rpartition(".")[2]).ratio())
    return f" Did you mean {nearest}?"
