"""Plans the new name at each chosen place."""

import re
from collections.abc import Sequence

from codepith.edit.refactor.rename.conflicts import check_capture
from codepith.edit.refactor.rename.family import open_interface
from codepith.edit.refactor.rename.markup import spelt_out
from codepith.edit.refactor.rename.moves import moves_of
from codepith.edit.refactor.rename.places import Place, Places, respelt
from codepith.edit.refactor.rename.token_pasting import pasting_warning
from codepith.edit.source_change import Action, FileEdit, Intent, SourceChange, TextEdit, without_tree
from codepith.errors import UserError
from codepith.graph.edges import EdgeKind
from codepith.graph.relations import Relations
from codepith.graph.units import family_of
from codepith.index.text.search import TextSearch
from codepith.index.view import IndexView
from codepith.model import CALLABLE_KINDS, File, Kind
from codepith.syntax.questions.words import Word
from codepith.syntax.source_file import SourceFile

_REGISTRY_REACH = 2000  # Bytes.


def plan_rename(
    view: IndexView,
    relations: Relations,
    search: TextSearch,
    places: Places,
    chosen: Sequence[Place],
    new_name: str,
) -> SourceChange:
    symbol = places.family[0]
    by_file: dict[File, list[Place]] = {}
    for place in chosen:
        by_file.setdefault(place.location.file, []).append(place)
    owner = view.symbol(symbol.file, symbol.parent) if symbol.parent >= 0 else None
    is_member = symbol.kind == Kind.METHOD or (
        owner is not None and owner.kind not in (Kind.MODULE, Kind.COMPONENT, *CALLABLE_KINDS)
    )
    intent, file_edits = Intent(Action.RENAME, symbol, new_name), []
    proved = set(places.certain)
    for file, its_places in by_file.items():
        source = SourceFile.of(file.path, file.language, view.text(file), file.is_test)
        at = {_offset(source, each): each for each in its_places}
        check_capture(source, {offset for offset in at if at[offset].kind or not is_member}, new_name)
        edits = [
            _in_markup(source, offset, place, intent, place in proved)
            or _edit(source, offset, place, intent, is_member)
            for offset, place in sorted(at.items())
        ]
        file_edits.append(FileEdit(without_tree(source), edits))
    warnings = []
    if interface := open_interface(view, places.family):
        warnings.append(f"a library's type that is used as {interface.qualified} would no longer fit it")
    if places.is_defined_elsewhere:
        warnings.append(
            f"{symbol.qualified} is only declared here, and what defines it would keep the old name"
        )
    warnings += filter(None, [pasting_warning(view, search, symbol)])
    strings = [*(each.location for each in places.data), *places.prose]
    moves = [move for each in places.family for move in moves_of(view, relations, each, strings, new_name)]
    return SourceChange(file_edits, moves=list(dict.fromkeys(moves)), warnings=warnings)


def _offset(source: SourceFile, place: Place) -> int:
    _, line, column = place.location
    offset = source.offset_of(line, column)
    for sigil in (b"", b"~", b"`", b":", b"$", b"@", b"'", b'"'):
        if source.text.startswith(sigil + place.word.encode(), offset):
            return offset + len(sigil)
    raise UserError(
        f"{source.path}:{line}:{column} does not spell out {place.word}, so nothing was changed. "
        "Rename it with an ordinary editor."
    )


def _in_markup(
    source: SourceFile, offset: int, place: Place, intent: Intent, is_proved: bool
) -> TextEdit | None:
    """A template's own names are proved, or are of its own file. Any other that it spells is a key."""
    symbol, old, new = intent.target, place.word, intent.text
    if old != symbol.name or family_of(symbol.file.language) != "javascript":
        return None
    key, value = (old, new) if is_proved or symbol.path == source.path else (new, old)
    edit = spelt_out(source, offset, offset + len(old.encode()), key, value)
    return edit and edit._replace(intent=intent)


def _edit(source: SourceFile, offset: int, place: Place, intent: Intent, is_member: bool) -> TextEdit:
    old, new = place.word, respelt(intent.target, place.word, intent.text)
    end = offset + len(old.encode())
    if not new:
        raise UserError(
            f"{source.path}:{place.location.line} writes {intent.target.name} as {old}, and {intent.text} has "
            "no such form, so nothing was changed. Choose another name, or pass possible=skip."
        )
    if source.text.endswith(b".", 0, offset):  # No tag or shorthand, and its node may lie deep in a chain.
        return TextEdit(offset, end, new.encode(), intent)
    word = Word(source, offset, end)
    if word.is_tag and new[0].islower():
        raise UserError(f"<{new}> would be an HTML tag, so nothing was changed. Start with a capital.")
    # In `{ total }` one word is both a key and a variable, and only one of them is renamed.
    if not word.is_shorthand or _is_registered(source, offset):
        return TextEdit(offset, end, new.encode(), intent)
    if word.is_pattern and place.kind is EdgeKind.IMPORT:
        return TextEdit(offset, end, new.encode(), intent)
    is_key = place.kind is not None if word.is_pattern else is_member
    start = word.binding_start
    modifiers = source.text[start:offset].decode()
    text = f"{new}: {modifiers}{old}" if is_key else f"{old}: {modifiers}{new}"
    return TextEdit(start, end, text.encode(), intent)


def _is_registered(source: SourceFile, offset: int) -> bool:
    """Vue's `components: { MyButton }`, whose key is the tag."""
    pattern, before = source.spec.edits.registry, source.text[max(0, offset - _REGISTRY_REACH) : offset]
    return bool(pattern and re.search(rf"(?:{pattern})\Z".encode(), before))
