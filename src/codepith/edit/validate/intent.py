"""Whether new code declares the symbols that belong at its place."""

import re
from collections.abc import Iterator, Sequence

from codepith.edit.source_change import Action, EditedFile
from codepith.edit.validate.structure import REPEATABLE_KINDS
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, VALUE_KINDS, Kind, Symbol
from codepith.syntax.source_file import SourceFile, indent_of


def unmet_intents(file: EditedFile) -> Iterator[str]:
    for edit, span in file.spans():
        if not edit.intent or edit.intent.action in (Action.DELETE, Action.RENAME):
            continue
        action, target, body, _ = edit.intent
        defined = file.new.defined_in(*span)
        yield from _wrong_owner(file, target, defined)
        if action == Action.REPLACE:
            yield from _wrong_symbol(file.old, target, defined)
        else:
            yield from _stray_method(file.old, target, defined, body)


def _wrong_owner(file: EditedFile, target: Symbol, defined: Sequence[Symbol]) -> Iterator[str]:
    def owner_of(source: SourceFile, symbol: Symbol) -> str:
        return parent.qualified if (parent := source.parent_of(symbol)) else ""

    owner = owner_of(file.old, target)
    for each in defined if target.kind != Kind.SECTION else ():
        if owner_of(file.new, each) != owner:
            yield f"{each.name} would not be in {owner or 'the top level'}. Check the body's brackets and indents"


def _wrong_symbol(old: SourceFile, target: Symbol, defined: Sequence[Symbol]) -> Iterator[str]:
    """A body may give the symbol a new name, if that is free and the kind is alike."""
    if namesakes := [each.qualified for each in defined if each.name == target.name]:
        if target.qualified != target.name and namesakes == [target.name]:
            yield f"body defines {target.name}, not {target.qualified}. Send the whole declaration, with its owner"
        return
    groups = (CALLABLE_KINDS, TYPE_KINDS, VALUE_KINDS, OUTLINE_KINDS, {target.kind})
    if not any(target.kind in kinds and each.kind in kinds for kinds in groups for each in defined):
        yield f"body does not define {target.name}. Send the whole declaration, from its first line"
    known = {each.qualified for each in old.symbols if each.kind not in REPEATABLE_KINDS}
    for each in defined:
        if each.qualified in known:
            yield f"body defines {each.qualified}, which exists, and not {target.qualified}"


def _stray_method(old: SourceFile, anchor: Symbol, defined: Sequence[Symbol], body: str) -> Iterator[str]:
    """Inserting beside a class does not put a method into it."""
    first = next((line for line in body.split("\n") if line.strip()), "")
    is_deeper = len(indent_of(first.encode())) > len(old.indent_at(anchor.start))
    for each in defined if anchor.kind in TYPE_KINDS | {Kind.EXTENSION} else ():
        takes_receiver = re.search(r"\((?:&|mut )*(?:self|cls)\b", each.signature)
        if (each.kind == Kind.FUNCTION and takes_receiver) or (each.kind in CALLABLE_KINDS and is_deeper):
            yield f"{each.name} would be outside {anchor.qualified}. To add a member, insert it beside another"
