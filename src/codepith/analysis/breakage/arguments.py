"""The argument check: binds a call's arguments to a signature's parameters, by their number and names."""

import re
from typing import NamedTuple

from codepith.facts.signatures import CallSite, Parameter, Signature
from codepith.syntax.spec import Calls

_TYPE_CHARS = 50
_PLAIN_TYPE = re.compile(r"(?:[*&]|\[\]|[\w.]|, )+")
_TYPE_VARIABLE = re.compile(r"(?:^|readonly|[^\w.])[TUKV]\b")


class Binding(NamedTuple):
    signature: Signature
    problem: str = ""  # Empty if the call is valid.
    positional: tuple[Parameter, ...] = ()  # What each positional argument lands in.
    unproved: tuple[str, ...] = ()  # Required parameters that only a spread could supply.


def bind(call: CallSite, signature: Signature, rules: Calls, through_type: bool) -> Binding:
    """A call `through_type`, such as `Cart.pay(cart, 5)`, may pass the receiver as its first argument."""
    parameters, keywords = list(signature.parameters), call.keywords
    count = max(0, call.positional - (through_type and signature.takes_receiver))
    takes_keywords = signature.takes_any_keyword or any(each.by_name for each in parameters)
    if rules.keywords == "apart" and keywords and not takes_keywords:
        count, keywords = count + 1, ()
    for _ in range(call.trailing):
        free = [each for each in parameters if each.name not in keywords and not each.is_rest]
        if not free:
            return Binding(signature, "too many arguments")
        parameters.remove(([each for each in free if each.required][count:] or free)[-1])

    slots = [each for each in parameters if each.by_position and not each.is_rest]
    if rules.keywords == "apart":  # Required parameters are served first, wherever they stand.
        slots.sort(key=lambda each: not each.required)
    if count > len(slots) and not rules.extra_arguments and not any(each.is_rest for each in parameters):
        return Binding(signature, f"passes {count}, takes {len(slots)}")
    bound = slots[:count]
    named = {each.name for each in parameters if each.by_name}
    for keyword in keywords:
        if any(each.name == keyword and each.by_name for each in bound):
            return Binding(signature, f"passes {keyword} twice")
        if keyword not in named and not signature.takes_any_keyword:
            return Binding(signature, f"no parameter {keyword}")

    given = {id(each) for each in bound}  # Parameters that have only a type can be equal.
    given.update(id(each) for each in parameters if each.by_name and each.name in keywords)
    absent = [each for each in parameters if each.required and id(each) not in given]
    lacking = [
        each.name
        for each in absent
        if not (call.spreads and each.by_position) and not (call.spreads_keywords and each.by_name)
    ]
    if lacking:
        return Binding(signature, f"lacks {', '.join(lacking)}")
    results = len(signature.returns or ())
    if rules.counted_results and call.results and call.results != results:
        return Binding(signature, f"expects {call.results} result{'s' * (call.results > 1)}, gets {results}")
    return Binding(signature, "", tuple(bound), tuple(each.name for each in absent))


class Doubt(NamedTuple):
    """Why a call that binds to both signatures may be wrong all the same."""

    problem: str
    is_likely: bool = True  # Not so if only a compiler could tell, as between two generic types.


def changed_meaning(call: CallSite, old: Binding, new: Binding) -> Doubt | None:
    if fresh := [name for name in new.unproved if name not in old.unproved]:
        return Doubt(f"must spread {', '.join(fresh)}")
    old_names, new_names = ({each.name for each in side.signature.parameters} for side in (old, new))
    doubts = []
    for was, now in zip(old.positional, new.positional, strict=False):
        if was.name != now.name and (was.name in new_names or now.name in old_names):
            return Doubt(f"its {was.name} now lands in {now.name}")
        if was.type and now.type and not _is_within(was.type, now.type):
            doubts.append(
                Doubt(f"{_short(now.name)} is now {_short(now.type)}", _are_plain(was.type, now.type))
            )
    if call.results != 0 and old.signature.returns is not None and new.signature.returns is not None:
        gave, gives = (", ".join(side.signature.returns or ["nothing"]) for side in (old, new))
        if not _is_within(gives, gave):
            doubts.append(
                Doubt(f"it now returns {_short(gives)}, not {_short(gave)}", _are_plain(gave, gives))
            )
    return max(doubts, key=lambda each: each.is_likely, default=None)


def _is_within(narrow: str, wide: str) -> bool:
    """Whether two types are the same, or the second is a union that only adds to the first."""
    return set(narrow.strip("|").split("|")) <= set(wide.strip("|").split("|"))


def _are_plain(*types: str) -> bool:
    """Whether they are only names, which are unlikely to be two ways of writing one type. `T` can be any."""
    return all(_PLAIN_TYPE.fullmatch(each) and not _TYPE_VARIABLE.search(each) for each in types)


def _short(text: str) -> str:
    return text if len(text) <= _TYPE_CHARS else f"{text[:_TYPE_CHARS]}…"


def is_stricter(old: Signature, new: Signature) -> bool:
    """Whether some call that was valid may be so no longer."""

    def most(signature: Signature) -> float:
        return sum(float("inf") if each.is_rest else each.by_position for each in signature.parameters)

    def least(signature: Signature) -> int:
        return sum(each.required for each in signature.parameters)

    return least(new) > least(old) or most(new) < most(old)
