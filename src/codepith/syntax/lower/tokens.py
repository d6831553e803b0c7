"""Occurrences in text that a grammar leaves unparsed, such as a macro's body or a format string."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from codepith.facts.paths import UNKNOWN, AccessPath, Member, ModuleRef, Space
from codepith.facts.records import Role
from codepith.syntax.lower.expressions import Expressions, bounded

_TOKEN = re.compile(
    rb"""//[^\n]*|/\*.*?\*/|"(?:[^"\\]|\\.)*"|'\\?.'|(?:\d|\$(?!crate::)|\#\#\s*)\w*|\w+(?=\s*\#\#)"""
    rb"|(?P<link>(?<!\.)\.|->|::|@selector\()?(?P<word>[A-Za-z_\x80-\xff][\w\x80-\xff]*+)(?P<call>!?\()?",
    re.DOTALL,
)


class Token(NamedTuple):
    offset: int
    name: str
    role: Role
    path: AccessPath


def names_in_tokens(node: Node, expressions: Expressions) -> Iterator[Token]:
    """Nothing is known of a member's receiver, unless `::` joins the two."""
    path: AccessPath = UNKNOWN
    end = -1
    for match in _TOKEN.finditer(node.text or b""):
        if not match["word"]:
            continue
        offset, name = node.start_byte + match.start("word"), match["word"].decode(errors="replace")
        is_called, starts_path = bool(match["call"]), match.string.startswith(b"::", match.end())
        if match["link"]:
            continues_path = match["link"] == b"::" and match.start() == end
            path = Member(bounded(path) if continues_path else UNKNOWN, name, is_called)
        elif name == "crate":
            path = ModuleRef(name)
        elif name in ("self", "super") and starts_path:
            path = expressions.module_around(node, name == "super")
        elif name in ("self", "Self", "this", "super"):
            path = UNKNOWN
        else:
            path = expressions.name(
                name, offset, Space.TYPE if starts_path else Space.CALLED if is_called else Space.VALUE
            )
        end = match.end("word")
        yield Token(offset, name, Role.CALL if is_called else Role.READ, path)


def names_in_template(node: Node, pattern: str, expressions: Expressions) -> Iterator[Token]:
    """The names inside a string, such as `limit` in `"{limit}"`."""
    for match in re.finditer(pattern.encode(), node.text or b""):
        if match[1]:
            offset, name = node.start_byte + match.start(1), match[1].decode(errors="replace")
            yield Token(offset, name, Role.READ, expressions.name(name, offset, Space.VALUE))
