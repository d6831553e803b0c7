"""Prose has headings, not blocks: a section runs until the next heading of its level or above."""

from codepith.syntax.captures import LOCAL, Candidate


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
