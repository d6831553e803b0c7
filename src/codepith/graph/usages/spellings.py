"""Finds uses that are not spelt as their definition is, though nothing gave it a second name.

Each entry of a language's `spellings` rule has `name`, a regex for the definition's name, and `written`, in which
`{rest}` is the regex's group, and `{Rest}` and `{lower}` are the same with its first letter in upper or lower case.
`kinds` limits the definitions, `role` the uses, and `language` the files that use it.
"""

import re
from collections.abc import Iterator, Mapping

from codepith.cancellation import checkpoint
from codepith.facts import terms
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit, Units


def in_any_case(units: Units, decl: Decl) -> Iterator[tuple[Unit, str]]:
    folded = decl.name.lower()
    for unit in units.using(folded, decl.unit.family):
        checkpoint()
        for name in dict.fromkeys(name for name, _, _ in unit.body.uses() if name.lower() == folded):
            yield unit, name


def by_convention(resolver: Resolver, decl: Decl) -> Iterator[tuple[Unit, str, str, str]]:
    """The file, the name as written, the role and term as if the definition's name stood there, the offsets."""
    for rule in decl.unit.rules.spellings:
        written, language = _written(rule, decl), rule.get("language", decl.unit.file.language)
        for file in resolver.units.view.files_using(written) if written else ():
            if file.language != language:
                continue
            checkpoint()
            unit = resolver.units.at(file.path)
            for marked, offsets in unit.body.rows(written):
                term = (
                    marked.partition(terms.STEP + terms.FITTING)[0]
                    if terms.last_name(marked[1:]) != written
                    else marked
                )
                if marked[0] == rule.get("role", marked[0]) and terms.last_name(term[1:]) == written:
                    yield unit, written, term.removesuffix(written) + decl.name, offsets


def _written(rule: Mapping[str, str], decl: Decl) -> str:
    match = re.fullmatch(rule["name"], decl.name)
    if match is None or decl.kind not in rule["kinds"].split():
        return ""
    rest = match[1]
    return rule["written"].format(
        rest=rest, Rest=rest[0].upper() + rest[1:], lower=rest[0].lower() + rest[1:]
    )
