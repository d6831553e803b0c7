"""The line beside a symbol's code that says how much it is used."""

from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, Kind, Symbol
from codepith.tools.core.context import Call
from codepith.tools.render.relating import is_called_implicitly, relations_of
from codepith.tools.render.wording import counted, some_of

# Reading a symbol has to stay quick, so its uses are resolved only if few files hold its name.
_LINE_WORK = 25
_NAMED_CALLERS = 3


def usage_line(call: Call, symbol: Symbol) -> str:
    """`2 callers (pay, Report.rows), 1 direct test, 3 possible uses`. Empty for what nothing can call."""
    from codepith.analysis.budget import Budget

    if symbol.kind in OUTLINE_KINDS or symbol.kind in (Kind.TEST, Kind.EXTENSION):
        return ""
    view = call.index
    if call.is_partial or symbol.file.id not in view.files_by_id:
        return "callers not counted: the index lacks files"
    if not (budget := Budget(view, _LINE_WORK)).spend(symbol):
        return f"callers not counted: {budget.cost(symbol) - 1} files use this name; see find_references"
    uses = [each for each in relations_of(call).incoming(symbol) if each.kind.runs]
    by_source = {each.source: each for each in uses if each.certain}
    users = [each.source_symbol(view) or each.file for each in by_source.values()]
    callers = [
        each.qualified if isinstance(each, Symbol) else each.path for each in users if not each.is_test
    ]
    tests, possible = len(users) - len(callers), sum(not each.certain for each in uses)
    named = f" ({some_of(callers, _NAMED_CALLERS)})" if callers else ""
    parts = [counted(len(callers), "caller" if symbol.kind in CALLABLE_KINDS else "user") + named]
    parts.append(counted(tests, "direct test") if tests else "no direct test")
    parts += [counted(possible, "possible use")] * bool(possible)
    return ", ".join(parts + ["implicit calls not counted"] * is_called_implicitly(symbol))
