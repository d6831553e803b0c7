"""Reads a template's text with its framework's rules. Like a file's facts, the result depends on no other file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from codepith.facts.paths import UNKNOWN, AccessPath, Call, Index, InstanceOf, Iterate, Member
from codepith.graph.frameworks.templates.spec import Rule, TemplatesSpec, compiled
from codepith.syntax.frameworks.spec import frameworks, topic_of

# The spaces that no query fills.
CONTEXT, DECLARED, LOCAL, OPAQUE = "context", "declared", "local", "opaque"
_MAX_DEPTH = 40
_MAX_STEPS = 30
_WORD = re.compile(r"\$?\b[^\W\d]\w*")


class Expression(NamedTuple):
    """An access path, but for its root, which other files decide."""

    space: str
    name: str = ""  # Empty for the whole context.
    steps: AccessPath = UNKNOWN  # Their root is a placeholder.
    part: str = ""  # The named part of the template whose context it starts at.
    is_list: bool = False  # It is a library's list of those.

    def then(self, steps: AccessPath) -> "Expression":
        found = self
        for step in steps.steps:
            if found.is_list:
                found = (
                    found._replace(is_list=False) if type(step) in (Iterate, Index) else Expression(OPAQUE)
                )
            elif (
                found.space == CONTEXT and not found.name and found.steps is UNKNOWN and type(step) is Member
            ):
                found = found._replace(name=step.name)
            else:
                found = found._replace(steps=step._replace(base=found.steps))  # type: ignore[attr-defined]
        return found if len(found.steps.steps) <= _MAX_STEPS else Expression(OPAQUE)


class Use(NamedTuple):
    name: str
    offset: int
    expression: Expression
    exposed_by: str = ""  # As in `Rule`.


@dataclass
class Include:
    name: str
    offset: int
    part: str = ""  # The named part that it stands in.
    keys: dict[str, Expression] = field(default_factory=dict)
    data: Expression | None = None  # Where the other keys come from.


@dataclass
class Reading:
    uses: defaultdict[str, list[Use]] = field(default_factory=lambda: defaultdict(list))  # By name.
    includes: list[Include] = field(default_factory=list)
    parts: dict[str, int] = field(default_factory=dict)  # The offset of each name.
    line_starts: Sequence[int] = ()  # Of the whole file.


def read(spec: TemplatesSpec, text: str, start: int, end: int) -> Reading:
    reader = _Reader(spec, text)
    if "declarations" in _rules(spec):
        reader.scan("declarations", start, end)
    reader.scan("markup", start, end)
    return reader.finish()


def named(path: str, written: str) -> str:
    """A template's name, from a `Rule.path` or the query's option `path`."""
    head, slash, tail = written.rpartition("/")
    return path.format(name=written, head=head + slash, tail=tail) if path else written


class _Block(NamedTuple):
    label: str
    locals: dict[str, Expression]


class _Reader:
    def __init__(self, spec: TemplatesSpec, text: str) -> None:
        self._spec, self._text, self._reading = spec, text, Reading()
        self._reading.line_starts = [0, *(each.end() for each in re.finditer("\n", text))]
        self._blocks = [_Block("", dict.fromkeys("$.", Expression(CONTEXT)))]
        self._shadowed: set[str] = set()
        self._include: Include | None = None
        self._depth = 0

    def finish(self) -> Reading:
        def unless_shadowed(expression: Expression) -> Expression:
            is_lost = expression.space in (CONTEXT, DECLARED) and expression.name in self._shadowed
            return expression._replace(space=OPAQUE) if is_lost else expression

        for uses in self._reading.uses.values():
            distinct = {each.offset: each for each in reversed(uses)}.values()
            uses[:] = [each._replace(expression=unless_shadowed(each.expression)) for each in distinct][::-1]
        for include in self._reading.includes:
            include.keys = {key: unless_shadowed(value) for key, value in include.keys.items()}
        return self._reading

    def scan(self, state: str, start: int, end: int) -> Expression:
        """Gives the expression that the text is, if it is just one."""
        finder, rules = _scanner(self._spec, state)
        found, position = Expression(OPAQUE), start
        self._depth += 1
        while self._depth < _MAX_DEPTH and (hit := finder.search(self._text, position, end)):
            rule = rules[int((hit.lastgroup or "")[1:])]
            match = compiled(rule.pattern).match(self._text, hit.start(), end)
            assert match
            expression, reached = self._apply(rule, match, end)
            is_first = position == start and not self._text[start : hit.start()].strip()
            if is_first and not self._text[reached:end].strip():
                found = expression
            position = max(reached, hit.start() + 1)
        self._depth -= 1
        return found

    def _apply(self, rule: Rule, match: re.Match[str], end: int) -> tuple[Expression, int]:
        """What the match stands for, and where that ends."""
        spans = [(name.rstrip("0123456789"), match.span(name)) for name in match.re.groupindex]
        spans = [(name, span) for name, span in spans if span[0] >= 0]
        groups, outer, text = dict(spans), self._include, self._text
        written = {name: text[start:stop] for name, (start, stop) in spans}
        label = written.get("block", "")
        if rule.scope in ("closes", "reopens"):
            self._close(label)
        value, reached = self._value(rule, groups, match.end(), end)
        if rule.scope not in ("", "closes"):
            self._blocks.append(_Block(label, dict(self._locals)))
        if "template" in groups:
            self._start_include(rule, written["template"], groups["template"][0])
        if rule.binds:
            self._locals[rule.binds] = value
        for name, span in spans:
            self._read_group(name, span, value)
        if rule.scope == "own":
            self._close(label)
        self._include = outer
        return value, reached

    def _value(
        self, rule: Rule, groups: Mapping[str, tuple[int, int]], reached: int, end: int
    ) -> tuple[Expression, int]:
        value, word = Expression(OPAQUE), groups.get("name")
        if word or rule.of:
            value = self._root(rule, word, groups.get("qualifier", (0, 0)))
            if not word or word[1] == reached:
                value, reached = self._steps(value, reached, end)
        if "value" in groups:
            value = self.scan("code", *groups["value"])
        elif "each" in groups:
            value = self.scan("code", *groups["each"]).then(Iterate(UNKNOWN))
        elif "instance" in groups:
            value = self.scan("type", *groups["instance"]).then(InstanceOf(UNKNOWN))
        elif "instances" in groups:
            value = self.scan("type", *groups["instances"]).then(InstanceOf(UNKNOWN))._replace(is_list=True)
        return value, reached

    def _read_group(self, name: str, span: tuple[int, int], value: Expression) -> None:
        if name in ("bind", "locals"):
            for word in _WORD.finditer(self._text, *span):
                self._locals[word[0]] = value if name == "bind" else Expression(OPAQUE)
                self._add(word[0], word.start(), Expression(LOCAL))
        elif name == "shadows":
            self._shadowed.update(_WORD.findall(self._text, *span))
        elif name == "define":
            part = self._text[span[0] : span[1]]
            self._reading.parts[part] = span[0]
            self._locals.update(dict.fromkeys("$.", Expression(CONTEXT, part=part)))
        elif name == "key" and self._include:
            self._include.keys[self._text[span[0] : span[1]]] = value
        elif name == "data" and self._include:
            self._include.data = self.scan("code", *span)
        elif name in _rules(self._spec):
            self.scan(name, *span)

    @property
    def _locals(self) -> dict[str, Expression]:
        return self._blocks[-1].locals

    def _close(self, label: str) -> None:
        """Also the blocks inside it that were left open, as HTML's `<li>` may be."""
        for depth in range(len(self._blocks) - 1, 0, -1):
            if self._blocks[depth].label == label:
                del self._blocks[depth:]
                return

    def _start_include(self, rule: Rule, name: str, offset: int) -> None:
        self._include = Include(named(rule.path, name), offset, self._locals["$"].part)
        if rule.inherits:
            self._include.keys = {key.lstrip("$"): value for key, value in self._locals.items()}
            self._include.data = self._locals["$"]
        self._reading.includes.append(self._include)

    def _root(self, rule: Rule, span: tuple[int, int] | None, qualifier: tuple[int, int]) -> Expression:
        holder = self._locals.get(rule.of or "$", Expression(OPAQUE))
        if span is None:
            return holder
        name = self._text[span[0] : span[1]]
        if not rule.of and rule.space in ("", DECLARED, OPAQUE) and name in self._locals:
            self._add(name, span[0], Expression(LOCAL))
            return self._locals[name]
        full_name = self._text[qualifier[0] : qualifier[1]] + name
        found = (
            Expression(rule.space, full_name)
            if rule.space
            else holder.then(Member(UNKNOWN, name.lstrip("$")))
        )
        self._add(name, span[0], found, rule.exposed_by)
        return found

    def _steps(self, value: Expression, position: int, end: int) -> tuple[Expression, int]:
        member, brackets = compiled(self._spec.member), compiled("(?&parens)|(?&squares)")
        while True:
            if step := member.match(self._text, position, end):
                is_called = self._text.startswith("(", step.end())
                name = step["name"]
                value = value.then(Index(UNKNOWN) if name.isdigit() else Member(UNKNOWN, name, is_called))
                self._add(name, step.start("name"), value)
            elif step := brackets.match(self._text, position, end):
                self.scan("code", position + 1, step.end() - 1)
                value = value.then(Call(UNKNOWN) if step[0][0] == "(" else Index(UNKNOWN))
            else:
                return value, position
            position = step.end()

    def _add(self, name: str, offset: int, expression: Expression, exposed_by: str = "") -> None:
        word = name.lstrip("$")
        self._reading.uses[word].append(Use(word, offset + len(name) - len(word), expression, exposed_by))


@cache
def _rules(spec: TemplatesSpec) -> Mapping[str, Sequence[Rule]]:
    models = (topic_of(each, TemplatesSpec) for each in frameworks() if each.name == spec.like)
    return (next(models, None) or spec).rules


@cache
def _scanner(spec: TemplatesSpec, state: str) -> tuple[re.Pattern[str], list[Rule]]:
    """One regex that finds the next match of any of a list's rules. The name of its group says which."""

    def listed(name: str) -> Iterator[Rule]:
        for rule in _rules(spec)[name]:
            yield from listed(rule.rules) if rule.rules else [rule]

    rules = list(listed(state))
    plain = (re.sub(r"\(\?P<\w+>", "(?:", rule.pattern) for rule in rules)
    return compiled("|".join(f"(?P<r{number}>{pattern})" for number, pattern in enumerate(plain))), rules
