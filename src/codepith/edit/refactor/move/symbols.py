"""Moves symbols in a language whose modules are files: carries what they need, and mends those who use them."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count, groupby

from codepith.edit.refactor.move.drafts import with_line_end
from codepith.edit.refactor.move.modules import Access, Meaning, ModuleMover
from codepith.edit.refactor.move.mover import refusal
from codepith.edit.refactor.move.parcel import cut_out
from codepith.syntax.questions.imports.records import GLOB, Binding, Context, Form, Import, NameUse


class SymbolMover(ModuleMover):
    # What code says of its own file, such as `__file__`.
    own_file: re.Pattern[bytes]
    own_folder: re.Pattern[bytes]

    @abstractmethod
    def move_file(self) -> None: ...

    @abstractmethod
    def check_movable(self) -> None:
        """Refuses the declarations that this language cannot move."""

    @abstractmethod
    def import_of(self, name: str, importer: str, module: str) -> Binding | None:
        """The import of a name that the origin declares now, and `module` will. None if it is private."""

    @abstractmethod
    def qualifier_for(self, importer: str, like: Binding, alias: str) -> tuple[Binding, str]:
        """An import of the whole target, and what to write before its members."""

    @abstractmethod
    def move_exports(self) -> None: ...

    @abstractmethod
    def mend_glob(self, path: str, found: Import) -> None:
        """The import takes every name of the origin."""

    @abstractmethod
    def is_closing(self, statement: bytes) -> bool:
        """Whether declarations belong above it."""

    def carry_unbound(self, name: str) -> None:
        """The moved code uses a name that its file neither declares nor imports by name."""
        self.claim(name, None)

    def plan(self) -> None:
        if self.symbols:
            self._move_symbols()
        else:
            self.move_file()
        outline = self.outline(self.origin)
        if self.changes_folder:
            for match in self.own_folder.finditer(outline.text):
                if self.leaves(self.origin, match.start()) and not outline.source.comment_at(match.start()):
                    self.doubt(self.origin, match.start())

    def _move_symbols(self) -> None:
        cut_out(self, self.symbols)
        self.check_movable()
        for name in sorted(self.names):
            self.claim(name, Meaning(self.origin, name))
        self._carry_needs()
        self._serve_origin()
        self.move_exports()
        for path in sorted({*self.importers, *self.files_naming(*self.offered)}):
            self._mend_user(path)
        self._choose_place()
        outline = self.outline(self.origin)
        words = {
            m[0].decode() for m in self.own_file.finditer(outline.text) if self.leaves(self.origin, m.start())
        }
        self.warnings += [f"{word} in the moved code now means {self.target}" for word in sorted(words)]

    @cached_property
    def importers(self) -> list[str]:
        files = self.relations.dependents(self.view.files[self.origin])
        return [each.path for each in files if self.is_code(each.path)]

    @cached_property
    def offered(self) -> dict[str, str]:
        """The part of the origin's `exports` that moves."""
        return {name: local for name, local in self.exports(self.origin).items() if local in self.names}

    @cached_property
    def needs(self) -> dict[str, list[NameUse]]:
        """The uses in the moved code of names that do not move with it."""
        found: dict[str, list[NameUse]] = {}
        outline = self.outline(self.origin)
        for use in outline.uses:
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
            raise refusal(
                f"{name} means something else in {self.target}",
                "Rename one of the two, or choose another file",
            )
        return present is not None

    # What the moved code needs.

    def _carry_needs(self) -> None:
        outline, draft = self.outline(self.origin), self.draft(self.origin)
        private = []
        for name, uses in self.needs.items():
            imports = outline.imports_of(name)
            if name in outline.declared or any(each.context is Context.CONDITIONAL for each in imports):
                self._check_constant(name)
                if (binding := self.import_of(name, self.target, self.origin)) is None:
                    private.append(name)
                else:
                    self._carry(binding, self.meaning(self.origin, name))
            elif imports:
                self._carry_imports(imports, uses)
            else:
                self.carry_unbound(name)
        if private:
            movable = self.left_behind()
            together = (
                f"Move them together, with {self.together_with(movable)}, or make"
                if private[0] in movable
                else "Make"
            )
            raise refusal(
                f"The code uses {', '.join(private)}, private to {self.origin}",
                f"{together} that public first",
            )
        for found in outline.imports:
            module = self.module_of(self.origin, found.binding)
            if draft.is_cut(found.span.start) and found.binding.module:
                self.respell(
                    self.origin, found, self.respelt(found.binding, self.target, module, self.origin)
                )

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
        """An import copies a value or only reads it, so a variable cannot be parted from code that assigns it."""
        outline = self.outline(self.origin)
        for use in outline.uses_named(name):
            is_parted = self.leaves(self.origin, use.start) != (name in self.names)
            if self.assigns(use) and (is_parted or not outline.runs_at_load(use.start)):
                raise refusal(
                    f"{self.place(self.origin, use.start)} assigns {name}, which two files would then share",
                    "Move the variable together with all that uses it",
                )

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
        binding = self.import_of(name, self.origin, self.target)
        assert binding
        self.draft(self.origin).add(binding)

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
        for access in self.accesses(path):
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

    def rewrite(
        self, path: str, statement: Sequence[Import], old: Sequence[Import], new: Sequence[Binding]
    ) -> None:
        """Replaces some names of a statement with those of one other module."""
        draft, first = self.draft(path), old[0]
        joins = any(
            each.is_listed
            and each.binding.name
            and each.binding.module == new[0].module
            and self.is_leading(path, each)
            for each in draft.outline.imports
        )
        is_whole = len(old) == len(statement)
        is_renamed = any(
            each.binding._replace(module=binding.module) != binding
            for each, binding in zip(old, new, strict=True)
        )
        if self.is_leading(path, first) and (joins or not is_whole):
            draft.dropped += old
            draft.added += new
        elif is_whole and not is_renamed:
            self.respell(path, first, new[0])
        elif is_whole:
            draft.replace(*first.statement, self.written(new, draft.outline))
        else:
            draft.dropped += old
            draft.insert_below(first, self.written(new, draft.outline))

    def is_leading(self, path: str, found: Import) -> bool:
        """Whether it is one of the plain imports that open its file, where their order says nothing."""
        outline = self.outline(path)
        if found.context is not Context.TOP or not found.binding.binds:
            return False
        starts = {each.statement.start for each in outline.imports if each.context is Context.TOP}
        above = (
            outline.source.code_after(each.start)
            for each in outline.statements
            if each.end < found.span.start
        )
        has_comment = outline.text[
            found.statement.end : with_line_end(outline.source, found.statement).end
        ].strip(b"; ")
        return not has_comment and all(start in starts or outline.text[start] in b"\"'" for start in above)

    def respell(self, path: str, found: Import, binding: Binding) -> None:
        if binding.module != found.binding.module:
            self.draft(path).replace(*found.module_span, binding.module)

    def add_beside(self, path: str, found: Import, binding: Binding) -> None:
        """Adds an import that is seen wherever another is."""
        if self.is_leading(path, found):
            self.draft(path).add(binding)
        else:
            self.draft(path).insert_below(found, self.written([binding], self.outline(path)))

    def _requalify(self, path: str, access: Access) -> None:
        draft, start = self.draft(path), access.span.start
        if path == self.target or self.leaves(path, start):
            draft.replace(
                start, access.member_start + len(access.member.encode()), self.offered[access.member]
            )
        else:
            draft.replace(*access.span, self.qualifier_in(path, access.through))

    def qualifier_in(self, path: str, through: Import) -> str:
        """A name for the whole target, where `through` is seen. It is imported if need be."""
        outline = self.outline(path)
        for each in outline.imports:
            is_seen = (
                each.context is Context.TOP
                and each.binding.binds
                and each.binding.is_type <= through.binding.is_type
            )
            if (
                is_seen
                and self.meaning_of(path, each.binding) == Meaning(self.target)
                and each.span.start < self._first_code(path)
            ):
                return each.binding.local
        for alias in self._aliases():
            binding, qualifier = self.qualifier_for(path, through.binding, alias)
            is_root = not binding.name and not binding.alias and binding.local == through.binding.local
            if is_root or self.is_free(path, binding.local):
                self.add_beside(path, through, binding)
                return qualifier
        raise AssertionError

    def _first_code(self, path: str) -> int:
        outline = self.outline(path)
        return next((use.start for use in outline.uses if use.name != "require"), len(outline.text))

    def _aliases(self) -> Iterator[str]:
        stem = re.sub(
            r"\W+(\w?)", lambda match: match[1].upper(), self.target.rpartition("/")[2].partition(".")[0]
        )
        yield ""
        yield from (f"{stem}{number}" for number in count(2))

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
        known |= {each.member_start for each in self.accesses(path)}
        for name in self.offered:
            for match in re.finditer(rb"(?<![\w$])%b(?![\w$])" % re.escape(name.encode()), outline.text):
                is_whole_string = re.fullmatch(
                    rb"(['\"`]).*\1", outline.text[match.start() - 1 : match.end() + 1]
                )
                if match.start() not in known and (is_whole_string or outline.is_identifier(match.start())):
                    self.doubt(path, match.start())

    # Its place in the target.

    def _choose_place(self) -> None:
        """Below what it needs, and above what needs it, since code runs as its file loads."""
        origin, target = self.outline(self.origin), self.outline(self.target)
        users = [use.start for name in self.names for use in target.uses_named(name)]
        users += [each.span.start for each in self.accesses(self.target) if each.member in self.offered]
        needs = {
            name: any(origin.runs_at_load(use.start) for use in uses)
            for name, uses in self._needs_in_target()
        }
        declared = [
            (each.start, needs[each.name])
            for each in target.source.symbols
            if each.parent < 0 and each.name in needs
        ]
        declared += [(each.span.start, needs[name]) for name in needs for each in target.imports_of(name)]
        closing = [
            each.start
            for each in target.statements
            if self.is_closing(target.text[target.source.code_after(each.start) : each.end])
        ]
        for is_strict in (True, False):
            earliest = max((start for start, at_load in declared if at_load or is_strict), default=-1)
            limits = [start for start in users if is_strict or target.runs_at_load(start)]
            limits += [start for start in closing if start > earliest]
            if not limits:
                return
            if (statement := target.statement_at(min(limits))).start > earliest:
                self.insert_at = statement.start
                return
        raise refusal(
            f"In {self.target}, the code would be used before what it needs is defined", "Choose another file"
        )

    def _needs_in_target(self) -> Iterator[tuple[str, list[NameUse]]]:
        outline = self.outline(self.origin)
        for name, uses in self.needs.items():
            if self.meaning(self.origin, name) == Meaning(self.target):
                yield from ((outline.members_after(use.end)[0][0], [use]) for use in uses)
            else:
                yield name, uses
