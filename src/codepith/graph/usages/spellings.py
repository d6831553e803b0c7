"""Candidates for a usage search: the occurrences of a target's name, and of each name that stands for it."""

import re
from collections.abc import Iterator

from codepith.cancellation import checkpoint
from codepith.facts.paths import AccessPath, Member, Name, Overloads, Space
from codepith.facts.records import Occurrence, Role, Visibility
from codepith.graph.edges import Reason
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit, Units
from codepith.graph.usages.target import Target, is_nested
from codepith.graph.values import Named
from codepith.syntax.spec import Spelling


def spellings(units: Units, target: Target) -> Iterator[tuple[Unit, str]]:
    """Each file that may use the target, with a name that it may use it by: its own, or an alias."""
    decl = target.decl
    if decl.unit.spec.scopes.ignores_case:
        for unit in units.using(decl.name.lower(), decl.unit.family):
            checkpoint()
            yield from (
                (unit, name) for name in unit.occurrences.names() if name.lower() == decl.name.lower()
            )
        return
    # A nested function stays in its file unless it is passed on, as by a hook's `return { save }`.
    own_uses = decl.unit.occurrences.named(decl.name) if is_nested(units, decl) else None
    stays = own_uses is not None and all(each.role is not Role.READ for each in own_uses)
    # Each name, with the only file that sees it, if there is one.
    pending: list[tuple[str, Unit | None]] = [(decl.name, decl.unit if stays else None)]
    done: set[tuple[Unit, str]] = set()
    for name, only in pending:
        for unit in [only] if only else units.using(name, decl.unit.family):
            checkpoint()
            if (unit, name) in done:
                continue
            done.add((unit, name))
            yield unit, name
            for alias in unit.occurrences.aliases(name):
                entry = (alias.name, unit if alias.visibility is Visibility.FILE else None)
                if entry in pending or (alias.visibility is Visibility.MEMBER and not decl.is_callable):
                    continue
                verdict = target.judge(unit, alias.path)
                if verdict and verdict.reason is not Reason.UNKNOWN_RECEIVER:
                    pending.append(entry)


def by_convention(resolver: Resolver, decl: Decl) -> Iterator[tuple[Unit, Occurrence]]:
    """Occurrences that a language's `spellings` rules join to a declaration, as `[Audit]` to `AuditAttribute`.

    The path of each ends in the declaration's own name, so that it can be resolved.
    """
    units, home = resolver.units, decl.unit.file
    for rule in decl.unit.spec.scopes.spellings:
        written = rule.of(decl.name, decl.kind)
        users = units.view.files_using(decl.name if rule.follows else written) if written else ()
        files = [each for each in users if each.language == (rule.language or home.language)]
        if files and rule.generated_by and not re.search(rule.generated_by.encode(), units.view.text(home)):
            continue
        for unit in (units.at(file.path) for file in files):
            checkpoint()
            found = _in_text(units, unit, rule, written) if rule.follows else unit.occurrences.named(written)
            for occurrence in found:
                if rule.role and (rule.role != occurrence.role or occurrence.is_indirect):
                    continue
                if rule.generated_by and Named in map(type, resolver.resolve(unit, occurrence.path)):
                    continue
                if path := _respelt(occurrence.path, written, decl.name):
                    yield unit, occurrence._replace(path=path)


def _in_text(units: Units, unit: Unit, rule: Spelling, written: str) -> list[Occurrence]:
    matches = re.finditer(
        rf"{rule.follows}({re.escape(written)})(?![\w-])", units.view.text(unit.file).decode()
    )
    offsets = [each.start(1) for each in matches]
    return [Occurrence(written, Role.CALL, Name(written, Space.CALLED), False, offsets)] if offsets else []


def _respelt(path: AccessPath, old: str, new: str) -> AccessPath | None:
    path = path.before(Overloads)
    if type(path) is Member and path.name == old:
        return Member(path.base, new, path.is_called)
    return Name(new, path.space, path.scope, path.blocks) if type(path) is Name and path.name == old else None
