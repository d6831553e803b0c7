"""Which checks an edited file must pass, and what a refusal says."""

from collections.abc import Sequence

from codepith.edit.source_change import Action, EditedFile, TextEdit, in_order, with_edits
from codepith.edit.validate.merge_conflicts import check_conflicts
from codepith.edit.validate.structure import damage
from codepith.edit.validate.syntax import added_error, readable
from codepith.edit.validate.warnings import changed_roles, changed_values
from codepith.errors import UserError
from codepith.syntax.source_file import SourceFile


def validated(
    source: SourceFile, edits: Sequence[TextEdit], allow_syntax_errors: bool = False
) -> tuple[EditedFile, list[str]]:
    """The edits made in memory, and warnings about them. Raises `UserError` to refuse them. Does no I/O."""
    edits = in_order(source, edits)
    check_conflicts(source, edits)
    file = EditedFile(source, with_edits(source, *edits), edits)
    if not source.language:
        return file, []
    intents = [edit.intent for edit in edits if edit.intent]
    if len(intents) == len(edits) and {each.action for each in intents} == {Action.RENAME}:
        _check_rename(file, intents[0].text)
        return file, list(changed_roles(file))
    return file, [*_check_code(readable(file), allow_syntax_errors), *changed_values(file)]


def _check_rename(file: EditedFile, new_name: str) -> None:
    error, path = added_error(file), file.old.path
    if error or len(file.new.symbols) != len(file.old.symbols):
        where = f"{path}:{error.line}: {error.what}" if error else f"{path}: its definitions would change"
        raise UserError(f"{new_name} cannot be used as a name here ({where}), so nothing was changed.")


def _check_code(file: EditedFile, allow_syntax_errors: bool) -> list[str]:
    """Returns the refusals that were overridden.

    Text that a grammar cannot read also hides its symbols, so the override covers those faults too.
    """
    fault = damage(file)
    meant = [edit for edit in file.edits if edit.intent]
    if fault and len(meant) < len(file.edits):  # An edit of text may reshape what it likes.
        fault = damage(EditedFile(file.old, with_edits(file.old, *meant), meant))
    faults = [fault] if fault else []
    if error := added_error(file):
        place = f"{file.old.path}:{error.line}:{error.column}"
        if allow_syntax_errors:
            return [f"written with a syntax error at {place}: {error.what}", *faults]
        raise UserError(
            f"The edit would add a syntax error at {place}: {error.what}\n"
            f"{error.line}: {''.join(file.new.lines[error.line - 1 : error.line])[:200]}\n"
            "Nothing was changed. Fix it, or pass allowSyntaxErrors if the code is valid."
        )
    if fault and not (allow_syntax_errors and file.new.has_errors):
        raise UserError(f"In {file.old.path}, {fault}. Nothing was changed.")
    return faults
