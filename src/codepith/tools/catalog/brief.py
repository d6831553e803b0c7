from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from codepith.analysis.orientation import Orientation, orientation_of
from codepith.analysis.overview import Overview, WorkInProgress, overview_of, work_in_progress
from codepith.errors import UserError
from codepith.memory.digests import check_digest
from codepith.memory.freshness import CheckedNote
from codepith.memory.journal.entries import Activity, summarise
from codepith.memory.journal.store import Journal
from codepith.tools.core.context import Call
from codepith.tools.core.journaling import record_outside_changes
from codepith.tools.core.notebook import check_notes, index_if_writable, open_notes
from codepith.tools.core.table import Group, tool
from codepith.tools.render.checkout import not_compared_lines, unfinished_lines
from codepith.tools.render.notes import JournalLimit, activity_lines, digest_freshness, note_line, preview
from codepith.tools.wording import counted, size_of, some_of, truncated


@dataclass(frozen=True, kw_only=True)
class Brief:
    """Call first: the repository, work in progress, and notes."""

    limit: JournalLimit = 200
    detail: Literal["compact", "full"] = "compact"


@dataclass(frozen=True)
class Size:
    characters: int
    notes: int
    preview: int  # Characters of each note.
    listed: int  # Items on a line.
    line: int  # Characters of any line above the notes.


_SIZES = {"compact": Size(2500, 10, 150, 4, 200), "full": Size(10_000, 25, 400, 12, 600)}
_LAST_LINE_CHARS = 80
_WARNINGS = 3


@dataclass(frozen=True, kw_only=True)
class Briefing:
    repository: Overview | None  # None if the disk is too full for the index.
    orientation: Orientation | None
    git: WorkInProgress | None
    activity: Activity
    digest: str  # Its date and verdict. Empty if there is none.
    notes: list[CheckedNote]
    total_notes: int
    problems: list[str]
    _size: Size
    _room: int


def render(briefing: Briefing) -> Iterator[str]:
    size, total = briefing._size, briefing.total_notes
    lines = [*briefing.problems, *(preview(line, size.line) for line in _situation(briefing))]
    note_lines = [note_line(note, size.preview) for note in briefing.notes]
    lines += ["notes, newest first:"] * bool(note_lines) + note_lines
    kept = truncated(lines, briefing._room - _LAST_LINE_CHARS)
    yield from kept
    if (shown := max(len(note_lines) - (len(lines) - len(kept)), 0)) < total:
        yield f"showing {shown} of {total} notes; memory_search finds the rest"
    elif not total and not briefing.problems:
        yield "no notes yet; memory_save keeps what the next conversation should know"


def _situation(briefing: Briefing) -> Iterator[str]:
    git, most = briefing.git, briefing._size.listed
    if briefing.repository:
        yield from _overview(briefing.repository, most)
    if briefing.orientation:
        yield from _orientation(briefing.orientation, most)
    if git:
        commit = f'last commit "{git.last_commit}"' if git.last_commit else "no commits yet"
        yield f"git: {f'branch {git.branch}' if git.branch else 'detached head'}, {commit}"
        yield from unfinished_lines(git.unfinished, most)
        yield f"uncommitted: {some_of(git.uncommitted, most) or 'nothing'}"
        yield from not_compared_lines(git.not_compared, most)
    if briefing.activity:
        yield f"recent work, to {briefing.activity.last[:10]}:"
        yield from activity_lines(briefing.activity, most)
    if briefing.digest:
        yield f"digest of {briefing.digest}; digest_get reads it"


def _overview(repository: Overview, most: int) -> Iterator[str]:
    sizes = ", ".join(counted(getattr(repository, f"{noun}s"), noun) for noun in ("file", "line", "symbol"))
    yield f"{repository.name}: {sizes}"
    for label, counts in (("languages", repository.languages), ("folders", repository.folders)):
        if counts:
            yield f"{label} (files): {some_of([f'{name} {count}' for name, count in counts.items()], most + 2)}"


def _orientation(found: Orientation, most: int) -> Iterator[str]:
    lines = {
        "about": found.about,
        "frameworks": some_of(found.frameworks, most + 4),
        "entry points": some_of(found.entry_points, most),
        "build": some_of([f"`{each}`" for each in found.build], most - 1),
        "test": some_of([f"`{each}`" for each in found.test], most - 1),
    }
    return (f"{label}: {text}" for label, text in lines.items() if text)


def _warnings(warnings: Sequence[str]) -> Iterator[str]:
    """A client shows no stderr, and the status tools are not in the lean profile."""
    yield from (f"warning: {each}" for each in warnings[:_WARNINGS])
    if len(warnings) > _WARNINGS:
        yield f"showing {_WARNINGS} of {len(warnings)} warnings; index_repo lists all"


@tool(render=render, group=Group.REMEMBER, lean=True, example="--detail full")
def brief(call: Call, args: Brief) -> Briefing:
    size, view = _SIZES[args.detail], index_if_writable(call)
    problems = list(_warnings(call.workspace.settings.warnings))
    notes, total, digest, activity = [], 0, None, summarise([])
    try:
        notebook = open_notes(call)
        with notebook.reading() as store:
            notes, total = store.newest(size.notes), store.count()
        digest = notebook.digest()
    except UserError as error:
        problems.append(str(error))
    try:
        record_outside_changes(call)
        activity = summarise(call.service(Journal).latest_work(args.limit))
    except (UserError, OSError) as error:
        problems.append(str(error))
    return Briefing(
        repository=overview_of(view) if view else None,
        orientation=orientation_of(view, call.relations) if view else None,
        git=work_in_progress(call.workspace.git),
        activity=activity,
        digest=f"{digest.saved[:10]}: {digest_freshness(check_digest(view, digest).values() if view else ())}"
        if digest
        else "",
        notes=check_notes(call, notes),
        total_notes=total,
        problems=problems,
        _size=size,
        _room=size.characters - size_of(call.notices),
    )
