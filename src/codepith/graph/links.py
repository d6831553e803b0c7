"""The other direction: what a file, or a part of it, uses and imports."""

from collections.abc import Collection, Iterator

from codepith.cancellation import checkpoint
from codepith.graph.references import ROLES, collect
from codepith.graph.resolver import Resolver
from codepith.graph.results import Doubt, Import, Reference, Role
from codepith.graph.targets import MAX_ALIASES, constructors_run
from codepith.graph.units import Decl, Unit
from codepith.graph.values import Absent, Module, Named, Outside, Value
from codepith.syntax.uses import blob, terms


def links_in(
    resolver: Resolver, unit: Unit, roles: Collection[Role], lines: range | None = None
) -> Iterator[tuple[Decl, Reference]]:
    """Each use that resolves to something in the project, with the first declaration of that."""
    wanted = {mark for mark, role in ROLES.items() if role in roles}
    if unit.body.is_empty:
        return
    span = unit.places.span(lines) if lines else None
    for name, marked, offsets in unit.body.uses():
        if marked[0].lower() not in wanted:
            continue
        if span and not (offsets := " ".join(each for each in offsets.split() if int(each) in span)):
            continue
        checkpoint()
        values = [each for each in resolver.denote(unit, marked[1:]) if type(each) is not Absent]
        targets = [_targets(resolver, unit, each, marked[0].lower() == terms.CALLS) for each in values]
        is_certain = all(each == targets[0] for each in targets)
        for decl in dict.fromkeys(decl for each in targets for decl in each):
            found: list[Reference] = []
            doubt = Doubt.NONE if is_certain else Doubt.SEVERAL
            collect(
                found,
                unit,
                name,
                marked[0],
                offsets,
                doubt,
                decl.name != name or blob.CONSTRUCTS in decl.flags,
            )
            yield from ((decl, each) for each in found)


def _targets(resolver: Resolver, unit: Unit, value: Value, is_call: bool, depth: int = 0) -> list[Decl]:
    if type(value) is Module and is_call:
        value = (resolver.names.in_module(unit, value, blob.DEFAULT_EXPORT) or (value,))[0]
    found = constructors_run(resolver, unit, value)[:1] if is_call else []
    if type(value) is not Named:
        return found
    real = [each for each in value.decls if blob.IMPLIED not in each.flags]
    # A body says more than its prototype.
    found[:0] = sorted(real, key=lambda each: blob.PROTOTYPE in each.flags)[:1]
    holder = value.decls[0]
    is_alias = not (holder.is_callable or holder.is_type or blob.TYPED in holder.flags) and holder.holds
    if is_call and is_alias and depth < MAX_ALIASES:
        held = resolver.denote(holder.unit, holder.holds)
        if len(held) == 1 and type(held[0]) in (Named, Module):
            found += _targets(resolver, holder.unit, held[0], True, depth + 1)
    return found


def imports_of(resolver: Resolver, unit: Unit) -> list[Import]:
    files = resolver.units.view.files
    found: dict[tuple[int, str], dict[str, None]] = {}
    for term, offset in unit.body.rows(blob.IMPORT_KEY):
        root, *steps = term.split(terms.STEP)
        if root[0] == terms.MODULE:
            written = root[1:]
            paths = list(unit.modules.find(written, unit.path).paths)
            if steps:
                paths += [each.path for each in resolver.denote(unit, term) if type(each) is Module]
        else:
            words = [root.partition(":")[2], *(step[1:] for step in steps)]
            written = ".".join(filter(None, words))
            paths = [path for each in resolver.denote(unit, term) for path in _homes(resolver, unit, each)]
        line = unit.places.locate(int(offset))[0]
        if root[0] == terms.MODULE:
            # The names of one statement can run over many lines.
            line = (
                max((at for at, other in found if other == written and at <= line), default=line)
                if steps
                else line
            )
        known = found.setdefault((line, written), {})
        known.update(dict.fromkeys(path for path in paths if path in files and path != unit.path))
    return [
        Import(line, written, tuple(files[path] for path in paths))
        for (line, written), paths in found.items()
    ]


def _homes(resolver: Resolver, unit: Unit, value: Value) -> list[str]:
    if type(value) is Module:
        return [value.path]
    if type(value) is Named:
        return [each.unit.path for each in value.decls]
    if type(value) is Outside and unit.rules.namespaces:
        # Of a whole namespace, the files that this one uses.
        used = {
            decl.unit.path
            for decl, _ in links_in(resolver, unit, tuple(Role))
            if decl.namespace == value.name
        }
        return sorted(used)
    return []


def dependencies_of(resolver: Resolver, unit: Unit) -> list[str]:
    paths = (
        []
        if unit.rules.namespaces
        else [file.path for each in imports_of(resolver, unit) for file in each.files]
    )
    if unit.rules.namespaces:
        for (term,) in unit.head.rows(blob.INCLUDE_KEY):
            found = unit.modules.find(term[1:], unit.path)
            paths += found.paths if found.namespace is None else ()
        used = links_in(resolver, unit, tuple(Role))
        paths += [decl.unit.path for decl, reference in used if reference.certain]
    return sorted(path for path in set(paths) if path != unit.path and path in resolver.units.view.files)
