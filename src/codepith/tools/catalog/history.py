import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from codepith.errors import UserError
from codepith.index.view import ChangedMeanwhile
from codepith.tools.core.context import Call
from codepith.tools.core.parameters import Help, Positional
from codepith.tools.core.table import Group, tool
from codepith.tools.core.targets import Choices, choose_symbol, file_named, location_in
from codepith.tools.render.definitions import or_choices
from codepith.tools.render.paging import Limit
from codepith.tools.wording import clipped, counted
from codepith.vcs.companions import Companion, companions, files_changed, recent_changes
from codepith.vcs.log import SECONDS, Cut, Log, read_log

_SUBJECT_CHARS = 100
_COMPANIONS = 3
_COMMITS_FOR_COMPANIONS = 12
_CUTS: dict[str, str] = {
    Cut.SHALLOW: "shallow clone: older commits are missing, and the oldest here stands for them all; "
    "`git fetch --unshallow` gets them",
    Cut.TIME: f"partial: stopped after {SECONDS:.0f} s; `git commit-graph write --changed-paths` speeds this up",
    Cut.OBJECTS: "partial clone: older versions are not here, and codepith fetches nothing",
}


@dataclass(frozen=True, kw_only=True)
class History:
    """The commits that changed a symbol, a line or a file, newest first, and what usually changes with it."""

    name: Annotated[str, Help("name, Class.method, path or path:start-end"), Positional] = ""
    path: str = ""
    line: Annotated[int, Help("With path: that line, or the symbol declared on it")] = 0
    limit: Limit = 5


@dataclass(frozen=True)
class Subject:
    path: str
    start: int = 0  # Both are 0 for the whole file.
    end: int = 0
    name: str = ""


@dataclass(frozen=True)
class ListedCommit:
    id: str
    date: str
    subject: str
    moved_from: str


@dataclass(frozen=True, kw_only=True)
class Commits:
    of: Subject
    commits: Sequence[ListedCommit]
    has_more: bool
    uncommitted: str  # What has happened to it since HEAD, if anything.
    cut: str  # Why older commits may be missing.
    companions: Sequence[Companion]

    def __bool__(self) -> bool:
        return bool(self.commits)


def render(found: Commits) -> Iterator[str]:
    of = found.of
    lines = f":{of.start}" * bool(of.start) + f"-{of.end}" * (of.end > of.start)
    yield f"{of.path}{lines} {of.name}".rstrip() + f", {found.uncommitted}" * bool(found.uncommitted)
    for commit in found.commits:
        moved = f" (moved from {commit.moved_from})" * bool(commit.moved_from)
        yield f"{commit.id} {commit.date} {clipped(commit.subject, _SUBJECT_CHARS)}{moved}"
    if found.has_more:
        yield "older: raise limit"
    if found.cut:
        yield _CUTS[found.cut]
    if found.companions:
        first = found.companions[0]
        who = "its file usually changes" if first.of == of.path and of.start else "usually changes"
        yield f"{who} with " + ", ".join(f"{c.path} {c.together}/{c.commits}" for c in found.companions)


@tool(render=or_choices(render), group=Group.RELATE, example="Cart.total")
def history(call: Call, args: History) -> Commits | Choices:
    subject = _subject(call, args)
    if isinstance(subject, Choices):
        return subject
    text, limit = call.document(subject.path).text, args.limit
    call.release_index()  # Git may take seconds, and other calls need not wait for it.
    span = range(subject.start, subject.end + 1)
    most = max(limit + 1, _COMMITS_FOR_COMPANIONS)
    log = read_log(call.workspace, subject.path, text, span if subject.start else None, most)

    def from_root(path: str) -> str:
        return _one_line(os.path.relpath(log.git.root / path, call.workspace.root).replace(os.sep, "/"))

    if log.is_of_file:
        subject = Subject(subject.path)
    commits = [
        ListedCommit(
            each.short_id, each.date, _one_line(each.subject), each.moved_from and from_root(each.moved_from)
        )
        for each in log.commits[:limit]
    ]
    usual, are_its_own = _companions(log)
    of = subject.name or f"{subject.path}:{subject.start}" if are_its_own else subject.path
    return Commits(
        of=subject,
        commits=commits,
        has_more=len(log.commits) > limit,
        uncommitted=_uncommitted(log, "" if from_root(log.path) == subject.path else from_root(log.path)),
        cut=log.cut if log.cut and log.is_tracked else "",
        companions=[replace(each, path=from_root(each.path), of=of) for each in usual[:_COMPANIONS]],
    )


def _subject(call: Call, args: History) -> Subject | Choices:
    name, path, start, end = args.name.strip(), args.path, args.line, args.line
    if hit := location_in(call, name or path):
        name, (path, start, end) = "", hit
        end = max(start, end)
    elif name and not path and file_named(call, name):
        name, path = "", name
    if name:
        symbol = choose_symbol(call, name, path=path, line=start)
        if isinstance(symbol, Choices):
            return symbol
        if call.document(symbol.path).file.hash != symbol.file.hash:
            raise ChangedMeanwhile(symbol.path)
        return Subject(symbol.path, symbol.start_line, symbol.end_line, symbol.qualified)
    if not path:
        raise UserError("Give a symbol's name, a path and a line, or a path alone.")
    document = call.document(path)
    if start > len(document.lines):
        raise UserError(
            f"{document.path} has {counted(len(document.lines), 'line')}, so there is no line {start}."
        )
    if start and start == end and (declared := [each for each in document.symbols if each.line == start]):
        return Subject(document.path, declared[0].start_line, declared[0].end_line, declared[0].qualified)
    return Subject(document.path, start, min(end, len(document.lines)))


def _companions(log: Log) -> tuple[list[Companion], bool]:
    """Those of the lines, else those of their file; and whether they are the lines' own."""
    if not log.commits or log.cut is Cut.TIME:
        return [], False

    def existing(changes: Sequence[set[str]]) -> list[Companion]:
        return [each for each in companions(log.path, changes) if os.path.lexists(log.git.root / each.path)]

    if not log.is_of_file and (own := existing(files_changed(log.git, [each.id for each in log.commits]))):
        return own, True
    return existing(recent_changes(log.git, [log.path], "HEAD")), False


def _uncommitted(log: Log, moved_from: str) -> str:
    if moved_from:
        return f"moved from {moved_from} since HEAD"
    if not log.is_tracked:
        return "in a file that was never committed, so it has no history"
    if log.is_edited:
        return "edited since HEAD" if log.commits or log.cut else "new since HEAD, so it has no history"
    return ""


def _one_line(text: str) -> str:
    """A subject or a path can hold any character, and must not pass for another line of the reply."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
