"""Queries on symbols' names: by part of a name, and for the names that a typo may have meant."""

from codepith.cancellation import checkpoint
from codepith.index.schema import ORDINAL_BITS, ORDINAL_MASK
from codepith.index.view import IndexView
from codepith.model import OUTLINE_KINDS

_ALL_NAMES_UP_TO_FILES = 20_000


def typo_candidates(view: IndexView, name: str) -> list[str]:
    """The names of about this length. In a huge tree, only those with the same first letter."""
    view.require_declarations()
    start = "" if len(view.files) < _ALL_NAMES_UP_TO_FILES else name[0]
    rows = view.db.execute(
        "SELECT DISTINCT name FROM symbols WHERE name >= ?1 AND name < ?1 || char(1114111) "
        "AND length(name) BETWEEN ?2 * 0.6 AND ?2 * 1.6",
        (start, len(name)),
    )
    return [found for (found,) in rows]


def any_contains(view: IndexView, text: str) -> bool:
    view.require_declarations()
    return bool(
        view.db.execute("SELECT 1 FROM symbols WHERE instr(lower(name), lower(?)) LIMIT 1", (text,)).get
    )


def resembling(
    view: IndexView, query: str, *, kind: str | None = None, under: str = ""
) -> list[tuple[int, int]]:
    """The file id and ordinal of each name that holds the query: exact, prefix, substring, then subsequence."""
    view.require_declarations()
    inside = view.workspace.prefix(under)
    wanted = query.lower()
    pattern = "*" + "*".join(map(_glob_character, query)) + "*"
    rows = view.db.execute(
        "SELECT name, kind, id FROM symbols INDEXED BY symbols_by_name WHERE name GLOB ?", (pattern,)
    )
    ranked = []
    for name, its_kind, symbol_id in rows:
        file = view.files_by_id[symbol_id >> ORDINAL_BITS]
        if (kind is None or its_kind == kind) and inside(file.path):
            lowered = name.lower()
            fit = (lowered != wanted) + (not lowered.startswith(wanted)) + (wanted not in lowered)
            standing = (its_kind in OUTLINE_KINDS, file.is_test, name != query, len(name))
            ranked.append((fit, standing, name, file.path, symbol_id))
    checkpoint()
    return [(entry[-1] >> ORDINAL_BITS, entry[-1] & ORDINAL_MASK) for entry in sorted(ranked)]


def _glob_character(character: str) -> str:
    cases = {case for case in (character, character.lower(), character.upper()) if len(case) == 1}
    return f"[{''.join(sorted(cases))}]" if len(cases) > 1 or character in "*?[" else character
