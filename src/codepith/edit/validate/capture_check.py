"""Whether a new name would meet another thing of that name in one file."""

import re
from collections.abc import Iterator

from codepith.edit.refactor.new_names import clash
from codepith.edit.version import Version
from codepith.model import CALLABLE_KINDS

_MEMBER_ACCESS = (b".", b"->", b"::")
# Spelt like a variable, but looked up elsewhere.
_LABEL_NODES = ("property_identifier", "field_identifier")
_LABEL_PARENTS = ("keyword_argument", "value_argument_label", "name_colon")


def check_capture(path: str, version: Version, offsets: set[int], new_name: str) -> None:
    """A bare use under its new name must not meet another thing of that name, nor hide one."""
    bare = [offset for offset in offsets if _is_bare(version, offset)]
    if not bare:
        return
    functions = [each for each in version.definitions if each.kind in CALLABLE_KINDS]
    members = {
        version.offset_of(m.line, m.column): m.parent for m in version.definitions if m.name == new_name
    }
    for offset in _words(version, new_name):
        function = next((each for each in functions if each.start <= offset < each.end), None)
        scope = function
        if offset in members:
            scope = version.definitions[members[offset]] if members[offset] >= 0 else None
        is_near = scope is None or any(scope.start <= use < scope.end for use in bare)
        is_call = offset not in members and version.text.startswith(new_name.encode() + b"(", offset)
        if is_near or is_call:
            line = version.text[version.line_start(offset) : version.line_end(offset)].decode().strip()
            raise clash(new_name, f"{path}:{version.line_of(offset)} {line[:160]}")


def _words(version: Version, name: str) -> Iterator[int]:
    word = rb"(?<![\w$\x80-\xff])" + re.escape(name.encode()) + rb"(?![\w$\x80-\xff])"
    for match in re.finditer(word, version.text):
        node = version.node_at(*match.span())
        if node and node.is_named and node.byte_range == match.span() and _is_bare(version, match.start()):
            yield match.start()


def _is_bare(version: Version, offset: int) -> bool:
    node = version.node_at(offset, offset + 1)
    if node is None or node.type in _LABEL_NODES or "string" in node.type:
        return False
    if node.parent and node.parent.type in _LABEL_PARENTS and node.prev_sibling is None:
        return False
    end = version.code_before(offset) + 1
    return not version.text.endswith(_MEMBER_ACCESS, 0, end) or version.text.endswith(b"...", 0, end)
