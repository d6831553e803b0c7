"""Prose has headings, not blocks: a section runs until the next heading of its level or above."""

import re
from collections.abc import Iterator

from codepith.syntax.schema import bytes_pattern
from codepith.syntax.spec import LanguageSpec
from codepith.syntax.symbols.captures import Candidate, Rule
from codepith.syntax.symbols.names import MAX_NAME_CHARACTERS

# A shorter rule must be as long as its title, as in docutils.
_ALWAYS_A_RULE = 4


def sections(text: bytes, spec: LanguageSpec) -> list[Candidate]:
    found: list[Candidate] = []
    open_sections: list[int] = []
    for heading in _headings(text, spec):
        while open_sections and found[open_sections[-1]].rule.order >= heading.rule.order:
            closed = open_sections.pop()
            found[closed] = found[closed]._replace(negative_end=-heading.start)
        open_sections.append(len(found))
        found.append(heading)
    return found


def _matches(text: bytes, spec: LanguageSpec) -> Iterator[re.Match[bytes]]:
    pattern = bytes_pattern(spec.symbols.headings)
    if not spec.symbols.heading_ends:
        yield from pattern.finditer(text)
        return
    # Finding each underline, then trying the two lines above it, is far quicker than trying every line.
    done = 0
    for underline in bytes_pattern(spec.symbols.heading_ends).finditer(text):
        title = text.rfind(b"\n", 0, underline.start()) + 1
        for start in (text.rfind(b"\n", 0, max(0, title - 1)) + 1, title):
            if start >= done and (match := pattern.match(text, start, underline.end())):
                done = match.end()
                yield match
                break


def _headings(text: bytes, spec: LanguageSpec) -> Iterator[Candidate]:
    """Each reaches to the end of the text, and has its level as its rule's `order`."""
    levels = {(rule.encode(), False): level for level, rule in enumerate(spec.symbols.heading_rules, 1)}
    for match in _matches(text, spec):
        parts = match.groupdict()
        group = "name" if parts.get("name") else "title"
        if not parts[group]:
            continue
        name = " ".join(parts[group].decode(errors="replace").split())
        if group == "name":
            level = len(parts["marks"])
        elif spec.symbols.heading_rules or len(parts["below"]) >= min(len(name), _ALWAYS_A_RULE):
            level = levels.setdefault((parts["below"][:1], bool(parts.get("above"))), len(levels) + 1)
        else:
            continue
        if name:
            rule = Rule("section", spec, order=level, name=name[:MAX_NAME_CHARACTERS])
            start = match.end() - len(match[0].lstrip())
            yield Candidate(start, -len(text), match.start(group), rule, None, {})
