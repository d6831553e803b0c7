"""Replaces, inserts and deletes symbols."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from codepith.edit.refactor import placing
from codepith.edit.refactor.body import cleaned
from codepith.edit.splices import Splice, new_spans, spliced_raw
from codepith.edit.store import files
from codepith.edit.store.transaction import Change, commit, editing
from codepith.edit.validate import remarks
from codepith.edit.validate.damage_check import damage
from codepith.edit.validate.fit_check import misfit, stray_method
from codepith.edit.validate.syntax_check import added_error, readable
from codepith.edit.version import Version, version_of
from codepith.errors import UserError
from codepith.index.view import symbol_hash
from codepith.model import Definition, File, Symbol
from codepith.workspace.text import content_hash, decode
from codepith.workspace.workspace import Workspace


class Action(StrEnum):
    REPLACE = "replace"
    AFTER = "insert after"
    BEFORE = "insert before"
    DELETE = "delete"


class Request(NamedTuple):
    action: Action
    target: Symbol  # As it was found. The file may have changed since.
    body: str = ""
    hash: str = ""


class Outcome(NamedTuple):
    request: Request
    defined: Sequence[Symbol]  # The outermost symbols in the new text.
    hashes: Sequence[str]  # Of each of those.
    start_line: int
    end_line: int
    notes: Sequence[str]


class FileEdit(NamedTuple):
    change: Change
    old_text: bytes
    new_text: bytes
    outcomes: Sequence[Outcome]
    warnings: Sequence[str]  # The refusals that the caller overrode, and effects on other symbols.


class StaleSymbol(UserError):
    def __init__(self, symbol: Symbol, text: bytes) -> None:
        super().__init__(symbol.qualified)
        self.symbol, self.text = symbol, text


def apply_requests(
    workspace: Workspace, requests: Sequence[Request], *, dry_run: bool = False, allow_errors: bool = False
) -> tuple[str, list[FileEdit]]:
    """The undo id, which is empty if nothing was written, and what happened to each file."""
    by_path: dict[str, list[Request]] = {}
    for request in requests:
        by_path.setdefault(request.target.path, []).append(request)

    def plan() -> list[FileEdit]:
        return [plan_file(path, _read(workspace, path), each, allow_errors) for path, each in by_path.items()]

    if dry_run:
        return "", plan()
    with editing(workspace) as history:
        edits = plan()
        changes = [edit.change for edit in edits if edit.change.old != edit.change.new]
        first, more = requests[0], len(requests) - 1
        summary = f"{first.action} {first.target.path}:{first.target.qualified}"
        summary += f" and {more} more" if more else ""
        return commit(history, summary, changes).id if changes else "", edits


def check_own_worktree(workspace: Workspace, path: str) -> None:
    if folder := workspace.inner_worktree(path):
        raise UserError(f"{path} is in another worktree. To edit that copy, start codepith in {folder}.")


def _read(workspace: Workspace, path: str) -> bytes:
    check_own_worktree(workspace, path)
    raw = files.read_current(workspace, path)
    if raw is None:
        raise UserError(f"{path} has just been deleted.")
    files.check_writable(workspace, path)
    return raw


def plan_file(path: str, raw: bytes, requests: Sequence[Request], allow_errors: bool = False) -> FileEdit:
    """Works out one file's new bytes, or refuses. Does no I/O."""
    source, file = decode(raw), requests[0].target.file
    old = version_of(source.text, file.language, file.is_test)
    planned = sorted(
        ((*_placed(old, _located(old, raw, request), request), request) for request in requests),
        key=lambda each: each[0][:2],
    )
    splices = _without_overlap(old, planned)
    new = old.changed(splices)
    spans = new_spans(splices)
    judged = readable(old, new, splices)
    faults = [damage(old, judged, splices)]
    for (_, target, request), span in zip(planned, spans, strict=True):
        if request.action != Action.DELETE:
            replaces = request.action == Action.REPLACE
            faults.append(misfit(old, target, judged.defined_in(*span), judged, replaces=replaces))
        if request.action in (Action.AFTER, Action.BEFORE):
            faults.append(stray_method(old, target, judged.defined_in(*span), request.body))
    warnings = _checked(path, old, judged, splices, list(filter(None, faults)), allow_errors)
    warnings += remarks.on_numbering(old, new, splices)
    new_raw = spliced_raw(path, raw, source, splices)
    new_file = file._replace(id=0, hash=content_hash(new_raw), size=len(new_raw))
    outcomes = [
        _outcome(old, new, new_file, target, request, span)
        for (_, target, request), span in zip(planned, spans, strict=True)
    ]
    return FileEdit(Change(path, raw, new_raw), old.text, new.text, outcomes, warnings)


