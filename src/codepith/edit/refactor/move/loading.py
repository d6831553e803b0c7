"""Loading: the order in which the modules of an import cycle run, and the names that they need too early.

    a.js   import { b } from "./b.js"; export const a = () => b;
    b.js   import { a } from "./a.js"; export const b = [a];

Start at b.js, and all is well: a.js runs first, and reads `b` only when it is called. Start at a.js, and b.js runs
first, when `a` is not there yet. That is a `Fault`. Whatever a call names while a module loads is taken to run.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from sys import maxsize
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.edit.refactor.move.companions import owners_in
from codepith.edit.refactor.move.modules import Meaning, ModuleMover, submodule_of
from codepith.facts.records import DEFAULT_EXPORT
from codepith.syntax.questions.imports.records import GLOB, Form, Import, NameUse
from codepith.syntax.source_file import Span

_HOISTED = re.compile(r"(?:export |default |async )*function\b")
_IMPORTING = -1  # How far a module has run while it waits for the imports that stand before all its code.


class Fault(NamedTuple):
    """In words that a move keeps, so that one which was there before is known again."""

    written: str  # The name in the code that runs.
    needed: str  # What that leads to. Empty for a whole module.


class _Step(NamedTuple):
    """An import, or a use that runs while its module loads."""

    position: int
    written: str
    loads: Sequence[str]
    needs: Collection[Meaning]


class Loading:
    def __init__(self, mover: ModuleMover, modules: Collection[str]) -> None:
        """Other modules are taken to load whole, and to need nothing of these."""
        self._mover, self._modules = mover, set(filter(mover.is_code, modules))
        self._inner: dict[Meaning, set[Meaning]] = {}

    def faults(self, first: str) -> set[Fault]:
        """Those that show when this module is the first of them to be imported."""
        found: set[Fault] = set()
        progress: dict[str, int] = {}

        def load(path: str) -> None:
            if path in progress or path not in self._modules:
                return
            checkpoint()
            for position, written, loads, needs in self._steps[path]:
                progress[path] = position
                for each in loads:
                    load(each)
                early = (
                    each for each in needs if progress.get(each.module, _IMPORTING) < self._ready_at(each)
                )
                found.update(Fault(written, each.name) for each in early)
            progress[path] = maxsize

        for path in [*self._mover.packages_above(first), first]:
            load(path)
        return found

    @cached_property
    def _steps(self) -> dict[str, list[_Step]]:
        return {
            path: sorted([*self._imports(path), *self._uses(path)], key=lambda each: each.position)
            for path in self._modules
        }

    def _imports(self, path: str) -> Iterator[_Step]:
        for found in self._mover.imports_at_load(path):
            is_hoisted = self._mover.is_hoisted(found)
            loads = self._mover.loads(path, found)
            needs = [each for each in self._copied(path, found, is_hoisted) if each.module in self._modules]
            yield _Step(_IMPORTING if is_hoisted else found.statement.start, found.binding.name, loads, needs)

    def _copied(self, path: str, found: Import, is_hoisted: bool) -> list[Meaning]:
        """What the import itself reads. `export *` does too, once it is compiled to CommonJS."""
        binding, module = found.binding, self._mover.module_of(path, found.binding)
        if binding.name == GLOB or binding.form in (Form.REQUIRE, Form.MENTION):
            return [Meaning(module)]
        if is_hoisted or not binding.name or not module:
            return []
        submodule = submodule_of(self._mover.before, module, binding.name)
        is_submodule = self._mover.meaning_of(path, binding) == Meaning(submodule)
        return [] if is_submodule else [Meaning(module, binding.name)]

    def _uses(self, path: str) -> Iterator[_Step]:
        outline = self._mover.outline(path)
        defaults = [
            NameUse(each.binding.name, each.span.start)
            for each in outline.imports
            if each.binding.form is Form.EXPORT and each.binding.alias == DEFAULT_EXPORT
        ]
        for use in (*outline.uses, *defaults):
            is_called = outline.is_in_call_at_load(use.start)
            if not outline.is_type_name(use.start) and (is_called or outline.runs_at_load(use.start)):
                needs, has_member = self._reached(path, use)
                yield _Step(
                    use.start, use.name, (), self._with_inner(needs) if is_called or has_member else needs
                )

    def _reached(self, path: str, use: NameUse) -> tuple[set[Meaning], bool]:
        """Each name on the way to what it means, and whether a member of that is read, which may run code."""
        mover, outline = self._mover, self._mover.outline(path)
        bindings = [each.binding for each in outline.imports_of(use.name, use.start)[:1]]
        meaning = mover.meaning_of(path, bindings[0]) if bindings else mover.meaning(path, use.name)
        members = [name for name, _ in outline.members_after(use.end)]
        needs = {
            Meaning(mover.module_of(path, each), each.name) for each in bindings if meaning and meaning.name
        }
        while meaning and not meaning.name and members:
            step = Meaning(meaning.module, members.pop(0))
            meaning = mover.member(*step)
            # A package has a submodule as a member only once that has loaded.
            needs.add(meaning if meaning and not meaning.name else step)
        return {each for each in (*needs, meaning) if each and each.module in self._modules}, bool(members)

    def _with_inner(self, needs: set[Meaning]) -> set[Meaning]:
        """With all that their code names, at any remove."""
        found, waiting = set(needs), list(needs)
        for meaning in waiting:
            if meaning not in self._inner:
                self._read_inner(meaning)
            waiting += self._inner[meaning] - found
            found |= self._inner[meaning]
        return found

    def _read_inner(self, meaning: Meaning) -> None:
        outline = self._mover.outline(meaning.module)
        statements = [
            span for span, names in self._owners[meaning.module].items() if meaning.name in (*names, "")
        ]
        uses = (
            use for each in statements for use in outline.uses_in(each) if not outline.is_type_name(use.start)
        )
        self._inner[meaning] = {each for use in uses for each in self._reached(meaning.module, use)[0]}

    @cached_property
    def _owners(self) -> dict[str, dict[Span, list[str]]]:
        return {path: owners_in(self._mover.outline(path)) for path in self._modules}

    @cached_property
    def _positions(self) -> dict[Meaning, int]:
        """How far its module must have run for each name to be there."""
        found = {}
        for path in self._modules:
            outline = self._mover.outline(path)
            for each in (each for each in outline.imports if each.binding.module and not each.scope):
                found[Meaning(path, each.binding.local)] = (
                    0 if self._mover.is_hoisted(each) else each.statement.end
                )
            for symbol in reversed(outline.source.defined_in(0, len(outline.text))):
                found[Meaning(path, symbol.name)] = 0 if _HOISTED.match(symbol.signature) else symbol.start
        return found

    def _ready_at(self, meaning: Meaning) -> int:
        return self._positions.get(meaning, maxsize)
