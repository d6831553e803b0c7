"""The checks of a name that is still there, but is now hidden, means something else or is written in another way."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from codepith.analysis.breakage.codebase import Codebase
from codepith.analysis.breakage.damage import Break, Damage
from codepith.analysis.breakage.symbol_diff import SymbolDiff, SymbolGroup
from codepith.facts.signatures import Access, CallSite
from codepith.graph.edges import REFERENCES, EdgeKind
from codepith.model import Kind, Symbol

_EXPORTED_DIFFERENTLY = "it is now exported differently"
_EXPORT_STATEMENT = rb"\bexport\s*(?:(?:type\s*)?\{[^}]*|default\s+(?:\w+\()*|=\s*)\b%b\b"
_AS_VALUE = (EdgeKind.READ, EdgeKind.WRITE)
_FUNCTION = re.compile(rb"\b(?:lambda|func|function|fn|Fn\w*|Callable|Function|Func|Action)\b|\) *[=-]>")
# A value that is worked out, or that another name holds, can be anything.
_COMPUTED = re.compile(rb"=\s*(?!(?i:true|false|none|null|nil)\b)[A-Za-z_$(]")


class _Use(NamedTuple):
    kind: EdgeKind
    call: CallSite | None
    through_type: bool  # It is written after its type's name.


class AccessChange(NamedTuple):
    problem: str
    breaks: Callable[[_Use], bool]
    certain: bool = False


def lost_visibility(old: SymbolGroup, new: SymbolGroup) -> str:
    """How it was hidden, or "". Of several overloads only some may be, so those are not judged."""
    if len(new.symbols) > 1:
        return ""
    had, has, text = old.modifiers, new.modifiers, new.source.text
    # The other parts of a partial class see its private members; `private(set)` and `private[shop]` hide less.
    if "private" in has - had and not re.search(rb"\bpartial\s|private[(\[]", text):
        return "it is now private"
    if "export" not in had or re.search(_EXPORT_STATEMENT % re.escape(new.symbol.name.encode()), text):
        return ""
    if "export" not in has:
        return "it is no longer exported"
    return _EXPORTED_DIFFERENTLY if "default" in had ^ has else ""


def hidden_uses(code: Codebase, new: SymbolGroup, problem: str) -> Iterator[Break]:
    named_import = re.compile(rb"\{[^{}]*\b%b\b[^{}]*\}\s*from\b" % re.escape(new.symbol.name.encode()))
    # Where its module has other exports, a use of a hidden name no longer leads to it.
    uses = [*code.relations.incoming(new.symbol), *code.relations.dangling(new.symbol)]
    for use in (each for each in uses if each.file != new.symbol.file):
        imports_default = named_import.search(code.view.text(use.file)) is None
        if problem != _EXPORTED_DIFFERENTLY or imports_default != ("default" in new.modifiers):
            yield Break(use, problem, use.certain)


def unshadowed_uses(code: Codebase, diff: SymbolDiff) -> Iterator[Damage]:
    """The uses of a removed nested symbol, which now mean the namesake that it used to shadow."""
    outer = {each.name for each in diff.old.symbols if not each.is_local}
    shadows = [each for each in diff.old.symbols if each.is_local and each.name in outer]
    now = {each.qualified: each for each in diff.new.symbols} if shadows else {}
    for gone in (each for each in shadows if each.qualified not in now):
        if function := now.get(gone.qualified.rpartition(".")[0]):
            uses = [each for each in code.relations.outgoing(function, REFERENCES) if each.name == gone.name]
            bare = (each for each in uses if each.target.parent < 0 and each.target.path == gone.path)
            breaks = [Break(each, f"it now means the one at line {each.target.line}", False) for each in bare]
            yield Damage(gone, "removed", breaks)


def access_change(old: SymbolGroup, new: SymbolGroup) -> AccessChange | None:
    """A method that became a property or the reverse, a lost setter, or a change of `static`."""
    rules = new.source.spec.calls
    if old.is_called and new.is_read and not rules.bare_calls:
        if new.has_getter or not _may_hold_function(new):
            problem = f"it is now a {'property' if new.has_getter else new.symbol.kind}"
            certain = new.has_getter and not _may_hold_function(new)
            return AccessChange(problem, lambda use: use.call is not None, certain)
    elif old.is_read and new.is_called and not rules.bare_calls:
        if not _may_hold_function(old):
            problem = f"it is now a {new.symbol.kind}"
            return AccessChange(problem, lambda use: not use.call and use.kind in _AS_VALUE, old.has_getter)
    elif new.has_getter and not new.has_setter and (old.has_setter or old.symbol.kind == Kind.FIELD):
        return AccessChange("it has no setter", lambda use: use.kind is EdgeKind.WRITE, True)
    # Of several overloads only some may have changed, so those are not judged.
    is_lone = len(old.symbols) == len(new.symbols) == 1
    if is_lone and new.symbol.kind in (Kind.METHOD, Kind.FIELD) and new.symbol.parent >= 0:
        if "static" in old.modifiers - new.modifiers:
            return AccessChange("it is no longer static", lambda use: use.through_type)
        if "static" in new.modifiers - old.modifiers and rules.statics_apart:
            return AccessChange("it is now static", _is_through_instance)
    return None


def wrong_accesses(code: Codebase, symbol: Symbol, change: AccessChange) -> Iterator[Break]:
    # Where fields and methods are looked up apart, a use in the old way finds nothing.
    yield from (Break(use, change.problem, True) for use in code.relations.dangling(symbol) if use.certain)
    owner = re.escape("".join(symbol.qualified.split(".")[-2:-1]))
    type_before = re.compile(rf"\b(?:{owner}\.|(?:{owner}|self|static)::)\$?$")
    for use in code.relations.incoming(symbol):
        through_type = type_before.search(code.line_at(use)[: use.location.column - 1]) is not None
        if use.kind is not EdgeKind.IMPORT and change.breaks(_Use(use.kind, code.call_at(use), through_type)):
            yield Break(use, change.problem, change.certain and use.certain)


def _is_through_instance(use: _Use) -> bool:
    return not use.through_type and use.call is not None and use.call.access is not Access.BARE


def _may_hold_function(group: SymbolGroup) -> bool:
    if group.has_getter:  # The arrow before its own return type is no sign of one.
        return bool(_FUNCTION.search(group.text.replace(b") ->", b")", 1)))
    return bool(_FUNCTION.search(group.text) or _COMPUTED.search(group.text))
