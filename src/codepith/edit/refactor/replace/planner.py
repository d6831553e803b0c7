"""Plans any mix of requests as one change. Each refers to its file as it is before the call."""

from collections.abc import Sequence

from codepith.edit.refactor.imports import with_imports
from codepith.edit.refactor.replace.body import clean_text
from codepith.edit.refactor.replace.declarations import symbol_edits
from codepith.edit.refactor.replace.requests import (
    AddImports,
    CreateFile,
    Current,
    RemoveFile,
    ReplaceLines,
    ReplaceText,
    Request,
    Shown,
    SymbolEdit,
)
from codepith.edit.refactor.replace.text import check_hash, line_edits, text_edits
from codepith.edit.source_change import FileEdit, SourceChange, TextEdit, WholeFile
from codepith.edit.store import files
from codepith.errors import UserError
from codepith.index.view import file_hash
from codepith.syntax.registry import detect_language, is_test_path
from codepith.syntax.source_file import SourceFile
from codepith.workspace.encodings import declared_encoding
from codepith.workspace.text import content_hash, is_minified
from codepith.workspace.workspace import Workspace

_BOM = "\ufeff"


def plan_edits(workspace: Workspace, requests: Sequence[Request], shown: Shown | None = None) -> SourceChange:
    by_path: dict[str, list[Request]] = {}
    for request in requests:
        by_path.setdefault(request.path, []).append(request)
    change = SourceChange()
    for path, own in by_path.items():
        change += _plan_file(workspace, path, own, shown or Shown())
    return change


def _plan_file(workspace: Workspace, path: str, requests: Sequence[Request], shown: Shown) -> SourceChange:
    raw = files.read_current(workspace, path)
    imports = [
        statement for each in requests if isinstance(each, AddImports) for statement in each.statements
    ]
    creates = [each for each in requests if isinstance(each, CreateFile)]
    change = SourceChange(deletes=[_removed(each, raw) for each in requests if isinstance(each, RemoveFile)])
    inside = [each for each in requests if isinstance(each, SymbolEdit | ReplaceText | ReplaceLines)]
    if len(creates) + bool(inside) > 1 or (change.deletes and not creates and len(requests) > 1):
        raise UserError(f"Two changes of {path} conflict, so nothing was changed. Send them as one.")
    if creates:
        return change + _created(workspace, creates[0], imports)
    if change.deletes:
        return change
    if raw is None:
        raise UserError(f"{path} has just been deleted.")
    source, warnings = _source(workspace, path, workspace.decode(path, raw).text)
    file = Current(source, content_hash(raw))
    for each in requests:
        if isinstance(each, AddImports):
            check_hash(file, each.hash, range(1, 2))
    edits = symbol_edits(file, [each for each in inside if isinstance(each, SymbolEdit)], shown)
    edits += (edit for each in inside if isinstance(each, ReplaceText) for edit in text_edits(file, each))
    edits += line_edits(file, [each for each in inside if isinstance(each, ReplaceLines)], shown)
    return SourceChange([with_imports(FileEdit(source, edits), imports)], warnings=warnings)


def _source(workspace: Workspace, path: str, text: bytes) -> tuple[SourceFile, list[str]]:
    """What is too large to index is edited as plain text, with a warning."""
    language = detect_language(path, text, workspace.settings.languages)
    if language and (len(text) > workspace.settings.max_file_bytes or is_minified(text)):
        return SourceFile.of(path, "", text), [
            f"the syntax of {path} was not checked: it is large or minified"
        ]
    return SourceFile.of(path, language, text, is_test_path(path, language), True), []


def _created(workspace: Workspace, request: CreateFile, imports: Sequence[str]) -> SourceChange:
    """An empty file and an edit of it, so that its text is checked as any other. It keeps the body's line ends."""
    path, body = request
    text = clean_text(body.removeprefix(_BOM), "body", b"")
    source, warnings = _source(workspace, path, text)
    edit = with_imports(FileEdit(source.with_text(b""), [TextEdit(0, 0, text)]), imports)
    line_end = "\r\n" if "\r\n" in body else "\r" if "\r" in body else "\n"
    bom = _BOM.encode() * body.startswith(_BOM)
    encoding = (not bom and declared_encoding(body.encode("ascii", "ignore"))) or "utf-8"
    empty = WholeFile(path, bom, line_end=line_end, encoding=encoding)
    return SourceChange([edit], creates=[empty], warnings=warnings)


def _removed(request: RemoveFile, raw: bytes | None) -> WholeFile:
    path, sent = request
    if raw is None:
        raise UserError(f"There is no file {path}.")
    if sent != (current := file_hash(content_hash(raw))):
        problem = (
            "has changed since that hash was read" if sent else "is a whole file, and no symbol was named"
        )
        raise UserError(f"{path} {problem}, so nothing was changed. To remove it, send hash={current}.")
    return WholeFile(path, raw)
