"""Moves symbols in a language whose modules are files: carries what they need, and mends those who use them."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby

from codepith.edit.refactor.move.drafts import holds
from codepith.edit.refactor.move.effects import cut_out_additions, doubt_effects
from codepith.edit.refactor.move.modules import Access, Meaning
from codepith.edit.refactor.move.mover import clash, refusal
from codepith.edit.refactor.move.parcel import cut_out
from codepith.edit.refactor.move.position import place_in_target
from codepith.edit.refactor.move.rewriting import Rewriter
from codepith.errors import UserError
from codepith.syntax.questions.imports.records import GLOB, Binding, Context, Form, Import, NameUse


class SymbolMover(Rewriter):
    own_file: re.Pattern[bytes]  # What code says of its own file, such as `__name__`.

    @abstractmethod
    def check_movable(self) -> None:
        """Refuses the declarations that this language cannot move."""

    @abstractmethod
    def is_private(self, name: str) -> bool:
        """Whether no other file may import this name from the origin."""

    @abstractmethod
    def import_of(self, name: str, importer: str, module: str) -> Binding:
        """The import of a name that the origin declares now, and `module` will."""

    @abstractmethod
    def move_exports(self) -> None: ...

    @abstractmethod
    def mend_glob(self, path: str, found: Import) -> None:
        """The import takes every name of the origin."""

    def expose(self, name: str) -> bool:
        """Lets other files import a private name that stays, if that takes no more than a keyword."""
        return False

    def implied_needs(self) -> Iterable[NameUse]:
        """The origin's uses that the index does not record, such as a type in `cast("Cart", item)`."""
        return ()

    def carry_unbound(self, name: str) -> None:
        """The moved code uses a name that its file neither declares nor imports by name."""
        self.claim(name, None)

    def plan(self) -> None:
        declared = self.outline(
            self.origin
        ).declared  # Without `const fs = require("fs")`, which is an import.
        self.take_along(lambda name: name in declared and self.is_private(name))
        cut_out(self, self.symbols)
        cut_out_additions(self)
        self.check_movable()
        for name in sorted(self.names):
            self.claim(name, Meaning(self.origin, name))
        self._carry_needs()
        self._serve_origin()
        self.move_exports()
        for path in sorted({*self.importers, *self.files_naming(*self.offered)}):
            self._mend_user(path)
        self.insert_at = place_in_target(self, self.needs, self.offered)
        self.doubt_own_folder()
        doubt_effects(self, self.needs)
        text = self.outline(self.origin).text
        words = {
            each[0].decode()
            for each in self.own_file.finditer(text)
            if self.leaves(self.origin, each.start())
        }
        self.warnings += [f"{word} in the moved code now means {self.target}" for word in sorted(words)]

    @cached_property
    def offered(self) -> dict[str, str]:
        """The part of the origin's `exports` that moves."""
        return {name: local for name, local in self.exports(self.origin).items() if local in self.names}

    @cached_property
    def needs(self) -> dict[str, list[NameUse]]:
        """The uses in the moved code of names that do not move with it."""
        found: dict[str, list[NameUse]] = {}
        outline = self.outline(self.origin)
        for use in (*outline.uses, *self.implied_needs()):
            is_own = use.name in self.names or any(
                each.scope for each in outline.imports_of(use.name, use.start)
            )
            if self.leaves(self.origin, use.start) and not is_own:
                found.setdefault(use.name, []).append(use)
        return found

    def claim(self, name: str, meaning: Meaning | None) -> bool:
        """Refuses unless the name can mean this in the target. True if it already does."""
        outline, present = self.outline(self.target), self.meaning(self.target, name)
        is_global = present is None and any(
            not outline.imports_of(name, use.start) for use in outline.uses_named(name)
        )
        if present != meaning and (present or is_global):
            raise clash(name, self.target)
        return present is not None

    # What the moved code needs.

    def _carry_needs(self) -> None:
        outline, draft = self.outline(self.origin), self.draft(self.origin)
        private = []
        for name, uses in self.needs.items():
            imports = outline.imports_of(name)
            if name in outline.declared or any(each.context is Context.CONDITIONAL for each in imports):
                self._check_constant(name)
                if self.is_private(name) and not self.expose(name):
                    private.append(name)
                else:
                    self._carry(
                        self.import_of(name, self.target, self.origin), self.meaning(self.origin, name)
                    )
            elif imports:
                self._carry_imports(imports, uses)
            else:
                self.carry_unbound(name)
        if private:
            raise self._private(private)
        for found in outline.imports:
            module = self.module_of(self.origin, found.binding)
            if draft.is_cut(found.span.start) and found.binding.module:
                self.respell(
                    self.origin, found, self.respelt(found.binding, self.target, module, self.origin)
                )

    def inseparable(self) -> list[str]:
        others = self.companions(self.is_private)
        outline, leaving = self.outline(self.origin), {*self.names, *others}
        spans = [
            outline.statement_at(each.start) for each in outline.source.symbols if each.qualified in leaving
        ]
        # If the origin will import the target, that must not import it.
        is_needed = any(use.name in leaving and not holds(spans, use.start) for use in outline.uses)
        return self.companions() if is_needed else others

    def _private(self, names: Sequence[str]) -> UserError:
        others = self.inseparable()
        together = f"Move them together, with {self.together_with(others)}, or make"
        cause = f"The code uses {', '.join(names)}, private to {self.origin}"
        return refusal(cause, f"{together if names[0] in others else 'Make'} that public first")

    def _carry_imports(self, imports: Sequence[Import], uses: Sequence[NameUse]) -> None:
        outline, draft = self.outline(self.origin), self.draft(self.origin)
        binding = imports[0].binding
        meaning = self.meaning_of(self.origin, binding)
        if meaning.module != self.target:
            for each in self.needed_of(imports, uses):
                module = self.module_of(self.origin, each.binding)
                carried = self.respelt(each.binding, self.target, module, self.origin)
                if module == self.target:  # Which passes the name on, so it has it.
                    carried = self._as_target_has_it(each.binding)
                self._carry(carried, meaning)
            return
        for use in uses:
            members = outline.members_after(use.end)
            if meaning.name:
                self.rename_use(use, meaning.name)
            elif members and members[0][0] in self.exports(self.target):
                draft.replace(use.start, members[0][1].end, self.exports(self.target)[members[0][0]])
            else:
                raise refusal(
                    f"{self.place(self.origin, use.start)} uses {self.target} as a whole",
                    "Choose another file",
                )

    def _as_target_has_it(self, binding: Binding) -> Binding:
        imports = [each.binding for each in self.outline(self.target).imports if each.binding.module]
        if passed := next((each for each in imports if each.local == binding.name and each.name), None):
            return binding._replace(module=passed.module).named(passed.name)
        meaning = self.meaning_of(self.origin, binding)
        return self.respelt(binding.named(meaning.name), self.target, meaning.module, self.origin)

    def needed_of(self, imports: Sequence[Import], uses: Sequence[NameUse]) -> Sequence[Import]:
        """Of the imports that bind one name, those that some uses need."""
        return imports

    def rename_use(self, use: NameUse, name: str) -> None:
        """The moved code knows one of the target's own names by another."""
        if name != use.name:
            raise refusal(
                f"{self.place(self.origin, use.start)} calls {name} of {self.target} {use.name}",
                "Import it there by its own name first",
            )

    def _carry(self, binding: Binding, meaning: Meaning | None) -> None:
        draft, has_it = self.draft(self.target), self.claim(binding.local, meaning)
        present = draft.outline.imports_of(binding.local)
        weaker = [each for each in present if each.binding.is_type and not binding.is_type]
        draft.dropped += weaker
        is_submodule = (
            not binding.name and not binding.alias and all(each.binding != binding for each in present)
        )
        if not has_it or weaker or is_submodule:
            draft.add(binding)

    def _check_constant(self, name: str) -> None:
        """Only its own file can assign a variable. Where an import copies the value, none may later on."""
        outline = self.outline(self.origin)
        for use in filter(self.assigns, outline.uses_named(name)):
            is_parted = self.leaves(self.origin, use.start) != (name in self.names)
            if is_parted or (self.copies_imports and not outline.runs_at_load(use.start)):
                others = self.inseparable()
                raise refusal(
                    f"{self.place(self.origin, use.start)} assigns {name}, which two files would then share",
                    f"Move them together, with {self.together_with(others)}"
                    if others
                    else "Move the variable together with all that uses it",
                )

    @property
    def copies_imports(self) -> bool:
        return True

    def assigns(self, use: NameUse) -> bool:
        return use.is_write

    # Those who use the moved code.

    def _serve_origin(self) -> None:
        outline = self.outline(self.origin)
        for name in sorted(self.names):
            if any(not self.leaves(self.origin, use.start) for use in outline.uses_named(name)):
                self._check_constant(name)
                self.import_back(name)

    def import_back(self, name: str) -> None:
        self.draft(self.origin).add(self.import_of(name, self.origin, self.target))

    def _mend_user(self, path: str) -> None:
        outline = self.outline(path)
        for _, names in groupby(outline.imports, key=lambda each: each.statement):
            statement = list(names)
            ours = [each for each in statement if self.module_of(path, each.binding) == self.origin]
            if moved := [each for each in ours if each.binding.name in self.offered]:
                self._redirect(path, statement, moved)
            for each in ours:
                if each.binding.name == GLOB:
                    self.mend_glob(path, each)
                elif each.binding.form is Form.MENTION:
                    self._mend_mention(path, each)
        if path == self.target:
            self._drop_indirect_imports()
        for access in self.accesses(path, self.offered):
            if access.member in self.offered:
                self._requalify(path, access)
            elif not access.member:
                self._doubt_names(path)

    def _redirect(self, path: str, statement: Sequence[Import], moved: Sequence[Import]) -> None:
        if path == self.target:
            self.arrive_home(moved)
        else:
            self.rewrite(
                path,
                statement,
                moved,
                [self.respelt(each.binding, path, self.target, path) for each in moved],
            )

    def arrive_home(self, imports: Sequence[Import]) -> None:
        """The target imported or re-exported names that it will now declare."""
        draft = self.draft(self.target)
        for found in imports:
            name = self.meaning_of(self.target, found.binding).name
            if found.binding.binds and found.binding.local != name:
                raise refusal(
                    f"{self.place(self.target, found.span.start)} imports {name} as {found.binding.local}",
                    "Import it there by its own name first",
                )
            if found not in draft.dropped:
                draft.dropped.append(found)

    def _drop_indirect_imports(self) -> None:
        named = [
            each for each in self.outline(self.target).imports if each.binding.module and each.binding.name
        ]
        moved = {Meaning(self.origin, name) for name in self.names}
        self.arrive_home([each for each in named if self.meaning_of(self.target, each.binding) in moved])

    def _requalify(self, path: str, access: Access) -> None:
        draft, start = self.draft(path), access.span.start
        if path == self.target or self.leaves(path, start):
            draft.replace(
                start, access.member_start + len(access.member.encode()), self.offered[access.member]
            )
        else:
            draft.replace(*access.span, self.qualifier_in(path, access.through))

    def _mend_mention(self, path: str, found: Import) -> None:
        members = self.outline(path).members_after(found.statement.end)
        if members and members[0][0] in self.offered:  # `require("./cart").total()`
            self.respell(path, found, self.respelt(found.binding, path, self.target, path))
        elif found.context is not Context.TOP:
            self._doubt_names(path)

    def _doubt_names(self, path: str) -> None:
        """The file holds the origin as a whole, so a key or a string there may name what leaves it."""
        outline = self.outline(path)
        known = {use.start for use in outline.uses} | {each.span.start for each in outline.imports}
        known |= {each.member_start for each in self.accesses(path, self.offered)}
        for name in self.offered:
            for match in re.finditer(rb"(?<![\w$])%b(?![\w$])" % re.escape(name.encode()), outline.text):
                is_whole_string = re.fullmatch(
                    rb"(['\"`]).*\1", outline.text[match.start() - 1 : match.end() + 1]
                )
                if match.start() not in known and (is_whole_string or outline.is_identifier(match.start())):
                    self.doubt(path, match.start())
