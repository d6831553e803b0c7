"""Import cycles that a move would close."""

from collections.abc import Callable, Iterable


def route(start: str, goal: str, imported_by: Callable[[str], Iterable[str]]) -> list[str]:
    """The shortest chain of imports from one module to another, with both. Empty if there is none."""
    routes = {start: [start]}
    waiting = [start]
    for module in waiting:
        if module == goal:
            return routes[module]
        for each in sorted(imported_by(module)):
            if each not in routes:
                routes[each] = [*routes[module], each]
                waiting.append(each)
    return []
