"""Types that are handed over in place of each other, as a test's double is, in languages that go by shape.

No declaration joins their members, yet a rename of one alone breaks the hand-over:

    def notify(mailer: Mailer): mailer.send()
    notify(FakeMailer())
"""

import re
from collections.abc import Iterator, Sequence

from codepith.edit.refactor.rename.family import shares_runtime
from codepith.graph.edges import Edge, EdgeKind
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, Kind, Symbol
from codepith.syntax.spec import spec_of

_MOST_RECEIVING_TYPES = 20
_REACH = 600  # Characters of a call's arguments.
_SCOPE_LINES = 200  # A variable is declared at most so far above its use.
_ARGUMENTS = re.compile(r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*")
_GIVEN = re.compile(rf"\w+(?:\s*=[^\n]*|{_ARGUMENTS.pattern}|(?<=\w)\s[^<>]*\{{\.\.\.[^<>]*)")
_WHOLE_VALUE = re.compile(
    r"(?:[(,=]|\.\.\.)\s*(?:new |&)?([\w$]+)\s*(?:\([^()]*\)|\{[^{}]*\})?\s*(?=[,);}]|$)"
)


def stand_ins(view: IndexView, relations: Relations, family: Sequence[Symbol]) -> list[Symbol]:
    """The namesakes of a member, in types whose values are given where its own is declared, or the reverse."""
    symbol, types = family[0], spec_of(family[0].file.language).types
    if not types.structural_signature and not (types.embedding and symbol.kind == Kind.FIELD):
        return []
    own = set(_by_type(view, family))
    namesakes = [each for each in view.symbols_named(symbol.name) if shares_runtime(each.file, symbol.file)]
    others = {owner: member for owner, member in _by_type(view, namesakes).items() if owner not in own}
    if not own or not others:
        return []
    given = {name for owner in own for name in _types_given_as(view, relations, owner)}
    receivers = [
        other
        for other in list(others)[:_MOST_RECEIVING_TYPES]
        if not {each.name for each in own}.isdisjoint(_types_given_as(view, relations, other))
    ]
    return [member for owner, member in others.items() if owner.name in given or owner in receivers]


def _by_type(view: IndexView, members: Sequence[Symbol]) -> dict[Symbol, Symbol]:
    owners = ((view.symbol(each.file, each.parent), each) for each in members if each.parent >= 0)
    return {owner: member for owner, member in owners if owner.kind in TYPE_KINDS}


def _types_given_as(view: IndexView, relations: Relations, declared: Symbol) -> Iterator[str]:
    """The names of other types, going by the text of the values that are assigned, converted or passed as this one."""
    converts = spec_of(declared.file.language).types.embedding
    for use in (each for each in relations.incoming(declared) if each.certain):
        if use.kind is EdgeKind.TYPE or converts:
            yield from (each for each in _types_of_values(view, use) if each != declared.name)
        function = use.source_symbol(view)
        if not converts and function and function.kind in CALLABLE_KINDS and _takes(function, declared, use):
            own = set(re.findall(r"\w+", function.signature))
            calls = (each for each in relations.incoming(function) if each.kind is EdgeKind.CALL)
            yield from (name for each in calls for name in _types_of_values(view, each) if name not in own)


def _takes(function: Symbol, declared: Symbol, use: Edge) -> bool:
    parameters = _ARGUMENTS.search(function.signature)
    return use.kind is EdgeKind.TYPE and parameters is not None and declared.name in parameters[0]


def _types_of_values(view: IndexView, use: Edge) -> Iterator[str]:
    """Of the whole values that follow the name: each is a construction, or a variable that was declared above."""
    file, line, column = use.location
    lines = view.lines(file)
    given = _GIVEN.match("\n".join(lines[line - 1 : line + 9])[column - 1 :][:_REACH])
    above = "\n".join(lines[max(0, line - _SCOPE_LINES) : line]) if given else ""
    for word in _WHOLE_VALUE.findall(given[0]) if given else ():
        declarations = re.findall(
            rf"(?<![\w$.]){re.escape(word)}(?:\s*\}})?\s*(?::=|[:=])\s*(?:new |&)?(\w+)", above
        )
        rests = re.findall(rf"\.\.\.{re.escape(word)}\s*\}}\s*:\s*(\w+)", above)
        yield from (word, *declarations[-1:], *rests[-1:])
