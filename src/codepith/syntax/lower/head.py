"""Writes the head: what a file declares, imports and exports, with no positions."""

from collections.abc import Iterator
from string import digits

from codepith.facts import codec as blob
from codepith.facts import terms
from codepith.facts.terms import ITEM, STEP
from codepith.model import CALLABLE_KINDS, Kind
from codepith.syntax.lower.captures import Captured, Match
from codepith.syntax.lower.expressions import Expressions
from codepith.syntax.lower.outline import Declaration, Outline
from codepith.syntax.lower.scopes import NAMESPACE, TYPE, Scope


class Head:
    def __init__(self, captured: Captured, outline: Outline, expressions: Expressions) -> None:
        self._captured, self._outline, self._expressions = captured, outline, expressions
        self.exports: list[tuple[str, str, str]] = []  # The public name, the term, the name in this file.

    def rows(self) -> list[str]:
        self._attach_types()
        rows = [self._declaration(each) for each in self._outline.declarations]
        rows.append("")
        self.exports = list(self._exports())
        rows += dict.fromkeys(f"{blob.EXPORT_KEY}{name}\t{term}" for name, term, _ in self.exports)
        rows += self._imports()
        rows += [f"{terms.GROUP}{number}\t{group}" for group, number in self._expressions.groups.items()]
        return rows

    def _attach_types(self) -> None:
        expressions, declarations = self._expressions, self._outline.declarations
        for offset, declaration in self._outline.named_at.items():
            if declaration.owner:
                start = declaration.inside.start if declaration.inside else offset
                declaration.owner = _outside(
                    expressions.quoted(declaration.owner, start, terms.VALUE_NAME), declaration
                )
        for match in sorted(self._captured.facts["base"], key=lambda match: match["base"][0].start_byte):
            node = match["base"][0]
            scope: Scope | None = self._outline.scopes.at(node.start_byte)
            if literals := match.get("anonymous") or match.get("object.literal"):
                scope = self._outline.inner_scopes.get(literals[0].id)
            while scope is not None and scope.kind not in (TYPE, NAMESPACE):
                scope = scope.parent
            if scope is not None:
                declaration = declarations[scope.ordinal]
                own = self._outline.members.get(f"{scope.ordinal}.{expressions.text_of(node)}")
                if own and "mixin" in match:
                    declaration.bases.append(f"{terms.DECLARED}{own.ordinal}")
                else:
                    declaration.bases.append(_outside(expressions.term(node), declaration))
        for node in self._captured.nodes("spread"):
            scope = self._outline.scopes.at(node.start_byte)
            if scope.kind == TYPE:
                declarations[scope.ordinal].bases.append(
                    expressions.extend(expressions.term(node), STEP + terms.EVALUATE)
                )
        for node in self._captured.nodes("owner"):
            scope = self._outline.scopes.at(node.start_byte)
            # The owner of a local extension is not that of the function around it.
            if (holder := scope.ordinal if self._outline.spec.types.static else scope.holder) >= 0:
                declaration = declarations[holder]
                declaration.owner = _outside(expressions.term(node), declaration)
                if declaration.kind != Kind.EXTENSION and not declaration.key.startswith(blob.OWNED_KEY):
                    declaration.key = blob.OWNED_KEY + declaration.name

    def _declaration(self, each: Declaration) -> str:
        expressions, flags = self._expressions, each.flags
        holds = returns = parameters = ""
        if each.key == blob.LOCAL_KEY:
            flags += blob.LOCAL
        if each.bindings:
            declared = [expressions.instance(binding.type) for binding in each.bindings if binding.type]
            if declared and declared[0] != terms.NOTHING:
                holds, flags = declared[0], flags + blob.TYPED
            else:
                holds = expressions.bound(each.bindings)
        if each.inside and each.kind in CALLABLE_KINDS:
            returns = expressions.result(each.inside)
            if not returns and (prefix := self._outline.spec.types.field_prefix) and each.parent >= 0:
                returns = f"{terms.SELF}{each.parent}{STEP}{terms.MEMBER}{prefix}{each.name}"
            parameters = ITEM.join(expressions.parameter_types(each.inside))
            if self._outline.spec.methods.overloads == "by_arity":
                least = sum(not parameter.value for parameter in each.inside.parameters)
                flags += (
                    f"{blob.ARITY}{least}-{'' if each.inside.is_variadic else len(each.inside.parameters)}"
                )
        return (
            f"{each.key}\t{each.ordinal}\t{each.name}\t{each.kind}\t{each.parent}\t{flags}\t{holds}\t{returns}"
            f"\t{each.owner}\t{ITEM.join(each.bases)}\t{parameters}"
        )

    def _exports(self) -> Iterator[tuple[str, str, str]]:
        facts = self._captured.facts
        for match in facts["export"]:
            node = match["export"][0]
            scope = self._outline.scopes.at(node.start_byte)
            definition = self._outline.named_at.get(node.start_byte)
            if definition and definition.inside and definition.inside.parent:
                scope = definition.inside.parent
            if scope.kind != NAMESPACE:
                yield (
                    self._expressions.text_of(match.get("alias", [node])[0]),
                    *self._exported(match, "export"),
                )
        for fact, name in (("export.default", blob.DEFAULT_EXPORT), ("export.whole", blob.WHOLE_EXPORT)):
            for match in facts[fact]:
                yield name, *self._exported(match, fact)

    def _exported(self, match: Match, fact: str) -> tuple[str, str]:
        node = match[fact][0]
        if definition := self._outline.named_at.get(node.start_byte):
            return f"{terms.DECLARED}{definition.ordinal}", definition.name
        node = match.get("value", [node])[0]
        term = self._expressions.term(node)
        # `export default function () {}` is a definition that no name node marks.
        for definition in self._outline.declarations if fact != "export" and term[0] == terms.GROUP else ():
            inside = definition.inside
            if inside and definition.parent < 0 and inside.start <= node.start_byte < inside.end:
                return f"{terms.DECLARED}{definition.ordinal}", definition.name
        return term, terms.last_name(term)

    def _imports(self) -> Iterator[str]:
        captured, expressions, at = self._captured, self._expressions, self._outline.scopes.at
        local = {glob.source.id for glob in expressions.globs.numbered}
        for number, (source, scope, is_receiver) in enumerate(expressions.globs.numbered):
            mark = blob.RECEIVER if is_receiver else ""
            yield f"{blob.STAR_IMPORT_KEY}{number}\t{expressions.term(source)}\t{scope.context}\t{mark}"
        for fact, key in (
            ("import.all", blob.STAR_IMPORT_KEY),
            ("import.shared", blob.SHARED_IMPORT_KEY),
            ("export.all", blob.STAR_EXPORT_KEY),
        ):
            for node in captured.nodes(fact):
                if node.id not in local:
                    yield f"{key}\t{expressions.term(node)}\t{at(node.start_byte).context}"
        for node in captured.nodes("module"):
            if at(node.start_byte).function is None:
                yield f"{blob.INCLUDE_KEY}\t{expressions.term(node).partition(STEP)[0]}"
        if names := [expressions.text_of(node) for node in captured.nodes("package")]:
            yield f"{blob.PACKAGE_KEY}\t{terms.dotted('.'.join(names))}"


def _outside(term: str, declaration: Declaration) -> str:
    """A base or an owner is named from around the declaration: its members cannot be known before these are."""
    inside = declaration.inside
    if inside and inside.parent and terms.last_name(term.partition(STEP)[0]):
        context, _, rest = term[1:].partition(":")
        return f"{term[0]}{inside.parent.context}{context.lstrip(digits)}:{rest}"
    return term
