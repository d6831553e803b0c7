"""Candidates for a usage search: the occurrences of a target's name, and of each name that stands for it."""

import re
from collections.abc import Iterator

from codepith.cancellation import checkpoint
from codepith.facts.paths import AccessPath, Member, Name, Overloads
from codepith.facts.records import Flag, Occurrence, Visibility
from codepith.graph.edges import Reason
from codepith.graph.units import Decl, Unit, Units
from codepith.graph.usages.target import Target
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
    # Each name, with the only file that sees it, if there is one.
    pending: list[tuple[str, Unit | None]] = [(decl.name, decl.unit if Flag.BOUND in decl.flags else None)]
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


def by_convention(units: Units, decl: Decl) -> Iterator[tuple[Unit, Occurrence]]:
    """Occurrences that a language's `spellings` rules join to a declaration, as `[Audit]` to `AuditAttribute`.

    The path of each ends in the declaration's own name, so that it can be resolved.
    """
    for rule in decl.unit.spec.scopes.spellings:
        written = _written(rule, decl)
        for file in units.view.files_using(written) if written else ():
            if file.language != (rule.language or decl.unit.file.language):
                continue
            checkpoint()
            unit = units.at(file.path)
            for occurrence in unit.occurrences.named(written):
                has_role = not rule.role or (rule.role == occurrence.role and not occurrence.is_indirect)
                if has_role and (path := _respelt(occurrence.path, written, decl.name)):
                    yield unit, occurrence._replace(path=path)


def _written(rule: Spelling, decl: Decl) -> str:
    match = re.fullmatch(rule.name, decl.name)
    if match is None or decl.kind != rule.kind:
        return ""
    rest = match[1]
    return rule.written.format(rest=rest, Rest=rest[0].upper() + rest[1:], lower=rest[0].lower() + rest[1:])


def _respelt(path: AccessPath, old: str, new: str) -> AccessPath | None:
    path = path.before(Overloads)
    if type(path) is Member and path.name == old:
        return Member(path.base, new, path.is_called)
    return Name(new, path.space, path.scope, path.blocks) if type(path) is Name and path.name == old else None
