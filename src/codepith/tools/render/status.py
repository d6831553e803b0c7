"""What the index holds and left out, and how far indexing and embedding have come."""

import os
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from codepith.embedding.loader import ModelState
from codepith.index.index import Wait
from codepith.index.refresh.entries import Part
from codepith.index.team.store import StoreStatus
from codepith.index.vectors import Embedder
from codepith.tools.core.context import Call
from codepith.tools.wording import counted
from codepith.workspace import skips
from codepith.workspace.git import repository_at
from codepith.workspace.workspace import Workspace

_NAMED_FILES = 10
_NAMED_SKIPS = (skips.TOO_LARGE, skips.UNREADABLE)


@dataclass(frozen=True)
class Health:
    root: str
    files: int
    symbols: int
    languages: Mapping[str, int]
    skipped: Mapping[str, int]  # By reason. A skipped folder counts once.
    problems: Mapping[str, str]  # Files that a user would expect to be parsed, and why they are not.
    watcher: str
    settings: Sequence[str]
    warnings: Sequence[str]


def health_of(call: Call) -> Health:
    index, settings = call.index, call.workspace.settings
    disk = call.services.index.planner.disk_status()
    skipped = call.skipped_paths()
    problems = {path: f"text only: {why}" for path, why in index.problems.items()}
    problems |= {path: f"skipped: {why}" for path, why in skipped.items() if why in _NAMED_SKIPS}
    problems |= dict(_left_out_trees(call.workspace, skipped))
    return Health(
        root=str(call.workspace.root),
        files=len(index.files),
        symbols=sum(file.symbols for file in index.files.values()),
        languages=_by_count([file.language or "text" for file in index.files.values()]),
        skipped=_by_count(list(skipped.values())),
        problems={path.encode(errors="replace").decode(): why for path, why in sorted(problems.items())},
        watcher=disk.watcher,
        settings=settings.sources,
        warnings=(*settings.warnings, *disk.warnings),
    )


def _left_out_trees(workspace: Workspace, skipped: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Whole projects that a user may take for part of this one."""
    for path, why in skipped.items():
        place = workspace.absolute(path)
        if why == skips.IGNORED and path.endswith("/") and repository_at(place):
            yield path, f"skipped: an ignored repository. To index it, add !/{path} to .codepithignore"
        elif (
            why == skips.LINK and os.path.isdir(place) and not place.resolve().is_relative_to(workspace.root)
        ):
            yield path, "skipped: a link to a folder outside the root"


def _by_count(names: Sequence[str]) -> dict[str, int]:
    return dict(Counter(sorted(names)).most_common())


def render_health(health: Health) -> Iterator[str]:
    yield f"{health.root}: {counted(health.files, 'file')}, {counted(health.symbols, 'symbol')}"
    for title, counts in (("languages", health.languages), ("skipped", health.skipped)):
        if counts:
            yield f"{title}: {', '.join(f'{name} {count}' for name, count in counts.items())}"
    for path, why in list(health.problems.items())[:_NAMED_FILES]:
        yield f"{path} is {why}"
    if len(health.problems) > _NAMED_FILES:
        yield f"showing {_NAMED_FILES} of {len(health.problems)} such files; `codepith status --json` lists all"
    yield f"watcher: {health.watcher}"
    yield f"settings: {'; '.join(health.settings) or 'defaults'}"
    yield from (f"warning: {warning}" for warning in health.warnings)


@dataclass(frozen=True)
class Status:
    state: str
    percent: int
    files_pending: int
    cards: int
    cards_embedded: int
    cards_over_limit: int
    model: str
    model_state: ModelState
    model_problem: str
    team_store: str
    in_background: bool
    index: Health
    _files_parsed: int


def render_status(status: Status) -> Iterator[str]:
    has_model = status.model_state not in (ModelState.OFF, ModelState.FAILED)
    yield f"Index Status: {status.state}{'' if has_model else ' (search runs on words only)'}"
    yield f"Progress: {status.percent}%{' of files' * bool(status.files_pending)}"
    yield f"Files: {status._files_parsed} / {status._files_parsed + status.files_pending} indexed"
    if has_model:
        over = f"; {status.cards_over_limit} more are over max_cards" * bool(status.cards_over_limit)
        yield f"Cards: {status.cards_embedded} / {status.cards} embedded{over}"
    yield f"Model: {status.model}, {status.model_state}{f': {status.model_problem}' * bool(status.model_problem)}"
    if status.team_store:
        yield status.team_store
    if status.state != "READY" and not status.in_background:
        yield "`codepith index` embeds the rest; so does a running server."
    yield from render_health(status.index)


def store_line(store: StoreStatus | None) -> str:
    if store is None:
        return ""
    if store.refusal:
        return f"Store: not used: {store.refusal}"
    if (contact := store.contact) is None:
        return f"Store: {store.address}, not contacted yet"
    facts = [f"{contact.vectors} vectors"] if contact.vectors or not contact.problem else []
    facts += [
        f"{count} {verb}" for count, verb in ((store.fetched, "fetched"), (store.added, "added")) if count
    ]
    facts += filter(None, ["ANN search" * store.uses_ann, contact.problem])
    minutes = int(time.time() - contact.at) // 60
    return f"Store: {store.address}, {', '.join(facts)}" + (
        f" (as of {minutes} min ago)" if minutes > 0 else ""
    )


def status_of(call: Call) -> Status:
    call.open_index(Wait.NOT_AT_ALL)
    health, vectors = health_of(call), call.service(Embedder).status()
    is_ready = vectors.complete and not call.is_partial
    # Files come first, then vectors. The percentage is of the stage under way.
    parsed = health.files - call.index.count_lacking(Part.DECLARATIONS)
    done, total = (parsed, parsed + call.files_pending) if call.is_partial else (vectors.done, vectors.total)
    return Status(
        state="READY" if is_ready else "INDEXING",
        percent=100 if is_ready else min(99, 100 * done // (total or 1)),
        files_pending=call.files_pending,
        cards=vectors.total,
        cards_embedded=vectors.done,
        cards_over_limit=vectors.over_limit,
        model=vectors.model,
        model_state=vectors.state,
        model_problem=vectors.problem,
        team_store=store_line(call.service(Embedder).team.status()),
        in_background=call.has_background_work,
        index=health,
        _files_parsed=parsed,
    )
