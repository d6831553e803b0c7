"""Package-private and protected declarations, which a move can part from the code that uses them."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from codepith.edit.refactor.move.mover import Mover, refusal
from codepith.errors import UserError
from codepith.graph.edges import Edge
from codepith.model import TYPE_KINDS, Kind, Symbol
from codepith.syntax.source_file import Span

_ACCESS = re.compile(rb"\b(?:public|protected|private)\b")
_PUBLIC, _PROTECTED, _PRIVATE, _PACKAGE_PRIVATE = b"public", b"protected", b"private", b""
_NAMED = 6


class Access:
    def __init__(self, mover: Mover) -> None:
        self._mover, self._relations = mover, mover.relations
        self._widened: dict[Symbol, str] = {}  # Each with the reason, as the start of a sentence.

    def is_public(self, symbol: Symbol) -> bool:
        """As it will be."""
        return symbol in self._widened or self._level(symbol) == _PUBLIC

    def settle(self, package: str, files: Sequence[str]) -> None:
        """Makes public what would be out of reach, if the caller has agreed. Else it raises `UserError`."""
        restricted = list(self._restricted(files))
        words = set(re.findall(r"[\w$]+", self._mover.outline(self._mover.origin).text.decode()))
        for symbol in (each for each in restricted if each.name in words):
            if reason := self._parted_from(symbol, files):
                self._widen(symbol, reason, restricted)
        if not self._widened:
            return
        names = list(dict.fromkeys(each.qualified for each in self._widened))
        if stuck := next((each for each in self._widened if not self._can_be_public(each, files)), None):
            raise self._refusal(stuck, package, "Make that public first")
        if not self._mover.has_leave:
            listed = ", ".join(names[:_NAMED]) + f" and {len(names) - _NAMED} more" * (len(names) > _NAMED)
            way_out = f"To make {listed} public as it moves, call again with possible=include"
            raise self._refusal(next(iter(self._widened)), package, way_out)
        for symbol in self._widened:
            start, end = self._keyword(symbol)
            self._mover.draft(symbol.path).replace(start, end, "public" + " " * (start == end))
        self._mover.exposed += names

    def _refusal(self, symbol: Symbol, package: str, way_out: str) -> UserError:
        cause = f"{self._widened[symbol]} {symbol.qualified}, which only the package {package} can reach"
        return refusal(cause, way_out)

    def _keyword(self, symbol: Symbol) -> Span:
        """The word that gives its access, or the place for one."""
        source = self._mover.outline(symbol.path).source
        start, name = symbol.start, source.offset_of(symbol.line, symbol.column)
        while start in source.attributes:
            start = source.code_after(source.attributes[start])
        if symbol.kind == Kind.FIELD and start == name:  # One of several in a statement.
            start = source.code_after(source.line_start(start))
        match = _ACCESS.search(source.text, start, name)
        return Span(*match.span()) if match else Span(start, start)

    def _level(self, symbol: Symbol) -> bytes:
        source = self._mover.outline(symbol.path).source
        if word := source.text[slice(*self._keyword(symbol))]:
            return word
        owner = source.parent_of(symbol)
        is_open = owner and (
            owner.kind == Kind.INTERFACE
            or (symbol.kind == Kind.FIELD and re.search(r"\brecord ", owner.signature))
        )
        if owner and owner.kind == Kind.ENUM and owner.name == symbol.name:
            return _PRIVATE
        return _PUBLIC if is_open or symbol.kind == Kind.MEMBER else _PACKAGE_PRIVATE

    def _restricted(self, paths: Sequence[str]) -> Iterator[Symbol]:
        """What only the package and subclasses can use, in the files that the moving one is or names."""
        view, text = self._mover.view, self._mover.outline(self._mover.origin).text
        words = set(re.findall(r"[\w$]+", text.decode()))
        for path in paths:
            symbols = view.symbols_in(view.files[path])
            for each in symbols if any(each.name in words for each in symbols) else ():
                is_local = each.parent >= 0 and symbols[each.parent].kind not in TYPE_KINDS
                if not is_local and self._level(each) in (_PROTECTED, _PACKAGE_PRIVATE):
                    yield each

    def _parted_from(self, symbol: Symbol, files: Sequence[str]) -> str:
        """The first code that could no longer reach it, or ""."""
        mover, doubts = self._mover, []
        side, is_protected = mover.leaves(symbol.path, symbol.start), self._level(symbol) == _PROTECTED
        for edge in (each for each in self._relations.incoming(symbol) if each.file.path in files):
            path, offset = edge.file.path, mover.offset_of(edge.location)
            if mover.leaves(path, offset) == side or (is_protected and self._inherits(edge, offset)):
                continue
            if edge.certain:
                return f"{mover.place(path, offset)} uses"
            doubts.append((path, offset))
        for heir in () if is_protected else self._heirs(symbol):
            if heir.path in files and mover.leaves(heir.path, heir.start) != side:
                return f"{heir.qualified} builds on"
        for each in doubts:
            mover.doubt(*each)
        return ""

    def _widen(self, symbol: Symbol, reason: str, restricted: Sequence[Symbol]) -> None:
        """No override may be less open than its base, and a member is of no use without the types round it."""
        if self.is_public(symbol):
            return
        self._widened[symbol] = reason
        head = set(re.findall(r"[\w$]+", symbol.signature)) if symbol.kind not in TYPE_KINDS else set()
        types = [each for each in restricted if each.kind in TYPE_KINDS and each.name in head]
        overrides = self._relations.overrides(symbol) if symbol.kind == Kind.METHOD else []
        for each in (*types, *overrides):
            self._widen(each, f"{symbol.qualified} needs", restricted)

    def _can_be_public(self, symbol: Symbol, files: Sequence[str]) -> bool:
        """A namesake in another package would begin to override. A public type needs a file of its name."""
        if symbol.parent >= 0:
            bases = self._relations.overridden(symbol) if symbol.path not in files else []
            return symbol.path in files or any(self._level(each) == _PROTECTED for each in bases)
        home = self._mover.target if self._mover.leaves(symbol.path, symbol.start) else symbol.path
        return posixpath.basename(home) == f"{symbol.name}.java"

    def _heirs(self, symbol: Symbol) -> list[Symbol]:
        """The overrides of a method, or the subclasses that may run a constructor without naming it."""
        owner = self._mover.outline(symbol.path).source.parent_of(symbol)
        if symbol.kind != Kind.METHOD or owner is None:
            return []
        if symbol.name != owner.name:
            return self._relations.overrides(symbol)
        return self._relations.subtypes(owner) if f"{symbol.name}()" in symbol.signature else []

    def _inherits(self, edge: Edge, offset: int) -> bool:
        """Whether a subclass uses a protected member as its own. A bare name finds only what a class inherits."""
        source = self._mover.outline(edge.file.path).source
        before = source.text[source.line_start(offset) : offset].rstrip()
        if not before.endswith((b".", b"::")) or before.rstrip(b".:").endswith((b"this", b"super")):
            return not before.endswith(b"new")
        owner = self._mover.outline(edge.target.path).source.parent_of(edge.target)
        types = (each for each in source.symbols if each.parent < 0 and each.kind in TYPE_KINDS)
        return "static " in edge.target.signature and any(
            owner in self._relations.ancestors(each) for each in types
        )
