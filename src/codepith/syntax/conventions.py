"""How a language passes arguments: the `[calls]` table of its spec. Without one, they are counted, as in Java."""

from functools import cache
from typing import NamedTuple

from codepith.syntax.registry import table_of


class Convention(NamedTuple):
    # "named": any parameter can be passed by name. "labels": it must be, unless it has no label. "apart": only
    # keyword parameters can, and other pairs make one last argument.
    keywords: str = ""
    # "first": a method's first parameter. "marked": a parameter written `self` or `this`. In both, a call
    # through the type passes the receiver first.
    receiver: str = ""
    static: str = ""  # These two are regexes over a definition's decorators and name.
    always_bound: str = ""
    getter: str = ""  # So are these two. They mark a method that stands for a property.
    setter: str = ""
    abstract: str = ""  # A regex over a method's whole text: every concrete subtype must have its own.
    secondary: str = ""  # A regex for the signature of a constructor that leaves the default one in place.
    plain_decorators: str = ""  # A regex. Any other decorator may change what a call has to pass.
    rest_ends_positions: bool = False  # Parameters after `*args` are passed only by name.
    rest_takes_keywords: bool = False
    statics_apart: bool = False  # A static member cannot be reached through an instance.
    lenient: bool = False  # Too few or too many arguments are no error.
    extra_arguments: bool = False  # Too many are none.
    callbacks_vary: bool = False  # An implementation may take fewer parameters than it is given.
    results_spread: bool = False  # `f(g())` passes all of g's results.
    inherits_defaults: bool = False  # An override has its base's default values.
    bare_calls: bool = False  # Naming a method calls it.
    empty_is_unknown: bool = False  # `f()` declares nothing about parameters.


@cache
def convention_of(language: str) -> Convention:
    return Convention(**table_of(language, "calls"))
