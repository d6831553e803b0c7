"""The keys of `templates.toml`. docs/templates.md lists the captures of `templates.scm`."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal

from codepith.syntax.frameworks.spec import Strings, TopicSpec
from codepith.syntax.schema import Regex, Table, Words

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_NESTING = 6


def _brackets(pair: str) -> str:
    opener, closer = map(re.escape, pair)
    pattern = "(?!)"
    for _ in range(_NESTING):
        pattern = rf"""{opener}(?:[^{opener}{closer}"']++|{_STRING}|["']|{pattern})*+{closer}"""
    return f"(?:{pattern})"


_PARTS = {"string": _STRING, "parens": _brackets("()"), "squares": _brackets("[]"), "braces": _brackets("{}")}


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """A rule's regex. `(?&string)`, `(?&parens)`, `(?&squares)` and `(?&braces)` match a whole one of those."""
    return re.compile(
        re.sub(r"\(\?&(\w+)\)", lambda match: _PARTS[match[1]], pattern), re.DOTALL | re.VERBOSE
    )


class Rule(Table):
    """One rule of the scanner. What a match means is said by the names of its groups, less any digits at the end.

    name        a name in use. Members, calls and indexes that follow it are read too
    value       an expression, which is what `bind` and `key` hold. With `each` they hold its elements
    instance    a type, likewise. With `instances` they hold a list of those
    qualifier   the namespace before `name`
    bind        a new local. The words of `locals` are locals of unknown value
    shadows     words that are locals somewhere in the file, so that nothing is proved of them anywhere
    block       the label of the block that is opened or closed
    template    a template that is included, or with `define` a part of this one that starts here
    data        its whole context, and `key` one name in that
    any other   a list of rules, which scans the group's text. A rule with no groups skips its text
    """

    pattern: Annotated[str, compiled] = ""
    rules: str = ""  # In place of a pattern: all the rules of that list.
    # Where `name` is looked up, if it is no local and no key of the context: "declared" for the project's top-level
    # names, or a `space` of the query, such as "filter".
    space: str = ""
    of: str = ""  # `name` is a member of this local. "$" is the context, and so at first is ".".
    exposed_by: Regex = ""  # It means that member only if the declaration fits this.
    binds: str = ""  # A local that the text does not name, such as Go's ".".
    scope: Literal["", "opens", "closes", "reopens", "own"] = ""  # What it does to the block of locals.
    inherits: bool = False  # The included template sees this one's names too.
    path: str = ""  # The included template's name, made from that written. Its parts are as in `lookup`.


class TemplatesSpec(TopicSpec, topic="templates"):
    files: Regex  # The paths of its templates.
    needs_renderer: bool = False  # Such a file is a template only if some code renders it.
    inline: str = ""  # A file of code that has a template in a string holds this text.
    has_script: bool = (
        False  # The file's own script is its context, and has most of its names as occurrences.
    )
    has_parts: bool = False  # A name can also lead to a part that some template defines.
    # Regexes for the end of the path that a template's name leads to. The first that fits a file counts. `{name}`
    # is `{head}{tail}`, split after its last slash, `{beside}` is it taken from the file that names it, and `{owner}`
    # is the group of `owner` in that file's path.
    lookup: Strings = ()
    owner: Regex = ""
    separator: str = "/"  # What a template's name has between its folders.
    spelt: Regex = r"([^/]+)$"  # The part of a template's path that a file must hold to render it.
    like: str = ""  # The framework whose `rules` it has.
    # Lists of rules. The text is scanned with "declarations", if there is one, and then "markup".
    # An expression is scanned with "code", and a type with "type".
    rules: Mapping[str, tuple[Rule, ...]] = {}
    member: Annotated[str, compiled] = r"\.(?P<name>\w+)"
    calls_methods: bool = False  # Naming a method calls it.
    exposes: Regex = ""  # Which members of a handler's `@data` the template can name.
    globals: Words = frozenset()  # The spaces of a name that the context lacks.
    aliases: Strings = ()  # A file that registers a symbol under another name holds one of these.
    has_tables: bool = False  # That may be another file's symbol.
    spaces: Mapping[str, Regex] = {}
    # With these, a type can be named without its namespace. They are the files that import for their whole folder.
    imports: Strings = ()
