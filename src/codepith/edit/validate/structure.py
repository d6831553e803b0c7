"""Whether edits of whole declarations declare what was meant, and leave the code around them as it was."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from codepith.edit.source_change import Action, EditedFile
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, TYPE_KINDS, VALUE_KINDS, Kind, Symbol
from codepith.syntax.questions.enums import enumerators
from codepith.syntax.questions.statements import (
    count_late_preamble,
    count_repeated_imports,
    nests_differently,
)
from codepith.syntax.source_file import SourceFile, indent_of

_REPEATABLE_KINDS = frozenset({Kind.EXTENSION, Kind.MODULE, Kind.SECTION, Kind.RULE, Kind.KEY, Kind.MACRO})
_REPEATABLE_NAMES = ("_", "init")
_CONDITIONAL = re.compile(rb"(?m)^[ \t]*#[ \t]*(if|elif|elseif|else|endif)(?:n?def)?\b")
_NAMESAKE_MARK = re.compile(rb"@|#\[|(?:get|set|static)\s")


def damage(file: EditedFile) -> str:
    """What the edits would harm or fail to declare, or "". An edit with no intent may reshape what it likes."""
    if not any(edit.intent for edit in file.edits):
        return ""
    checks = (
        _cut_conditional,
        _cut_symbol,
        _changed_neighbour,
        _duplicate,
        _overload,
        _misplaced_import,
        _left_without_value,
    )
    return next(filter(None, (check(file) for check in checks)), "") or next(_unmet_intents(file), "")


def _cut_conditional(file: EditedFile) -> str:
    """A function with two signatures under `#ifdef` holds the `#else` and `#endif` of an `#if` above it."""
    for edit in file.edits if b"endif" in file.old.text and "//" in file.old.spec.line_comments else ():
        had = _unpaired(file.old.text[edit.start : edit.end])
        if edit.intent and had != _unpaired(edit.text):
            cause = (
                f"it holds `#{b'`, `#'.join(had).decode()}` of an outer conditional"
                if had
                else "body has half of one"
            )
            return (
                f"a `#if` would be cut at {edit.intent.target.qualified}: {cause}. Edit it with old and new"
            )
    return ""


def _unpaired(text: bytes) -> list[bytes]:
    """The conditional directives whose partners are outside the text."""
    left: list[bytes] = []
    for word in _CONDITIONAL.findall(text):
        if word == b"if" or left[-1:] != [b"if"]:
            left.append(word)
        elif word == b"endif":
            left.pop()
    return left


def _cut_symbol(file: EditedFile) -> str:
    old = file.old
    ends = {(each.start, each.qualified): each.end for each in file.new.symbols}
    free = [edit for edit in file.edits if not edit.intent]
    for symbol in old.symbols:
        if file.covers(symbol.start) or any(e.start <= symbol.end and symbol.start <= e.end for e in free):
            continue
        start, end = file.moved(symbol.start), file.moved(symbol.end - 1) + 1
        # A declaration with no closing mark ends where its last member does.
        is_open = any(
            symbol.start < edit.start <= symbol.end <= old.line_end(edit.end) for edit in file.edits
        )
        found = ends.get((start, symbol.qualified))
        if found != end and not (found and is_open) and not _survives(file, symbol, start, end):
            return f"{symbol.kind} {symbol.qualified} at line {symbol.line} would be swallowed or cut"
    return ""


def _survives(file: EditedFile, symbol: Symbol, start: int, end: int) -> bool:
    """Some spans rightly depend on their neighbours: a section's, and that of one name in a statement."""
    old, new, _ = file
    if symbol.kind == Kind.SECTION:
        return any(each.start == start and each.name == symbol.name for each in new.symbols)
    beside = (old.text[symbol.end : symbol.end + 1], old.text[old.code_before(symbol.start) :][:1])
    shares_statement = symbol.kind in VALUE_KINDS or b"," in beside
    same = (each for each in new.symbols if each.qualified == symbol.qualified)
    return shares_statement and any(each.start < end and start < each.end for each in same)


