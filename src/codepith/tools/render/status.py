"""How far indexing and embedding have come."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from codepith.embedding.loader import ModelState
from codepith.index.index import Wait
from codepith.index.team.store import StoreStatus
from codepith.index.vectors import Embedder
from codepith.tools.core.context import Call
from codepith.tools.render.health import Health, health_of, render_health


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


def render_status(status: Status) -> Iterator[str]:
    has_model = status.model_state not in (ModelState.OFF, ModelState.FAILED)
    yield f"Index Status: {status.state}{'' if has_model else ' (search runs on words only)'}"
    yield f"Progress: {status.percent}%{' of files' * bool(status.files_pending)}"
    yield f"Files: {status.index.files} / {status.index.files + status.files_pending} indexed"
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
    done, total = (
        (health.files, health.files + call.files_pending)
        if call.is_partial
        else (vectors.done, vectors.total)
    )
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
    )
