"""The check of a symbol that is still there, but that other files can no longer name as they do."""

import re
from collections.abc import Iterator

from codepith.analysis.breakage.codebase import Codebase
from codepith.analysis.breakage.damage import Break
from codepith.analysis.breakage.groups import SymbolGroup

_EXPORTED_DIFFERENTLY = "it is now exported differently"


def lost_visibility(old: SymbolGroup, new: SymbolGroup) -> str:
    """How it was hidden, or "". Of several overloads only some may be, so those are not judged."""
    if len(new.symbols) > 1:
        return ""
    had, has = old.modifiers, new.modifiers
    # The other parts of a partial class see its private members; `private(set)` and `private[shop]` hide less.
    if "private" in has - had and not re.search(rb"\bpartial\s|private[(\[]", new.source.text):
        return "it is now private"
    export_statement = rb"\bexport\s*(?:(?:type\s*)?\{[^}]*|default\s+(?:\w+\()*|=\s*)\b%b\b" % _escaped_name(
        new
    )
    if "export" not in had or re.search(export_statement, new.source.text):
        return ""
    if "export" not in has:
        return "it is no longer exported"
    return _EXPORTED_DIFFERENTLY if "default" in had ^ has else ""


def hidden_uses(code: Codebase, new: SymbolGroup, problem: str) -> Iterator[Break]:
    named_import = re.compile(rb"\{[^{}]*\b%b\b[^{}]*\}\s*from\b" % _escaped_name(new))
    for use in (each for each in code.relations.incoming(new.symbol) if each.file != new.symbol.file):
        imports_default = named_import.search(code.view.text(use.file)) is None
        if problem != _EXPORTED_DIFFERENTLY or imports_default != ("default" in new.modifiers):
            yield Break(use, problem, use.certain)


def _escaped_name(group: SymbolGroup) -> bytes:
    return re.escape(group.symbol.name.encode())
