"""The checks of a type that lost a base or its constructor, or that gained an abstract method."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from posixpath import dirname

from codepith.analysis.breakage.codebase import Codebase
from codepith.analysis.breakage.damage import Break, Damage
from codepith.analysis.breakage.symbol_diff import SymbolGroup
from codepith.cancellation import checkpoint
from codepith.graph.edges import EdgeKind
from codepith.model import TYPE_KINDS, Kind, Symbol
from codepith.syntax.constructors import is_constructor
from codepith.syntax.spec import spec_of

_BASE_KINDS = TYPE_KINDS | {Kind.MODULE}  # Ruby's mixins are modules.
_INTERFACE_KINDS = (Kind.INTERFACE, Kind.TRAIT)
_ABSTRACT_TYPE = re.compile(r"\b(?:abstract|ABC)\b")


def dropped_bases(old: SymbolGroup, new: SymbolGroup) -> list[str]:
    """The names that it was written to derive from, and is no more."""
    if old.symbol.kind not in _BASE_KINDS:
        return []
    return sorted(old.bases - new.bases - set(old.source.spec.library.empty_bases))


def check_bases(code: Codebase, subtype: Symbol, dropped: Sequence[str], damage: Damage) -> None:
    """Finds the uses of members that it inherited from the dropped bases."""
    relations, family = code.relations, spec_of(subtype.file.language).family
    kept = relations.ancestors(subtype)
    damage.lost_bases = [name for name in dropped if all(each.name != name for each in kept)]
    # Any type of such a name will do. A namesake does no harm: only uses that now find nothing are listed.
    bases = [
        each
        for name in damage.lost_bases
        for each in code.view.symbols_named(name)
        if each.kind in _BASE_KINDS and each != subtype and spec_of(each.file.language).family == family
    ]
    supertypes = dict.fromkeys(each for base in bases for each in [base, *relations.ancestors(base)])
    lost = [member for each in supertypes if each not in kept for member in _members(code, each)]
    # An external type that is still among its bases may have a member of the same name.
    own = _members(code, subtype)
    certain = not (own and relations.has_external_ancestor(own[0]))
    for name, member in sorted({each.name: each for each in reversed(lost)}.items()):
        checkpoint()
        uses = relations.dangling(member._replace(file=subtype.file, qualified=f"{subtype.qualified}.{name}"))
        problem = f"{name} came from {_owner(member)}"
        damage.breaks += (Break(use, problem, certain) for use in uses if use.certain)
    remaining = (member for each in [subtype, *kept] for member in _members(code, each))
    if any(map(is_constructor, lost)) and not any(map(is_constructor, remaining)):
        damage.breaks += stale_constructions(code, subtype.path, subtype.qualified)


def stale_constructions(code: Codebase, path: str, qualified: str) -> Iterator[Break]:
    """Calls that still pass arguments to a type that lost its constructor. It may inherit another."""
    for each in code.view.symbols_named(qualified.rpartition(".")[2]):
        is_that_type = each.kind in TYPE_KINDS and (each.path, each.qualified) == (path, qualified)
        for use in code.relations.incoming(each) if is_that_type else ():
            call = code.call_at(use) if use.kind is EdgeKind.CALL else None
            if call and (call.positional or call.keywords):
                yield Break(use, "still passes arguments", False)


def is_abstract(method: SymbolGroup) -> bool:
    symbol, pattern = method.symbol, method.source.spec.calls.abstract
    owner = method.source.parent_of(symbol)
    if symbol.kind != Kind.METHOD or owner is None or is_constructor(symbol):
        return False
    text = method.source.text[symbol.start : symbol.end].decode()
    is_bodiless = not re.search(r"[{=]|\?\s*[(<]", text) and not method.modifiers & {"optional", "static"}
    return (
        "abstract" in method.modifiers
        or (owner.kind in _INTERFACE_KINDS and is_bodiless)
        or bool(pattern and re.search(pattern, text))
    )


def missing_implementations(code: Codebase, method: Symbol) -> Iterator[Break]:
    """The concrete subtypes of an abstract method's owner that neither have nor inherit their own."""
    relations = code.relations
    implementers = set(map(_owner, relations.overrides(method)))
    for subtype in relations.descendants(code.view.symbol(method.file, method.parent)):
        is_concrete = subtype.kind not in _INTERFACE_KINDS and not _ABSTRACT_TYPE.search(subtype.signature)
        hierarchy = [subtype, *relations.ancestors(subtype)] if is_concrete else []
        if hierarchy and implementers.isdisjoint(each.qualified for each in hierarchy):
            yield Break.at_declaration(subtype, method, "does not implement it")
    if spec_of(method.file.language).types.embedding:
        interface = code.view.symbol(method.file, method.parent)
        others = {each.name for each in _members(code, interface) if each.kind == Kind.METHOD} - {method.name}
        for name in sorted(others)[:1]:
            for owner in (
                owner for each in code.view.symbols_named(name) for owner in _receivers(code, each)
            ):
                if _lacks_only(code, owner, interface, method.name):
                    yield Break.at_declaration(owner, method, "does not implement it")


