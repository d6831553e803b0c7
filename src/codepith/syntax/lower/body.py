"""Writes the body: each use that can refer to a declaration, under the name that it is written with."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from operator import itemgetter

from tree_sitter import Node

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.facts.terms import STEP, last_name
from codepith.syntax.lower.bindings import Binder
from codepith.syntax.lower.captures import Captured
from codepith.syntax.lower.expressions import DOTTED_NAME, MAX_TERM_LENGTH, Expressions
from codepith.syntax.lower.outline import Declaration, Outline
from codepith.syntax.lower.scopes import BLOCK, DIRECT, INJECTED, VARIABLE, Binding
from codepith.syntax.lower.words import read_template, read_words
from codepith.syntax.spec import LanguageSpec

_READ, _CALLED = STEP + terms.MEMBER, STEP + terms.CALLED_MEMBER
_SPACES = {
    terms.CALLS: terms.CALLED_NAME,
    terms.TYPES: terms.TYPE_NAME,
    terms.EXTENDS: terms.TYPE_NAME,
    **dict.fromkeys((terms.READS, terms.WRITES, terms.IMPORTS), terms.VALUE_NAME),
}
# How a type's term ends: in a capitalised name, or as the type of `self`.
_TYPE_TERM = re.compile(rf"_?[A-Z]\w*|^{terms.OWN_TYPE}\d+")
_WORD = re.compile(r"[\w-]+")


class Body:
    def __init__(
        self,
        text: bytes,
        captured: Captured,
        outline: Outline,
        expressions: Expressions,
        binder: Binder,
        spec: LanguageSpec,
    ) -> None:
        self._captured, self._outline, self._expressions = captured, outline, expressions
        self._text, self._binder, self._spec = text, binder, spec
        self._uses: defaultdict[tuple[str, str, str], list[int]] = defaultdict(list)
        self._local_aliases: list[tuple[str, str, str, str]] = []
        self.names: set[str] = set()

    def rows(
        self, exports: list[tuple[str, str, str]], to_characters: Callable[[int], int] | None
    ) -> list[str]:
        self._record_words()
        self._record_names()
        self._record_properties()
        self._record_others()
        rows = []
        for (name, role, term), offsets in self._uses.items():
            if len(offsets) == 1 and not to_characters:
                rows.append(f"{name}\t{role}{term}\t{offsets[0]}")
                continue
            places = map(to_characters, offsets) if to_characters else offsets
            rows.append(f"{name}\t{role}{term}\t{' '.join(map(str, places))}")
        rows.sort()
        rows.append("")
        self.names.update(map(itemgetter(0), self._uses))
        if self._spec.scopes.ignores_case:
            self.names.update([name.lower() for name in self.names])
        for original, term, alias, reach in dict.fromkeys(self._aliases(exports)):
            if original and (original != alias or term[0] == terms.DECLARED):
                self.names.add(original)
                rows.append(f"{blob.ALIAS_KEY}{original}\t{term}\t{alias}\t{reach}")
        for offset, term in sorted(set(self._imports())):
            rows.append(f"{blob.IMPORT_KEY}\t{term}\t{to_characters(offset) if to_characters else offset}")
        return rows

    def _record_words(self) -> None:
        captured, expressions = self._captured, self._expressions
        found = [read_words(node, expressions) for node in captured.nodes("words")]
        pattern = self._spec.scopes.interpolated
        found += [read_template(node, pattern, expressions) for node in captured.nodes("template")]
        for offset, name, role, term in chain.from_iterable(found):
            self._binder.claimed.add(offset)
            if last_name(term) == name or (term[0] == terms.DECLARED and STEP not in term):
                self._uses[name, role, term].append(offset)

    def _record_names(self) -> None:
        """This loop and the next run for most of a file's words, so they take shortcuts."""
        captured, expressions, uses = self._captured, self._expressions, self._uses
        scopes, globs = self._outline.scopes, expressions.globs
        claimed, roles, known = self._binder.claimed, expressions.roles, expressions.terms
        forms, properties, type_names = captured.forms, captured.properties, captured.type_names
        text, words, bound = self._text, expressions.words, scopes.bound_names()
        narrowings, ignores_case = scopes.narrowings, self._spec.scopes.ignores_case
        starts, innermost, fittings = scopes.starts, scopes.innermost, expressions.fittings
        for key, node in captured.names.items():
            if key in properties or key in forms:
                continue
            start, end = node.byte_range
            role = roles.get(key, terms.READS)
            if start in claimed and role != terms.EXTENDS:
                continue
            space = _SPACES[role]
            if key in type_names:
                space, role = terms.TYPE_NAME, terms.TYPES if role == terms.READS else role
            name, scope = words[text[start:end]], innermost[bisect_right(starts, start) - 1]
            bindings: Sequence[Binding] = ()
            if name in bound or ignores_case:
                home = scope
                while home.kind == BLOCK and name not in home.bindings and home.parent and not ignores_case:
                    home = home.parent
                bindings = home.bindings.get(name, ()) if name not in narrowings else ()
                if len(bindings) != 1 or start < bindings[0].after or space != terms.VALUE_NAME:
                    bindings = scopes.reaching(name, scope, start, space)
            if not bindings:
                context = globs.context(scope, start) if globs.numbered else scope.context
                term = known[key] = f"{space}{context}:{name}"
                uses[name, role, term + fittings.get(key, "") if fittings else term].append(start)
            elif bindings[0].kind != VARIABLE or role == terms.CALLS:
                self._record_local(name, role, bindings, start)
            elif len(bindings) == 1 and bindings[0].term:
                known[key] = bindings[0].term

    def _record_local(self, name: str, role: str, bindings: Sequence[Binding], start: int) -> None:
        if bindings[0].kind in (DIRECT, INJECTED):
            self._uses[name, role, self._expressions.bound(bindings)].append(start)
        elif bindings[0].kind == VARIABLE:
            term = self._expressions.bound(bindings)
            if original := last_name(term):
                self._local_aliases.append((original, term, name, blob.FILE_ALIAS))
            if original or (term[0] == terms.OWN_TYPE and STEP not in term):
                self._uses[name, role.upper(), term].append(start)

    def _record_properties(self) -> None:
        expressions, uses, defined = self._expressions, self._uses, self._outline.named_at
        roles, known, text, words = expressions.roles, expressions.terms, self._text, expressions.words
        fittings, forms = expressions.fittings, self._captured.forms
        is_open = self._spec.types.extensible == "project" or self._spec.scopes.implicit_receivers
        skipped = "" if is_open else terms.LITERAL
        for key, (node, receiver, whole, match) in self._captured.properties.items():
            role = roles.get(key, terms.READS)
            start, end = node.byte_range
            if (match and "namespace" in match) or (
                start in defined and not self._also_uses(defined[start], role)
            ):
                continue
            name = words[text[start:end]]
            if receiver and not match and key not in known and name[:1] != ":":
                head = known.get(receiver.id) or expressions.term(receiver)
                head = head if len(head) < MAX_TERM_LENGTH else terms.UNKNOWN
                term = known[key] = f"{head}{_CALLED if role == terms.CALLS else _READ}{name}"
                if whole not in forms:
                    known[whole] = term
            else:
                term = expressions.term(node)
                head, _, last = term.rpartition(STEP)
                name, start = last[1:], start + expressions.is_symbol(start)
            if head and head != skipped:
                uses[name, role, term + fittings.get(key, "") if fittings else term].append(start)
            if match and "key" in match:
                self._record_key(name, head, start)

    def _record_key(self, name: str, literal: str, start: int) -> None:
        """A literal's key is a field or else a plain name, and only the literal's type says which."""
        term = self._expressions.name(name, start, terms.VALUE_NAME)
        if term[0] == terms.VALUE_NAME and STEP not in term and last_name(term) == name:
            self._uses[name, terms.READS, f"{literal}{STEP}{terms.KEY}{term}"].append(start)

    def _also_uses(self, declaration: Declaration, role: str | None) -> bool:
        """A definition's name is a use too if it is an embedded type, or sets a member of something."""
        is_assigned = role == terms.WRITES and bool(declaration.owner)
        return is_assigned or role == terms.EXTENDS or declaration.kind == blob.IMPORT_KIND

    def _record_others(self) -> None:
        captured, expressions, uses = self._captured, self._expressions, self._uses
        for name, offset, ordinal in self._binder.local_members:
            if self._outline.declarations[ordinal].bases:
                uses[name, terms.OVERRIDES, f"{terms.SUPER}{ordinal}{_CALLED}{name}"].append(offset)
        for node, binding in self._binder.injected:
            uses[expressions.text_of(node), terms.READS, binding.term].append(binding.start)
        for name, binding in self._binder.imported:
            term = expressions.held(binding)
            is_whole = self._spec.modules.explicit_exports and (binding.steps or STEP not in term)
            is_own_node = binding.value is not None and binding.value.start_byte == binding.start
            if not is_own_node and (is_whole or last_name(term) == name):
                uses[name, terms.IMPORTS, term].append(binding.start)
        for key, node in captured.callees.items():
            if key in captured.forms and captured.forms[key][0] in ("self", "self.type", "super"):
                role = terms.CALLS.upper()
                uses[expressions.text_of(node), role, expressions.term(node)].append(node.start_byte)
        for node in captured.nodes("overridden"):
            scope = self._outline.scopes.at(node.start_byte)
            if scope.function and scope.function.ordinal >= 0 and scope.self_ordinal >= 0:
                name = self._outline.declarations[scope.function.ordinal].name
                term = f"{terms.SUPER}{scope.self_ordinal}{_CALLED}{name}"
                uses[name, terms.CALLS.upper(), term].append(node.start_byte)
        for node, callee in self._labels():
            name = expressions.text_of(node)
            uses[name, terms.WRITES, f"{callee}{STEP}{terms.LABEL}{name}"].append(node.start_byte)
        for node in captured.nodes("name.quoted"):
            text = expressions.text_of(node)
            for found in DOTTED_NAME.finditer(text) if "\\" not in text and "'" not in text else ():
                for word in re.finditer(r"\w+", found[0]):
                    term = expressions.quoted(found[0][: word.end()], node.start_byte)
                    offset = node.start_byte + len(text[: found.start() + word.start()].encode())
                    uses[word[0], terms.TYPES, term].append(offset)

    def _labels(self) -> Iterator[tuple[Node, str]]:
        """The name of each named argument that may set a field, with the term of what is called."""
        expressions, kind = self._expressions, self._spec.nodes.label
        for match in self._captured.facts["label"]:
            yield match["label"][0], expressions.term(match["object"][0])
        for form, match in self._captured.forms.values() if kind else ():
            if form != "call":
                continue
            callee = expressions.terms.get(match["callee"][0].id, "")
            if _TYPE_TERM.fullmatch(callee, callee.rfind(":") + 1):
                for argument in match["call"][0].children[-1].children:
                    if argument.type == kind and (label := argument.child(0)):
                        yield label, callee

    def _aliases(self, exports: list[tuple[str, str, str]]) -> Iterator[tuple[str, str, str, str]]:
        """The original name, the term, the new name and its reach, wherever something gains a second name."""
        yield from self._local_aliases
        for name, binding in self._binder.imported:
            term = self._expressions.held(binding)
            if self._spec.modules.explicit_exports:
                yield last_name(term) or blob.DEFAULT_EXPORT, term, name, blob.FILE_ALIAS
            else:
                yield last_name(term), term, name, blob.PUBLIC_ALIAS
        for name, term, original in exports:
            yield (
                original,
                term,
                blob.DEFAULT_EXPORT if name == blob.WHOLE_EXPORT else name,
                blob.PUBLIC_ALIAS,
            )
        for declaration in self._outline.declarations:
            for binding in declaration.bindings:
                is_call = binding.value and self._captured.forms.get(binding.value.id, ("",))[0] == "call"
                if binding.value and not (is_call or binding.steps or declaration.kind == blob.IMPORT_KIND):
                    term = self._expressions.term(binding.value)
                    reach = blob.PUBLIC_ALIAS if declaration.parent < 0 else blob.MEMBER_ALIAS
                    yield last_name(term), term, declaration.name, reach

    def _imports(self) -> Iterator[tuple[int, str]]:
        expressions = self._expressions
        for node in self._captured.nodes("module"):
            term = expressions.term(node)
            words = _WORD.findall(term[1:])
            self.names.add(blob.MODULE_KEY + (words[-1] if words else ""))
            yield node.start_byte, term
        for node in self._captured.nodes("import.all"):
            yield node.start_byte, expressions.term(node)
        for _, binding in self._binder.imported:
            yield binding.start, expressions.held(binding)
