"""The access path of any expression, worked out on demand. Facts keep only the paths of names."""

from collections.abc import Iterator
from functools import cached_property

from codepith.facts import paths
from codepith.facts.paths import UNKNOWN, AccessPath, GroupKind, GroupRef
from codepith.syntax.lower.binder import Binder
from codepith.syntax.lower.captures import capture
from codepith.syntax.lower.declarations import Declarations
from codepith.syntax.lower.expressions import Expressions
from codepith.syntax.lower.layout import Lines
from codepith.syntax.source_file import SourceFile, Span

_SEQUENCES = (GroupKind.LIST, GroupKind.GENERATOR)


class FileValues:
    """In `cart = load(); show(cart)`, the value of the argument is `Call(Name("load"))`."""

    def __init__(self, source: SourceFile) -> None:
        self._source = source

    @cached_property
    def _expressions(self) -> Expressions:
        source = self._source
        offsets = list(map(Lines(source.text).name_offset, source.symbols))
        declarations = Declarations(capture(source.layers, source.text), source.symbols, offsets)
        expressions = Expressions(declarations)
        Binder(declarations, expressions).bind_all()
        return expressions

    def at(self, span: Span, name: str = "") -> AccessPath:
        """That of the expression, or else of the variable with this name as it is there."""
        if name:
            return self._expressions.name(name, span.start, paths.Space.VALUE)
        node = self._source.node_at(*span)
        while node:  # A grammar may wrap one text in several nodes, and a query may capture any of them.
            if (path := self._expressions.path_of(node)) is not UNKNOWN:
                return path
            node = node.parent if node.parent and node.parent.byte_range == span else None
        return UNKNOWN

    def alternatives(self, path: AccessPath) -> Iterator[AccessPath]:
        """The path without its groups, which are numbered otherwise in the file's stored facts."""
        root, steps = path.root, path.steps
        if type(root) is not GroupRef:
            for step in steps:
                is_generic = type(step) in (paths.Index, paths.TypeArguments)
                root = type(step)(root) if is_generic else step._replace(base=root)  # type: ignore[attr-defined]
            yield root
            return
        kind, items = list(self._expressions.groups)[root.number]
        if kind is GroupKind.UNION or kind is GroupKind.NARROWED:
            for item in items if kind is GroupKind.UNION else items[:1]:
                yield from self.alternatives(path.with_root(item))
        elif kind in _SEQUENCES and steps and type(steps[0]) in (paths.Iterate, paths.Index):
            yield from self.alternatives(_past_first_step(path).with_root(items[0]))
        else:
            yield UNKNOWN


def _past_first_step(path: AccessPath) -> AccessPath:
    """The other steps, from an unknown root."""
    rest: AccessPath = UNKNOWN
    for step in path.steps[1:]:
        rest = step._replace(base=rest)  # type: ignore[attr-defined]
    return rest
