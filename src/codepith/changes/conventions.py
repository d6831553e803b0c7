"""How a language passes arguments: the contents of `calling.toml`."""

import os
import tomllib
from functools import cache
from typing import NamedTuple


class Convention(NamedTuple):
    # "named": any parameter can be passed by name. "labels": it must be, unless it has no label. "apart": only
    # keyword parameters can, and other pairs make one last argument.
    keywords: str = ""
    # "first": a method's first parameter. "marked": a parameter written `self` or `this`. In both, a call
    # through the type passes the receiver first.
    receiver: str = ""
    static: str = ""  # These two are regexes over a definition's decorators and name.
    always_bound: str = ""
    plain_decorators: str = ""  # A regex. Any other decorator may change what a call has to pass.
    rest_ends_positions: bool = False  # Parameters after `*args` are passed only by name.
    rest_takes_keywords: bool = False
    lenient: bool = False  # Too few or too many arguments are no error.
    extra_arguments: bool = False  # Too many are none.
    callbacks_vary: bool = False  # An implementation may take fewer parameters than it is given.
    results_spread: bool = False  # `f(g())` passes all of g's results.
    inherits_defaults: bool = False  # An override has its base's default values.
    bare_calls: bool = False  # Naming a method calls it.
    empty_is_unknown: bool = False  # `f()` declares nothing about parameters.


@cache
def _all() -> dict[str, Convention]:
    with open(os.path.join(os.path.dirname(__file__), "calling.toml"), "rb") as file:
        return {language: Convention(**keys) for language, keys in tomllib.load(file).items()}


def convention_of(language: str) -> Convention:
    return _all().get(language, Convention())
