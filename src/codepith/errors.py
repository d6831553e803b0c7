"""Errors meant for users. Any other exception is a bug."""

from collections.abc import Sequence

from codepith.model import Symbol


class CodepithError(Exception):
    """A call failed. The message names the cause and the way out."""


class UserError(CodepithError):
    """Raised by the layers below `tools`, which turns it into a reply.

    A subclass that carries facts instead of a message registers its wording with `tools.core.failures.explain`.
    """


class SymbolNotFound(UserError):
    def __init__(self, name: str, near: Sequence[str] = (), under: str = "") -> None:
        super().__init__(name)
        self.name, self.near, self.under = name, near, under


class AmbiguousSymbol(UserError):
    def __init__(self, name: str, matches: Sequence[Symbol]) -> None:
        super().__init__(name)
        self.name, self.matches = name, matches
