"""A new import that closes a cycle, in a language whose imports copy names as they run.

    a.py    from b import y      # New. It runs b.py before `x` is defined.
            def x(): ...
    b.py    from a import x

Whether it fails depends on which file is imported first, so it is a guess.
"""

from collections.abc import Iterator

from codepith.cancellation import checkpoint
from codepith.facts.paths import AccessPath, Member, ModuleRef
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Unit
from codepith.graph.unresolved.revision import Fault, Revision, Unresolved, places_of

_MOST_FILES = 120


def closed_cycles(revision: Revision) -> Iterator[Unresolved]:
    unit, resolver = revision.unit, revision.resolver
    if unit.family != "python" or not revision.rebound or revision.is_moved:
        return
    had = {each.path.root for each in revision.old.occurrences.imports()}
    for path, offset, module in _at_load(resolver, unit):
        if type(path) is ModuleRef and path not in had:
            line = unit.layout.locate(offset).line
            symbols = [each for each in revision.edited.new.symbols if each.parent < 0]
            later = {each.name for each in symbols} - {each.name for each in symbols if each.line < line}
            if hint := _needed_early(resolver, unit, module, later):
                yield Unresolved(path.spelling, Fault.CYCLE, False, places_of(unit, [offset]), hint)


def _needed_early(resolver: Resolver, home: Unit, first: str, later: set[str]) -> str:
    """Which file, of those that load with the first, takes one of these names from `home`."""
    waiting, seen = [first], {first, home.path}
    for importer in waiting:
        checkpoint()
        for path, _, module in _at_load(resolver, resolver.units.at(importer)):
            if module == home.path and type(path) is Member and path.name in later:
                return f"{importer} imports {path.name} before it is defined"
            if module not in seen and len(seen) < _MOST_FILES:
                seen.add(module)
                waiting.append(module)
    return ""


def _at_load(resolver: Resolver, unit: Unit) -> Iterator[tuple[AccessPath, int, str]]:
    """Each import of a project's file whose statement is not indented, with its offset and that file."""
    view, imports = resolver.units.view, unit.occurrences.imports()
    for path, offset in imports:
        if type(root := path.root) is ModuleRef:
            start = max((at for each, at in imports if each == root and at <= offset), default=offset)
            if view.lines(unit.file)[unit.layout.locate(start).line - 1].startswith(("import ", "from ")):
                found = unit.modules.find(root.spelling, unit.path).paths[:1]
                yield from (
                    (path, offset, each) for each in found if each in view.files and each != unit.path
                )
