"""Whether a name that is still there must now be written in another way: called or read, static or not."""

import re
from collections.abc import Callable
from typing import NamedTuple

from codepith.analysis.breakage.call_sites import Arguments
from codepith.analysis.breakage.entities import Entity
from codepith.graph.results import Reference, Role
from codepith.model import Kind
from codepith.syntax.conventions import convention_of

_FUNCTION = re.compile(rb"\b(?:lambda|func|function|fn|Fn\w*|Callable|Function|Func|Action)\b|\) *[=-]>")
# A value that is worked out, or that another name holds, can be anything.
_COMPUTED = re.compile(rb"=\s*(?!(?i:true|false|none|null|nil)\b)[A-Za-z_$(]")


class Shift(NamedTuple):
    problem: str
    # Given a use, the arguments after it, and whether it is written after its type's name.
    breaks: Callable[[Reference, Arguments | None, bool], bool]
    certain: bool = True


def shift_of(old: Entity, new: Entity) -> Shift | None:
    convention = convention_of(new.symbol.file.language)
    if old.is_called and new.is_read and not convention.bare_calls:
        if new.has_getter or not _may_hold_function(new):
            what = "property" if new.has_getter else new.symbol.kind
            certain = new.has_getter and not _may_hold_function(new)
            return Shift(f"it is now a {what}", lambda use, passed, _: passed is not None, certain)
    elif old.is_read and new.is_called and not convention.bare_calls:
        if not _may_hold_function(old):
            return Shift(f"it is now a {new.symbol.kind}", _is_uncalled, old.has_getter)
    elif new.has_getter and not new.has_setter and (old.has_setter or old.symbol.kind == Kind.FIELD):
        return Shift("it has no setter", lambda use, *_: use.role is Role.WRITE)
    return _static_shift(old, new)


def _static_shift(old: Entity, new: Entity) -> Shift | None:
    """Of several overloads only some may have changed, so those are not judged."""
    if new.symbol.kind not in (Kind.METHOD, Kind.FIELD) or new.symbol.parent < 0:
        return None
    if len(old.symbols) > 1 or len(new.symbols) > 1 or "static" not in old.modifiers ^ new.modifiers:
        return None
    if "static" in old.modifiers:
        return Shift("it is no longer static", lambda use, passed, through_type: through_type, False)
    if convention_of(new.symbol.file.language).statics_apart:
        return Shift("it is now static", _is_through_instance, False)
    return None


def _is_uncalled(use: Reference, passed: Arguments | None, _: bool) -> bool:
    return passed is None and use.role in (Role.READ, Role.WRITE)


def _is_through_instance(use: Reference, passed: Arguments | None, through_type: bool) -> bool:
    return not through_type and passed is not None and bool(passed.qualifier)


def _may_hold_function(entity: Entity) -> bool:
    text = b"".join(entity.version.text[each.start : each.end] for each in entity.symbols)
    if entity.has_getter:
        text = text.replace(b") ->", b")", 1)  # The arrow before its own return type is no sign of one.
        return bool(_FUNCTION.search(text))
    return bool(_FUNCTION.search(text) or _COMPUTED.search(text))
