"""The notation of terms: a root and then steps, each a tag and its text, joined by `STEP`.

With `cart: Cart`, the callee of `cart.total()` is `t:Cart`, `!`, `:total`. Terms are strings because those
are quick to build, compare and store, and because terms that start alike share their resolution.
"""

STEP = "\x1f"
ITEM = "\x1e"  # Between the terms of a list.

# Roots.
UNKNOWN = "?"
NOTHING = "0"  # Null, or no value yet.
LITERAL = "l"  # A value of a built-in type.
# A name that no local explains: the ordinal of the type or namespace around it, `:`, the name.
# After the ordinal, for each block around it that has globs, innermost first: BLOCK, then their numbers.
BLOCK, GLOB = "*", ","
VALUE_NAME = "v"
TYPE_NAME = "t"
CALLED_NAME = "f"
INJECTED_NAME = "x"
DECLARED = "d"  # The declaration with this ordinal.
SELF = "s"  # An instance of the type at, or owning, this ordinal.
OWN_TYPE = "c"
SUPER = "u"
MODULE = "m"  # As the import spells it.
EXPORTED = "e"  # What this file offers to others under a name. Only the resolver asks this.
OWN_MODULE = "o"
GLOBAL = "p"  # The outermost namespace.
TYPE_PARAMETER = "g"  # Its owner's ordinal, `:`, its position, `:`, the group of its bound.
GROUP = "#"  # The number of a row that holds a group's tag and terms.

# Groups.
UNION = "|"
LIST = "L"
NARROWED = "N"  # The type that a test has proved, then the value.
GENERATOR = "Y"
TUPLE = "T"
FUNCTION = "F"  # What it returns, then its parameters.

# Steps.
MEMBER = "."
CALLED_MEMBER = ":"
NAMESPACE = "n"  # A part of a path that names a namespace, though a type may share its name.
LABEL = "k"  # The field that a named argument of a construction sets.
KEY = "K"  # Then a bare name's term: that, if the value is a map or a list, whose keys are no fields.
CALL = "("
FITTING = "/"  # Of overloads, those that take this many arguments.
INSTANCE = "!"
APPLY = "<"  # Type arguments, as a group.
INDEX = "["  # A group follows where this may be type arguments instead.
ITERATE = "*"
PICK = "@"  # One position of a tuple.
ENTER = "w"
UNWRAP = "a"
EVALUATE = "="  # From a variable to its value.
PROVIDED = "y"  # What a provider gives: what it returns, or else yields.
PARAMETER = "%"  # Of a callback: the argument's position (empty for the value itself), `:`, the parameter's.

# Roles. In upper case, the use goes through a local alias.
CALLS = "c"
READS = "r"
WRITES = "w"
TYPES = "t"
EXTENDS = "b"
IMPORTS = "i"
OVERRIDES = "o"


def last_name(term: str) -> str:
    """The name that a term ends in, or "" if it ends in anything else."""
    head, _, last = term.rpartition(STEP)
    if head:
        return last[1:] if last[0] in (MEMBER, CALLED_MEMBER) else ""
    return last.partition(":")[2] if last[0] in (VALUE_NAME, TYPE_NAME, CALLED_NAME) else ""


def dotted(name: str) -> str:
    """A namespace's name with dots, however its language separates the parts."""
    return name.replace("::", ".").replace("\\", ".").replace(" ", "").strip(".")
