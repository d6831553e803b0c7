"""The checks of `codepith doctor`. They index nothing and download nothing."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from codepith.clients.state import client_states
from codepith.embedding.loader import ModelLoader, ModelState
from codepith.embedding.models import runtime_problem
from codepith.index.index import Index
from codepith.index.vectors import Embedder
from codepith.tools.core.runner import FAILURES, failure_text
from codepith.tools.render.status import store_line
from codepith.tools.wording import counted
from codepith.workspace.root import is_too_broad, named_root
from codepith.workspace.workspace import Workspace

Remarks = Iterator[tuple[bool, str]]  # Whether it is a problem, and what to say.


class Finding(NamedTuple):
    topic: str
    is_problem: bool
    text: str


def run_checks(root: Path, *, is_named: bool) -> Iterator[Finding]:
    workspace = Workspace(root)
    checks: dict[str, Callable[[Index], Remarks]] = {
        "settings": _settings,
        "index": _index,
        "watcher": _watcher,
        "model": _model,
        "team store": _team_store,
        "git": _git,
        "clients": _clients,
    }
    if is_too_broad(root) and not (is_named or named_root(os.environ)):
        yield Finding(
            "root", True, f"{root} is too broad to index. Run in a project's folder, or pass -C ROOT."
        )
        del checks["index"], checks["watcher"]
    else:
        yield Finding("root", False, str(root))
    # With `wake` it watches as a server would.
    with closing(Index(workspace, wake=lambda: None)) as index:
        for topic, check in checks.items():
            try:
                yield from (Finding(topic, is_problem, text) for is_problem, text in check(index))
            except FAILURES as error:
                yield Finding(topic, True, failure_text(error))


def _settings(index: Index) -> Remarks:
    settings = index.workspace.settings
    yield False, f"profile {settings.profile}; {'; '.join(settings.sources) or 'defaults'}"
    for warning in settings.warnings:
        yield True, warning


def _index(index: Index) -> Remarks:
    plan = index.planner.plan()
    yield from ((True, warning) for warning in index.planner.disk_status().warnings)
    with index.snapshot() as view:
        if not view.is_intact():
            yield True, f"{index.store.path} is damaged. Delete it: it is only a cache."
            return
        behind = len(plan.to_read) + len(plan.removed)
        rest = f"; the next call, or `codepith index`, reads {behind} more" * bool(behind)
        yield False, f"{counted(len(view.files), 'file')} in {index.store.path.parent}{rest}"
        if not view.files and not behind:
            yield True, "No file is indexed. `codepith status PATH` says why one is left out."
        for path, problem in view.problems.items():
            yield (
                True,
                f"{path} {problem}, so it is text only. If it is generated, add it to .codepithignore.",
            )


def _watcher(index: Index) -> Remarks:
    watcher = index.planner.disk_status().watcher
    is_fallback = watcher.startswith("sweeps (")
    yield is_fallback, watcher + ". Answers stay fresh, but each one checks every file." * is_fallback


def _model(index: Index) -> Remarks:
    workspace = index.workspace
    loader = ModelLoader(workspace.settings.model, workspace.cache_folder())
    loader.encoder()
    if loader.state != ModelState.OFF and (reason := runtime_problem()):
        yield False, f"{reason}, so search runs on words"
    elif loader.state == ModelState.MISSING:
        yield True, f"{loader.name} is not downloaded, so search runs on words. Run: codepith model"
    elif loader.state == ModelState.FAILED:
        yield True, loader.problem
    else:
        yield False, f"{loader.name}, {loader.state}"


def _team_store(index: Index) -> Remarks:
    with closing(Embedder(index)) as embedder:
        status = embedder.team.status()
    if status:
        yield status.is_problem, store_line(status)


def _git(index: Index) -> Remarks:
    git = index.workspace.git
    if git.repository is None:
        yield (
            False,
            f"not a repository: changed_files is off, and notes go to {index.workspace.folder_outside_git()}",
        )
        return
    version = git.run("version").decode().strip()
    git.run("rev-parse", "--git-dir")
    yield False, f"{version}; {git.branch() or 'detached head'} in {git.repository.top}"


def _clients(index: Index) -> Remarks:
    found = [state for state in client_states(index.workspace.root) if state.found]
    if not found:
        yield False, "none found. `codepith install --help` lists those it can set up"
    for state in found:
        for problem in state.problems:
            yield True, f"{state.title}: {problem}"
        if not state.problems:
            how = f"installed ({', '.join(state.installed)})" if state.installed else "found"
            yield (
                False,
                f"{state.title} {how}{f'; to add codepith: codepith install {state.name}' * (not state.installed)}",
            )
