"""Whether a name is free for a family of definitions to take."""

import os
import re
from collections.abc import Iterable, Sequence

from codepith.analysis.walks import ancestors, descendants
from codepith.errors import UserError
from codepith.graph.relations import Relations
from codepith.index.view import IndexView
from codepith.model import TYPE_KINDS, File, Symbol
from codepith.syntax.habits import habits_of
from codepith.syntax.rules import rules_of

_NAME = re.compile(r"[$#@]?[^\W\d][\w$]*[?!]?|\$")
_STAR = re.compile(r"\*(?!\s*as\b)")


def check_new_name(view: IndexView, relations: Relations, family: Sequence[Symbol], new_name: str) -> None:
    if not _NAME.fullmatch(new_name):
        raise UserError(f"{new_name!r} is not a name. Give the new name alone, with no class or path.")
    if new_name == family[0].name:
        raise UserError(f"{family[0].qualified} has that name already.")
    is_constructor = family[0].parent >= 0 and new_name in rules_of(family[0].file.language).constructors
    if is_constructor or new_name in habits_of(family[0].file.language).reserved.split():
        raise UserError(f"{new_name} cannot be used as a name here: the language reserves it.")
    owners = {view.symbol(each.file, each.parent) for each in family if each.parent >= 0}
    # A subclass also has the members of its other bases.
    heirs = owners.union(*(descendants(relations, each) for each in owners if each.kind in TYPE_KINDS))
    kin = heirs.union(*(ancestors(relations, each) for each in heirs if each.kind in TYPE_KINDS))
    for other in view.symbols_named(new_name):
        is_inherited = other.parent >= 0 and view.symbol(other.file, other.parent) in kin
        if (
            is_inherited
            or any(_share_scope(member, other) for member in family)
            or _meet_in_star_imports(view, relations, family[0], other)
        ):
            raise clash(new_name, f"{other.path}:{other.line} {other.kind} {other.qualified}")
    _check_attributes(view, kin, new_name)


def clash(new_name: str, place: str) -> UserError:
    return UserError(f"{new_name} is taken, so nothing was changed. Choose another name.\n{place}")


def _share_scope(member: Symbol, other: Symbol) -> bool:
    if member.qualified.rpartition(".")[0] != other.qualified.rpartition(".")[0]:
        return False
    language = member.file.language
    is_beside = (
        os.path.dirname(member.path) == os.path.dirname(other.path) and language == other.file.language
    )
    return member.path == other.path or (is_beside and habits_of(language).shares_names_in_folder)


def starred_by(view: IndexView, relations: Relations, file: File) -> set[File]:
    """The files whose every name it imports."""
    imports = (each for each in relations.imports(file) if _STAR.search(view.lines(file)[each.line - 1]))
    return {source for each in imports for source in each.files}


def _meet_in_star_imports(view: IndexView, relations: Relations, symbol: Symbol, other: Symbol) -> bool:
    """Whether some file takes every name of both their files."""
    if symbol.parent >= 0 or other.parent >= 0 or symbol.name != symbol.qualified or other.is_test:
        return False
    return any(
        {symbol.file, other.file} <= starred_by(view, relations, each)
        for each in relations.dependents(symbol.file)
    )


def _check_attributes(view: IndexView, kin: Iterable[Symbol], new_name: str) -> None:
    """An attribute that is only ever assigned is no symbol, and would hide a member of its name."""
    assigned = re.compile(rb"\b(?:self|this)\.%b\s*(?::[^=\n]+)?=(?!=)" % re.escape(new_name.encode()))
    for owner in sorted(kin, key=lambda each: (each.path, each.line)):
        text = view.text(owner.file)
        if owner.kind in TYPE_KINDS and (found := assigned.search(text, owner.start, owner.end)):
            line = text.count(b"\n", 0, found.start()) + 1
            raise clash(new_name, f"{owner.path}:{line} {view.lines(owner.file)[line - 1].strip()[:160]}")
