"""Writes a new name at a set of sites, unless it would clash or change what some code means."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from codepith.edit import files
from codepith.edit.habits import habits_of
from codepith.edit.new_names import clash
from codepith.edit.rename_sites import Site
from codepith.edit.splices import Splice, spliced_raw
from codepith.edit.syntax_check import added_error
from codepith.edit.transaction import Change, commit, editing
from codepith.edit.version import Version, version_of
from codepith.errors import UserError
from codepith.index.view import ChangedMeanwhile, IndexView
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Kind, Symbol
from codepith.workspace.text import decode
from codepith.workspace.workspace import Workspace

_MEMBER_ACCESS = (b".", b"->", b"::")
# Spelt like a variable, but looked up elsewhere.
_LABEL_NODES = ("property_identifier", "field_identifier")
_LABEL_PARENTS = ("keyword_argument", "value_argument_label", "name_colon")
_TAGS = ("jsx_opening_element", "jsx_self_closing_element")


class Renamed(NamedTuple):
    changes: Sequence[Change]
    texts: Sequence[tuple[str, bytes, bytes]]  # Each path's old and new clean text.
    moves: dict[str, str]  # Files that are named after a renamed type.


def plan_rename(view: IndexView, family: Sequence[Symbol], sites: Sequence[Site], new_name: str) -> Renamed:
    symbol = family[0]
    by_file: dict[File, list[Site]] = {}
    for site in sites:
        by_file.setdefault(site.file, []).append(site)
    owner = view.symbol(symbol.file, symbol.parent) if symbol.parent >= 0 else None
    is_member = symbol.kind == Kind.METHOD or (owner is not None and owner.kind != Kind.MODULE)
    _check_reach(symbol, owner, sites, new_name)
    changes, texts, moves = [], [], {}
    for file, its_sites in by_file.items():
        raw = view.raw(file)
        source = decode(raw)
        old = version_of(source.text, file.language, file.is_test)
        offsets = sorted({_offset(old, site, symbol.name) for site in its_sites})
        declared = {_offset(old, Site(file, m.line, m.column), symbol.name) for m in family if m.file == file}
        _check_capture(file.path, old, set(offsets) - declared if is_member else set(offsets), new_name)
        splices = [_splice(old, offset, symbol.name, new_name, is_member) for offset in offsets]
        new = old.changed(splices)
        _check_syntax(file.path, old, new, splices, new_name)
        new_raw = spliced_raw(file.path, raw, source, splices)
        texts.append((file.path, old.text, new.text))
        if target := _moved_path(view.workspace, symbol, file, new_name):
            moves[file.path] = target
            mode = files.mode_of(view.workspace.absolute(file.path))
            changes += [Change(target, None, new_raw, mode), Change(file.path, raw, None)]
        else:
            changes.append(Change(file.path, raw, new_raw))
    return Renamed(changes, texts, moves)


def _check_reach(symbol: Symbol, owner: Symbol | None, sites: Sequence[Site], new_name: str) -> None:
    """In some languages a name's spelling makes it private."""
    habits = habits_of(symbol.file.language)

    def hides(pattern: str) -> bool:
        return bool(pattern and re.match(pattern, new_name) and not re.match(pattern, symbol.name))

    for file, line, _ in sites:
        is_afar = os.path.dirname(file.path) != os.path.dirname(symbol.path)
        is_outside = owner and (file != owner.file or not owner.start_line <= line <= owner.end_line)
        if (is_afar and hides(habits.hidden_in_folder)) or (is_outside and hides(habits.hidden_in_type)):
            raise UserError(
                f"{new_name} would be private, and out of reach of {file.path}:{line}, so nothing was changed."
            )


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


def _check_capture(path: str, version: Version, offsets: set[int], new_name: str) -> None:
    """A bare use under its new name must not meet another thing of that name, nor hide one."""
    bare = [offset for offset in offsets if _is_bare(version, offset)]
    if not bare:
        return
    functions = [each for each in version.definitions if each.kind in CALLABLE_KINDS]
    members = {
        version.offset_of(m.line, m.column): m.parent for m in version.definitions if m.name == new_name
    }
    for offset in _words(version, new_name):
        function = next((each for each in functions if each.start <= offset < each.end), None)
        scope = function
        if offset in members:
            scope = version.definitions[members[offset]] if members[offset] >= 0 else None
        is_near = scope is None or any(scope.start <= use < scope.end for use in bare)
        is_call = offset not in members and version.text.startswith(new_name.encode() + b"(", offset)
        if is_near or is_call:
            line = version.text[version.line_start(offset) : version.line_end(offset)].decode().strip()
            raise clash(new_name, f"{path}:{version.line_of(offset)} {line[:160]}")


def _words(version: Version, name: str) -> Iterator[int]:
    word = rb"(?<![\w$\x80-\xff])" + re.escape(name.encode()) + rb"(?![\w$\x80-\xff])"
    for match in re.finditer(word, version.text):
        node = version.node_at(*match.span())
        if node and node.is_named and node.byte_range == match.span() and _is_bare(version, match.start()):
            yield match.start()


def _is_bare(version: Version, offset: int) -> bool:
    node = version.node_at(offset, offset + 1)
    if node is None or node.type in _LABEL_NODES or "string" in node.type:
        return False
    if node.parent and node.parent.type in _LABEL_PARENTS and node.prev_sibling is None:
        return False
    end = version.code_before(offset) + 1
    return not version.text.endswith(_MEMBER_ACCESS, 0, end) or version.text.endswith(b"...", 0, end)


def _check_syntax(path: str, old: Version, new: Version, splices: Sequence[Splice], new_name: str) -> None:
    error = added_error(old, new, splices)
    if error or len(new.definitions) != len(old.definitions):
        where = f"{path}:{error.line}: {error.what}" if error else f"{path}: its definitions would change"
        raise UserError(f"{new_name} cannot be used as a name here ({where}), so nothing was changed.")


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
