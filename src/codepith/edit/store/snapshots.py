"""Saves uncommitted files, as a guard against a careless reset or checkout."""

import logging
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from codepith.edit.store import files
from codepith.edit.store.history import Entry, History, Record, State, history_folder
from codepith.edit.store.transaction import editing
from codepith.errors import UserError
from codepith.vcs.status import checkouts, uncommitted
from codepith.workspace import skips
from codepith.workspace.folders import folder_for_root
from codepith.workspace.stamps import read_regular
from codepith.workspace.text import content_hash
from codepith.workspace.workspace import Workspace

INTERVAL_SECONDS = 3600
MAX_FILE_BYTES = 10_000_000
MAX_SNAPSHOT_BYTES = 100_000_000


class Taken(NamedTuple):
    record: Record | None  # None if there is nothing to save.
    is_new: bool  # False if the latest snapshot already held all this.
    skipped: dict[str, str]  # Paths and reasons.


def take_snapshot(workspace: Workspace, summary: str = "on request") -> Taken:
    skipped: dict[str, str] = {}
    contents = dict(_read_all(workspace, _uncommitted(workspace), skipped))
    if not contents:
        return Taken(None, False, skipped)
    entries = [
        Entry(path, content_hash(raw), None, files.mode_of(workspace.absolute(path)))
        for path, raw in contents.items()
    ]
    with editing(workspace) as history:
        latest = next(history.records(State.SNAPSHOT), None)
        if latest and set(latest.entries) == set(entries):
            history.renew(latest)
            return Taken(latest, False, skipped)
        record = history.add(State.SNAPSHOT, summary, entries, contents.values())
        history.prune_if_due()
        return Taken(record, True, skipped)


def snapshot_if_due(workspace: Workspace) -> None:
    """Cheap to call often. Servers on one root share the hour."""
    if workspace.git.repository is None:
        return
    try:
        folder = history_folder(workspace)
        mark = folder / f"snapshot-{folder_for_root(folder, workspace.root).name}"
        with suppress(FileNotFoundError):
            if abs(time.time() - mark.stat().st_mtime) < INTERVAL_SECONDS:
                return
        if take_snapshot(workspace, "hourly").record:
            mark.touch()
    except (UserError, OSError) as error:
        logging.getLogger("codepith").info("No hourly snapshot: %s", error)


def _uncommitted(workspace: Workspace) -> list[tuple[str, bool]]:
    """Each path, and whether it is untracked. Tracked files come first, as the cap may cut the rest."""
    found = uncommitted(list(checkouts(workspace.git)), every_untracked=True)
    return sorted({(each.path, each.is_untracked) for each in found}, key=lambda item: item[::-1])


def _read_all(
    workspace: Workspace, paths: Sequence[tuple[str, bool]], skipped: dict[str, str]
) -> Iterator[tuple[str, bytes]]:
    room = MAX_SNAPSHOT_BYTES
    for path, is_untracked in paths:
        if not os.path.lexists(workspace.absolute(path)) or path.endswith(skips.TEMPORARY_SUFFIX):
            continue  # A deleted file is still in git.
        if not skips.is_usable_name(path):
            skipped[ascii(path)] = skips.BAD_NAME
        elif workspace.is_secret(path):
            skipped[path] = skips.SECRET
        elif is_untracked and (reasons := list(filter(None, map(skips.folder_reason, path.split("/")[:-1])))):
            skipped[path] = reasons[0]
        elif os.lstat(workspace.absolute(path)).st_size > min(room, MAX_FILE_BYTES):
            skipped[path] = skips.TOO_LARGE
        else:
            try:
                raw = read_regular(files.guarded(workspace, path))
            except (OSError, UserError):
                skipped[path] = skips.SPECIAL
            else:
                room -= len(raw)
                yield path, raw


def list_records(workspace: Workspace, state: State) -> list[Record]:
    with editing(workspace) as history:
        return list(history.records(state))


def find_record(workspace: Workspace, record_id: str) -> Record:
    with editing(workspace) as history:
        return existing_record(history, record_id)


def existing_record(history: History, record_id: str) -> Record:
    record = history.find(record_id)
    if record is None:
        raise UserError(f"There is no snapshot {record_id}. `codepith snapshots list` shows them.")
    return record
