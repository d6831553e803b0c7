"""The line beside a symbol's code that says how much it is used."""

import re

from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, Kind, Symbol
from codepith.tools.context import Call
from codepith.tools.relating import relations_of
from codepith.tools.wording import counted, some_of

# Reading a symbol has to stay quick, so its uses are resolved only if few files hold its name.
_LINE_WORK = 25
_NAMED_CALLERS = 3
_SPOKEN_NAME = re.compile(r"(?!__\w+__$)[#$]?\w[\w$:.-]*[?!=]?")


def usage_line(call: Call, symbol: Symbol) -> str:
    """`2 callers (pay, Report.rows), 1 direct test, 3 possible uses`. Empty for what nothing can call."""
    from codepith.graph.walks import Budget, runs

    if symbol.kind in OUTLINE_KINDS or symbol.kind in (Kind.TEST, Kind.EXTENSION):
        return ""
    view = call.index
    if call.is_partial or symbol.file.id not in view.files_by_id:
        return "callers not counted: the index lacks files"
    if not (budget := Budget(view, _LINE_WORK)).spend(symbol):
        return f"callers not counted: {budget.cost(symbol) - 1} files use this name; see find_references"
    uses = [each for each in relations_of(call).references(symbol) if runs(each)]
    places = {(each.file, each.enclosing): None for each in uses if each.certain}
    users = [view.symbol(file, ordinal) if ordinal >= 0 else file for file, ordinal in places]
    callers = [
        each.qualified if isinstance(each, Symbol) else each.path for each in users if not each.is_test
    ]
    tests, possible = len(users) - len(callers), sum(not each.certain for each in uses)
    named = f" ({some_of(callers, _NAMED_CALLERS)})" if callers else ""
    parts = [counted(len(callers), "caller" if symbol.kind in CALLABLE_KINDS else "user") + named]
    parts.append(counted(tests, "direct test") if tests else "no direct test")
    parts += [counted(possible, "possible use")] * bool(possible)
    return ", ".join(parts + ["implicit calls not counted"] * _is_called_implicitly(symbol))


def _is_called_implicitly(symbol: Symbol) -> bool:
    """An operator, a destructor or a method such as `__len__`: what runs it does not spell its name."""
    from codepith.syntax.uses.rules import rules_of

    is_special = symbol.kind in CALLABLE_KINDS and not _SPOKEN_NAME.fullmatch(symbol.name)
    return is_special and symbol.name not in rules_of(symbol.file.language).constructors
