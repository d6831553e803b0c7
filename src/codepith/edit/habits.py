"""How a language declares and names things: the contents of `habits.toml`."""

import os
import tomllib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple


class Habits(NamedTuple):
    one_per_name: bool = False  # There are no overloads.
    kept_prefix: str = ""  # A regex for what stays before a declaration, as a decorator does.
    directive: str = ""  # A regex for the start of a comment that the compiler reads.
    preamble: Sequence[
        str
    ] = ()  # Nodes that come before all declarations. Only one may be of the first type.
    once_only: Sequence[str] = ()  # Top-level nodes whose text may not be repeated.
    comma_lists: Sequence[str] = ()  # Nodes whose items need commas, even if there is just one so far.
    reserved: str = ""  # Keywords that the grammar would take as names.
    export_list: str = ""  # The variable whose strings name what a module exports.
    interpolation: str = ""  # A regex for NAME as code in a string, where the grammar sees only text.
    hidden_in_folder: str = ""  # These two are regexes for the start of a name that makes it private.
    hidden_in_type: str = ""
    structural_type: str = ""  # A regex for the signature of a type that others fit without naming it.
    embeds_types: bool = False  # A field can be named after its type.
    field_mark: str = ""  # Before the variable behind an accessor.


@cache
def _all() -> dict[str, Habits]:
    with open(os.path.join(os.path.dirname(__file__), "habits.toml"), "rb") as file:
        return {language: Habits(**keys) for language, keys in tomllib.load(file).items()}


def habits_of(language: str) -> Habits:
    return _all().get(language, Habits())
