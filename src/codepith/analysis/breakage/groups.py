"""Symbol groups: the unit in which two versions of a file are compared."""

import re
from dataclasses import dataclass
from functools import cached_property

from codepith.facts.signatures import Signature
from codepith.model import CALLABLE_KINDS, VALUE_KINDS, Symbol
from codepith.syntax.source_file import SourceFile

_TOKEN = re.compile(rb"[\w\x80-\xff]+|\S")


@dataclass(eq=False)
class SymbolGroup:
    """The symbols that share a name in one scope: a function's overloads, or a getter and its setter."""

    source: SourceFile
    symbols: list[Symbol]

    @property
    def symbol(self) -> Symbol:
        """The last, which stands for them all."""
        return self.symbols[-1]

    @property
    def text(self) -> bytes:
        return b" ".join(self.source.text[each.start : each.end] for each in self.symbols)

    @cached_property
    def tokens(self) -> list[bytes]:
        """Its text without its own name."""
        name = self.symbol.name.encode()
        return [token for token in _TOKEN.findall(self.text) if token != name]

    @cached_property
    def modifiers(self) -> set[str]:
        """The words before its name."""
        before = re.split(rf"\b{re.escape(self.symbol.name)}\b", self.symbol.signature)[0]
        return set(re.findall(r"\w+", before))

    @cached_property
    def signatures(self) -> list[Signature]:
        """Those that can be read."""
        return [*filter(None, map(self.source.signature_of, self.symbols))]

    @property
    def bases(self) -> set[str]:
        return {name for each in self.symbols for name in self.source.bases.get(each.ordinal, ())}

    @property
    def has_getter(self) -> bool:
        return self._has_head(self.source.spec.calls.getter)

    @property
    def has_setter(self) -> bool:
        return self._has_head(self.source.spec.calls.setter)

    @property
    def is_read(self) -> bool:
        """A value or a property: naming it gives its value."""
        return self.symbol.kind in VALUE_KINDS or self.has_getter or self.has_setter

    @property
    def is_called(self) -> bool:
        return self.symbol.kind in CALLABLE_KINDS and not self.is_read

    def _has_head(self, pattern: str) -> bool:
        return bool(pattern) and any(re.search(pattern, self.source.head_of(each)) for each in self.symbols)
