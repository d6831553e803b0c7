"""Declares tools. The MCP schema, CLI command, `batch` entry and reference page all come from here."""

import importlib
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

from codepith.errors import UserError

if TYPE_CHECKING:
    from codepith.tools.core.context import Call

Outcome = TypeVar("Outcome")


class Group(Enum):
    FIND = "Find"
    READ = "Read"
    RELATE = "Relate"
    CHANGE = "Change"
    REMEMBER = "Remember"
    RUN = "Run"


class Effect(Enum):
    READS = "reads"
    STORES = "stores"  # Adds to codepith's own data.
    ERASES = "erases"  # Removes or overwrites codepith's own data.
    WRITES_SOURCE = "writes source"


@dataclass(frozen=True, kw_only=True)
class Tool:
    handler: Callable[["Call", Any], Any]  # Returns data. A falsy result means that nothing was found.
    render: Callable[[Any], Iterable[str]]  # Does no I/O.
    group: Group
    effect: Effect = Effect.READS
    lean: bool = False
    example: str = ""  # What follows the command's name in a terminal.
    suppress_repeats: bool = False
    by_name: bool = (
        False  # It finds code by name or text alone, so it need not wait until every file is parsed.
    )
    runs_others: bool = False  # Its reply is made of theirs, which the journal has counted already.

    @property
    def name(self) -> str:
        return self.handler.__name__

    @cached_property
    def arguments(self) -> Any:
        """The dataclass of the handler's `args`. Its docstring is the description that agents read."""
        return get_type_hints(self.handler)["args"]

    @property
    def description(self) -> str:
        return " ".join((self.arguments.__doc__ or "").split())


def tool(
    *, render: Callable[[Outcome], Iterable[str]], **fields: Any
) -> Callable[[Callable[["Call", Any], Outcome]], Tool]:
    """Declares `handler(call, args)` as the tool that has the handler's name. The keywords are `Tool`'s fields."""
    return lambda handler: Tool(handler=handler, render=render, **fields)


@cache
def tool_names() -> tuple[str, ...]:
    entries = os.listdir(os.path.join(os.path.dirname(os.path.dirname(__file__)), "catalog"))
    return tuple(sorted(entry[:-3] for entry in entries if entry.endswith(".py") and entry[0] != "_"))


@cache
def find_tool(name: str) -> Tool:
    """Imports that tool alone, so that a terminal call pays for no other."""
    if name not in tool_names():
        raise UserError(f"There is no tool {name!r}. Tools: {', '.join(tool_names())}.")
    declared: Tool = getattr(importlib.import_module(f"codepith.tools.catalog.{name}"), name)
    return declared


def all_tools() -> list[Tool]:
    groups = list(Group)
    tools = map(find_tool, tool_names())
    return sorted(tools, key=lambda each: (groups.index(each.group), not each.lean, each.name))
