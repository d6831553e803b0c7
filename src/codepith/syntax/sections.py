"""Prose has headings, not blocks: a section runs until the next heading of its level or above."""

from codepith.syntax.captures import LOCAL, Candidate, Rule
from codepith.syntax.names import MAX_NAME_CHARACTERS
from codepith.syntax.registry import Language, bytes_pattern

# A shorter rule must be as long as its title, as in docutils.
_ALWAYS_A_RULE = 4


def extend_sections(candidates: list[Candidate], text_end: int) -> list[Candidate]:
    """Stretches each candidate that has a level over its section."""
    extended: list[Candidate] = []
    open_sections: list[int] = []
    hidden_until = 0
    for candidate in candidates:
        if candidate.rule.role == LOCAL:
            hidden_until = max(hidden_until, -candidate.negative_end)
        elif candidate.start >= hidden_until:
            while open_sections and extended[open_sections[-1]].rule.level >= candidate.rule.level:
                closed = open_sections.pop()
                extended[closed] = extended[closed]._replace(negative_end=-candidate.start)
            open_sections.append(len(extended))
            extended.append(candidate._replace(negative_end=-text_end))
    return extended


def ruled_headings(text: bytes, spec: Language) -> list[Candidate]:
    """Titles with a rule below and perhaps above. Each new style of rule is one level deeper."""
    headings = []
    levels: dict[tuple[bytes, bool], int] = {}
    for match in bytes_pattern(spec.headings).finditer(text):
        title, below = match["name"].decode(errors="replace").strip(), match["below"]
        if len(below) >= min(len(title), _ALWAYS_A_RULE):
            level = levels.setdefault((below[:1], bool(match["above"])), len(levels) + 1)
            rule = Rule("section", spec, name=title[:MAX_NAME_CHARACTERS], level=level)
            headings.append(Candidate(match.start(), -match.end(), match.start("name"), rule, None, {}))
    return headings
