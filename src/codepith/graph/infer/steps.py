"""Applies one step of a term to each of its alternatives."""

from typing import TYPE_CHECKING

from codepith.facts import terms
from codepith.graph.infer import containers
from codepith.graph.infer.calls import call, instance_of
from codepith.graph.infer.elements import callback_parameter, take_out
from codepith.graph.infer.holdings import concrete, evaluate
from codepith.graph.infer.members import member_of
from codepith.graph.infer.overloads import fitting
from codepith.graph.units import Unit
from codepith.graph.values import (
    UNKNOWN,
    UNRESOLVED,
    Absent,
    Argument,
    Foreign,
    Instance,
    Named,
    Outside,
    OwnType,
    Value,
    Values,
    merged,
)

if TYPE_CHECKING:
    from codepith.graph.infer.resolver import Resolver


def take_step(resolver: "Resolver", unit: Unit, values: Values, step: str) -> Values:
    tag, text = step[0], step[1:]
    found: Values = ()
    for value in values:
        if value is UNKNOWN:
            found += UNRESOLVED
        elif tag == terms.MEMBER or tag == terms.CALLED_MEMBER:
            found += member_of(resolver, unit, value, text, tag == terms.CALLED_MEMBER)
        elif tag == terms.CALL:
            found += call(resolver, unit, value)
        elif tag == terms.INSTANCE:
            found += instance_of(resolver, unit, value)
        elif tag == terms.EVALUATE:
            found += evaluate(resolver, unit, value)
        elif tag == terms.FITTING:
            found += fitting(resolver, value, int(text)) if type(value) is Named else (value,)
        elif tag == terms.NAMESPACE:
            found += (_inner_namespace(value, text),)
        elif tag == terms.LABEL:
            found += _labelled(resolver, value, text)
        elif tag == terms.KEY:
            found += resolver.denote(unit, text) if _has_plain_keys(resolver, value, text) else (Foreign(),)
        elif tag == terms.PARAMETER:
            found += callback_parameter(resolver, unit, value, text)
        elif tag == terms.APPLY or (tag == terms.INDEX and text and _is_type(value)):
            found += _apply(unit, value, text)
        else:
            for each in concrete(resolver, unit, value):
                found += take_out(resolver, unit, each, tag, text)
    if len(found) < 2:
        return found
    if unit.rules.namespaces and (namesakes := _as_namesakes(found)):
        return (namesakes,)
    # Of a union's types, those without the member cannot be the one meant.
    return merged([each for each in found if type(each) is not Absent] or found)


def _as_namesakes(values: Values) -> Named | None:
    """One member of types that share a full name, as Go's do under different build tags. A use is of each."""
    named = [each for each in values if type(each) is Named]
    homes = {each.decls[0].unit for each in named}
    if len(homes) < len(values) or len({each.decls[0].full_name for each in named}) > 1:
        return None
    if len({each.receiver and each.receiver.decl.full_name for each in named}) > 1:
        return None
    return Named(tuple(decl for each in named for decl in each.decls), named[0].receiver)


def _labelled(resolver: "Resolver", callee: Value, name: str) -> Values:
    """The field that a named argument sets, where the callee is a type."""
    if type(callee) is OwnType:
        made = callee.decl
    elif type(callee) is Named and callee.decls[0].is_type:
        made = resolver.hierarchy.canonical(callee.decls[0])
    else:
        return (Foreign(),)
    fields = tuple(each for each in resolver.declared.member(made, name, False) if not each.is_callable)
    if not fields:
        return (Foreign(),)
    # A constructor that is written out may have a parameter of that name.
    return (Named(fields), Foreign()) if resolver.declared.constructors(made) else (Named(fields),)


def _has_plain_keys(resolver: "Resolver", literal: Value, key: str) -> bool:
    """Whether a literal's key is an expression, as a map's is, and not a field."""
    name = terms.last_name(key)
    if type(literal) is Instance:
        if any(not each.is_callable for each in resolver.declared.member(literal.decl, name, False)):
            return False
        literal = resolver.generics.as_foreign(literal) or UNKNOWN
    # A library's fields are out of reach unless they are capitalised.
    return type(literal) is Foreign and (literal.name == containers.LIST or not name[:1].isupper())


def _inner_namespace(outer: Value, name: str) -> Value:
    if type(outer) is Named:
        return Outside(f"{outer.decls[0].full_name}.{name}")
    return Outside(f"{outer.name}.{name}".lstrip(".")) if type(outer) is Outside else UNKNOWN


def _apply(unit: Unit, value: Value, group: str) -> Values:
    arguments = tuple(Argument(unit, term) for term in unit.group(group)[1] if term) if group else ()
    if type(value) is Named:
        return (Named(value.decls, value.receiver, arguments),)
    return (Outside(value.name, arguments),) if type(value) is Outside else (value,)


def _is_type(value: Value) -> bool:
    return type(value) is Outside or (type(value) is Named and value.decls[0].is_type)
