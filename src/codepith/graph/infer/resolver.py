"""Resolves terms: the one evaluator that every language shares."""

from codepith.facts import terms
from codepith.graph.infer.containers import GENERATOR, LIST, TUPLE
from codepith.graph.infer.declared import Declared
from codepith.graph.infer.exports import Exports
from codepith.graph.infer.generics import Generics
from codepith.graph.infer.globs import through_blocks
from codepith.graph.infer.heirs import Heirs
from codepith.graph.infer.hierarchy import Hierarchy
from codepith.graph.infer.names import Names
from codepith.graph.infer.namespaces import Namespaces
from codepith.graph.infer.steps import take_step
from codepith.graph.units import Decl, Unit, Units
from codepith.graph.values import (
    UNRESOLVED,
    Argument,
    Foreign,
    Function,
    Instance,
    Module,
    Named,
    Outside,
    OwnType,
    Super,
    TypeParameter,
    Value,
    Values,
    merged,
)

MAX_DEPTH = 70
MAX_WORK = 5000  # Terms resolved afresh for one question.
_NAME_ROOTS = frozenset({terms.VALUE_NAME, terms.TYPE_NAME, terms.CALLED_NAME})
_CONTAINERS = {terms.LIST: LIST, terms.TUPLE: TUPLE, terms.GENERATOR: GENERATOR}
_CONSTANTS: dict[str, Values] = {
    terms.UNKNOWN: UNRESOLVED,
    terms.NOTHING: (),
    terms.LITERAL: (Foreign(),),
    terms.GLOBAL: (Outside(""),),
}


class Resolver:
    def __init__(self, units: Units) -> None:
        self.units = units
        # Counts the times that a cycle or a cap cut work short. An answer reached that way depends on where
        # the question began, so it is not kept: otherwise answers would vary with the order of questions.
        self.cuts = 0
        self._depth = self._work = 0
        self.hierarchy = Hierarchy(self)
        self.declared = Declared(self)
        self.generics = Generics(self)
        self.namespaces = Namespaces(units)
        self.exports = Exports(self)
        self.names = Names(self)
        self.heirs: dict[Decl, Heirs] = {}

    def denote(self, unit: Unit, term: str) -> Values:
        """What the term refers to. For a variable that is its declaration, not yet its value."""
        memo = unit.memo
        values = memo.get(term)
        if values is not None:
            return values
        if term in memo:
            self.cuts += 1
            return ()
        self._work = self._work + 1 if self._depth else 0
        if self._depth > MAX_DEPTH or self._work > MAX_WORK:
            self.cuts += 1
            return UNRESOLVED
        cuts, memo[term] = self.cuts, None
        self._depth += 1
        try:
            head, _, step = term.rpartition(terms.STEP)
            if head:
                values = memo.get(head) or self.denote(unit, head)
                values = values if values is UNRESOLVED else take_step(self, unit, values, step)
            else:
                values = self._root(unit, term)
        finally:
            self._depth -= 1
            del memo[term]
        if self.cuts == cuts:
            memo[term] = values
        return values

    def _root(self, unit: Unit, term: str) -> Values:
        tag, text = term[0], term[1:]
        if tag in _NAME_ROOTS:
            context, _, name = text.partition(":")
            if terms.BLOCK in context:
                return through_blocks(self, unit, tag, context, name)
            return self.names.bare(unit, tag, context, name)
        if tag == terms.EXPORTED:
            return self.exports.exported(unit, text)
        if tag == terms.MODULE:
            return self.exports.module(unit, text)
        if tag == terms.OWN_MODULE:
            return (Module(unit.path),)
        if tag == terms.DECLARED:
            return (Named((unit.decl(int(text)),)),)
        if tag == terms.GROUP:
            return self._group(unit, *unit.group(term))
        if tag in _CONSTANTS:
            return _CONSTANTS[tag]
        ordinal, _, rest = text.partition(":")
        decl = unit.decl(int(ordinal))
        if tag == terms.INJECTED_NAME:
            return self.names.injected(unit, decl, rest)
        owner = self.hierarchy.type_at(decl)
        if owner is None:
            return UNRESOLVED
        if tag == terms.TYPE_PARAMETER:
            position, _, bound = rest.partition(":")
            return (TypeParameter(owner, int(position), Argument(unit, bound)),)
        if tag == terms.SELF:
            return (Instance(owner, is_self=True),)
        return (OwnType(owner),) if tag == terms.OWN_TYPE else (Super(owner),)

    def _group(self, unit: Unit, tag: str, items: list[str]) -> Values:
        if tag == terms.UNION:
            found: list[Value] = []
            for item in items:
                found += self.denote(unit, item)
            return merged(found)
        if tag == terms.NARROWED:
            return self._narrowed(unit, *items)
        arguments = tuple(Argument(unit, item or terms.UNKNOWN) for item in items)
        if tag == terms.FUNCTION:
            return (Function(arguments[0], arguments[1:]),)
        return (Foreign(_CONTAINERS[tag], arguments),)

    def _narrowed(self, unit: Unit, kind: str, term: str) -> Values:
        """A proof of one of the project's types tells more than was known, unless a subtype was known."""
        proved = self.denote(unit, kind + terms.STEP + terms.EVALUATE)
        if (
            not proved
            or type(proved[0]) is not Instance
            or not all(type(each) is Instance for each in proved)
        ):
            return self.denote(unit, term)
        known = self.denote(unit, term + terms.STEP + terms.EVALUATE)
        fits = [
            type(each) is Instance and proved[0].decl in self.hierarchy.lineage(each.decl).types
            for each in known
        ]
        return known if fits and all(fits) and len(proved) == 1 else proved
