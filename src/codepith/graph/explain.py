"""Text for codepith's developers: a file's facts, and the steps by which an occurrence resolves.

It only asks the resolver for each prefix of an access path, so resolution keeps no trace and pays nothing.
"""

import dataclasses
from collections.abc import Iterator

from codepith.errors import UserError
from codepith.facts.paths import AccessPath, GroupRef
from codepith.graph.edges import Location
from codepith.graph.infer.resolver import Resolver
from codepith.graph.relations import Relations
from codepith.graph.units import Decl, Unit
from codepith.graph.values import Named, TypeArgument
from codepith.model import File

_MAX_NESTING = 3  # Groups can nest without limit.


def describe_facts(relations: Relations, file: File) -> Iterator[str]:
    with relations.resolving() as resolver:
        unit = resolver.units.at(file.path)
    yield "declarations"
    yield from (f"  {each.ordinal} {_declared(each)}" for each in unit.decls(unit.interface.declarations()))
    yield "imports"
    for path, offset in unit.occurrences.imports():
        yield f"  {unit.layout.locate(offset).line} {_shown(unit, path)}"
    yield "occurrences"
    places = [(offset, each) for each in unit.occurrences.all() for offset in each.offsets]
    for offset, (name, role, path, _, _) in sorted(places, key=lambda place: place[0]):
        line, column, _ = unit.layout.locate(offset)
        yield f"  {line}:{column} {role} {name}: {_shown(unit, path)}"


def explain_resolution(relations: Relations, location: Location) -> Iterator[str]:
    """The steps of each occurrence whose name covers the location, then the verdict of each namesake."""
    with relations.resolving() as resolver:
        unit = resolver.units.at(location.file.path)
        found = [
            (each, offset)
            for each in unit.occurrences.all()
            for offset in each.offsets
            if (start := unit.layout.locate(offset)).line == location.line
            and 0 <= location.column - start.column < len(each.name)
        ]
        if not found:
            raise UserError("No occurrence is recorded there. `codepith debug PATH` lists those of a file.")
        for occurrence, offset in found:
            yield f"{occurrence.role} {occurrence.name}"
            yield from _steps(resolver, unit, occurrence.path, 1)
            edges = relations.certain_edges_in(unit.file)
            reached = [edge.target for edge in edges if edge.offset == offset]
            for symbol in dict.fromkeys([*reached, *resolver.units.view.symbols_named(occurrence.name)]):
                uses = {each.offset: each for each in relations.incoming(symbol) if each.file == unit.file}
                edge = uses.get(offset)
                verdict = f"{edge.confidence} ({edge.reason})".removesuffix(" ()") if edge else "left out"
                yield f"{symbol.qualified} {symbol.path}:{symbol.line}: {verdict}"


def _steps(resolver: Resolver, unit: Unit, path: AccessPath, depth: int) -> Iterator[str]:
    indent, root = "  " * depth, path.root
    for item in unit.facts.group(root).items if type(root) is GroupRef and depth < _MAX_NESTING else ():
        yield from _steps(resolver, unit, item, depth + 1)
    for prefix in (root, *path.steps):
        values = resolver.resolve(unit, prefix)
        result = " | ".join(_shown(unit, each) for each in values) or "nothing"
        yield f"{indent}{_last_part(unit, prefix, 0)} = {result}"
        for decl in (decl for each in values if type(each) is Named for decl in each.decls):
            yield f"{indent}  {decl.unit.path} declares {_declared(decl)}"


def _declared(decl: Decl) -> str:
    paths = {name: getattr(decl, name) for name in ("value", "returns", "owner", "bases")}
    details = [
        *sorted(decl.flags),
        *(f"{name} {_shown(decl.unit, each)}" for name, each in paths.items() if each),
    ]
    return "; ".join([f"{decl.kind} {decl.full_name}", *details])


def _shown(unit: Unit, value: object, nesting: int = 0) -> str:
    """An access path, from its root on, or a value. Both are shown by their fields, so new ones need no code."""
    if isinstance(value, AccessPath):
        return " > ".join(_last_part(unit, each, nesting) for each in (value.root, *value.steps))
    if isinstance(value, TypeArgument):
        return _shown(value.unit, value.path, nesting)
    if isinstance(value, tuple | list):
        return ", ".join(_shown(unit, each, nesting) for each in value)
    if dataclasses.is_dataclass(value):
        given = {each.name: item for each in dataclasses.fields(value) if (item := getattr(value, each.name))}
        return _record(unit, type(value).__name__, given, nesting)
    return str(value)


def _last_part(unit: Unit, path: AccessPath, nesting: int) -> str:
    if type(path) is GroupRef and nesting < _MAX_NESTING:
        group = unit.facts.group(path)
        return f"{group.kind}[{_shown(unit, group.items, nesting + 1)}]"
    fields, defaults = path._asdict(), path._field_defaults  # type: ignore[attr-defined]
    given = {name: each for name, each in fields.items() if name != "base" and each != defaults.get(name)}
    return _record(unit, type(path).__name__, given, nesting)


def _record(unit: Unit, title: str, fields: dict[str, object], nesting: int) -> str:
    """`Member(total, is_called)`: the first field goes without its name, and one that is true without its value."""
    parts = [
        name if each is True else f"{name}=" * bool(position) + _shown(unit, each, nesting)
        for position, (name, each) in enumerate(fields.items())
    ]
    return f"{title}({', '.join(parts)})" if parts else title
