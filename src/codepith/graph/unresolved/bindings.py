"""Imports that resolve, and still do not give what the code needs: a name's second import, and a type's only."""

import re
from collections.abc import Iterator

from codepith.facts.paths import FILE_SCOPE, AccessPath, ModuleRef, Name, Space
from codepith.facts.records import Occurrence, Role
from codepith.graph.units import Unit
from codepith.graph.unresolved.revision import Fault, Revision, Unresolved, places_of
from codepith.syntax.source_file import SourceFile


def second_imports(revision: Revision) -> Iterator[Unresolved]:
    unit, (old, new, *_) = revision.unit, revision.edited
    for name in sorted(revision.rebound) if unit.spec.checks.module_separator else ():
        found = _unconditional(unit, new, name)
        if len(found) > max(1, len(_unconditional(revision.old, old, name))):
            # Python lets the later one win, which may be meant. A library's package may have another name.
            certain = unit.spec.modules.explicit_exports
            yield Unresolved(name, Fault.IMPORTED_TWICE, certain, places_of(unit, found.values()))


def _imports_of(unit: Unit, source: SourceFile, name: str) -> dict[AccessPath, int]:
    """What the file imports under a name, and where."""
    values = {each.value for each in unit.members(FILE_SCOPE, name) if each.is_import}
    return {
        path: offset
        for path, offset in (unit.occurrences.imports() if values else ())
        if path in values and name in source.lines[unit.layout.locate(offset).line - 1]
    }


def _unconditional(unit: Unit, source: SourceFile, name: str) -> dict[AccessPath, int]:
    """Those whose statement is not indented. Under `try` or `if`, one import stands in for another."""
    modules = [each for each in unit.occurrences.imports() if type(each.path) is ModuleRef]

    def is_indented(path: AccessPath, offset: int) -> bool:
        start = max((at for module, at in modules if module == path.root and at <= offset), default=offset)
        line = source.lines[unit.layout.locate(start).line - 1]
        return line[:1].isspace() and line.lstrip().startswith(("import ", "from "))

    return {path: at for path, at in _imports_of(unit, source, name).items() if not is_indented(path, at)}


def calls_of_types_only(revision: Revision) -> Iterator[Unresolved]:
    """Calls that start at a name which is not there at run time, as under `if TYPE_CHECKING:`."""
    unit, (old, new, *_) = revision.unit, revision.edited
    regions = _type_only_regions(new)
    for call in revision.occurrences if regions else ():
        offsets = [at for at in call.offsets if not any(at in each for each in regions)]
        if not offsets or not _starts_at_type_only(unit, new, regions, call):
            continue
        earlier, old_regions = revision.old.occurrences.named(call.name), _type_only_regions(old)
        if not any(_starts_at_type_only(revision.old, old, old_regions, each) for each in earlier):
            yield Unresolved(call.path.root.last_name, Fault.TYPE_ONLY, True, places_of(unit, offsets))


def _type_only_regions(source: SourceFile) -> list[range]:
    pattern = source.spec.checks.type_only_imports
    found = re.finditer(pattern, source.text.decode(errors="replace")) if pattern else ()
    return [range(*each.span()) for each in found]


def _starts_at_type_only(unit: Unit, source: SourceFile, regions: list[range], call: Occurrence) -> bool:
    root = call.path.root
    if call.role is not Role.CALL or type(root) is not Name or root.space is Space.TYPE:
        return False
    # Anything else of that name, such as a fallback under `else`, serves at run time.
    offsets = _imports_of(unit, source, root.name).values()
    is_alone = len(unit.members(FILE_SCOPE, root.name)) == 1
    return is_alone and bool(offsets) and all(any(at in each for each in regions) for at in offsets)
