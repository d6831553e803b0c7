"""What a word may be, by its place in the parse, where the graph has not called it a use."""

import re

from codepith.edit.version import Version
from codepith.model import VALUE_KINDS, Kind, Symbol
from codepith.syntax.habits import habits_of
from codepith.syntax.rules import rules_of

MEMBER_KINDS = (Kind.METHOD, Kind.FIELD)


def is_unparsed(version: Version, offset: int) -> bool:
    """A template, a macro's body or broken code: no resolver has seen the word there."""
    node = version.node_at(offset, offset + 1)
    if node is None or any(each.is_error for each in version.ancestors(offset)):
        return True
    return not re.fullmatch(rb"[\w$@\x80-\xff#?!=:]+", version.text[node.start_byte : node.end_byte])


def is_exported(version: Version, offset: int) -> bool:
    """A string in `__all__` is as much a use as an import is."""
    variable = habits_of(version.language).export_list.encode()
    is_whole = version.text[offset - 1] in b"'\""
    statements = (node for node in version.ancestors(offset) if node.type == "expression_statement")
    return (
        bool(variable)
        and is_whole
        and any(version.text.startswith(variable, n.start_byte) for n in statements)
    )


def is_interpolated(version: Version, offset: int, name: str) -> bool:
    pattern = habits_of(version.language).interpolation.replace("NAME", re.escape(name))
    return bool(pattern and re.compile(pattern.encode()).match(version.text, offset - 1))


def is_short_for_member(version: Version, offset: int, member: Symbol) -> bool:
    """`{ total }`, or the variable `@total` behind an accessor. The graph sees only the variable."""
    node, mark = version.node_at(offset, offset + 1), rules_of(version.language).field_prefix.encode()
    if mark and version.text.endswith(mark, 0, offset):
        return not member.signature.startswith("def ")
    return node is not None and node.parent is not None and "shorthand" in node.type + node.parent.type


def is_label(version: Version, offset: int) -> bool:
    """`total:` or `total =` among arguments, in a literal or in a pattern."""
    node = version.node_at(offset, offset + 1)
    if node is None or node.parent is None or version.text[version.code_before(offset)] not in b"({,":
        return False
    if not re.compile(rb"\s*(?::(?![:=])|=(?![=>]))").match(version.text, node.end_byte):
        return False
    around = [each.type for each in version.ancestors(offset)][1:4]
    is_declared = re.search("param|declara|signature|definition", " ".join(around[:2]))
    return not is_declared and bool(re.search("argument|keyed|pattern|initializer", " ".join(around)))


def may_match_member(version: Version, offset: int, member: Symbol) -> bool:
    """Declarations that are no symbols and no uses: a local class's override, a literal's key, a named argument."""
    node = version.node_at(offset, offset + 1)
    if node is None or node.parent is None or member.kind not in MEMBER_KINDS:
        return False
    holder = node.parent
    if node not in (holder.child_by_field_name("name"), holder.child_by_field_name("key")):
        return False
    line = version.line_of(offset)
    known = next(
        (each for each in version.definitions if (each.line, each.name) == (line, member.name)), None
    )
    is_in_value = (
        known is not None and known.parent >= 0 and version.definitions[known.parent].kind in VALUE_KINDS
    )
    if known and not is_in_value and not (holder.parent and holder.parent.type == "object"):
        return False  # The graph has judged it by its class.
    if holder.type == "pair":
        return node.type == "property_identifier"
    if member.kind == Kind.FIELD:
        return holder.type == "keyword_argument"
    return (
        re.fullmatch(r"(?:function|method)_(?:definition|declaration|item)|method", holder.type) is not None
    )


def is_own_alias(version: Version, offset: int, name: str) -> bool:
    """The second word of `export { total as total }`, which the graph takes for the first."""
    return version.text.endswith(f" {name} as ".encode(), 0, offset)


def is_loose_in_macro(version: Version, offset: int, name: str) -> bool:
    """A word of a macro's input that is neither called nor part of a path. The macro can make it mean anything."""
    node = version.node_at(offset, offset + 1)
    if node is None or node.parent is None or node.parent.type != habits_of(version.language).macro_input:
        return False
    is_used = version.text.startswith((b"(", b"::", b"!"), offset + len(name.encode()))
    return not is_used and not version.text.endswith((b"::", b"."), 0, offset)
