"""Routes that the project's own function registers, as in `def add(path, view): app.add_url_rule(path, view)`."""

from collections.abc import Sequence
from dataclasses import replace

from codepith.graph.frameworks.routes.evaluator import Evaluator, passed
from codepith.graph.frameworks.routes.registrations import Registration, Role, Site
from codepith.model import File
from codepith.syntax.frameworks.terms import (
    Call,
    Capture,
    Element,
    Items,
    Joined,
    Name,
    Parameter,
    Term,
    Text,
)
from codepith.syntax.parsing import column_at


def at_its_calls(route: Registration, evaluator: Evaluator) -> list[Registration]:
    """One for each call of the function around it, if that is given both the path and the handler."""
    path, handler = (_parameter_in(route.parts.get(each)) for each in ("path", "handler"))
    if route.role is not Role.ROUTE or not path or not handler or path.function != handler.function:
        return [route]
    found = []
    for file, call in evaluator.calls_of(route.file, path):
        parts = {name: term for name, each in route.parts.items() if (term := _given(each, call))}
        parts["handler"] = passed(call, handler) or Term(call.span)
        router = route.parts.get("router")
        is_own = router is not None and "router" not in parts
        if router and is_own:
            parts["router"] = router
        elif not router and call.receiver:  # A method of the project's own router.
            parts["router"] = call.receiver
        place = _place(evaluator, file, call)
        found.append(
            replace(
                route,
                site=Site(file, call.span),
                parts=parts,
                call=place,
                router_file=route.file if is_own else None,
            )
        )
    return found or [route]


def _parameter_in(term: Term | None) -> Parameter | None:
    """That of `path`, `prefix + path`, `logged(view)` or the variable of a loop over `paths`."""
    inner: Sequence[Term | None] = ()
    if isinstance(term, Name):
        inner = [] if term.receiver else [term.value]
    elif isinstance(term, Element):
        inner = [term.of]
    elif isinstance(term, Joined | Call):
        inner = [*(term.parts if isinstance(term, Joined) else term.arguments)][::-1]
    return term if isinstance(term, Parameter) else next(filter(None, map(_parameter_in, inner)), None)


def _given(term: Term | None, call: Call) -> Term | None:
    """The term as the caller would have written it. None if only the helper's file knows what it means."""
    if isinstance(term, Parameter):
        return passed(call, term)
    if isinstance(term, Name):
        return _given(term.value, call)
    if isinstance(term, Element):
        return _given(term.of, call)
    if isinstance(term, Joined):
        return Joined(call.span, [_given(each, call) or Term(call.span) for each in term.parts])
    if isinstance(term, Items):
        return Items(call.span, [_given(each, call) or Term(call.span) for each in term.items])
    return term if isinstance(term, Text) else None


def _place(evaluator: Evaluator, file: File, call: Call) -> Capture:
    text, start = evaluator.resolver.units.view.text(file), call.span.start
    line, offset = text.count(b"\n", 0, start) + 1, len(text[:start].decode(errors="replace"))
    return Capture(call.name, start, call.span.end, line, column_at(text, start), offset, call)
