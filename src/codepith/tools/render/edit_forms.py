"""Reads the arguments of an edit as one of its forms, and words the refusals that show a file as it is."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from codepith.edit.refactor.replace.requests import (
    AddImports,
    CreateFile,
    Fragment,
    Mismatch,
    RemoveFile,
    ReplaceLines,
    ReplaceText,
    Request,
    StaleSymbol,
    SymbolEdit,
)
from codepith.edit.source_change import Action, Intent
from codepith.edit.store.files import check_own_worktree
from codepith.errors import UserError
from codepith.model import Symbol
from codepith.tools.core.context import Call
from codepith.tools.core.failures import explain
from codepith.tools.core.parameters import Longest, MayBeEmpty, Range, Unlisted
from codepith.tools.core.targets import one_symbol
from codepith.tools.render.bodies import body_of, render_body
from codepith.tools.render.short_paths import completed_path, files_shown_with
from codepith.tools.wording import clipped, numbered, some_of
from codepith.workspace import skips

TEXT = Longest(2_000_000)
MOST_EDITS = 200
_PLACE_LINES = 40
_LINE_CHARS = 400


@dataclass(frozen=True, kw_only=True)
class Edit:
    name: str = ""
    body: Annotated[str, TEXT] = ""
    path: str = ""
    line: int = 0
    old: Annotated[str, TEXT] = ""
    new: Annotated[str | None, TEXT, MayBeEmpty] = None
    all: bool = False
    start: int = 0
    end: Annotated[int | None, Range(0)] = None
    imports: tuple[str, ...] = ()
    after: str = ""
    before: str = ""
    path_prefix: Annotated[str, Unlisted] = ""
    hash: str = ""
    create: bool = False
    delete: bool = False

    @property
    def symbol(self) -> str:
        return self.after or self.before or self.name


@dataclass(frozen=True, kw_only=True)
class FragmentEdit(Edit):
    """Old and new text from a patch."""

    fragment: Fragment


def requests_of(call: Call, outer: Edit, edits: Sequence[Edit]) -> list[Request]:
    """An item that names no symbol and no path is of the file before it. A file's hash need only be sent once."""
    outer = _with_path(call, replace(outer, end=outer.end if outer.start else outer.end or None), "")
    if not edits:
        return _requests(call, outer)
    shared = Edit(path=outer.path, path_prefix=outer.path_prefix, hash=outer.hash, imports=outer.imports)
    if replace(outer, new=outer.new or None) != shared or (outer.hash and not outer.path):
        raise UserError(
            "Give either one edit or edits, not both. Only path, its hash and imports, and pathPrefix apply to all."
        )
    requests: list[Request] = []
    hashes = {call.workspace.relative(outer.path): outer.hash} if outer.path else {}
    for number, edit in enumerate(edits, 1):
        try:
            latest = requests[-1].path if requests and not edit.symbol else ""
            edit = _with_path(call, edit, outer.path or latest)
            edit = replace(
                edit,
                path=edit.path or outer.path or latest,
                path_prefix=edit.path_prefix or outer.path_prefix,
            )
            if edit.start and edit.path:
                path = call.workspace.relative(edit.path)
                hashes[path] = edit.hash or hashes.get(path, "")
                edit = replace(edit, hash=hashes[path])
            elif edit.path == outer.path:
                edit = replace(edit, hash=edit.hash or outer.hash)
            requests += _requests(call, edit)
            if edit.hash and not edit.symbol and not hashes.get(requests[-1].path):
                hashes[requests[-1].path] = edit.hash
        except UserError:
            if len(edits) > 1:
                call.notice(f"Nothing was changed, because of edit {number} of {len(edits)}:")
            raise
    if outer.imports:
        paths = {each.path for each in requests}
        if not outer.path and len(paths) > 1:
            raise UserError(
                "These edits are of several files, so put imports in the edit of the one that needs them."
            )
        requests += _requests(call, Edit(path=outer.path or paths.pop(), imports=outer.imports))
    return requests


def _with_path(call: Call, edit: Edit, usual: str) -> Edit:
    """A hash stands for the file that it was shown with. `usual` is the file that is meant if it cannot tell."""
    edit = replace(edit, hash=edit.hash.strip().removeprefix("hash="))
    # The old text or the hash will prove that it is the file meant. Imports need one that exists.
    if edit.path and (edit.old or edit.start or (edit.imports and not edit.create)):
        return replace(edit, path=completed_path(call, edit.path))
    if edit.path or edit.symbol or edit.delete or not edit.hash:
        return edit
    paths = files_shown_with(call, edit.hash)
    if len(paths) == 1:
        return replace(edit, path=paths[0])
    if usual and (not paths or usual in paths):
        return edit
    raise UserError(f"hash={edit.hash} was shown with {some_of(paths, 3) or 'no file'}. Give the path too.")


def _requests(call: Call, edit: Edit) -> list[Request]:
    if edit.path:
        check_own_worktree(call.workspace, call.workspace.relative(edit.path))
    if edit.imports and not any((edit.body, edit.old, edit.new, edit.start, edit.create, edit.delete)):
        path = _target(call, edit).path if edit.symbol else _text_file(call, edit)
        return [AddImports(path, edit.imports, edit.hash)]
    request = _request(call, edit)
    return [request, AddImports(request.path, edit.imports)] if edit.imports else [request]


