"""Effects of valid edits that are easy to miss."""

from collections.abc import Iterator, Sequence

from codepith.edit.source_change import EditedFile
from codepith.model import Kind
from codepith.syntax.questions.enums import enumerators

_NAMED = 5


def changed_values(file: EditedFile) -> Iterator[str]:
    """Constants outside the edits that take their value from their position."""
    after = enumerators(file.new)
    names = [
        was.name
        for offset, was in enumerators(file.old).items()
        if not file.covers(offset) and after.get(file.moved(offset), was).value != was.value
    ]
    if names:
        yield f"this changes the value of {some_names(names)}, set by position in the list"


def changed_roles(file: EditedFile) -> Iterator[str]:
    """After a rename. Tests and entry points are found by their names."""
    entry_points = file.old.spec.methods.entry_points
    for was, now in zip(file.old.symbols, file.new.symbols, strict=True):
        is_static = was.kind == Kind.FUNCTION or "static" in was.signature
        if (was.kind == Kind.TEST) != (now.kind == Kind.TEST):
            yield f"{now.qualified} is {'now' if now.kind == Kind.TEST else 'no longer'} named as a test"
        elif was.name != now.name and was.name in entry_points and is_static:
            yield f"the language called {was.qualified} by that name, and will not call {now.qualified}"


def some_names(names: Sequence[str]) -> str:
    more = len(names) - _NAMED
    return ", ".join(names[:_NAMED]) + f" and {more} more" * (more > 0)
