"""Turns what a caller sent into a tool's dataclass, forgiving whatever has one plain meaning."""

import json
from collections.abc import Mapping
from functools import cache
from os import PathLike
from typing import Any

from codepith.errors import UserError
from codepith.tools.core.parameters import MAX_QUERY_CHARS, Parameter, parameters_of

_MAX_ITEMS = 200
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def parse_arguments(kind: type, given: Mapping[str, Any], owner: str) -> Any:
    known = _by_spelling(kind)
    values: dict[str, Any] = {}
    for name, raw in given.items():
        parameter = known.get(spelling(str(name)))
        if parameter is None:
            raise UserError(f"{owner} has no argument {name!r}. {_names(kind)}")
        value = _list(parameter, raw) if parameter.is_list else _single(parameter, raw)
        if value is not None and values.setdefault(parameter.field, value) != value:
            raise UserError(f"{parameter.name} was given twice, with different values. Send one.")
    for parameter in known.values():
        if parameter.required and parameter.field not in values:
            hint = f": {parameter.help.text}" if parameter.help.text else ""
            raise UserError(f"{owner} needs a non-empty {parameter.name}{hint}. {_names(kind)}")
    return kind(**values)


def _names(kind: type) -> str:
    return f"Its arguments: {', '.join(each.name for each in parameters_of(kind)) or 'none'}."


def spelling(name: str) -> str:
    return name.replace("_", "").replace("-", "").lower()


@cache
def _by_spelling(kind: type) -> dict[str, Parameter]:
    return {spelling(parameter.name): parameter for parameter in parameters_of(kind)}


def from_json(raw: Any, opening: str) -> Any:
    """Several clients send arrays and objects as strings."""
    if isinstance(raw, str) and raw.lstrip().startswith(tuple(opening)):
        try:
            return json.loads(raw)
        except (ValueError, RecursionError):
            return raw
    return raw


def _list(parameter: Parameter, raw: Any) -> tuple[Any, ...] | None:
    raw = from_json(raw, "[")
    if parameter.choices and isinstance(raw, str):
        raw = raw.split(",")
    items = raw if isinstance(raw, list | tuple) else [raw]
    most = parameter.longest or _MAX_ITEMS
    if len(items) > most:
        raise UserError(f"{parameter.name} takes at most {most} items, not {len(items)}. Split the call.")
    each = parameter._replace(longest=None)
    return tuple(value for item in items if (value := _single(each, item)) is not None) or None


def _single(parameter: Parameter, raw: Any) -> Any:
    """None stands for an option that was sent but is not in use."""
    if raw is None or (raw == "" and not parameter.may_be_empty) or raw == []:
        return None
    if parameter.type is bool:
        if str(raw).strip().lower() not in _TRUTH:
            raise _wrong(parameter, "true or false", raw)
        return _TRUTH[str(raw).strip().lower()]
    if parameter.type is int:
        return _number(parameter, raw)
    if parameter.type is dict or parameter.is_nested:
        members = from_json(raw, "{")
        if not isinstance(members, Mapping):
            raise _wrong(parameter, "a JSON array of objects" if parameter.is_list else "a JSON object", raw)
        if parameter.type is dict:
            return dict(members)
        return parse_arguments(parameter.type, members, f"An item of {parameter.name}")
    return _text(parameter, raw)


def _number(parameter: Parameter, raw: Any) -> int | None:
    try:
        number = float(raw)
    except (TypeError, ValueError, OverflowError):
        raise _wrong(parameter, "a whole number", raw) from None
    if isinstance(raw, bool) or not number.is_integer():
        raise _wrong(parameter, "a whole number", raw)
    least, most = parameter.range
    if number == 0 and least > 0 and not parameter.required:
        return None
    if not least <= number <= most:
        raise _wrong(parameter, f"at least {least}" if number < least else f"at most {most}", raw)
    return int(number)


def _text(parameter: Parameter, raw: Any) -> Any:
    if isinstance(raw, bool) or not isinstance(raw, str | int | float | PathLike):
        raise _wrong(parameter, "a string", raw)
    text = str(raw)
    if text.isspace() and parameter.not_blank:
        return None
    if parameter.choices:
        if text.strip().lower() not in parameter.choices:
            raise _wrong(parameter, "one of " + ", ".join(parameter.choices), raw)
        return parameter.type(text.strip().lower())
    most = parameter.longest or MAX_QUERY_CHARS
    if len(text) > most:
        raise UserError(f"{parameter.name} takes at most {most} characters, not {len(text)}. Shorten it.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise UserError(f"{parameter.name} is not valid Unicode. Send it as UTF-8.") from None
    return text


def _wrong(parameter: Parameter, expected: str, raw: Any) -> UserError:
    return UserError(f"{parameter.name} must be {expected}, not {repr(raw)[:80]}.")
