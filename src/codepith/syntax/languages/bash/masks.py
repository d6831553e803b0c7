"""The grammar trips over some here-documents, and then reads their text as code."""

import re
from collections.abc import Callable

from tree_sitter import Node

from codepith.syntax.parsing import blanked

_HERE_DOCUMENT = re.compile(
    rb"""(?m)(?<!<)(?P<opening><<-?[ ]*['"\\]?(?P<word>[A-Za-z_]\w*)['"]?)(?P<rest>.*\n)"""
    rb"""(?P<body>(?s:.*?)^\t*(?P=word)$)"""
)


def repair(source: bytes, root: Node, parse: Callable[[bytes], Node]) -> bytes | None:
    """Turns each into a plain redirection. Only after a failure, since the commands inside them are uses."""
    plain = _HERE_DOCUMENT.sub(
        lambda found: b"<x".ljust(len(found["opening"])) + found["rest"] + blanked(found["body"]), source
    )
    return None if plain == source else plain
