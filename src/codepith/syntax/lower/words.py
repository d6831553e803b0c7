"""Finds the names in text that a grammar leaves unread, such as a macro's body."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codepith.facts import terms
from codepith.facts.terms import STEP, UNKNOWN
from codepith.syntax.lower.expressions import Expressions

_WORD = re.compile(
    rb"""//[^\n]*|/\*.*?\*/|"(?:[^"\\]|\\.)*"|'\\?.'|(?:\d|\$(?!crate::)|\#\#\s*)\w*|\w+(?=\s*\#\#)"""
    rb"|(?P<link>(?<!\.)\.|->|::|@selector\()?(?P<word>[A-Za-z_\x80-\xff][\w\x80-\xff]*+)(?P<call>!?\()?",
    re.DOTALL,
)


def read_words(node: Node, expressions: Expressions) -> Iterator[tuple[int, str, str, str]]:
    """The offset, name, role and term of each. Nothing is known of a member's receiver."""
    term, end = UNKNOWN, -1
    for match in _WORD.finditer(node.text or b""):
        if not match["word"]:
            continue
        offset, name = node.start_byte + match.start("word"), match["word"].decode(errors="replace")
        if match["link"]:
            is_path = match["link"] == b"::" and match.start() == end
            tag = terms.CALLED_MEMBER if match["call"] else terms.MEMBER
            term = f"{term if is_path else UNKNOWN}{STEP}{tag}{name}"
        elif name == "crate":
            term = terms.MODULE + name
        elif name in ("self", "super") and match.string.startswith(b"::", match.end()):
            term = expressions.module_around(node, name == "super")
        elif name in ("self", "Self", "this", "super"):
            term = UNKNOWN
        elif match.string.startswith(b"::", match.end()):
            term = expressions.name(name, offset, terms.TYPE_NAME)
        else:
            term = expressions.name(name, offset, terms.CALLED_NAME if match["call"] else terms.VALUE_NAME)
        end = match.end("word")
        yield offset, name, terms.CALLS if match["call"] else terms.READS, term


def read_template(node: Node, pattern: str, expressions: Expressions) -> Iterator[tuple[int, str, str, str]]:
    """The same for the names inside a string, such as `{limit}` in a format."""
    for match in re.finditer(pattern.encode(), node.text or b""):
        if match[1]:
            offset, name = node.start_byte + match.start(1), match[1].decode(errors="replace")
            yield offset, name, terms.READS, expressions.name(name, offset, terms.VALUE_NAME)
