"""Import cycles that a move would close. Between files, only one that may fail as it loads is refused."""

from collections.abc import Callable, Collection, Iterable
from functools import cache

from codepith.edit.refactor.move.loading import Loading
from codepith.edit.refactor.move.modules import Meaning, ModuleMover
from codepith.edit.refactor.move.mover import refusal
from codepith.errors import UserError

MAX_FOLLOWED = 120  # Files that import each other. Among more, any import that closes a cycle is refused.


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

    def cycle_through(importer: str, modules: Iterable[str]) -> list[str]:
        routes = (routes_from(each, imported_by).get(importer) for each in sorted(modules))
        return next(([importer, *route] for route in routes if route), [])

    followed: set[str] = set()
    for path in changed:
        importer = mover.path_after(path)
        had = {Meaning(mover.path_after(module), name) for module, name in _taken(mover, path)}
        added = {each.module for each in _taken(after, importer) - had}
        dropped = {each.module for each in had} - imported_by(importer)
        closed = cycle_through(importer, added)
        # In a cycle that is there already, one import fewer can change the order of the rest.
        if not (cycle := closed or (dropped and cycle_through(importer, imported_by(importer)))):
            continue
        members = _tangled_with(importer, imported_by)
        if len(members) > MAX_FOLLOWED:
            if closed:
                raise _refusal(mover, closed)
        elif importer not in followed and _has_new_fault(mover, after, members):
            raise _refusal(mover, cycle)
        followed |= members
        if not mover.cycle:
            mover.cycle = cycle_through(importer, added - {each.module for each in had})


def _taken(mover: ModuleMover, path: str) -> set[Meaning]:
    """The files that run when this one does, each with the name that it is imported for."""
    imports = mover.imports_at_load(path) if mover.is_code(path) else ()
    return {
        Meaning(module, each.binding.name)
        for each in imports
        for module in mover.loads(path, each)
        if module != path
    }


def _tangled_with(path: str, imported_by: Callable[[str], set[str]]) -> set[str]:
    """The files that it reaches and that reach it."""
    importers: dict[str, list[str]] = {each: [] for each in routes_from(path, imported_by)}
    for importer in importers:
        for each in imported_by(importer):
            importers[each].append(importer)
    return set(routes_from(path, importers.__getitem__))


def _has_new_fault(mover: ModuleMover, after: ModuleMover, members: set[str]) -> bool:
    was, now = Loading(mover, {*members, mover.origin}), Loading(after, members)
    for first in sorted(members):
        faults = now.faults(first)
        if faults and faults - was.faults(first if mover.is_code(first) else mover.origin):
            return True
    return False


def _refusal(mover: ModuleMover, cycle: list[str]) -> UserError:
    way_out = "Choose another file"
    if mover.origin in cycle and (needs := mover.companions()):
        way_out = f"Move what it needs too, with {mover.together_with(needs)}, or choose another file"
    return refusal(f"The move would close an import cycle, {' -> '.join(cycle)}", way_out)