def _request(call: Call, edit: Edit) -> Request:
    forms = {name: getattr(edit, name) for name in ("old", "start", "create", "delete", "after", "before")}
    given = [name for name, value in forms.items() if value]
    if len(given) > 1 or (edit.body.strip() and (edit.old or edit.start or edit.delete)):
        raise UserError(
            "Give only one of old, start, create, after, before and delete. "
            "Send new with old or start, and no body with those or with delete."
        )
    if edit.old or edit.start:
        return _text_request(call, edit)
    if edit.new or edit.end or edit.all:
        raise UserError(
            "new needs old, or start and end. To replace a whole symbol or create a file, send body."
        )
    if edit.create:
        return CreateFile(_new_path(call, edit), edit.body)
    if edit.delete and edit.path and not edit.name and not edit.line:
        return RemoveFile(_removed_path(call, edit.path), edit.hash)
    if edit.path and edit.body and not edit.symbol and not edit.line:
        raise UserError(
            "Give a symbol's name, or a path and a line inside it. For a new file, add create=true."
        )
    action = Action.DELETE if edit.delete else Action.REPLACE
    action = Action.AFTER if edit.after else Action.BEFORE if edit.before else action
    target = _target(call, edit)
    return SymbolEdit(
        target.path, Intent(action, target, edit.body, edit.hash), 0 if edit.symbol else edit.line
    )


def _text_request(call: Call, edit: Edit) -> Request:
    if edit.new is None:
        raise UserError('new is missing, so nothing was changed. To delete the text, send new="".')
    within = _target(call, edit) if edit.name else None
    path = within.path if within else _text_file(call, edit)
    if edit.start:
        end = edit.start if edit.end is None else edit.end
        if within and (edit.start < within.doc_line or end > within.end_line):
            raise UserError(
                f"Lines {edit.start}-{end} are not inside {within.qualified}, which is on "
                f"{within.doc_line}-{within.end_line}. Read it again, or give the path in place of the name."
            )
        return ReplaceLines(path, edit.start, end, edit.new, edit.hash)
    if edit.line and edit.all and not within:
        within = _target(call, edit)
    fragment = edit.fragment if isinstance(edit, FragmentEdit) else None
    return ReplaceText(path, edit.old, edit.new, edit.all, within, edit.line, edit.hash, fragment)


def _target(call: Call, edit: Edit) -> Symbol:
    return one_symbol(call, edit.symbol, path=edit.path, line=edit.line, prefix=edit.path_prefix)


def _text_file(call: Call, edit: Edit) -> str:
    """Refuses what the tools that read would: a folder, a secret, a binary file."""
    if not edit.path:
        raise UserError("Give the path of the file to edit, or the name of a symbol in it.")
    return call.document(edit.path).path


def _new_path(call: Call, edit: Edit) -> str:
    if not edit.path or edit.name or edit.line:
        raise UserError(
            "create makes a file: give its path and body, and no name. To add a symbol, use after."
        )
    path = call.workspace.relative(edit.path)
    if edit.path.endswith(("/", "\\")) or os.path.isdir(call.workspace.absolute(path)):
        raise UserError(f"{edit.path} is a folder. Give a file's path; its folders are made with it.")
    return creatable(path)


def creatable(path: str) -> str:
    if not skips.is_usable_name(path) or not skips.INVISIBLE.isdisjoint(path.split("/")):
        raise UserError(f"{path!a} is no path that codepith could read again, so it does not create it.")
    return path


def check_no_link(call: Call, written: str, verb: str) -> None:
    """The guard follows a link, so the file that it leads to would go in its place."""
    path = call.workspace.relative(written)
    if os.path.islink(call.workspace.root / written.replace("\\", "/")):
        raise UserError(f"{written} is a link, which codepith does not {verb}. It leads to {path}.")


def _removed_path(call: Call, written: str) -> str:
    check_no_link(call, written, "remove")
    path = call.workspace.relative(written)
    if call.workspace.is_secret(path) or not os.path.isfile(call.workspace.absolute(path)):
        call.document(path)  # It words the refusal.
    return path


@explain.register
def _(error: StaleSymbol) -> Iterator[str]:
    yield f"{error.symbol.qualified} has changed since that hash was read, so nothing was written. It is now:"
    yield from render_body(body_of(error.symbol, error.text, (), max_lines=200))


@explain.register
def _(error: Mismatch) -> Iterator[str]:
    source = error.file.source
    yield f"Nothing was changed. {error}"
    for number, place in enumerate(error.places):
        first, last = max(min(place.start, len(source.lines)), 1), min(place.stop - 1, len(source.lines))
        middle = (first + last) // 2
        around = [each.qualified for each in source.symbols if each.doc_line <= middle <= each.end_line]
        where = f" in {around[-1]}" if around else ""
        yield f"{source.path}:{first}-{last}{where}" + ("" if number else f" hash={error.file.hash}")
        lines = list(numbered((clipped(each, _LINE_CHARS) for each in source.lines[first - 1 : last]), first))
        if len(lines) > _PLACE_LINES:
            half = _PLACE_LINES // 2
            lines[half:-half] = [f"… {first + half}-{last - half} left out"]
        yield from lines
