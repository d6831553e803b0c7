"""A file's occurrences: each name that can refer to a declaration, with its role and its access path."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from tree_sitter import Node

from codepith.facts import paths, records
from codepith.facts.paths import AccessPath, DeclarationRef, Member, Name, Overloads, Step
from codepith.facts.records import IMPORT_KIND, Alias, ImportedPath, Occurrences, Role, Visibility
from codepith.syntax.lower.binder import Binder
from codepith.syntax.lower.bindings import Binding
from codepith.syntax.lower.declarations import Declarations, Draft
from codepith.syntax.lower.expressions import DOTTED_NAME, SELF_FORMS, SPACES, Expressions, bounded
from codepith.syntax.lower.interface import LocalExport
from codepith.syntax.lower.layout import Lines
from codepith.syntax.lower.scopes import TYPE_SPACE, VALUE_SPACE
from codepith.syntax.lower.tokens import names_in_template, names_in_tokens

_CALL, _READ, _TYPE, _BASE = Role.CALL, Role.READ, Role.TYPE, Role.BASE
_MODULE_WORD = re.compile(r"[\w-]+")


class OccurrenceCollector:
    def __init__(self, declarations: Declarations, expressions: Expressions, binder: Binder) -> None:
        self._declarations, self._captures = declarations, declarations.captures
        self._expressions, self._binder, self._spec = expressions, binder, declarations.spec
        self._offsets: defaultdict[records.OccurrenceKey, list[int]] = defaultdict(list)
        self._local_aliases: list[Alias] = []
        self.local_words: list[int] = []  # The offsets of the bare names that a binding explains.

    def collect(self, exports: Sequence[LocalExport], first_group: int, lines: Lines) -> Occurrences:
        """The groups before `first_group` are the interface's."""
        self._collect_tokens()
        self._collect_names()
        self._collect_properties()
        self._collect_modules()
        self._collect_bindings()
        self._collect_implicit_calls()
        self._collect_labels()
        self._collect_entries()
        self._collect_quoted_types()
        aliases = list(dict.fromkeys(self._aliases(exports)))
        imports = sorted(dict.fromkeys(self._imports()), key=lambda each: each.offset)
        if not lines.is_ascii:
            imports = [ImportedPath(path, lines.to_characters(offset)) for path, offset in imports]
            for offsets in self._offsets.values():
                offsets[:] = map(lines.to_characters, offsets)
        groups = list(self._expressions.groups)[first_group:]
        return Occurrences(self._offsets, aliases, imports, groups)

    def index_keys(self, occurrences: Occurrences) -> tuple[str, ...]:
        """Every name that the file uses or renames, and the last word of each module that it imports."""
        keys = {key[0] for key in occurrences.offsets}
        if self._spec.scopes.ignores_case:
            keys.update([name.lower() for name in keys])
        keys.update(alias.original for alias in occurrences.aliases)
        for path in map(self._expressions.path_of, self._captures.nodes("module")):
            words = _MODULE_WORD.findall(path.spelling if type(path) is paths.ModuleRef else path.last_name)
            keys.add(records.module_key(words[-1] if words else ""))
        return tuple(sorted(keys))

    def _add(self, name: str, role: Role, path: AccessPath, offset: int, is_indirect: bool = False) -> None:
        self._offsets[name, role, path, is_indirect].append(offset)

    def _collect_tokens(self) -> None:
        captures, expressions, pattern = self._captures, self._expressions, self._spec.scopes.interpolated
        found = [names_in_tokens(node, expressions) for node in captures.nodes("tokens")]
        found += [names_in_template(node, pattern, expressions) for node in captures.nodes("template")]
        for offset, name, role, path in chain.from_iterable(found):
            self._binder.claimed.add(offset)
            if path.last_name == name or type(path) is DeclarationRef:
                self._add(name, role, path, offset)

    def _collect_names(self) -> None:
        """Bare names. This loop and the next run for most of a file's words, so they take shortcuts."""
        captures, expressions, scopes = self._captures, self._expressions, self._declarations.scopes
        forms, properties, type_names = captures.forms, captures.properties, captures.type_names
        roles, known, words, globs = (
            expressions.roles,
            expressions.paths,
            expressions.words,
            expressions.globs,
        )
        text, claimed, offsets = captures.text, self._binder.claimed, self._offsets
        starts, innermost, narrowings = scopes.starts, scopes.innermost, scopes.narrowings
        bound, counts = scopes.bound_names(), expressions.argument_counts
        ignores_case = self._spec.scopes.ignores_case
        free_names: dict[object, Name] = {}  # Looking one up is quicker than building it again.
        for key, node in captures.names.items():
            if key in properties or key in forms:
                continue
            start, end = node.byte_range
            role = roles.get(key, _READ)
            if start in claimed and role is not _BASE:
                continue
            space = SPACES[role]
            if key in type_names:
                space, role = TYPE_SPACE, _TYPE if role is _READ else role
            name, scope = words[text[start:end]], innermost[bisect_right(starts, start) - 1]
            bindings: Sequence[Binding] = ()
            if name in bound or ignores_case:
                # Most locals have one binding, earlier in their own function.
                home = scope
                while home.kind == "block" and name not in home.bindings and home.parent and not ignores_case:
                    home = home.parent
                bindings = home.bindings.get(name, ()) if name not in narrowings else ()
                if len(bindings) != 1 or start < bindings[0].after or space is not VALUE_SPACE:
                    bindings = scopes.reaching(name, scope, start, space)
            if not bindings:
                fields = name, space, scope.context, globs.visible(scope, start) if globs.numbered else ()
                path = known[key] = free_names.get(fields) or free_names.setdefault(fields, Name(*fields))
                selected = Overloads(path, counts[key]) if key in counts else path
                offsets[name, role, selected, False].append(start)
                continue
            self.local_words.append(start)
            if bindings[0].kind != "variable" or role is _CALL:
                self._add_local(name, role, bindings, start)
            elif len(bindings) == 1 and bindings[0].path:
                known[key] = bindings[0].path

    def _add_local(self, name: str, role: Role, bindings: Sequence[Binding], start: int) -> None:
        """A local is an occurrence only if it stands for a declaration, as `f` does in `f = cart.total; f()`."""
        if bindings[0].kind in ("direct", "injected"):
            self._add(name, role, self._expressions.value_of_any(bindings), start)
        elif bindings[0].kind == "variable":
            path = self._expressions.value_of_any(bindings)
            if original := path.last_name:
                self._local_aliases.append(Alias(original, path, name, Visibility.FILE))
            if original or type(path) is paths.SelfTypeRef:
                self._add(name, role, path, start, is_indirect=True)

    def _collect_properties(self) -> None:
        expressions, offsets, declared = self._expressions, self._offsets, self._declarations.named_at
        roles, known, words = expressions.roles, expressions.paths, expressions.words
        text, forms, counts = self._captures.text, self._captures.forms, expressions.argument_counts
        # A literal's member is no project's, unless a project can extend built-in types.
        is_open = self._spec.types.extensible == "project" or self._spec.scopes.implicit_receivers
        for key, (node, receiver, whole, match) in self._captures.properties.items():
            role = roles.get(key, _READ)
            start, end = node.byte_range
            if start in declared and not _is_also_used(declared[start], role):
                if not match or "bind" not in match:
                    continue
                role = _READ  # `export const { total } = cart` exports a variable, and only reads the key.
            name = words[text[start:end]]
            if receiver and not match and key not in known and name[:1] != ":":
                base = known.get(receiver.id) or expressions.path_of(receiver)
                base = bounded(base) if isinstance(base, Step) else base
                path = known[key] = Member(base, name, role is _CALL)
                if whole not in forms:
                    known[whole] = path
                elif forms[whole][0] == "module":
                    continue
            elif not (match and "namespace" in match) and type(built := expressions.path_of(node)) is Member:
                path, base, name = built, built.base, built.name
                start += text.startswith(b":", start)  # A symbol, as in `map(&:total)`.
            else:
                continue
            if is_open or base is not paths.LITERAL:
                selected = Overloads(path, counts[key]) if key in counts else path
                offsets[name, role, selected, False].append(start)
            if match and "key" in match:
                # A literal's key is a field or else a bare name, and only the literal's type says which.
                bare = expressions.name(name, start, VALUE_SPACE)
                if type(bare) is Name and bare.space is VALUE_SPACE and bare.name == name:
                    self._add(name, _READ, paths.Key(base, bare), start)

    def _collect_modules(self) -> None:
        """Where modules are declared, a path that must be one is a use: the first `parse` in `use parse::parse`."""
        for node in self._captures.nodes("module") if self._spec.modules.file_named_after_module else ():
            name = self._expressions.text_of(node).rpartition("::")[2]
            if name.isidentifier() and node.start_byte not in self._binder.claimed:
                self._add(name, _TYPE, self._expressions.path_of(node), node.end_byte - len(name.encode()))

    def _collect_bindings(self) -> None:
        """Names that declare one thing and refer to another: overrides, injected parameters and imports."""
        binder, value_of = self._binder, self._expressions.value_of
        for name, offset, parent in binder.local_members:
            if self._declarations.drafts[parent].bases:
                self._add(name, Role.OVERRIDE, Member(paths.SuperRef(parent), name, True), offset)
        for name, binding in binder.injected:
            self._add(name, _READ, value_of(binding), binding.start)
        for match in self._captures.matches["import.lazy"]:
            default = Member(self._expressions.path_of(match["value"][0]), records.DEFAULT_EXPORT)
            self._add(default.name, _READ, default, match["import.lazy"][0].start_byte, is_indirect=True)
        for name, binding in binder.imported:
            path = value_of(binding)
            is_own_node = binding.value is not None and binding.value.start_byte == binding.start
            is_whole = binding.steps or not isinstance(path, Step)  # A module, or its default export.
            if not is_own_node and (
                path.last_name == name or (is_whole and self._spec.modules.explicit_exports)
            ):
                self._add(name, Role.IMPORT, path, binding.start)

    def _collect_implicit_calls(self) -> None:
        """Calls that do not spell what they call: `this(…)`, `super(…)`, and Ruby's bare `super`."""
        captures, expressions, declarations = self._captures, self._expressions, self._declarations
        for key, node in captures.callees.items():
            if key in captures.forms and captures.forms[key][0] in SELF_FORMS:
                self._add(
                    expressions.text_of(node),
                    _CALL,
                    expressions.path_of(node),
                    node.start_byte,
                    is_indirect=True,
                )
        for node in captures.nodes("super.call"):
            scope = declarations.scopes.at(node.start_byte)
            if scope.function and scope.function.ordinal >= 0 and scope.self_ordinal >= 0:
                name = declarations.drafts[scope.function.ordinal].name
                overridden = Member(paths.SuperRef(scope.self_ordinal), name, True)
                self._add(name, _CALL, overridden, node.start_byte, is_indirect=True)

    def _collect_labels(self) -> None:
        for node, callee in self._labels():
            name = self._expressions.text_of(node)
            self._add(name, Role.WRITE, paths.Label(callee, name), node.start_byte)

    def _collect_entries(self) -> None:
        for node, path in self._binder.expectations.entries():
            self._add(path.name, Role.WRITE, path, node.start_byte)

    def _labels(self) -> Iterator[tuple[Node, AccessPath]]:
        """The name of each named argument that may set a field, with what is called: `size` in `Box(size=1)`."""
        expressions, label_node = self._expressions, self._spec.nodes.label
        for match in self._captures.matches["label"]:
            yield match["label"][0], expressions.path_of(match["object"][0])
        for key, call in self._captures.calls.items() if label_node else ():
            callee = expressions.paths.get(key)
            if callee and _may_be_type(callee):
                for argument in call.children[-1].children:
                    if argument.type == label_node and (label := argument.child(0)):
                        yield label, callee

    def _collect_quoted_types(self) -> None:
        for node in self._captures.nodes("name.quoted"):
            text = self._expressions.text_of(node)
            for found in DOTTED_NAME.finditer(text) if "\\" not in text and "'" not in text else ():
                for word in re.finditer(r"\w+", found[0]):
                    path = self._expressions.dotted_name(found[0][: word.end()], node.start_byte)
                    offset = node.start_byte + len(text[: found.start() + word.start()].encode())
                    self._add(word[0], _TYPE, path, offset)

    def _aliases(self, exports: Sequence[LocalExport]) -> Iterator[Alias]:
        for original, path, name, visibility in self._second_names(exports):
            if original and (original != name or type(path.root) is DeclarationRef):
                yield Alias(original, path, name, visibility)

    def _second_names(
        self, exports: Sequence[LocalExport]
    ) -> Iterator[tuple[str, AccessPath, str, Visibility]]:
        """The fields of an `Alias`, wherever a name is given to a path. Most repeat the name that it ends in."""
        expressions, forms, public = self._expressions, self._captures.forms, Visibility.PUBLIC
        yield from self._local_aliases
        for name, binding in self._binder.imported:
            path = expressions.value_of(binding)
            if self._spec.modules.explicit_exports:
                yield path.last_name or records.DEFAULT_EXPORT, path, name, Visibility.FILE
            else:
                yield path.last_name, path, name, public
        for name, path, original in exports:
            yield original, path, records.DEFAULT_EXPORT if name == records.WHOLE_EXPORT else name, public
        for draft in self._declarations.drafts:
            for binding in draft.bindings if draft.kind != IMPORT_KIND else ():
                if binding.value and not binding.steps and forms.get(binding.value.id, ("",))[0] != "call":
                    path = expressions.path_of(binding.value)
                    yield path.last_name, path, draft.name, public if draft.parent < 0 else Visibility.MEMBER

    def _imports(self) -> Iterator[ImportedPath]:
        for node in self._captures.nodes("module") + self._captures.nodes("import.glob"):
            yield ImportedPath(self._expressions.path_of(node), node.start_byte)
        for _, binding in self._binder.imported:
            yield ImportedPath(self._expressions.value_of(binding), binding.start)


def _is_also_used(draft: Draft, role: Role) -> bool:
    """A symbol's name is an occurrence too if it is an embedded type or an import, or sets a member of something."""
    return role is _BASE or draft.kind == IMPORT_KIND or (role is Role.WRITE and draft.owner is not None)


def _may_be_type(callee: AccessPath) -> bool:
    if type(callee) is Name or (type(callee) is Member and callee.is_called):
        return callee.name.removeprefix("_")[:1].isupper()
    return type(callee) is paths.SelfTypeRef
