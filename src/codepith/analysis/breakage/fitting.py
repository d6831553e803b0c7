"""Judges a call's arguments against a definition's parameters, by their number and names."""

from typing import NamedTuple

from codepith.analysis.breakage.call_sites import Arguments
from codepith.analysis.breakage.signatures import Parameter, Parameters
from codepith.syntax.conventions import Convention


class Fit(NamedTuple):
    problem: str  # Empty if the call fits.
    bound: tuple[Parameter, ...] = ()  # What each positional argument lands in.
    unproved: tuple[str, ...] = ()  # Required parameters that only a spread could supply.


def fit(arguments: Arguments, parameters: Parameters, convention: Convention, through_type: bool) -> Fit:
    items = list(parameters.items)
    count = max(0, arguments.positional - (through_type and parameters.takes_receiver))
    keywords = arguments.keywords
    takes_keywords = parameters.takes_any_keyword or any(each.by_name for each in items)
    if convention.keywords == "apart" and keywords and not takes_keywords:
        count, keywords = count + 1, ()
    for _ in range(arguments.trailing):
        free = [each for each in items if each.name not in keywords and not each.is_rest]
        if not free:
            return Fit("too many arguments")
        items.remove(([each for each in free if each.required][count:] or free)[-1])

    slots = [each for each in items if each.by_position and not each.is_rest]
    if convention.keywords == "apart":  # Required parameters are served first, wherever they stand.
        slots.sort(key=lambda each: not each.required)
    has_rest = convention.extra_arguments or any(each.is_rest for each in items)
    if count > len(slots) and not has_rest:
        return Fit(f"passes {count}, takes {len(slots)}")
    bound = slots[:count]
    named = {each.name for each in items if each.by_name}
    for keyword in keywords:
        if any(each.name == keyword and each.by_name for each in bound):
            return Fit(f"passes {keyword} twice")
        if keyword not in named and not parameters.takes_any_keyword:
            return Fit(f"no parameter {keyword}")

    given = {id(each) for each in bound}
    absent = [
        each
        for each in items
        if each.required and id(each) not in given and not (each.by_name and each.name in keywords)
    ]
    lacking = [
        each.name
        for each in absent
        if not (arguments.spreads and each.by_position) and not (arguments.spreads_keywords and each.by_name)
    ]
    if lacking:
        return Fit(f"lacks {', '.join(lacking)}")
    return Fit("", tuple(bound), tuple(each.name for each in absent))


def suspicion(before: Fit, now: Fit, old: Parameters, new: Parameters) -> str:
    """Why a call that still fits by number and names may be wrong all the same."""
    if fresh := [name for name in now.unproved if name not in before.unproved]:
        return f"must spread {', '.join(fresh)}"
    old_names, new_names = {each.name for each in old.items}, {each.name for each in new.items}
    for was, its in zip(before.bound, now.bound, strict=False):
        if was.name != its.name and (was.name in new_names or its.name in old_names):
            return f"its {was.name} now lands in {its.name}"
        if was.type and its.type and was.type != its.type:
            return f"{its.name} is now {its.type}"
    return ""


def asks_more(old: Parameters, new: Parameters) -> bool:
    """Whether some call that fitted may fit no longer."""

    def places(parameters: Parameters) -> float:
        has_rest = any(each.is_rest for each in parameters.items)
        return float("inf") if has_rest else sum(each.by_position for each in parameters.items)

    def required(parameters: Parameters) -> int:
        return sum(each.required for each in parameters.items)

    return required(new) > required(old) or places(new) < places(old)
