"""Several methods as one target, so that a line of overrides costs one search and not one each."""

from collections.abc import Sequence

from codepith.graph.infer.resolver import Resolver
from codepith.graph.units import Decl, Unit
from codepith.graph.usages.target import Target
from codepith.graph.usages.verdicts import Verdict
from codepith.graph.values import Named, Value


class JointTarget(Target):
    def __init__(self, resolver: Resolver, decls: Sequence[Decl]) -> None:
        super().__init__(resolver, decls[0])
        self._parts = [Target(resolver, each) for each in decls]
        self.decls = list(dict.fromkeys(decl for each in self._parts for decl in each.decls))
        self.identity = frozenset(self.decls)

    def _judge(self, unit: Unit, value: Value, aliases: int) -> Verdict | None:
        if type(value) is Named and not self.identity.isdisjoint(value.decls):
            return super()._judge(unit, value, aliases)
        return next(filter(None, (each._judge(unit, value, aliases) for each in self._parts)), None)