def unfitted_interfaces(code: Codebase, gone: Symbol) -> Iterator[Break]:
    """In Go, the interfaces that a type fitted until it lost this method."""
    if gone.kind != Kind.METHOD or not spec_of(gone.file.language).types.embedding:
        return
    asked = (
        each for each in code.view.symbols_named(gone.name) if each.kind == Kind.METHOD and each.parent >= 0
    )
    for method, owner in product(asked, _receivers(code, gone)):
        interface = code.view.symbol(method.file, method.parent)
        if interface.kind == Kind.INTERFACE and _lacks_only(code, owner, interface, gone.name):
            yield Break.at_declaration(owner, method, f"no longer fits {interface.name}")


def _receivers(code: Codebase, method: Symbol) -> list[Symbol]:
    """The concrete type that a Go method is declared on."""
    return [
        each
        for each in code.view.symbols_named(_owner(method))
        if each.kind in TYPE_KINDS - {Kind.INTERFACE} and dirname(each.path) == dirname(method.path)
    ]


def _lacks_only(code: Codebase, concrete: Symbol, interface: Symbol, name: str) -> bool:
    """Nothing says that it was meant to fit, so some file must name the two, and it may embed no library's type."""
    bases = [each for each in code.relations.ancestors(concrete) if each.kind != Kind.INTERFACE]
    members = [member for each in (concrete, *bases) for member in _members(code, each)]
    wanted = {each.name for each in _members(code, interface) if each.kind == Kind.METHOD}
    if wanted - {each.name for each in members} != {name}:
        return False
    embeds = any(
        each.kind == Kind.FIELD and re.fullmatch(rf"\*?(?:\w+\.)?{each.name}", each.signature)
        for each in members
    )
    one, other = ({each.file, *code.view.files_using(each.name)} for each in (concrete, interface))
    return not embeds and not one.isdisjoint(other)


def _members(code: Codebase, owner: Symbol) -> list[Symbol]:
    """Also those that stand outside it, as Go's methods do, in the files of its folder."""
    folder, files = dirname(owner.path), [owner.file]
    if spec_of(owner.file.language).types.extensible:
        files += [each for each in code.view.files_using(owner.name) if dirname(each.path) == folder]
    symbols = (each for file in dict.fromkeys(files) for each in code.view.symbols_in(file))
    return [each for each in symbols if _owner(each) == owner.qualified]


def _owner(member: Symbol) -> str:
    return member.qualified.rpartition(".")[0]


def is_still_inherited(code: Codebase, gone: Symbol) -> bool:
    """Whether the type that lost a member gets one of that name from a base, as after pulling it up."""
    owner = gone.qualified.rpartition(".")[0]
    owners = (each for each in code.current_version(gone.path).symbols if each.qualified == owner)
    bases = {(base.path, base.ordinal) for each in owners for base in code.relations.ancestors(each)}
    return any((each.path, each.parent) in bases for each in code.view.symbols_named(gone.name))
