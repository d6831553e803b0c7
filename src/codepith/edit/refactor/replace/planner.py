"""Plans the edits of declarations, against each file as it is now."""

from collections.abc import Sequence

from codepith.edit.refactor.replace import placement
from codepith.edit.refactor.replace.body import cleaned
from codepith.edit.source_change import Action, FileEdit, Intent, SourceChange, TextEdit
from codepith.edit.store import files
from codepith.errors import UserError
from codepith.index.view import symbol_hash
from codepith.model import Symbol
from codepith.syntax.source_file import SourceFile
from codepith.workspace.text import content_hash
from codepith.workspace.workspace import Workspace


class StaleSymbol(UserError):
    def __init__(self, symbol: Symbol, text: bytes) -> None:
        super().__init__(symbol.qualified)
        self.symbol, self.text = symbol, text


def plan_symbol_edits(workspace: Workspace, intents: Sequence[Intent]) -> SourceChange:
    """A file may have changed since its target was looked up. Each is found again."""
    by_path: dict[str, list[Intent]] = {}
    for intent in intents:
        by_path.setdefault(intent.target.path, []).append(intent)
    edits = []
    for path, its_intents in by_path.items():
        if (raw := files.read_current(workspace, path)) is None:
            raise UserError(f"{path} has just been deleted.")
        edits.append(plan_file(raw, workspace.decode(path, raw).text, its_intents))
    return SourceChange(edits)


def plan_file(raw: bytes, text: bytes, intents: Sequence[Intent]) -> FileEdit:
    file = intents[0].target.file
    source = SourceFile.of(file.path, file.language, text, file.is_test)
    digest = content_hash(raw)
    placed = [_placed(source, each._replace(target=_found_again(source, digest, each))) for each in intents]
    return FileEdit(source, _with_deletions_joined(source, sorted(placed, key=lambda each: each[0][:2])))


def _found_again(source: SourceFile, digest: bytes, intent: Intent) -> Symbol:
    target = intent.target
    found = [
        each for each in source.symbols if (each.qualified, each.kind) == (target.qualified, target.kind)
    ]
    if digest == target.file.hash:
        found = [each for each in found if each.start == target.start]
    else:
        found = [each for each in found if each.signature == target.signature]
    if len(found) != 1:
        raise UserError(
            f"{target.path} has just changed around {target.qualified}. Read it again, then edit."
        )
    if intent.hash and intent.hash != symbol_hash(source.text, found[0]):
        raise StaleSymbol(found[0], source.text)
    return found[0]


def _placed(source: SourceFile, intent: Intent) -> tuple[TextEdit, Intent]:
    """The edit, and the intent with a target that leaves out the file's header."""
    action, target, sent, _ = intent
    old = source.text[target.doc_start : target.end] if action == Action.REPLACE else b""
    body = b"" if action == Action.DELETE else cleaned(sent, source, old)
    target = placement.below_header(source, target, body if old else b"")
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
