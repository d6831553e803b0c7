"""Whether other files can no longer name a symbol that is still there."""

import re

from codepith.analysis.breakage.entities import Entity

_OTHER_WAY = "it is now exported differently"


def lost_reach(old: Entity, new: Entity) -> str:
    """Why they cannot, or "". Of several overloads only some may be hidden, so those are not judged."""
    if len(new.symbols) > 1:
        return ""
    had, has = old.modifiers, new.modifiers
    # The other parts of a partial class see its private members; `private(set)` and `private[shop]` hide less.
    if "private" in has - had and not re.search(rb"\bpartial\s|private[(\[]", new.version.text):
        return "it is now private"
    if "export" not in had or _is_exported_apart(new):
        return ""
    if "export" not in has:
        return "it is no longer exported"
    return _OTHER_WAY if "default" in had ^ has else ""


def has_adapted(text: bytes, entity: Entity, problem: str) -> bool:
    """Whether a file already imports it in the new way: as the default, or by name."""
    by_name = re.search(rb"\{[^{}]*\b%b\b[^{}]*\}\s*from\b" % re.escape(entity.symbol.name.encode()), text)
    return problem == _OTHER_WAY and (by_name is None) == ("default" in entity.modifiers)


def _is_exported_apart(entity: Entity) -> bool:
    name = re.escape(entity.symbol.name.encode())
    statement = rb"\bexport\s*(?:(?:type\s*)?\{[^}]*|default\s+(?:\w+\()*|=\s*)\b%b\b" % name
    return re.search(statement, entity.version.text) is not None
