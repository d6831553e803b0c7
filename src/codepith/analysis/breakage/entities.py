"""What one name means in one version of a file."""

import re
from dataclasses import dataclass
from functools import cached_property

from codepith.analysis.breakage.signatures import head_of
from codepith.analysis.breakage.versions import Version
from codepith.model import CALLABLE_KINDS, VALUE_KINDS, Kind, Symbol
from codepith.syntax.conventions import convention_of
from codepith.syntax.rules import rules_of

_TOKEN = re.compile(rb"[\w\x80-\xff]+|\S")


@dataclass
class Entity:
    """Overloads are one entity, and so are a getter and its setter."""

    version: Version
    symbols: list[Symbol]

    @property
    def symbol(self) -> Symbol:
        return self.symbols[-1]

    @cached_property
    def tokens(self) -> list[bytes]:
        """Its text without its own name."""
        name, text = self.symbol.name.encode(), self.version.text
        found = _TOKEN.findall(b" ".join(text[each.start : each.end] for each in self.symbols))
        return [token for token in found if token != name]

    @cached_property
    def modifiers(self) -> set[str]:
        """The words before its name."""
        before = re.split(rf"\b{re.escape(self.symbol.name)}\b", self.symbol.signature)[0]
        return set(re.findall(r"\w+", before))

    @property
    def bases(self) -> set[str]:
        return {name for each in self.symbols for name in self.version.bases_of(each)}

    @property
    def has_getter(self) -> bool:
        return self._has_head(convention_of(self.symbol.file.language).getter)

    @property
    def has_setter(self) -> bool:
        return self._has_head(convention_of(self.symbol.file.language).setter)

    @property
    def is_read(self) -> bool:
        """A value or a property: naming it gives its value."""
        return self.symbol.kind in VALUE_KINDS or self.has_getter or self.has_setter

    @property
    def is_called(self) -> bool:
        return self.symbol.kind in CALLABLE_KINDS and not self.is_read

    def _has_head(self, pattern: str) -> bool:
        return bool(pattern) and any(re.search(pattern, head_of(self.version, each)) for each in self.symbols)


def is_constructor(symbol: Symbol) -> bool:
    names = [*rules_of(symbol.file.language).constructors, *symbol.qualified.split(".")[-2:-1]]
    return symbol.kind == Kind.METHOD and symbol.name in names


def is_open_block(symbol: Symbol) -> bool:
    """An extension or a namespace: other files may have one of that name, and only its members are its own."""
    is_namespace = symbol.kind == Kind.MODULE and rules_of(symbol.file.language).namespaces
    return symbol.kind == Kind.EXTENSION or (
        is_namespace and symbol.signature.startswith(("namespace", "package"))
    )
