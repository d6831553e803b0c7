"""A bare name in a block that has a glob import, or in a lambda that runs on a receiver."""

from typing import TYPE_CHECKING, NamedTuple

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.graph.units import Unit
from codepith.graph.values import UNKNOWN, Named, Value, Values, merged

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


class Block(NamedTuple):
    sources: list[str]  # The terms whose members it sees.
    context: str  # The type or namespace that it lies in.
    is_receiver: bool


def blocks_of(unit: Unit, context: str) -> list[Block]:
    """The innermost first."""
    found = []
    for numbers in context.split(terms.BLOCK)[1:]:
        rows = [unit.head.extras.rows(blob.STAR_IMPORT_KEY + each)[0] for each in numbers.split(terms.GLOB)]
        found.append(Block([row[0] for row in rows], rows[0][1], bool(rows[0][2])))
    return found


def through_blocks(resolver: "Resolver", unit: Unit, space: str, context: str, name: str) -> Values:
    around = context.partition(terms.BLOCK)[0]
    outer = resolver.denote(unit, f"{space}{around}:{name}")
    is_called, is_weak = space == terms.CALLED_NAME, unit.rules.weak_globs
    found: list[Value] = []
    is_open = False  # An unknown receiver comes first.
    for block in blocks_of(unit, context):
        if _is_member(resolver, unit, outer, around, "" if is_weak else block.context):
            break
        if not block.is_receiver:
            given = resolver.exports.through_stars(unit, block.sources, name, is_called)
        else:
            given = _of_receiver(resolver, unit, block.sources[0], space, name)
            is_open |= UNKNOWN in given
        found += [each for each in given if each is not UNKNOWN]
        # Arguments choose among the methods of several receivers, and they are not read.
        if found and not is_weak and not (block.is_receiver and is_called):
            return _doubted(resolver, unit, merged(found), name) if is_open else merged(found)
    if found:
        known = {decl for each in found if type(each) is Named for decl in each.decls}
        found += [each for each in outer if type(each) is Named and known.isdisjoint(each.decls)]
    values = merged(found) or outer
    return _doubted(resolver, unit, values, name) if is_open else values


def _is_member(resolver: "Resolver", unit: Unit, values: Values, inner: str, outer: str) -> bool:
    """Whether they are members of a type that lies between two contexts, and so is searched first."""
    receivers = [each.receiver.decl for each in values if type(each) is Named and each.receiver]
    decl = unit.decl(int(inner)) if inner and receivers else None
    while decl is not None and str(decl.ordinal) != outer:
        if resolver.hierarchy.type_at(decl) in receivers:
            return True
        decl = decl.container
    return False


def _of_receiver(resolver: "Resolver", unit: Unit, receiver: str, space: str, name: str) -> Values:
    if space == terms.TYPE_NAME or not resolver.units.named(name, unit.family):
        return ()
    is_called = space == terms.CALLED_NAME
    step = terms.STEP + (terms.CALLED_MEMBER if is_called else terms.MEMBER) + name
    return tuple(
        each
        for each in resolver.denote(unit, receiver + step)
        if each is UNKNOWN or (type(each) is Named and each.decls[0].is_callable == is_called)
    )


def _doubted(resolver: "Resolver", unit: Unit, values: Values, name: str) -> Values:
    """An unknown receiver matters only if some other type has a member of this name."""
    known = {decl for each in values if type(each) is Named for decl in each.decls}
    namesakes = (resolver.units.at(path).decl(at) for path, at, _ in resolver.units.named(name, unit.family))
    others = (each for each in namesakes if each not in known and not each.is_type)
    return merged([*values, UNKNOWN]) if any(map(resolver.hierarchy.owner_of, others)) else values