def _changed_neighbour(file: EditedFile) -> str:
    """The token on each side must keep its place in the tree. This guards code that is no symbol."""
    old, new, _ = file
    if any(each.kind == Kind.SECTION for each in old.symbols):
        return ""
    for edit, (_, end) in file.spans():
        if not edit.intent:
            continue
        for offset in (old.code_before(edit.start), old.code_after(edit.end)):
            is_kept = 0 <= offset < len(old.text) and not file.covers(offset)
            if is_kept and nests_differently(old, offset, new, file.moved(offset)):
                return f"the code beside it, at line {old.line_of(offset)}, would change its meaning"
        # An open comment can end at the next comment's closing mark, and leave no trace in the tree.
        comment = new.comment_at(end - 1) if edit.text[-1:].strip() else None
        if comment and comment.start < end and comment.end > new.line_end(end) + 1:
            return "its last comment is not closed"
    return ""


def _duplicate(file: EditedFile) -> str:
    def counted(source: SourceFile) -> Counter[tuple[str, str, str]]:
        # Two traits can ask one type for the same method.
        blocks = {each.ordinal: each.signature for each in source.symbols if each.kind == Kind.EXTENSION}
        return Counter(
            (
                each.kind,
                each.qualified,
                blocks.get(each.parent, "") + each.signature * (each.kind not in VALUE_KINDS),
            )
            for each in source.symbols
            if each.kind not in _REPEATABLE_KINDS
            and not each.is_local
            and each.name not in _REPEATABLE_NAMES
            and not source.text.startswith(b"#[cfg", each.start)
        )

    after = counted(file.new)
    doubles = (key for key in after - counted(file.old) if after[key] > 1)
    return next((f"{kind} {qualified} would be defined twice" for kind, qualified, _ in doubles), "")


def _overload(file: EditedFile) -> str:
    """Where there are no overloads, a second definition hides the first or does not compile."""

    def repeated(source: SourceFile) -> list[tuple[str, str]]:
        # Decorators and accessors make namesakes lawful, and so do several documents in one file.
        has_documents = b"\n---" in source.text
        counts = Counter(
            (each.kind, each.qualified, source.symbols[each.parent].start if each.parent >= 0 else -1)
            for each in source.symbols
            if each.kind in (Kind.FUNCTION, Kind.METHOD, Kind.CLASS, Kind.STRUCT, Kind.KEY)
            and each.name not in _REPEATABLE_NAMES
            and not each.is_local  # Each block may have its own.
            and not _NAMESAKE_MARK.match(source.text, each.start)
            and not (each.kind == Kind.KEY and each.parent < 0 and has_documents)
        )
        return [key[:2] for key, count in counts.items() if count > 1]

    if not file.old.spec.edits.one_per_name:
        return ""
    before = set(repeated(file.old))
    doubles = (key for key in repeated(file.new) if key not in before)
    return next((f"{kind} {qualified} would be defined twice" for kind, qualified in doubles), "")


def _misplaced_import(file: EditedFile) -> str:
    """A body that was written as a file of its own brings a package line or imports."""
    if count_late_preamble(file.new) > count_late_preamble(file.old):
        return "a package line or an import would not be at the top. Send an import in imports"
    if count_repeated_imports(file.new) > count_repeated_imports(file.old):
        return "body repeats an import that the file has"
    return ""


def _left_without_value(file: EditedFile) -> str:
    """Where constants repeat the value above, the first must have one."""
    if not file.old.spec.edits.counter:
        return ""
    had, has = (
        {name for name, value in enumerators(source).values() if value is None}
        for source in (file.old, file.new)
    )
    return f"{min(has - had)} would have no value. Give it one in the same call" if has - had else ""


def _unmet_intents(file: EditedFile) -> Iterator[str]:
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
    known = {each.qualified for each in old.symbols if each.kind not in _REPEATABLE_KINDS}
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
