"""Turns each tool call into a journal entry. It never makes a call fail."""

import re
import time
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from codepith.errors import UserError
from codepith.memory.journal.entries import Action, Entry
from codepith.memory.journal.store import Journal
from codepith.tools.core.context import Call, Edited
from codepith.tools.core.table import Group, Tool
from codepith.workspace.stamps import Stamp, read_regular, stamp_at
from codepith.workspace.text import content_hash, decode

_ACTIONS = {Group.FIND: Action.SEARCH, Group.READ: Action.READ, Group.RELATE: Action.CHECK}
_LONGEST_SUBJECT = 80
_MOST_SUBJECTS = 20
_HIT_ABOVE_CODE = re.compile(r"\n(?!\d+:)([^:\n]+):\d+.*(?=\n\d+:)")


def note_edit(call: Call, paths: Iterable[str], symbols: Iterable[str] = ()) -> None:
    """Tells the journal which files a tool wrote, and the qualified names of the symbols that it changed."""
    call.edited = Edited(list(paths), list(symbols))


def record(call: Call, tool: Tool, args: Any, result: Any, text: str, *, failed: bool = False) -> None:
    try:
        journal = call.service(Journal)
        if call.edited:
            paths, symbols = call.edited
            journal.accept(
                {path: content_hash(read_regular(call.workspace.absolute(path))) for path in paths}
            )
            entry = mark(
                call, Action.EDIT, tool.name, len(text), names=symbols, files=dict.fromkeys(paths, 0)
            )
        elif failed:
            entry = mark(call, Action.FAILED, tool.name, len(text))
        else:
            record_outside_changes(call)
            entry = _entry(call, tool, args, result, text)
        journal.add(entry)
        if journal.is_new:  # As after `git init`. Later terminal commands then need not look for older notes.
            from codepith.memory.notebook import Notebook

            journal.is_new = False
            call.service(Notebook).adopt_from_before_git()
    except (UserError, OSError) as error:
        import logging

        logging.getLogger(__name__).info("not journalled: %s", error)


def record_outside_changes(call: Call) -> None:
    if call.held_index is not None and not call.is_partial:
        journal = call.service(Journal)
        if paths := journal.compare(call.held_index):
            journal.add(
                mark(call, Action.OUTSIDE, amount=len(paths), files=dict.fromkeys(paths[:_MOST_SUBJECTS], 0))
            )


def mark(call: Call, action: Action, tool: str = "", amount: int = 0, **subjects: Any) -> Entry:
    return Entry(time.time(), call.session.id, call.session.is_conversation, action, tool, amount, **subjects)


def _entry(call: Call, tool: Tool, args: Any, result: Any, text: str) -> Entry:
    action = _ACTIONS.get(tool.group, Action.OTHER)
    if action is Action.OTHER:
        return mark(call, action, tool.name, 0 if tool.runs_others else len(text))
    # Only these arguments are kept. The others can hold source.
    given = vars(args)
    names = [
        given.get("name"),
        *given.get("names", ()),
        *((given["source"], given["target"]) if "source" in given else ()),
    ]
    query = given.get("query") or given.get("pattern") or ""
    paths = _files_shown(call, given.get("path", ""), text) if action is Action.READ and result else []
    absolute = {path: f"{call.workspace.root}/{path}" for path in paths}
    return mark(
        call,
        action,
        tool.name,
        len(text),
        names=[_shortened(name) for name in names[: _MOST_SUBJECTS + 1] if name and result],
        query=_shortened(query),
        files={
            path: length for path, full in absolute.items() if (length := _length_of(full, stamp_at(full)))
        },
    )


def _files_shown(call: Call, asked: str, text: str) -> list[str]:
    """The files whose code the reply shows. One that it only lists has not saved the caller a read."""
    if asked:
        view = call.held_index
        return [asked if view and asked in view.files else call.guarded(asked)]
    return _HIT_ABOVE_CODE.findall("\n" + text)


@lru_cache(maxsize=4096)
def _length_of(path: str, stamp: Stamp) -> int:
    """In characters, or 0 for what is not text. The stamp is part of the key, so a changed file is read again."""
    try:
        text = decode(read_regular(path)).text
    except (UserError, OSError):
        return 0
    return len(text if text.isascii() else text.decode(errors="replace"))


def _shortened(subject: str) -> str:
    line = subject.strip().partition("\n")[0]
    return (
        line if line == subject.strip() and len(line) <= _LONGEST_SUBJECT else line[:_LONGEST_SUBJECT] + "…"
    )
