"""The provider of references."""

from collections.abc import Collection, Iterable, Sequence

from codepith.facts import codec as blob
from codepith.graph.edges import REFERENCES, Edge, EdgeKind
from codepith.graph.infer.resolver import Resolver
from codepith.graph.usages.constructors import constructions
from codepith.graph.usages.incoming import uses_of
from codepith.graph.usages.occurrences import distinct, edges_of, is_at_definition
from codepith.graph.usages.outgoing import links_in
from codepith.graph.usages.target import Target
from codepith.model import File, Symbol


class References:
    kinds = REFERENCES

    def incoming(self, resolver: Resolver, targets: Sequence[Symbol]) -> Iterable[Edge]:
        for symbol in targets:
            decl = resolver.units.decl_of(symbol)
            if decl is None or not decl.name:
                continue
            target = Target(resolver, decl)
            is_named_as_type = target.is_constructor and target.owner and target.owner.name == decl.name
            found = [] if is_named_as_type else uses_of(resolver, target, symbol)
            if target.is_constructor:
                found += constructions(resolver, target, symbol)
            if any(each.owner for each in target.decls):
                symbols = resolver.units.symbols_of(target.decls)
                found = [edge for edge in found if not any(is_at_definition(edge, each) for each in symbols)]
            yield from distinct(found)

    def outgoing(
        self, resolver: Resolver, file: File, kinds: Collection[EdgeKind], lines: range | None
    ) -> Iterable[Edge]:
        unit = resolver.units.at(file.path)
        rows = [each for each in links_in(resolver, unit, kinds, lines) if blob.IMPLIED not in each[0].flags]
        decls = list(dict.fromkeys(decl for decl, _ in rows))
        symbols = dict(zip(decls, resolver.units.symbols_of(decls), strict=True))
        found = (edge for decl, row in rows for edge in edges_of(symbols[decl], unit, *row))
        return [edge for edge in found if not is_at_definition(edge, edge.target)]
