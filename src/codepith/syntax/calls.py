"""Signatures and calls, read on demand with a language's `calls.scm`.

Both are the list that follows a name. In `def pay(amount, tax=0)`, the nodes after `pay` are tried until the
query captures one as `@parameters`. Then it is asked about each item: `tax=0` is `@parameter.optional`, and
`tax` its `@parameter.name`. So a pattern only has to describe one node, which also makes it quick to compile.
docs/adding-a-language.md lists the captures.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, takewhile

from tree_sitter import Node, QueryCursor

from codepith.facts.signatures import Access, CallSite, Parameter, Signature
from codepith.model import TYPE_KINDS, Kind, Symbol
from codepith.syntax.parsing import load_query
from codepith.syntax.spec import Calls

_Captures = defaultdict[str, list[Node]]
_QUALIFIER = re.compile(rb"([\w\x80-\xff]*)\s*(\.|::)\s*$")
_QUALIFIER_BYTES = 80


class CallReader:
    def __init__(self, text: bytes, rules: Calls, language: str) -> None:
        """`language` is that of the tree, which for an embedded block is not the file's."""
        self._text, self._rules = text, rules
        query = load_query(language, "calls")
        self._cursor = query and QueryCursor(query)
        if self._cursor:
            self._cursor.set_max_start_depth(0)

    def signature(self, name: Node, symbol: Symbol, head: str) -> Signature | None:
        """`head` has the decorators, which can say that a method takes no receiver."""
        rules = self._rules
        if rules.record and symbol.kind in TYPE_KINDS and re.search(rules.record, head):
            return self._record(name)
        nodes = self._parameter_list(name, symbol)
        if nodes is None or any(node.has_error for node in nodes):
            return None
        if not (items := _items(nodes)) and rules.empty_is_unknown:
            return None
        parameters: list[Parameter] = []
        by_position, takes_any_keyword, takes_receiver = True, False, False
        for item in items:
            found = self._item_captures(item)
            takes_any_keyword |= "parameter.keyword_rest" in found
            takes_receiver |= "parameter.receiver" in found
            if "positional_only.before" in found:
                parameters = [each._replace(by_name=False) for each in parameters]
            parameters += self._parameters(item, found, by_position)
            by_position &= "keyword_only.after" not in found
        is_member = symbol.kind == Kind.METHOD or (symbol.parent >= 0 and symbol.kind != Kind.FUNCTION)
        if is_member and rules.receiver_first and not re.search(rules.static, head):
            parameters = parameters if parameters and parameters[0].is_rest else parameters[1:]
            takes_receiver = not re.search(rules.always_bound, head)
        return Signature(
            tuple(parameters), takes_any_keyword, takes_receiver, self._returns(name, nodes, symbol)
        )

    def _record(self, name: Node) -> Signature | None:
        """The parameters that are made from a type's fields, unless it has a constructor of its own."""
        bodies = self._captures(name.parent)["fields"] if name.parent else []
        members = [([each], self._item_captures([each])) for body in bodies for each in body.named_children]
        if not bodies or bodies[0].has_error or any("fields.overruled" in found for _, found in members):
            return None
        fields = (self._parameters(item, found, True) for item, found in members if "field" in found)
        return Signature(tuple(chain.from_iterable(fields)))

    def _returns(self, name: Node, parameters: Sequence[Node], symbol: Symbol) -> tuple[str, ...] | None:
        """Those of the function that the parameters belong to."""
        node: Node | None = parameters[0] if parameters else name
        while node and symbol.start <= node.start_byte and node.end_byte <= symbol.end:
            if (results := self._results_of(node)) is not None:
                return results
            node = node.parent
        return () if self._rules.counted_results else None

    def _results_of(self, function: Node) -> tuple[str, ...] | None:
        if not (written := self._captures(function)["returns"]):
            return None
        if "parameters" not in self._captures(written[0]):
            return (_type_text(self._text_of(written[0])),)
        items = _items(written[0].children)  # Go lists its results as it does its parameters.
        results = (self._parameters(item, self._item_captures(item), True) for item in items)
        return tuple(each.type for each in chain.from_iterable(results))

    def call(self, name: Node) -> CallSite | None:
        following = self._next_after(name)
        call = following and self._arguments(following)
        if call and following and following.parent:
            call = call._replace(results=self._results_taken(following.parent))
        elif call is None and self._rules.bare_calls:
            call = CallSite()
        start = name.start_byte
        qualifier = _QUALIFIER.search(self._text, max(0, start - _QUALIFIER_BYTES), start)
        if call is None or qualifier is None:
            return call
        if qualifier[2] == b"::":
            return call._replace(access=Access.PATH)
        return call._replace(access=Access.MEMBER, receiver=qualifier[1].decode(errors="replace"))

    def is_arguments(self, node: Node) -> bool:
        return "arguments" in self._captures(node)

    def _results_taken(self, call: Node) -> int | None:
        """The patterns for this start at most two nodes above the call."""
        for outer in filter(None, (call.parent, call.parent and call.parent.parent)):
            found = self._captures(outer)
            if call in found["result.dropped"]:
                return 0
            if call in found["result.passed"]:
                return None
            if call in found["result.unpacked"]:
                return len(set(found["result.target"]))
            if call in found["result.returned"]:
                around: Node | None = outer
                while around and (results := self._results_of(around)) is None:
                    around = around.parent
                return len(results) if around and results else None
        return 1

    def _captures(self, node: Node) -> _Captures:
        """Those of the patterns that match at this very node."""
        return defaultdict(list, self._cursor.captures(node) if self._cursor else {})

    def _text_of(self, node: Node) -> str:
        return self._text[node.start_byte : node.end_byte].decode(errors="replace")

    def _parameter_list(self, name: Node, symbol: Symbol) -> Sequence[Node] | None:
        """The nodes of the first parameter list after the name."""
        node = name
        while node.parent and symbol.start <= node.start_byte and node.end_byte < symbol.end:
            node = node.parent
            if "parameters.none" in self._captures(node):
                return []
            following = [each for each in node.children if name.end_byte <= each.start_byte < symbol.end]
            for position, child in enumerate(following):
                found = self._captures(child)
                if "parameters.open" in found:
                    return list(takewhile(lambda each: each.type != ")", following[position:]))
                if "parameters" in found:
                    return found["parameters"][0].children
                if "parameters.lone" in found:
                    return found["parameters.lone"]
        return None

    def _item_captures(self, item: Sequence[Node]) -> _Captures:
        """A name is asked about in turn, so that `*(*pay)[3]` leads down to `pay`."""
        found: _Captures = defaultdict(list)
        pending = list(item)
        while pending:
            captures = self._captures(pending.pop(0))
            if names := captures.pop("parameter.name", None):
                found["parameter.name"] = sorted(names, key=lambda each: each.start_byte)
                pending += names[:1]
            found = defaultdict(list, captures | found)
        return found

    def _parameters(self, item: Sequence[Node], found: _Captures, by_position: bool) -> Iterator[Parameter]:
        """Those of one item: none for a receiver or a separator, and two for Go's `a, b int`."""
        is_rest, is_keyword_only = "parameter.rest" in found, "parameter.keyword_only" in found
        is_keyword_rest = "parameter.keyword_rest" in found and not is_rest
        if is_keyword_rest or "parameter.receiver" in found or "ignore" in self._captures(item[-1]):
            return
        written_type = "".join(map(self._text_of, found["parameter.type"][:1]))
        names = [self._text_of(each) for each in found["parameter.name"] if not each.named_child_count]
        for name in [each for each in names if each.strip("*&[]{} ")] or [self._text_of(item[-1])]:
            yield Parameter(
                name,
                _type_text(written_type),
                required=not (is_rest or "parameter.optional" in found),
                by_position=by_position and not is_keyword_only,
                by_name=is_keyword_only or self._rules.keywords == "named",
                is_rest=is_rest,
            )

    def _next_after(self, name: Node) -> Node | None:
        """The first node that follows a name, past comments and type arguments."""
        node: Node | None = name
        while node:
            if node.next_sibling is None or (node.parent and node in self._captures(node.parent)["generic"]):
                node = node.parent
            elif not (node := node.next_sibling).is_extra and "ignore" not in self._captures(node):
                break
        return node

    def _arguments(self, node: Node) -> CallSite | None:
        """What a node passes, if it is a list of arguments or a trailing closure."""
        found = self._captures(node)
        if "arguments.lone" in found:
            return CallSite(positional=1)
        trailing = len(found["arguments.trailing"])
        if "arguments" not in found:
            return CallSite(trailing=trailing) if trailing else None
        if (listed := found["arguments"][0]).has_error:
            return None
        # Kotlin's `pay(5) { … }` is parsed as a second call, of `pay(5)`.
        if outer := node.parent and node.parent.next_sibling:
            trailing += outer in self._captures(outer)["arguments.trailing"]
        positional, keywords = 0, []
        spreads, spreads_keywords = "arguments.spread" in found, False
        for argument in (self._captures(each) for each in listed.named_children if not each.is_extra):
            spreads |= "argument.spread" in argument
            spreads_keywords |= "argument.keyword_spread" in argument
            if "argument.keyword" in argument:
                keywords.append(self._text_of(argument["argument.keyword"][0]).lstrip(":"))
            elif not argument.keys() & {"ignore", "argument.spread", "argument.keyword_spread"}:
                positional += 1
                if (
                    self._rules.keywords == "named"
                ):  # C# and Kotlin allow those before it only in their own places.
                    positional, keywords = positional + len(keywords), []
        return CallSite(positional, tuple(keywords), spreads, spreads_keywords, trailing)


def _items(nodes: Sequence[Node]) -> list[list[Node]]:
    """Some grammars leave a parameter's modifiers and default value beside it, so an item is several nodes."""
    code = (each for each in nodes if each.type not in ("(", ")") and not each.is_extra)
    return [[*item] for is_comma, item in groupby(code, lambda each: each.type == ",") if not is_comma]


def _type_text(written: str) -> str:
    return "".join(written.lstrip(":").split())
