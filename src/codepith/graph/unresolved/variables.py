"""Variables that nothing uses any more, which Go rejects."""

import re
from collections import Counter
from collections.abc import Iterator

from codepith.graph.edges import Location
from codepith.graph.unresolved.revision import Fault, Place, Revision, Unresolved
from codepith.model import CALLABLE_KINDS, Symbol
from codepith.syntax.source_file import SourceFile

_WORD = re.compile(r"\w+")
_DECLARED = re.compile(r"\bvar (\w+)|((?:\w+, )*\w+) :=")


def unused_variables(revision: Revision) -> Iterator[Unresolved]:
    old, new, words, _ = revision.edited
    if revision.unit.spec.checks.unused_imports != "error" or new.has_errors:
        return
    before = {each.qualified: each for each in old.symbols}
    for function in (each for each in new.symbols if each.kind in CALLABLE_KINDS and not each.is_local):
        lone = {name: at for name, at in _spelt_once(new, function).items() if name in words}
        earlier = (
            _spelt_once(old, before[function.qualified]) if lone and function.qualified in before else {}
        )
        for name in sorted(lone.keys() - earlier.keys() - {"_"}):
            above = new.text[new.line_start(function.start) : function.end].decode()[: lone[name]]
            line, column = function.start_line + above.count("\n"), len(above) - above.rfind("\n")
            offset = revision.unit.layout.span(range(line, line + 1)).start + column - 1
            if revision.unit.facts.text_map.is_local(offset):
                place = Place(Location(new.file, line, column), function.ordinal)
                yield Unresolved(name, Fault.UNUSED_VARIABLE, True, [place])


def _spelt_once(source: SourceFile, function: Symbol) -> dict[str, int]:
    """The names that a function declares and spells nowhere else, each with its offset from the first line."""
    text = source.text[source.line_start(function.start) : function.end].decode()
    words = Counter(_WORD.findall(text))
    spans = (match.span(match.lastindex or 0) for match in _DECLARED.finditer(text))
    names = (word for span in spans for word in _WORD.finditer(text, *span))
    return {each[0]: each.start() for each in names if words[each[0]] == 1}
