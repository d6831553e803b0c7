"""Whether an edit that parses leaves the code around it meaning what it did."""

import re
from collections import Counter
from collections.abc import Sequence

from codepith.edit.splices import Splice, moved, new_spans
from codepith.edit.validate.numbering import left_without_value
from codepith.edit.version import Version
from codepith.model import VALUE_KINDS, Definition, Kind
from codepith.syntax.habits import habits_of

REPEATABLE_KINDS = frozenset({Kind.EXTENSION, Kind.MODULE, Kind.SECTION, Kind.RULE, Kind.KEY, Kind.MACRO})
_NAMESAKE_MARK = re.compile(rb"@|#\[|(?:get|set|static)\s")


def damage(old: Version, new: Version, splices: Sequence[Splice]) -> str:
    """What would happen to code outside the splices, or ""."""
    return (
        _damaged_symbol(old, new, splices)
        or _changed_neighbour(old, new, splices)
        or _doubled(old, new)
        or _overloaded(old, new)
        or _late_preamble(old, new)
        or _repeated_statement(old, new)
        or left_without_value(old, new)
    )


def _damaged_symbol(old: Version, new: Version, splices: Sequence[Splice]) -> str:
    ends = {(each.start, each.qualified): each.end for each in new.definitions}
    for each in old.definitions:
        if any(start <= each.start < end for start, end, _ in splices):
            continue
        start, end = moved(each.start, splices), moved(each.end - 1, splices) + 1
        # A declaration with no closing mark ends where its last member does.
        is_open = any(each.start < other.start <= each.end <= old.line_end(other.end) for other in splices)
        found = ends.get((start, each.qualified))
        if found == end or (found and is_open):
            continue
        if not _survives(old, each, new, start, end):
            return f"{each.kind} {each.qualified} at line {each.line} would be swallowed or cut"
    return ""


def _survives(old: Version, definition: Definition, new: Version, start: int, end: int) -> bool:
    """Some spans rightly depend on their neighbours: a section's, and that of one name in a statement."""
    if definition.kind == Kind.SECTION:
        return any(each.start == start and each.name == definition.name for each in new.definitions)
    shares_statement = definition.kind in VALUE_KINDS or b"," in (
        old.text[definition.end : definition.end + 1],
        old.text[old.code_before(definition.start) :][:1],
    )
    same = (each for each in new.definitions if each.qualified == definition.qualified)
    return shares_statement and any(each.start < end and start < each.end for each in same)


def _changed_neighbour(old: Version, new: Version, splices: Sequence[Splice]) -> str:
    """The token on each side must sit in the same place in the tree. This guards code that is no symbol."""
    if any(each.kind == Kind.SECTION for each in old.definitions):
        return ""
    for splice, (_, new_end) in zip(splices, new_spans(splices), strict=True):
        for offset in (old.code_before(splice.start), old.code_after(splice.end)):
            if 0 <= offset < len(old.text) and not any(start <= offset < end for start, end, _ in splices):
                was = [node.type for node in old.ancestors(offset)]
                now = [node.type for node in new.ancestors(moved(offset, splices))]
                if was != now and "ERROR" not in was:
                    return f"the code beside it, at line {old.line_of(offset)}, would change its meaning"
        if new_end == len(new.text) or splice.text.rstrip() != splice.text:
            continue
        # An open comment can end at the next comment's closing mark, and leave no trace in the tree.
        comment = new.comment_at(new_end - 1) if splice.text else None
        if comment and comment.start_byte < new_end and comment.end_byte > new.line_end(new_end) + 1:
            return "its last comment is not closed"
    return ""


def _doubled(old: Version, new: Version) -> str:
    def counted(version: Version) -> Counter[tuple[str, str, str]]:
        # Two traits can ask one type for the same method.
        blocks = {
            n: each.signature for n, each in enumerate(version.definitions) if each.kind == Kind.EXTENSION
        }
        return Counter(
            (
                each.kind,
                each.qualified,
                blocks.get(each.parent, "") + each.signature * (each.kind not in VALUE_KINDS),
            )
            for each in version.definitions
            if each.kind not in REPEATABLE_KINDS
            and each.name not in ("_", "init")
            and not version.text.startswith(b"#[cfg", each.start)
        )

    before, after = counted(old), counted(new)
    for kind, qualified, signature in after - before:
        if after[kind, qualified, signature] > 1:
            return f"{kind} {qualified} would be defined twice"
    return ""


def _overloaded(old: Version, new: Version) -> str:
    """Where there are no overloads, a second definition hides the first or does not compile."""

    def counted(version: Version) -> Counter[tuple[str, str, int]]:
        # Decorators and accessors make namesakes lawful, and so do several documents in one file.
        return Counter(
            (each.kind, each.qualified, version.definitions[each.parent].start if each.parent >= 0 else -1)
            for each in version.definitions
            if each.kind in (Kind.FUNCTION, Kind.METHOD, Kind.CLASS, Kind.STRUCT, Kind.KEY)
            and each.name not in ("_", "init")
            and not _NAMESAKE_MARK.match(version.text, each.start)
            and not (each.kind == Kind.KEY and b"\n---" in version.text)
        )

    if not habits_of(old.language).one_per_name:
        return ""
    repeated = {key[:2] for key, count in counted(old).items() if count > 1}
    doubles = (key for key, count in counted(new).items() if count > 1 and key[:2] not in repeated)
    return next((f"{kind} {qualified} would be defined twice" for kind, qualified, _ in doubles), "")


def _late_preamble(old: Version, new: Version) -> str:
    """A body that was written as a file of its own brings a package line or imports."""
    types = habits_of(old.language).preamble

    def late(version: Version) -> int:
        first = version.definitions[0].start if version.definitions else len(version.text)
        nodes = [node for node in version.layers[0].root.named_children if node.type in types]
        return sum(node.start_byte > first or (node.type == types[0] and node != nodes[0]) for node in nodes)

    if types and late(new) > late(old):
        return "a package line or an import would not be at the top. Add it there with an ordinary editor"
    return ""


def _repeated_statement(old: Version, new: Version) -> str:
    def repeats(version: Version) -> int:
        nodes = version.layers[0].root.named_children
        texts = [version.text[node.start_byte : node.end_byte] for node in nodes if node.type in types]
        return len(texts) - len(set(texts))

    types = habits_of(old.language).once_only
    return "body repeats an import that the file has" if types and repeats(new) > repeats(old) else ""
