"""Whether the definitions that a body brings are the ones that belong at its place."""

import re
from collections.abc import Sequence

from codepith.edit.validate.damage_check import REPEATABLE_KINDS
from codepith.edit.version import Version, indent_of
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, VALUE_KINDS, Definition, Kind


def stray_method(old: Version, anchor: Definition, defined: Sequence[Definition], body: str) -> str:
    """Inserting beside a class does not put a method into it."""
    first = next((line for line in body.split("\n") if line.strip()), "")
    is_deeper = len(indent_of(first.encode())) > len(old.indent_at(anchor.start))
    for each in defined if anchor.kind in TYPE_KINDS | {Kind.EXTENSION} else ():
        takes_receiver = re.search(r"\((?:&|mut )*(?:self|cls)\b", each.signature)
        if (each.kind == Kind.FUNCTION and takes_receiver) or (each.kind in CALLABLE_KINDS and is_deeper):
            return (
                f"{each.name} would be outside {anchor.qualified}. To add a member, insert it beside another"
            )
    return ""


def misfit(
    old: Version, target: Definition, defined: Sequence[Definition], new: Version, *, replaces: bool
) -> str:
    """Why the definitions that a body brings are not what belongs at `target`'s place, or ""."""
    owner = old.definitions[target.parent].qualified if target.parent >= 0 else ""
    for each in defined if target.kind != Kind.SECTION else ():
        if (new.definitions[each.parent].qualified if each.parent >= 0 else "") != owner:
            return f"{each.name} would not be in {owner or 'the top level'}. Check the body's brackets and indents"
    namesakes = [each.qualified for each in defined if each.name == target.name]
    if replaces and target.qualified != target.name and namesakes == [target.name]:
        return (
            f"body defines {target.name}, not {target.qualified}. Send the whole declaration, with its owner"
        )
    if not replaces or namesakes:
        return ""
    for kinds in (CALLABLE_KINDS, TYPE_KINDS, VALUE_KINDS, OUTLINE_KINDS, {target.kind}):
        if target.kind in kinds and any(each.kind in kinds for each in defined):
            known = {each.qualified for each in old.definitions if each.kind not in REPEATABLE_KINDS}
            clash = next((each.qualified for each in defined if each.qualified in known), "")
            return f"body defines {clash}, which exists, and not {target.qualified}" if clash else ""
    return f"body does not define {target.name}. Send the whole declaration, from its first line"
