"""The top level of a file: its statements, the names that it binds, and their uses."""

import importlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property

from codepith.facts.paths import FILE_SCOPE, AccessPath, Key, Label, Member, ModuleRef, Name
from codepith.facts.records import IMPORT_KIND, Flag, Role
from codepith.syntax.lower.lowering import Lowered, lower
from codepith.syntax.questions.imports.records import Import, NameUse
from codepith.syntax.source_file import SourceFile, Span
from codepith.syntax.spec import spec_of

_MEMBER = re.compile(rb"\s*\??\.\s*([\w$\x80-\xff]+)")
_UPDATE = re.compile(rb" *(?:\+\+|--|(?:[-+*/%&|^@?]{1,2}|<<|>>>?)=)")
_FUNCTION = re.compile(r"lambda|(?:\w+_)?func(?:tion)?(?:_\w+)?|method_\w+")
_GLOBAL = re.compile(rb"declare\s+global\b")
_CALLS = ("call", "call_expression", "new_expression", "decorator")
_TYPES = ("type_identifier", "nested_type_identifier", "type_query")


class Outline:
    def __init__(self, source: SourceFile) -> None:
        self.source, self.path, self.text = source, source.path, source.text

    @cached_property
    def imports(self) -> list[Import]:
        """At any depth, in order, with the exports."""
        family = self.source.spec.family
        read: Callable[..., Iterable[Import]] = importlib.import_module(f"{__package__}.{family}").read
        layers = [each for each in self.source.layers if spec_of(each.language).family == family]
        found = [each for layer in layers for each in read(self.source, layer)]
        return sorted(found, key=lambda each: each.span)

    @cached_property
    def statements(self) -> list[Span]:
        """Each with the comments that lead straight to it, and the one that ends its last line."""
        found: list[Span] = []
        above: Span | None = None
        for node in self.source.layers[0].root.named_children:
            start, end = node.start_byte, len(self.text[: node.end_byte].rstrip())
            is_comment = "comment" in node.type
            if is_comment and found and b"\n" not in self.text[found[-1].end : start]:
                found[-1] = Span(found[-1].start, end)
                continue
            if above and self.text.count(b"\n", above.end, start) < 2:
                start = above.start
            above = Span(start, end) if is_comment else None
            if not is_comment:
                found.append(Span(start, end))
        return found

    def statement_at(self, offset: int) -> Span:
        return self.statements[bisect_right(self.statements, offset, key=lambda each: each.end)]

    @cached_property
    def _lowered(self) -> Lowered:
        lowered = lower(self.source.layers, self.text, self.source.symbols)
        assert lowered
        return lowered

    @property
    def package(self) -> str:
        return self._lowered.interface.package

    @cached_property
    def declared(self) -> set[str]:
        """The names that its top level binds, other than those in `imports`."""
        top = [each for each in self._lowered.interface.declarations if each.parent == FILE_SCOPE]
        own = {each.name for each in top if each.kind != IMPORT_KIND and not each.flags & _NOT_TOP_LEVEL}
        if self.source.spec.modules.namespaces:
            return own
        own -= self._augmented
        # An import in a form that cannot be rewritten counts too: `const a = require("a"), b = require("b")`.
        imported = {each.name for each in top if each.kind == IMPORT_KIND}
        return own | (imported - {each.binding.local for each in self.imports})

    @property
    def _augmented(self) -> set[str]:
        """The names in TypeScript's `declare global { … }`, which are none of the file's."""
        blocks = [
            each for each in self.statements if _GLOBAL.match(self.text, self.source.code_after(each.start))
        ]
        return {each.name for block in blocks for each in self.source.defined_in(*block)}

    @cached_property
    def uses(self) -> list[NameUse]:
        """In order. Those in imports and exports are left out."""
        characters = self.text.decode()
        found: dict[int, tuple[str, bool, bool]] = {}
        for (name, role, path, _), offsets in self._lowered.occurrences.offsets.items():
            is_key = type(path) is Key
            if is_key or type(path.root) in (Name, ModuleRef):
                found |= {
                    offset: (name, role is Role.WRITE, is_key)
                    for offset in offsets
                    if is_key or _is_named(path, name)
                }
        uses, start, previous = [], 0, 0
        listed = [each.span for each in self.imports] + [each.module_span for each in self.imports]
        for offset, (name, is_write, is_key) in sorted(found.items()):
            start, previous = start + len(characters[previous:offset].encode()), offset
            before = self.text[max(0, start - 80) : start].rstrip()
            is_member = (
                before.endswith(b".") and not before.endswith(b"...") and not self._follows_comment(start)
            )
            if self.text.startswith(name.encode(), start) and not is_member:
                is_write = (
                    is_write
                    or before.endswith((b"++", b"--"))
                    or bool(_UPDATE.match(self.text, start + len(name.encode())))
                )
                uses.append(NameUse(name, start, is_write, is_key))
        return [use for use in uses if not any(span.start <= use.start < span.end for span in listed)]

    def _follows_comment(self, offset: int) -> bool:
        return self.text[self.source.code_before(offset)] != ord(".")

    @cached_property
    def _by_name(self) -> dict[str, list[NameUse]]:
        found: dict[str, list[NameUse]] = {}
        for use in self.uses:
            found.setdefault(use.name, []).append(use)
        return found

    def uses_named(self, name: str) -> list[NameUse]:
        return self._by_name.get(name, [])

    def uses_in(self, span: Span) -> list[NameUse]:
        first, last = (bisect_left(self.uses, offset, key=lambda use: use.start) for offset in span)
        return self.uses[first:last]

    def uses_of(self, found: Import) -> list[NameUse]:
        uses = self.uses_named(found.binding.local)
        return [use for use in uses if found in self.imports_of(use.name, use.start)]

    def imports_of(self, name: str, offset: int = -1) -> list[Import]:
        """The imports that bind a name at an offset, or else at the top level."""
        binding = [each for each in self.imports if each.binding.binds and each.binding.local == name]
        local = [each for each in binding if each.scope and each.scope.start <= offset < each.scope.end]
        return local or [each for each in binding if not each.scope]

    def members_after(self, offset: int) -> list[tuple[str, Span]]:
        """The dotted names that follow: `cart` and `total`, after `shop` in `shop.cart.total()`."""
        found = []
        while match := _MEMBER.match(self.text, offset):
            found.append((match[1].decode(), Span(*match.span(1))))
            offset = match.end()
        return found

    def is_identifier(self, offset: int) -> bool:
        """False in a comment or a string, and for the name of a module in an import."""
        node = self.source.node_at(offset)
        is_module = any(each.module_span.start <= offset < each.module_span.end for each in self.imports)
        return node is not None and "identifier" in node.type and not is_module

    def runs_at_load(self, offset: int) -> bool:
        """Whether it is outside every function's body."""
        for node in self.source.ancestors(offset):
            body = node.child_by_field_name("body") if _FUNCTION.fullmatch(node.type) else None
            if body and body.start_byte <= offset:
                return False
        return True

    def is_in_call_at_load(self, offset: int) -> bool:
        """Whether it is part of a call or a decorator that runs as the file loads, which may run it in turn."""
        calls = (node for node in self.source.ancestors(offset) if node.type in _CALLS)
        return any(self.runs_at_load(node.start_byte) for node in calls)

    def is_type_name(self, offset: int) -> bool:
        """Whether it stands in one of TypeScript's types, which are gone when the code runs."""
        return any(node.type in _TYPES for node in self.source.ancestors(offset))


_NOT_TOP_LEVEL = {Flag.LOCAL, Flag.OUT_OF_LINE}


def _is_named(path: AccessPath, name: str) -> bool:
    """Whether the word itself is looked up, and is no label or field. A function's own import is in its path."""
    if type(path.root) is Name:
        return path.root.name == name and not any(type(step) in (Member, Label) for step in path.steps)
    return all(type(step) is Member for step in path.steps)