def _checked(
    path: str,
    old: Version,
    new: Version,
    splices: Sequence[Splice],
    faults: Sequence[str],
    allow_errors: bool,
) -> list[str]:
    """Text that a grammar cannot read also hides its symbols, so the override covers those faults too."""
    if error := added_error(old, new, splices):
        place = f"{path}:{error.line}:{error.column}"
        if allow_errors:
            return [f"written with a syntax error at {place}: {error.what}", *faults[:1]]
        line = new.text.split(b"\n")[error.line - 1 : error.line]
        raise UserError(
            f"The edit would add a syntax error at {place}: {error.what}\n"
            f"{error.line}: {b''.join(line).decode()[:200]}\n"
            "Nothing was changed. Fix it, or pass allowSyntaxErrors if the code is valid."
        )
    if faults and not (allow_errors and any(layer.root.has_error for layer in new.layers)):
        raise UserError(f"In {path}, {faults[0]}. Nothing was changed.")
    return list(faults[:1])


def _located(version: Version, raw: bytes, request: Request) -> Definition:
    """The target in the bytes just read."""
    target = request.target
    found = [
        each for each in version.definitions if (each.qualified, each.kind) == (target.qualified, target.kind)
    ]
    if content_hash(raw) == target.file.hash:
        found = [each for each in found if each.start == target.start]
    else:
        found = [each for each in found if each.signature == target.signature]
    if len(found) != 1:
        raise UserError(
            f"{target.path} has just changed around {target.qualified}. Read it again, then edit."
        )
    current = Symbol(target.file, version.definitions.index(found[0]), *found[0])
    if request.hash and request.hash != symbol_hash(version.text, current):
        raise StaleSymbol(current, version.text)
    return found[0]


def _placed(version: Version, found: Definition, request: Request) -> tuple[Splice, Definition]:
    """The splice, and the target without the file's header."""
    if request.action == Action.REPLACE:
        body = cleaned(request.body, version, version.text[found.doc_start : found.end])
        target = placing.below_header(version, found, body)
        return placing.replacement(version, target, body), target
    target = placing.below_header(version, found, b"")
    if request.action == Action.DELETE:
        return placing.deletion(version, target), target
    body = cleaned(request.body, version, b"")
    return placing.insertion(version, target, body, is_after=request.action == Action.AFTER), target


def _without_overlap(version: Version, planned: Sequence[tuple[Splice, Definition, Request]]) -> list[Splice]:
    """Neighbouring deletions share a gap or a comma, so the first takes the whole run and the rest nothing."""
    splices = [planned[0][0]]
    run = 0  # Where the latest run of deletions starts.
    for (_, first, earlier), (splice, second, request) in pairwise(planned):
        is_beside = first.end <= second.doc_start and not version.text[first.end : second.doc_start].strip(
            b", \t\n"
        )
        if is_beside and earlier.action == request.action == Action.DELETE:
            whole = placing.deletion(version, second._replace(doc_start=planned[run][1].doc_start))
            splices[run:] = [whole, *[Splice(whole.end, whole.end, b"")] * (len(splices) - run)]
        else:
            run = len(splices)
            splices.append(splice)
    for position, (before, after) in enumerate(pairwise(splices)):
        if after.start < before.end:
            names = " and ".join(target.qualified for _, target, _ in planned[position : position + 2])
            raise UserError(f"The edits of {names} overlap, so nothing was changed. Send them as one.")
    return splices


def _outcome(
    old: Version, new: Version, file: File, target: Definition, request: Request, span: tuple[int, int]
) -> Outcome:
    start, end = span
    text = new.text[start:end]
    defined = new.defined_in(start, end)
    replaces = request.action == Action.REPLACE
    notes = list(remarks.on_replacement(old, new, target, span, request.body)) if replaces else []
    if request.action in (Action.REPLACE, Action.DELETE):
        notes += remarks.on_distant_doc(old, target, text)
    notes += remarks.on_namesakes(new, span, target.qualified if replaces else "")
    first = start + len(text) - len(text.lstrip(b", \t\n"))
    symbols = [Symbol(file, new.definitions.index(each), *each) for each in defined]
    return Outcome(
        request,
        symbols,
        [symbol_hash(new.text, each) for each in symbols],
        new.line_of(first),
        new.line_of(max(first, start + len(text.rstrip()))),
        notes,
    )
