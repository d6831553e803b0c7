"""Import cycles that a move would close. Files that were in one already may be tied closer, if they still load."""

from collections.abc import Callable, Collection, Iterable
from functools import cache

from codepith.edit.refactor.move.loading import Fault, Loading
from codepith.edit.refactor.move.modules import Meaning, ModuleMover
from codepith.edit.refactor.move.mover import refusal
from codepith.errors import UserError

MAX_FOLLOWED = 120  # Files in or on the way to a cycle. With more, any import that closes one is refused.


def routes_from(start: str, imported_by: Callable[[str], Iterable[str]]) -> dict[str, list[str]]:
    """The shortest chain of imports to each module that one reaches, with both ends."""
    routes = {start: [start]}
    waiting = [start]
    for module in waiting:
        for each in sorted(imported_by(module)):
            if each not in routes:
                routes[each] = [*routes[module], each]
                waiting.append(each)
    return routes


def check_cycles(mover: ModuleMover, after: ModuleMover, changed: Collection[str]) -> None:
    """`after` reads the project as it will be. `changed` has paths from before the move."""

    @cache
    def imported_by(path: str) -> set[str]:
        return {each.module for each in _taken(after, path)}

    @cache
    def reach(path: str) -> dict[str, list[str]]:
        return routes_from(path, imported_by)

    def cycle_through(importer: str, modules: Iterable[str]) -> list[str]:
        routes = (reach(each).get(importer) for each in sorted(modules))
        return next(([importer, *route] for route in routes if route), [])

    closed: dict[str, list[str]] = {}  # For each file whose imports change, the cycle that a new one closes.
    for path in changed:
        importer = mover.path_after(path)
        had = {Meaning(mover.path_after(module), name) for module, name in _taken(mover, path)}
        if had != (has := _taken(after, importer)):
            closed[importer] = cycle_through(importer, {each.module for each in has - had})
            mover.cycle = mover.cycle or cycle_through(
                importer, imported_by(importer) - {each.module for each in had}
            )
    modules = _leading_to_cycles(closed, imported_by)
    if len(modules) > MAX_FOLLOWED:
        if cycle := next(filter(None, closed.values()), None):
            raise _refusal(mover, cycle)
        return
    was, now = Loading(mover, {*modules, mover.origin}), Loading(after, modules)

    @cache
    def new_faults(first: str) -> set[Fault]:
        faults = now.faults(first)
        return faults and faults - was.faults(first if mover.is_code(first) else mover.origin)

    for importer in sorted(closed.keys() & modules, key=lambda each: (not closed[each], each)):
        # Any file of its cycle may be imported first. Even outside one, it decides where another is entered.
        tangle = [each for each in sorted(modules & reach(importer).keys()) if importer in reach(each)]
        if tangle == [mover.target] and mover.is_new:
            continue  # Only the files that import it can lead there.
        if first := next(filter(new_faults, tangle), None):
            cycle = closed[importer]
            raise _refusal(mover, cycle) if cycle else _reordered(first, min(new_faults(first)))
    if mover.cycle and not mover.has_leave and not _were_in_a_cycle(mover, *mover.cycle[:2]):
        raise _refusal(
            mover, mover.cycle, ". It is harmless as the files load, so possible=include allows it"
        )


def _were_in_a_cycle(mover: ModuleMover, one: str, other: str) -> bool:
    @cache
    def imported_by(path: str) -> set[str]:
        return {each.module for each in _taken(mover, path)}

    return other in routes_from(one, imported_by) and one in routes_from(other, imported_by)


def _taken(mover: ModuleMover, path: str) -> set[Meaning]:
    """The files that run when this one does, each with the name that it is imported for."""
    imports = mover.imports_at_load(path) if mover.is_code(path) else ()
    return {
        Meaning(module, each.binding.name)
        for each in imports
        for module in mover.loads(path, each)
        if module != path
    }


def _leading_to_cycles(starts: Iterable[str], imported_by: Callable[[str], set[str]]) -> set[str]:
    """Of the files that these reach, those in a cycle or on the way to one."""
    found = {each for start in starts for each in routes_from(start, imported_by)}
    while ends := {each for each in found if found.isdisjoint(imported_by(each))}:
        found -= ends
    return found


def _reordered(first: str, fault: Fault) -> UserError:
    cause = f"An import cycle would load in another order from {first}, and use {fault.written} too early"
    return refusal(cause, "Choose another file, or break that cycle first")


def _refusal(mover: ModuleMover, cycle: list[str], leave: str = "") -> UserError:
    way_out = "Choose another file"
    if mover.origin in cycle and (needs := mover.companions()):
        way_out = f"Move what it needs too, with {mover.together_with(needs)}, or choose another file"
    return refusal(f"The move would close an import cycle, {' -> '.join(cycle)}", way_out + leave)
