"""A file's interface: what it declares, imports and exports, with no positions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from codepith.facts import paths, records
from codepith.facts.paths import AccessPath, DeclarationRef
from codepith.facts.records import Arity, Declaration, Export, Flag, Glob, Interface
from codepith.model import CALLABLE_KINDS, Kind
from codepith.syntax.lower.captures import Match
from codepith.syntax.lower.declarations import Declarations, Draft
from codepith.syntax.lower.expressions import Expressions, extend
from codepith.syntax.lower.scopes import Scope

_UNNAMED_EXPORTS = {"export.default": records.DEFAULT_EXPORT, "export.whole": records.WHOLE_EXPORT}


class LocalExport(NamedTuple):
    """An export as its own file sees it: `export { cart as basket }` has the `original` name `cart`."""

    name: str
    path: AccessPath
    original: str


class InterfaceBuilder:
    def __init__(self, declarations: Declarations, expressions: Expressions) -> None:
        self._captures, self._declarations, self._expressions = (
            declarations.captures,
            declarations,
            expressions,
        )
        self._spec, self._scope_at = declarations.spec, declarations.scopes.at
        self.exports: list[LocalExport] = []

    def build(self) -> Interface:
        nodes, expressions, path_of = self._captures.nodes, self._expressions, self._expressions.path_of
        self._attach_named_owners()
        self._attach_bases()
        self._attach_captured_owners()
        declarations = [self._finish(draft) for draft in self._declarations.drafts]
        self.exports = list(self._exports())
        modules = (
            path_of(node).root for node in nodes("module") if not self._scope_at(node.start_byte).function
        )
        return Interface(
            declarations,
            [Export(name, path) for name, path, _ in self.exports],
            block_globs=[
                Glob(path_of(source), scope.context, is_receiver)
                for source, scope, is_receiver in expressions.globs.numbered
            ],
            glob_imports=[
                Glob(path_of(node), self._scope_at(node.start_byte).context)
                for node in self._outside_blocks("import.glob")
            ],
            shared_imports=[path_of(node) for node in self._outside_blocks("import.shared")],
            glob_exports=[path_of(node) for node in self._outside_blocks("export.glob")],
            includes=[module.spelling for module in modules if type(module) is paths.ModuleRef],
            package=records.dotted(".".join(map(expressions.text_of, nodes("package")))),
            groups=list(expressions.groups),  # Last, since building any path can add one.
        )

    def _outside_blocks(self, capture: str) -> Sequence[Node]:
        nodes = self._captures.nodes(capture)
        local = {glob.source.id for glob in self._expressions.globs.numbered} if nodes else ()
        return [node for node in nodes if node.id not in local]

    def _attach_named_owners(self) -> None:
        for offset, name in self._declarations.owner_names.items():
            draft = self._declarations.named_at[offset]
            start = draft.inside.start if draft.inside else offset
            owner = self._expressions.dotted_name(name, start, paths.Space.VALUE)
            draft.owner = _seen_from_outside(owner, draft)

    def _attach_captured_owners(self) -> None:
        for node in self._captures.nodes("owner"):
            scope = self._scope_at(node.start_byte)
            # The owner of a local extension is not that of the function around it.
            if (holder := scope.ordinal if self._spec.types.static else scope.holder) >= 0:
                draft = self._declarations.drafts[holder]
                draft.owner = _seen_from_outside(self._expressions.path_of(node), draft)
                if draft.kind != Kind.EXTENSION and Flag.OUT_OF_LINE not in draft.flags:
                    draft.flags = draft.flags - {Flag.LOCAL, Flag.NAMED_AS_TYPE} | {Flag.OUT_OF_LINE}

    def _attach_bases(self) -> None:
        declarations, expressions = self._declarations, self._expressions
        for match in sorted(self._captures.matches["base"], key=lambda match: match["base"][0].start_byte):
            node = match["base"][0]
            scope: Scope | None = self._scope_at(node.start_byte)
            if literals := match.get("anonymous") or match.get("object.literal"):
                scope = declarations.literal_scopes.get(literals[0].id)
            while scope is not None and scope.kind not in ("type", "namespace"):
                scope = scope.parent
            if scope is not None:
                draft = declarations.drafts[scope.ordinal]
                own = declarations.members.get((scope.ordinal, expressions.text_of(node)))
                if own and "mixin" in match:
                    draft.bases += (DeclarationRef(own.ordinal),)
                else:
                    draft.bases += (_seen_from_outside(expressions.path_of(node), draft),)
        for node in self._captures.nodes("spread"):
            if (scope := self._scope_at(node.start_byte)).kind == "type":
                spread = extend(expressions.path_of(node), paths.Evaluate)
                declarations.drafts[scope.ordinal].bases += (spread,)

    def _finish(self, draft: Draft) -> Declaration:
        expressions, function = self._expressions, draft.inside
        value = returns = arity = None
        parameter_types: Sequence[AccessPath] = ()
        if draft.bindings:
            declared = [expressions.instance_of(binding.type) for binding in draft.bindings if binding.type]
            if declared and declared[0] is not paths.NOTHING:
                value = declared[0]
                draft.flags.add(Flag.TYPED)
            else:
                value = expressions.value_of_any(draft.bindings)
        if function and draft.kind in CALLABLE_KINDS:
            returns = expressions.result_of(function)
            if not returns and (prefix := self._spec.types.field_prefix) and draft.parent >= 0:
                returns = paths.Member(paths.SelfRef(draft.parent), prefix + draft.name)
            parameter_types = expressions.parameter_types(function)
            if self._spec.methods.overloads == "by_arity":
                least = sum(not parameter.value for parameter in function.parameters)
                arity = Arity(least, None if function.is_variadic else len(function.parameters))
        return Declaration(
            draft.ordinal, draft.name, draft.kind, draft.parent, draft.flags,
            value, returns, draft.owner, draft.bases, parameter_types, arity,
        )  # fmt: skip

    def _exports(self) -> Iterator[LocalExport]:
        for match in self._captures.matches["export"]:
            node = match["export"][0]
            draft = self._declarations.named_at.get(node.start_byte)
            scope = (draft and draft.inside and draft.inside.parent) or self._scope_at(node.start_byte)
            if scope.kind != "namespace":
                yield self._export(self._expressions.text_of(match.get("alias", [node])[0]), match, "export")
        for capture, name in _UNNAMED_EXPORTS.items():
            for match in self._captures.matches[capture]:
                yield self._export(name, match, capture)
        for draft in self._declarations.drafts[:1]:
            if draft.kind == Kind.COMPONENT:
                yield LocalExport(records.DEFAULT_EXPORT, DeclarationRef(draft.ordinal), draft.name)

    def _export(self, name: str, match: Match, capture: str) -> LocalExport:
        node = match[capture][0]
        if draft := self._declarations.named_at.get(node.start_byte):
            return LocalExport(name, DeclarationRef(draft.ordinal), draft.name)
        node = match.get("value", [node])[0]
        path = self._expressions.path_of(node)
        # `export default function () {}` is a symbol that no name node marks.
        if capture != "export" and type(path.root) is paths.GroupRef:
            for draft in self._declarations.drafts:
                inside = draft.inside
                if inside and draft.parent < 0 and inside.start <= node.start_byte < inside.end:
                    return LocalExport(name, DeclarationRef(draft.ordinal), draft.name)
        return LocalExport(name, path, path.last_name)


def _seen_from_outside(path: AccessPath, draft: Draft) -> AccessPath:
    """A base or an owner is looked up around the declaration, whose members cannot be known before these are."""
    root = path.root
    if draft.inside and draft.inside.parent and type(root) is paths.Name:
        return path.with_root(paths.Name(root.name, root.space, draft.inside.parent.context, root.blocks))
    return path
