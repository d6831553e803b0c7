"""Companions: the other symbols of a file that belong with those that move."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from codepith.syntax.questions.imports.outline import Outline
from codepith.syntax.questions.imports.records import NameUse
from codepith.syntax.source_file import Span

# `Cart.prototype.total = …`, `RATES["eu"] = 2` or `ROUTES.append(…)`, after the first name.
_ADDITION = re.compile(
    rb"(?:\.[\w$]+|\[.*?\])+ *[-+|]?=(?!=)|\.(?:add|append|extend|insert|push|set|update)\("
)


def is_addition(outline: Outline, use: NameUse) -> bool:
    """Whether it opens a statement that goes on building it."""
    start = outline.source.code_after(outline.statement_at(use.start).start)
    return start == use.start and _ADDITION.match(outline.text, use.end) is not None


def owners_in(outline: Outline) -> dict[Span, list[str]]:
    """The top-level names that each statement declares or adds to. A Go method belongs to its type."""
    owners: dict[Span, list[str]] = {}
    for each in outline.source.defined_in(0, len(outline.text)):
        owners.setdefault(outline.statement_at(each.start), []).append(each.qualified.partition(".")[0])
    declared = {name for names in owners.values() for name in names}
    for use in outline.uses:
        if use.name in declared and is_addition(outline, use):
            owners.setdefault(outline.statement_at(use.start), [use.name])
    return owners


class Companions:
    def __init__(self, outline: Outline, is_one_declaration: Callable[[Span], bool]) -> None:
        self._needs: defaultdict[str, list[str]] = defaultdict(list)
        self._bound: defaultdict[str, list[str]] = defaultdict(list)  # Declared with it, or either assigns.
        self._users: defaultdict[str, set[str]] = defaultdict(set)  # "" for a statement of no symbol.
        owners = owners_in(outline)
        declared = {name for names in owners.values() for name in names}
        for statement, names in owners.items():
            for name in names if is_one_declaration(statement) else ():
                self._bound[name] += names
        for use in (each for each in outline.uses if each.name in declared):
            users = owners.get(outline.statement_at(use.start), [])
            self._users[use.name].update(users or [""])
            for user in users if not use.is_key else ():
                self._needs[user].append(use.name)
                if use.is_write:
                    self._bound[user].append(use.name)
                    self._bound[use.name].append(user)

    def needed(self, names: Sequence[str], is_wanted: Callable[[str], bool]) -> list[str]:
        """The wanted ones that these use, those declared with them and those that assign them, at any remove."""
        found = list(dict.fromkeys(names))
        for name in found:
            linked = [*self._bound[name], *filter(is_wanted, self._needs[name])]
            found += [each for each in dict.fromkeys(linked) if each not in found]
        return [name for name in found if name not in names]

    def helpers(self, names: Collection[str], is_private: Callable[[str], bool]) -> list[str]:
        """The private ones that nothing else in the file uses."""
        found = list(filter(is_private, self.needed(sorted(names), is_private)))
        while True:
            leaving = {*names, *found}
            kept = [each for each in found if leaving.issuperset([*self._users[each], *self._bound[each]])]
            if kept == found:
                return found
            found = kept
