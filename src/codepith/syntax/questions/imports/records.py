"""What the readers of imports return."""

from enum import Enum, auto
from typing import NamedTuple

from codepith.syntax.source_file import Span

GLOB = "*"


class Form(Enum):
    IMPORT = auto()
    STATIC = auto()  # Java's `import static`.
    REQUIRE = auto()
    REEXPORT = auto()  # `export { total } from "./cart"`
    EXPORT = auto()  # Of the file's own name: `export { total }`, `module.exports = { total }` or `__all__`.
    MENTION = auto()  # It binds no name: `import "./cart"`, `import("./cart")` or `jest.mock("./cart")`.


class Context(Enum):
    TOP = auto()
    TYPE_CHECKING = auto()
    CONDITIONAL = auto()  # It runs as the file loads, under an `if` or a `try`.
    LOCAL = auto()  # In a function.


class Binding(NamedTuple):
    """What one imported or exported name means, however it is written."""

    module: str  # As it is spelt. Empty for an `EXPORT`.
    name: str = ""  # Empty for the module itself.
    alias: str = ""
    form: Form = Form.IMPORT
    is_type: bool = False  # It is gone when the code runs.

    @property
    def local(self) -> str:
        """The name that it gives. `import a.b` gives `a`. Go's depends on the package, so this is not it."""
        return self.alias or self.name or self.module.partition(".")[0]

    @property
    def binds(self) -> bool:
        """Whether the file's own code can use `local`."""
        return self.form in (Form.IMPORT, Form.STATIC, Form.REQUIRE) and self.name != GLOB

    def named(self, name: str) -> "Binding":
        """For another name, which the file's code still knows by the same one."""
        return self._replace(name=name, alias="" if name == self.local else self.local)


class Import(NamedTuple):
    """A binding where it is written. A statement has one for each of its names."""

    binding: Binding
    span: Span
    module_span: Span  # Without quotes.
    statement: Span  # In Go, one line of a group.
    context: Context = Context.TOP
    is_listed: bool = False  # It is an item of a list with commas.
    scope: Span | None = None  # The function that sees it, if the whole file does not.
    block: Span | None = None  # The `if` that would be empty without this statement.


class NameUse(NamedTuple):
    """A bare name that no local variable explains."""

    name: str
    start: int
    is_write: bool = False
    is_key: bool = False  # `total` in Go's `T{total: 1}`, which is a field if `T` is a struct.

    @property
    def end(self) -> int:
        return self.start + len(self.name.encode())
