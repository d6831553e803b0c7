"""Names in a block that has a glob import, or in a lambda that runs on a receiver.

In Kotlin's `with(cart) { total() }`, `total` is sought among the members of `cart` before the scopes outside.
"""

from typing import TYPE_CHECKING, NamedTuple

from codepith.facts import paths
from codepith.facts.paths import FILE_SCOPE, AccessPath, Space
from codepith.graph.units import Unit
from codepith.graph.values import UNKNOWN, Named, Value, Values, merged

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


class Block(NamedTuple):
    sources: list[AccessPath]  # Whose members it sees.
    scope: int  # The type or namespace that it lies in.
    is_receiver: bool


def blocks_of(unit: Unit, root: paths.Name) -> list[Block]:
    """The blocks with globs around a name, the innermost first."""
    blocks = [list(map(unit.interface.block_glob, numbers)) for numbers in root.blocks]
    return [Block([each.source for each in globs], globs[0].scope, globs[0].is_receiver) for globs in blocks]


def through_blocks(resolver: "Resolver", unit: Unit, root: paths.Name) -> Values:
    name, space = root.name, root.space
    outer = resolver.resolve(unit, paths.Name(name, space, root.scope))
    is_called, is_weak = space is Space.CALLED, unit.spec.modules.glob_imports == "weak"
    found: list[Value] = []
    is_open = False  # An unknown receiver comes first.
    for block in blocks_of(unit, root):
        if _is_member(resolver, unit, outer, root.scope, FILE_SCOPE if is_weak else block.scope):
            break
        if not block.is_receiver:
            given = resolver.exports.through_globs(unit, block.sources, name, is_called)
        else:
            given = _of_receiver(resolver, unit, block.sources[0], space, name)
            is_open |= UNKNOWN in given
        found += [each for each in given if each is not UNKNOWN]
        # Arguments choose among the methods of several receivers, and they are not read.
        if found and not is_weak and not (block.is_receiver and is_called):
            outer = ()
            break
    if found:
        known = {decl for each in found if type(each) is Named for decl in each.decls}
        found += [each for each in outer if type(each) is Named and known.isdisjoint(each.decls)]
    values = merged(found) or outer
    return _with_unknown_receiver(resolver, unit, values, name) if is_open else values


def _is_member(resolver: "Resolver", unit: Unit, values: Values, inner: int, outer: int) -> bool:
    """Whether they are members of a type that lies between two scopes, and so is searched first."""
    receivers = [each.receiver.decl for each in values if type(each) is Named and each.receiver]
    decl = unit.decl(inner) if inner >= 0 and receivers else None
    while decl is not None and decl.ordinal != outer:
        if resolver.hierarchy.type_at(decl) in receivers:
            return True
        decl = decl.container
    return False


def _of_receiver(resolver: "Resolver", unit: Unit, receiver: AccessPath, space: Space, name: str) -> Values:
    if space is Space.TYPE or not resolver.units.named(name, unit.family):
        return ()
    is_called = space is Space.CALLED
    return tuple(
        each
        for each in resolver.resolve(unit, paths.Member(receiver, name, is_called))
        if each is UNKNOWN or (type(each) is Named and each.decls[0].is_callable == is_called)
    )


def _with_unknown_receiver(resolver: "Resolver", unit: Unit, values: Values, name: str) -> Values:
    """An unknown receiver matters only if some other type has a member of this name."""
    known = {decl for each in values if type(each) is Named for decl in each.decls}
    namesakes = (resolver.units.at(path).decl(at) for path, at, _ in resolver.units.named(name, unit.family))
    others = (each for each in namesakes if each not in known and not each.is_type)
    return merged([*values, UNKNOWN]) if any(map(resolver.hierarchy.owner_of, others)) else values
