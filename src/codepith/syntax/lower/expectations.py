"""Contextual typing: the type that is expected of a literal, from the place where it stands.

In `carts.each(cart => …)`, the declaration of `each` says what `cart` is. In `pay({ total: 3 })`, that of `pay`
says whose field `total` is.
"""

from functools import partial

from tree_sitter import Node

from codepith.facts import paths
from codepith.facts.paths import UNKNOWN, AccessPath
from codepith.syntax.lower.bindings import position_in
from codepith.syntax.lower.captures import Match
from codepith.syntax.lower.declarations import Declarations
from codepith.syntax.lower.expressions import MAX_DEPTH, Expressions, extend
from codepith.syntax.lower.functions import function_around
from codepith.syntax.lower.scopes import VALUE_SPACE


class Expectations:
    def __init__(self, declarations: Declarations, expressions: Expressions) -> None:
        self._declarations, self._expressions = declarations, expressions
        matches = declarations.captures.matches
        self._places = {each[name][0].id: each for name in ("expected", "callback") for each in matches[name]}
        self._entries = {each["entry"][0].id: each for each in matches["entry"]}
        self._functions = {scope: key for key, scope in declarations.literal_scopes.items()}
        self._expected: dict[int, AccessPath] = {}
        self._depth = 0

    def type_callbacks(self) -> None:
        """Gives each parameter of a function literal that has no type of its own the one that is expected."""
        for key in self._places.keys() & self._declarations.literal_scopes.keys():
            for position, binding in enumerate(self._declarations.literal_scopes[key].parameters):
                if not binding.type:
                    binding.path, binding.source = None, partial(self._parameter, key, position)

    def _parameter(self, function: int, position: int) -> AccessPath:
        if given := self._places[function].get("entered"):
            return self._expressions.path_of(given[0]) if position == 0 else UNKNOWN
        return extend(self._of(function), partial(paths.Parameter, position=position))

    def entries(self) -> list[tuple[Node, paths.Entry]]:
        """Each key of a literal that has an expected type, with the member that it sets."""
        found = ((each["entry"][0], self._entry(key)) for key, each in self._entries.items())
        return [(node, path) for node, path in found if type(path) is paths.Entry]

    def _entry(self, key: int) -> AccessPath:
        match = self._entries.get(key)
        if match is None:
            return UNKNOWN
        if "callee" in match:  # A tag's attributes make up its first argument.
            owner = extend(
                self._expressions.path_of(match["callee"][0]), partial(paths.Parameter, position=0)
            )
        else:
            owner = self._of(match["within"][0].id) if "within" in match else paths.LITERAL
        return extend(owner, partial(paths.Entry, name=self._expressions.text_of(match["entry"][0])))

    def _of(self, key: int) -> AccessPath:
        if key not in self._expected:
            if key not in self._places or self._depth > MAX_DEPTH:
                return UNKNOWN
            self._depth += 1
            self._expected[key] = self._at(self._places[key])
            self._depth -= 1
        return self._expected[key]

    def _at(self, place: Match) -> AccessPath:
        expressions, node = self._expressions, (place.get("expected") or place["callback"])[0]
        if "type" in place:
            return expressions.instance_of(place["type"][0])
        if "callee" in place:
            position = position_in(node, place["arguments"][0]) if "arguments" in place else 0
            return extend(
                expressions.path_of(place["callee"][0]), partial(paths.Parameter, position=position)
            )
        if "within" in place:
            return self._of(place["within"][0].id)
        if "element" in place:
            return extend(self._of(place["element"][0].id), paths.Iterate)
        if "key" in place:
            return extend(self._entry(place["key"][0].id), paths.Evaluate)
        if "value" in place:
            return self._assigned_to(place["value"][0])
        return UNKNOWN if "entered" in place else self._returned(node)

    def _assigned_to(self, target: Node) -> AccessPath:
        """What a local held before says nothing of its next value, unless its type is declared."""
        expressions, scopes, start = self._expressions, self._declarations.scopes, target.start_byte
        if bindings := scopes.reaching(expressions.text_of(target), scopes.at(start), start, VALUE_SPACE):
            return expressions.instance_of(bindings[0].type) if bindings[0].type else UNKNOWN
        return extend(expressions.path_of(target), paths.Evaluate)

    def _returned(self, node: Node) -> AccessPath:
        function = function_around(node, self._declarations)
        if function is None:
            return UNKNOWN
        if function.returns:
            return extend(self._expressions.instance_of(function.returns), paths.Unwrap)
        return extend(extend(self._of(self._functions.get(function, 0)), paths.Result), paths.Unwrap)
