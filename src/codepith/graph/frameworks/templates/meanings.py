"""What a template's expression means: an access path in the code that supplies its first name."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from codepith.facts.paths import UNKNOWN, AccessPath, Call, DeclarationRef, Member, Name, SelfRef, Space
from codepith.facts.records import dotted
from codepith.graph.frameworks.catalog import Frameworks, source_of
from codepith.graph.frameworks.names import may_register
from codepith.graph.frameworks.templates.reading import CONTEXT, DECLARED, LOCAL, OPAQUE, Expression
from codepith.graph.frameworks.templates.renderings import Rendering, Renderings, Template
from codepith.graph.frameworks.templates.spec import TemplatesSpec
from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, family_of
from codepith.graph.values import Named
from codepith.model import CALLABLE_KINDS, TYPE_KINDS, File, Kind, Symbol
from codepith.syntax.frameworks import terms
from codepith.syntax.frameworks.terms import Match, Term
from codepith.syntax.values import FileValues

_MAX_INCLUDES = 8  # How far a name is followed through templates that include each other.
_MAX_MEANINGS = 200


class Meaning(NamedTuple):
    file: File | None = None  # None if nothing is known.
    path: AccessPath = UNKNOWN
    is_key: bool = False  # The template's word is a key or a local, which only holds the value.
    is_alias: bool = False  # The word is a name that the value was registered under.


class Meanings:
    def __init__(self, frameworks: Frameworks, resolver: Resolver) -> None:
        self._frameworks, self._resolver, self._view = frameworks, resolver, resolver.units.view
        self.renderings = Renderings(frameworks, self._view)
        self._open: list[tuple[Template, str, str]] = []

    def of(self, template: Template, expression: Expression) -> list[Meaning]:
        """One for each way that the template is rendered. Never empty."""
        found = []
        for meaning in self._followed(template, expression):
            if meaning.file is None or meaning.is_key:
                found.append(meaning)
                continue
            paths = self._values(meaning.file).alternatives(meaning.path)
            found += [
                meaning._replace(path=self._called(template.spec, meaning.file, each)) for each in paths
            ]
        return found

    def _followed(self, template: Template, expression: Expression) -> list[Meaning]:
        roots = self._roots(template, expression) or [Meaning()]
        if expression.steps is UNKNOWN:
            return roots
        return [Meaning(each.file, expression.steps.with_root(each.path)) for each in roots]

    def _called(self, spec: TemplatesSpec, file: File, path: AccessPath) -> AccessPath:
        """With a call after each method that another step follows, where naming a method calls it."""
        unit, found = self._resolver.units.at(file.path), path.root
        if not spec.calls_methods:
            return path
        for step in path.steps:
            values = self._resolver.resolve(unit, found) if type(step) is not Call else ()
            if any(
                type(each) is Named and each.decls[0].is_callable and not each.decls[0].is_getter
                for each in values
            ):
                found = Call(found)
            found = step._replace(base=found)  # type: ignore[attr-defined]
        return found

    def _roots(self, template: Template, expression: Expression) -> list[Meaning]:
        space, name, part = expression.space, expression.name, expression.part
        if space == LOCAL:
            return [Meaning(template.file, is_key=True)]
        if space == OPAQUE or expression.is_list:
            return []
        if space != CONTEXT:
            return self._named(template, space, name)
        key = template, part, name
        if key in self._open or len(self._open) > _MAX_INCLUDES:
            return []

        def find() -> list[Meaning]:
            self._open.append(key)
            found = list(dict.fromkeys(self._in_context(template, part, name)))
            self._open.pop()
            if not any(each.is_key or self._declares(each) for each in found):
                spaces = sorted(template.spec.globals) if name else ()
                found = [each for space in spaces for each in self._named(template, space, name)] or found
            return found if len(found) <= _MAX_MEANINGS else []

        return self._frameworks.remembered(self._view, ("context", key), find)

    def _declares(self, meaning: Meaning) -> bool:
        unit = meaning.file and self._resolver.units.at(meaning.file.path)
        paths = self._values(meaning.file).alternatives(meaning.path) if meaning.file else ()
        return any(unit and Named in map(type, self._resolver.resolve(unit, each)) for each in paths)

    def _in_context(self, template: Template, part: str, name: str) -> Iterator[Meaning]:
        if template.spec.has_script:
            matches = self._frameworks.matches(self._view, template.file, template.spec)
            members = [self._registered(template.file, each) for each in matches if _key_of(each) == name]
            yield from members or [Meaning(template.file, Name(name, Space.VALUE))]
            return
        inclusions = [each for each in self.renderings.including(template) if each.link.part == part]
        for other, include, _ in inclusions:
            if name in include.keys:
                yield from (each._replace(is_key=True) for each in self._followed(other, include.keys[name]))
            elif include.data:
                yield from self._followed(
                    other, include.data.then(Member(UNKNOWN, name) if name else UNKNOWN)
                )
        for rendering in self.renderings.of(template):
            # A layout hands its context to the parts of the page that it frames.
            if rendering.link.part == part or not (rendering.link.part or inclusions):
                yield from self._passed(rendering, name)

    def _passed(self, rendering: Rendering, name: str) -> Iterator[Meaning]:
        file, match, spec = rendering.file, rendering.match, rendering.link.template.spec
        data, handler = match.term("data"), self._view.enclosing(file, rendering.place.start)
        keys = _entries(match.term("call") if "keywords" in match.options else data)
        if name in keys:
            yield Meaning(file, self._values(file).at(keys[name].span), is_key=True)
        elif values := [self._value_of(file, each) for each in self._keys_set(file, spec, handler, name)]:
            yield from (Meaning(file, each, is_key=True) for each in values)
        elif re.match(spec.exposes, name) and (handler and "self" in match.options):
            owner = SelfRef(handler.parent if handler.kind == Kind.METHOD else handler.ordinal)
            yield Meaning(file, Member(owner, name) if name else owner)
        elif re.match(spec.exposes, name) and data and not keys:
            whole = self._values(file).at(data.span)
            yield Meaning(file, Member(whole, name) if name else whole)
        else:
            yield Meaning(file)

    def _keys_set(self, file: File, spec: TemplatesSpec, handler: Symbol | None, name: str) -> list[Match]:
        """Where a handler sets a key apart from the call. A class's `template_name` is served by all the class."""
        if handler and handler.kind in (Kind.FIELD, Kind.VARIABLE, Kind.CONSTANT) and handler.parent >= 0:
            handler = self._view.symbol(file, handler.parent)
        return [
            each
            for each in (self._frameworks.matches(self._view, file, spec) if handler else ())
            if handler and "space" not in each.options and _key_of(each) == name
            if handler.start <= min(capture.start for capture in each.captures.values()) < handler.end
        ]

    def _value_of(self, file: File, match: Match) -> AccessPath:
        if "variable" in match.options:  # PHP's `compact("cart")`.
            key = match.captures["key"]
            return self._values(file).at(key.term.span, match.options["variable"] + _key_of(match))
        if instance := match.term("instance"):
            return Call(self._values(file).at(instance.span))
        value = match.term("value")
        return self._values(file).at(value.span) if value else UNKNOWN

    def _values(self, file: File) -> FileValues:
        return self._frameworks.remembered(
            self._view, FileValues, lambda: FileValues(source_of(self._view, file)), file
        )

    # Names that every template sees.

    def aliases(self, spec: TemplatesSpec, symbol: Symbol) -> Iterator[str]:
        """The names that may be registered for a symbol, by its own file or in a table."""
        if symbol.kind not in CALLABLE_KINDS | TYPE_KINDS:
            return

        def registering() -> set[File]:
            holders = (each for word in spec.aliases for each in frameworks.holding(view, word))
            return {each for each in holders if each.language in spec.languages}

        frameworks, view = self._frameworks, self._view
        files = frameworks.remembered(view, ("registering", spec), registering)
        naming = frameworks.spelling(view, symbol.name) if files and spec.has_tables else [symbol.file]
        for file in files.intersection(naming):
            holds_a_word = any(word in frameworks.text(view, file) for word in spec.aliases)
            if not (holds_a_word and may_register(self._resolver, file, symbol)):
                continue
            for match in (
                each for each in self._frameworks.matches(self._view, file, spec) if "space" in each.options
            ):
                if value := match.captures.get("value"):
                    is_meant = value.text.endswith(symbol.name)
                else:
                    holder = self._view.enclosing(file, min(each.start for each in match.captures.values()))
                    is_meant = holder == symbol or match.options.get("member") == symbol.name
                if is_meant:
                    yield _key_of(match)

    def _named(self, template: Template, space: str, name: str) -> list[Meaning]:
        spec = template.spec
        if space == DECLARED:
            return [
                Meaning(each.unit.file, DeclarationRef(each.ordinal))
                for each in self._declared(template, name)
            ]

        def find() -> list[Meaning]:
            files = self._frameworks.files(self._view, spec, name)
            return [
                self._registered(file, match)
                for file in files
                if re.search(spec.spaces.get(space, ""), file.path) and not file.is_test
                for match in self._frameworks.matches(self._view, file, spec)
                if match.options.get("space") == space and _key_of(match) == name
            ]

        return self._frameworks.remembered(self._view, ("named", spec, space, name), find)

    def _declared(self, template: Template, written: str) -> list[Decl]:
        name, family = dotted(written), family_of(min(template.spec.languages))
        decls = self._resolver.units.decls_named(name.rpartition(".")[2], family)
        decls = [each for each in decls if each.namespace is not None and not each.unit.file.is_test]
        found = [each for each in decls if each.full_name == name]
        if not found and template.spec.imports:
            found = [each for each in decls if each.is_type and each.full_name.endswith(f".{name}")]
            behind = [each for each in found if each.unit.path.startswith(template.file.path)]
            imported = self._imported(template)
            found = behind or [each for each in found if each.full_name[: -len(name) - 1] in imported]
        return list({each.full_name: each for each in reversed(found)}.values())

    def _imported(self, template: Template) -> set[str]:
        """The dotted names that end a line, in the template and in the files that import for it."""
        path, files = PurePosixPath(template.file.path), self._view.files
        paths = (str(folder / name) for folder in path.parents for name in template.spec.imports)
        texts = (
            self._frameworks.text(self._view, files[each]) for each in (str(path), *paths) if each in files
        )
        return {name for text in texts for name in re.findall(r"(?m)\w ([\w.]+);?\s*$", text)}

    def _registered(self, file: File, match: Match) -> Meaning:
        key, value = match.captures.get("key") or match.captures["call"], match.captures.get("value")
        if value:
            return Meaning(file, self._values(file).at(value.term.span), is_alias=value.start != key.start)
        symbol = self._view.enclosing(file, key.start)
        if symbol is None:
            return Meaning(file)
        path: AccessPath = DeclarationRef(symbol.ordinal)
        if member := match.options.get("member"):
            path = Member(path, member, True)
        return Meaning(file, path, is_alias=(symbol.line, symbol.column) != (key.line, key.column))


def _key_of(match: Match) -> str:
    key = match.term("key")
    return key.value if isinstance(key, terms.Text) else key.name if isinstance(key, terms.Name) else ""


def _entries(term: Term | None) -> Mapping[str, Term]:
    if isinstance(term, terms.Name):
        term = term.value
    return (
        term.entries
        if isinstance(term, terms.Entries)
        else term.keywords
        if isinstance(term, terms.Call)
        else {}
    )
