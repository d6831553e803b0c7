"""Writes a new name at a set of sites, unless it would clash or change what some code means."""

import os
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from codepith.edit.refactor.new_names import clash
from codepith.edit.refactor.rename_family import open_interface
from codepith.edit.refactor.rename_sites import Site
from codepith.edit.splices import Splice, spliced_raw
from codepith.edit.store import files
from codepith.edit.store.transaction import Change, commit, editing
from codepith.edit.validate.capture_check import check_capture
from codepith.edit.validate.syntax_check import added_error
from codepith.edit.version import Version, version_of
from codepith.errors import UserError
from codepith.index.view import ChangedMeanwhile, IndexView
from codepith.model import TYPE_KINDS, File, Kind, Symbol
from codepith.syntax.habits import habits_of
from codepith.workspace.text import decode
from codepith.workspace.workspace import Workspace

_TAGS = ("jsx_opening_element", "jsx_self_closing_element")


class Renamed(NamedTuple):
    changes: Sequence[Change]
    texts: Sequence[tuple[str, bytes, bytes]]  # Each path's old and new clean text.
    moves: dict[str, str]  # Files that are named after a renamed type.
    warnings: Sequence[str]


def plan_rename(view: IndexView, family: Sequence[Symbol], sites: Sequence[Site], new_name: str) -> Renamed:
    symbol = family[0]
    by_file: dict[File, list[Site]] = {}
    for site in sites:
        by_file.setdefault(site.file, []).append(site)
    owner = view.symbol(symbol.file, symbol.parent) if symbol.parent >= 0 else None
    is_member = symbol.kind == Kind.METHOD or (owner is not None and owner.kind != Kind.MODULE)
    changes, texts, moves, warnings = [], [], {}, list[str]()
    for file, its_sites in by_file.items():
        files.check_writable(view.workspace, file.path)
        raw = view.raw(file)
        source = decode(raw)
        old = version_of(source.text, file.language, file.is_test)
        offsets = sorted({_offset(old, site, symbol.name) for site in its_sites})
        declared = {_offset(old, Site(file, m.line, m.column), symbol.name) for m in family if m.file == file}
        check_capture(file.path, old, set(offsets) - declared if is_member else set(offsets), new_name)
        splices = [_splice(old, offset, symbol.name, new_name, is_member) for offset in offsets]
        new = old.changed(splices)
        _check_syntax(file.path, old, new, splices, new_name)
        warnings += _changed_roles(old, new)
        new_raw = spliced_raw(file.path, raw, source, splices)
        texts.append((file.path, old.text, new.text))
        if target := _moved_path(view.workspace, symbol, file, new_name):
            moves[file.path] = target
            mode = files.mode_of(view.workspace.absolute(file.path))
            changes += [Change(target, None, new_raw, mode), Change(file.path, raw, None)]
        else:
            changes.append(Change(file.path, raw, new_raw))
    if interface := open_interface(view, family):
        warnings.append(f"a library's type that is used as {interface.qualified} would no longer fit it")
    return Renamed(changes, texts, moves, warnings)


def write_rename(workspace: Workspace, summary: str, changes: Sequence[Change]) -> str:
    """The undo id. Raises `ChangedMeanwhile`, having written nothing, if the plan is out of date."""
    with editing(workspace) as history:
        for change in changes:
            if files.read_current(workspace, change.path) != change.old:
                raise ChangedMeanwhile(change.path)
        return commit(history, summary, changes).id


def _offset(version: Version, site: Site, name: str) -> int:
    offset = version.offset_of(site.line, site.column)
    for skipped in (b"", b"~", b"`", b":", b"$", b"@", b"'", b'"'):
        if version.text.startswith(skipped + name.encode(), offset):
            return offset + len(skipped)
    raise UserError(
        f"{site.file.path}:{site.line}:{site.column} does not spell out {name}, so nothing was changed. "
        "Rename it with an ordinary editor."
    )


def _splice(version: Version, offset: int, name: str, new_name: str, is_member: bool) -> Splice:
    """In `{ total }` one word is both a key and a variable, and only one of them is renamed."""
    end = offset + len(name.encode())
    node = version.node_at(offset, end)
    text = new_name
    is_tag = node is not None and node.parent is not None and node.parent.type in _TAGS
    if is_tag and new_name[0].islower():
        raise UserError(f"<{new_name}> would be an HTML tag, so nothing was changed. Start with a capital.")
    if node is not None and node.parent is not None and "shorthand" in node.type + node.parent.type:
        if is_member:
            text = f"{new_name}: {name}"
        elif "pattern" not in node.type:
            text = f"{name}: {new_name}"
    return Splice(offset, end, text.encode())


def _check_syntax(path: str, old: Version, new: Version, splices: Sequence[Splice], new_name: str) -> None:
    error = added_error(old, new, splices)
    if error or len(new.definitions) != len(old.definitions):
        where = f"{path}:{error.line}: {error.what}" if error else f"{path}: its definitions would change"
        raise UserError(f"{new_name} cannot be used as a name here ({where}), so nothing was changed.")


def _changed_roles(old: Version, new: Version) -> Iterator[str]:
    """Tests and entry points are found by their names."""
    entry_points = habits_of(old.language).entry_points.split()
    for was, now in zip(old.definitions, new.definitions, strict=True):
        if (was.kind == Kind.TEST) != (now.kind == Kind.TEST):
            yield f"{now.qualified} is {'now' if now.kind == Kind.TEST else 'no longer'} named as a test"
        elif (
            was.name != now.name
            and was.name in entry_points
            and (was.kind == Kind.FUNCTION or "static" in was.signature)
        ):
            yield f"the language called {was.qualified} by that name, and will not call {now.qualified}"


def _moved_path(workspace: Workspace, symbol: Symbol, file: File, new_name: str) -> str:
    path = PurePosixPath(file.path)
    is_namesake = (
        file == symbol.file and symbol.parent < 0 and symbol.kind in TYPE_KINDS and path.stem == symbol.name
    )
    if not is_namesake or not habits_of(file.language).names_file_after_type:
        return ""
    target = str(path.with_stem(new_name))
    if os.path.lexists(workspace.absolute(target)):
        raise clash(new_name, f"{target}:1 exists")
    return target
