"""Shorthands in a component's markup, where one word is both a key and a value: `<Row {item}>`, `[a]="{item}"`."""

import re

from codepith.edit.source_change import TextEdit
from codepith.syntax.questions.words import string_at
from codepith.syntax.source_file import SourceFile

_REACH = 2000  # Bytes.
_MARKUP_FILES = (".vue", ".svelte", ".astro", ".html", ".svg")
_IN_TAG = re.compile(r"""<[A-Za-z](?:[^<>"{}]|"[^"]*"|\{(?:[^{}]|\{[^{}]*\})*\})*\s\Z""")
_DIRECTIVE = re.compile(r"(?:(?P<vue>(?:v-bind)?:)|(?:bind|class|style):)\Z")
_IN_BINDING = re.compile(r"""\s(?:[\[(*@:#]|v-)[^\s=]*="[^"]*\Z""")
_CLOSED = re.compile(r"\([^(){}\[\]]*\)|\[[^(){}\[\]]*\]|\{[^(){}\[\]]*\}")
_ENDS_AN_ITEM = re.compile(r"\s*(?:\}|,(?!\s*(?:plural|select)\s*,))")


def spelt_out(source: SourceFile, start: int, end: int, key: str, value: str) -> TextEdit | None:
    """The edit that gives the key and the value a word each. None if the word is no such shorthand."""
    before = source.text[max(0, start - _REACH) : start].decode(errors="replace")
    after = source.text[end : end + 100].decode(errors="replace")
    if not _is_in_markup(source, start):
        return None
    if before.endswith("{") and after.startswith("}") and _IN_TAG.search(before[:-1]):
        return TextEdit(start - 1, end + 1, f"{key}={{{value}}}".encode())
    if (directive := _DIRECTIVE.search(before)) and re.match(r"[\s/>]", after):
        text = f'{key}="{value}"' if directive["vue"] else f"{key}={{{value}}}"
        return TextEdit(start, end, text.encode()) if _IN_TAG.search(before[: directive.start()]) else None
    if before.rstrip().endswith(("{", ",")) and _ENDS_AN_ITEM.match(after) and _is_in_object(before):
        return TextEdit(start, end, f"{key}: {value}".encode())
    return None


def _is_in_markup(source: SourceFile, offset: int) -> bool:
    text = source.text
    if not source.path.lower().endswith(_MARKUP_FILES):
        return text.rfind(b"template:", 0, offset) >= 0 and bool(string_at(source, offset))
    is_front_matter = text.startswith(b"---") and text.find(b"\n---", 0, offset) < 0
    return not is_front_matter and text.rfind(b"<script", 0, offset) <= text.rfind(b"</script", 0, offset)


def _is_in_object(before: str) -> bool:
    """Whether the innermost open bracket is an object's, and not one that starts an expression or a block."""
    is_in_binding = _IN_BINDING.search(before) is not None
    while (shorter := _CLOSED.sub("_", before)) != before:
        before = shorter
    outside, brace, inside = before.rpartition("{")
    if not brace or "(" in inside or "[" in inside or not outside.rstrip().endswith(tuple('({[,=:?|&"')):
        return False
    if outside.endswith("{"):
        return outside.endswith("={")
    return "{" in outside or is_in_binding
