"""Plans the edits of whole declarations, against a file as it is now."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from codepith.edit.refactor.headers import below_header
from codepith.edit.refactor.replace import placement
from codepith.edit.refactor.replace.body import cleaned
from codepith.edit.refactor.replace.requests import Current, Mismatch, Shown, StaleSymbol, SymbolEdit
from codepith.edit.source_change import Action, Intent, TextEdit, with_edits
from codepith.errors import UserError
from codepith.index.view import symbol_hash
from codepith.model import Kind, Symbol
from codepith.syntax.source_file import SourceFile

_CONTEXT_LINES = 3


def symbol_edits(file: Current, requests: Sequence[SymbolEdit], shown: Shown) -> list[TextEdit]:
    placed = []
    for _, intent, line in requests:
        target = _meant_at(file, intent, line, shown) if line else intent.target
        placed.append(_placed(file.source, intent._replace(target=found_again(file, target, intent.hash))))
    return _with_deletions_joined(file.source, sorted(placed, key=lambda each: each[0][:2]))


def found_again(file: Current, target: Symbol, digest: str = "") -> Symbol:
    """The file may have changed since the target was looked up. `digest` is the symbol's hash, or the file's."""
    source = file.source
    found = [
        each for each in source.symbols if (each.qualified, each.kind) == (target.qualified, target.kind)
    ]
    if target.file is source.file or file.digest == target.file.hash:
        found = [each for each in found if each.start == target.start]
    else:
        found = [each for each in found if each.signature == target.signature]
    if len(found) != 1:
        raise UserError(
            f"{target.path} has just changed around {target.qualified}. Read it again, then edit."
        )
    if digest not in (
        "",
        file.hash,
        *(symbol_hash(source.text, each) for each in _outwards(source, found[0])),
    ):
        raise StaleSymbol(found[0], source.text)
    return found[0]


def _outwards(source: SourceFile, symbol: Symbol) -> list[Symbol]:
    """The symbol, and then each that holds it."""
    chain = [symbol]
    while parent := source.parent_of(chain[-1]):
        chain.append(parent)
    return chain


def _is_nested(symbol: Symbol) -> bool:
    return symbol.parent >= 0 and (symbol.is_local or symbol.kind == Kind.KEY)


def _meant_at(file: Current, intent: Intent, line: int, shown: Shown) -> Symbol:
    """Of the symbols round a line, the one that the body defines again.

    A body of another name renames the one that it resembles, unless the line looks stale.
    """
    source = file.source
    found = found_again(file, intent.target)
    inner = [each for each in source.symbols if found.start < each.start < found.end and _is_nested(each)]
    around = [each for each in inner if each.doc_line <= line <= each.end_line]
    chain = _outwards(source, around[-1] if around else found)
    chain = chain[: next(number for number, each in enumerate(chain, 1) if not _is_nested(each))]
    declared = [each for each in chain if each.line == line]
    if intent.action != Action.REPLACE:
        return (declared or chain)[-1]
    defined: dict[Symbol, list[Symbol]] = {}
    for symbol in dict.fromkeys([*declared[-1:], *chain]):
        edit, _ = _placed(source, intent._replace(target=symbol))
        defined[symbol] = with_edits(source, edit).defined_in(edit.start, edit.start + len(edit.text))
        if any(each.name == symbol.name for each in defined[symbol]):
            return symbol
    sent = intent.text.encode()
    usual = max(declared[-1:] or chain, key=lambda each: fuzz.ratio(sent, source.text[each.start : each.end]))
    names = [each.name for each in defined[usual]]
    others = [each for each in source.symbols if each.name in names]
    has_changed = shown.files.get(source.path, file.digest) != file.digest
    if names and not intent.hash and (others or has_changed):
        cause = f"{others[0].qualified} is at line {others[0].line}" if others else "the file has changed"
        raise Mismatch(
            f"Line {line} looks stale: it is in {usual.qualified}, body defines {names[0]}, and {cause}. "
            "Give the name of the symbol to replace.",
            file,
            [range(line - _CONTEXT_LINES, line + _CONTEXT_LINES + 1)],
        )
    return usual


def _placed(source: SourceFile, intent: Intent) -> tuple[TextEdit, Intent]:
    """The edit, and the intent with a target that leaves out the file's header."""
    action, target, sent, _ = intent
    if target.kind == Kind.COMPONENT and action != Action.REPLACE:
        raise UserError(
            f"{target.name} is all of {target.path}. Edit its text, or send its path and hash to remove it."
        )
    old = source.text[target.doc_start : target.end] if action == Action.REPLACE else b""
    body = b"" if action == Action.DELETE else cleaned(sent, source, old)
    target = below_header(source, target, body if old else b"")
    if action == Action.REPLACE:
        edit = placement.replacement(source, target, body)
    elif action == Action.DELETE:
        edit = placement.deletion(source, target)
    else:
        edit = placement.insertion(source, target, body, is_after=action == Action.AFTER)
    return edit, intent._replace(target=target)


def _with_deletions_joined(source: SourceFile, placed: Sequence[tuple[TextEdit, Intent]]) -> list[TextEdit]:
    """Neighbouring deletions share a gap or a comma, so the first takes the whole run and the rest nothing."""
    edits, intents = [edit for edit, _ in placed], [intent for _, intent in placed]
    run = 0  # Where the latest run of deletions starts.
    for position in range(1, len(placed)):
        earlier, later = intents[position - 1 : position + 1]
        start, end = earlier.target.end, later.target.doc_start
        is_beside = start <= end and not source.text[start:end].strip(b", \t\n")
        if is_beside and earlier.action == later.action == Action.DELETE:
            whole = placement.deletion(source, later.target._replace(doc_start=intents[run].target.doc_start))
            edits[run : position + 1] = [whole, *[TextEdit(whole.end, whole.end, b"")] * (position - run)]
        else:
            run = position
    return [edit._replace(intent=intent) for edit, intent in zip(edits, intents, strict=True)]
