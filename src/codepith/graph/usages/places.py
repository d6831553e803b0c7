"""Places: the class of each word of one file that spells a name, where the resolver has made no edge."""

import re
from bisect import bisect_right
from enum import Enum, auto
from functools import cached_property
from typing import TypeAlias

from codepith.facts.paths import FILE_SCOPE, Entry, Label, Member, ModuleRef, SuperRef
from codepith.facts.records import Occurrence, Region, RegionKind
from codepith.graph.edges import EdgeKind, Reason, is_wiring
from codepith.graph.usages import mentions
from codepith.graph.usages.likelihood import is_snapshot
from codepith.graph.usages.mentions import Mention
from codepith.graph.usages.proofs import Prover
from codepith.graph.usages.target import alternatives
from codepith.graph.values import ExternalMember, Instance
from codepith.model import CALLABLE_KINDS, OUTLINE_KINDS, VALUE_KINDS, File, Kind, Symbol
from codepith.syntax.spec import spec_of

SIGILS = "$@#~:`'\""
_NAMED_AFTER_CODE = OUTLINE_KINDS | {Kind.TEST, Kind.EXTENSION}
_ENTRY = r"(?:async |get |set |\*)*"  # All that can precede the name of a method of a literal.
_PACKAGE = re.compile(r"\s*package [\w.]*\Z")
_MACRO_PATH = re.compile(r"\$(?!crate)\w+::\Z")  # `$module::total` may lead anywhere.
_QUALIFIED = re.compile(r"\w[.:]\Z")
_ALIAS = re.compile(r"[{,]\s*(?:type )?([\w$]+) as \Z")
_INTERFACE = re.compile(r"\binterface\s*\{(?:[^{}]*[;\n])?\s*\Z")
_LABEL = re.compile(r"\??\s*(?::(?![:=])|=(?![=>]))")
_LABEL_OPENING = re.compile(r"(?:[({,]|\n)\s*\Z")


class NotUse(Enum):
    OTHER = auto()
    PROSE = auto()


Standing: TypeAlias = Reason | NotUse


class Places:
    def __init__(self, prover: Prover, file: File, text: str) -> None:
        resolver, subject = prover.resolver, prover.subject
        self._prover, self._subject = prover, subject
        self._file, self._text = file, text
        self._name, self._spec = subject.symbol.name, spec_of(file.language)
        self._is_parsed = file.id > 0 and file.path not in resolver.units.view.problems
        unit = (
            resolver.units.at(file.path) if self._is_parsed and file.language and self._spec.is_code else None
        )
        self._unit = unit if unit and not unit.interface.is_empty else None
        self._is_seen = subject.is_seen_from(file)
        if file.language and self._spec.is_code:
            self._is_document = not self._is_seen and mentions.is_generated_page(file.path)
        else:
            self._is_document = mentions.is_document(file.path)
        self._occurrences: dict[str, dict[int, list[Occurrence]]] = {}
        self._doubts: dict[int, Reason | None] = {}  # By the id of an occurrence.
        self._paragraph = range(0)
        self._code: list[int] = []  # The start and the end of each passage of code in it, in turn.

    @property
    def of_all(self) -> NotUse | None:
        """The class of every word, if the file alone decides it."""
        if self._subject.is_bound and not self._is_seen:
            return NotUse.OTHER
        return (
            NotUse.PROSE if self._is_document and not mentions.may_run(self._file.path, self._text) else None
        )

    def enclosing(self, offset: int) -> int:
        return self._unit.layout.locate(offset).enclosing if self._unit else FILE_SCOPE

    def judge(self, offset: int, namesake: Symbol | None) -> tuple[EdgeKind, Standing]:
        """For a file with no `of_all`. `namesake` is another symbol that is declared there."""
        if self._unit is None:
            standing = self._without_facts(offset, namesake)
            is_output = isinstance(standing, Reason) and is_snapshot(self._file.path)
            return EdgeKind.MENTION, Reason.STRING if is_output else standing
        occurrences = self._at(self._name, offset)
        if not namesake and self._is_in_anonymous_interface(offset):
            return EdgeKind.MENTION, Reason.DISPATCH
        # `describe(Cart)`, `describe("Cart")` and `impl Cart` are symbols that are named after their namesake.
        if namesake and not (
            namesake.kind in _NAMED_AFTER_CODE
            and (occurrences or self._unit.facts.text_map.region_at(offset))
        ):
            return EdgeKind.MENTION, self._declared(namesake)
        for occurrence in occurrences:
            if reason := self._doubt(occurrence):
                return EdgeKind(occurrence.role), reason
        standing = self._by_text_map(offset, occurrences)
        is_module = standing in (Reason.UNRECORDED, Reason.STRING) and self._is_in_module_name(offset)
        return EdgeKind.MENTION, NotUse.OTHER if is_module else standing

    def _is_in_anonymous_interface(self, offset: int) -> bool:
        """Go's `x.(interface{ Close() })`, which any type with such a method fits."""
        if not (self._spec.types.embedding and self._is_seen and self._subject.symbol.kind == Kind.METHOD):
            return False
        word = self._word(offset)
        return word.line_after.startswith("(") and _INTERFACE.search(word.before(500)) is not None

    def _is_in_module_name(self, offset: int) -> bool:
        """As the first `pay` of `from pay import pay` is, or a word of `package shop.pay`."""
        if self._subject.symbol.kind == Kind.MODULE:
            return False
        return _PACKAGE.match(self._word(offset).line_before) is not None or any(
            offset in each for each in self._module_names
        )

    @cached_property
    def _module_names(self) -> list[range]:
        assert self._unit is not None
        return [
            range(start, start + len(path.spelling))
            for path, offset in self._unit.occurrences.imports()
            if type(path) is ModuleRef
            and (start := self._text.find(path.spelling, offset, offset + len(path.spelling) + 1)) >= 0
        ]

    def _by_text_map(self, offset: int, proved: list[Occurrence]) -> Standing:
        """`proved` are the occurrences there, each of which is something else."""
        assert self._unit is not None
        text_map = self._unit.facts.text_map
        is_only_bare = not any(isinstance(each.path, Member | Label | Entry) for each in proved)
        if self._subject.is_member and self._is_seen and is_only_bare and text_map.is_key(offset):
            return Reason.KEY
        if self._file.language == "html" and mentions.is_in_expression(self._word(offset)):
            return mentions.in_markup(self._word(offset), False) or NotUse.PROSE  # A server fills it in.
        if (
            proved
            and not self._subject.is_member
            and _MACRO_PATH.search(self._text, max(0, offset - 80), offset)
        ):
            return Reason.UNRECORDED
        if proved or text_map.is_local(offset) or self._is_part_of_a_name(offset):
            return NotUse.OTHER
        if region := text_map.region_at(offset):
            return self._in_region(offset, region) or NotUse.PROSE
        if self._is_seen:
            return self._unrecorded(offset)
        # A shell script's `gunicorn shop.wsgi:app` is one word to its grammar.
        return Reason.STRING if _QUALIFIED.search(self._text, max(0, offset - 2), offset) else NotUse.OTHER

    def _is_part_of_a_name(self, offset: int) -> bool:
        """As `Get-Sum` is of `Get-Sum-All`, where names may hold hyphens."""
        end = offset + len(self._name)
        around = f"{self._text[max(0, offset - 2) : offset]} {self._text[end : end + 2]}"
        return self._spec.edits.hyphens and re.search(r"\w- | -[^\W\d]", around) is not None

    def _at(self, name: str, offset: int) -> list[Occurrence]:
        if name not in self._occurrences:
            assert self._unit is not None
            by_offset = self._occurrences[name] = {}
            for occurrence in self._unit.occurrences.named(name):
                for each in occurrence.offsets:
                    by_offset.setdefault(each, []).append(occurrence)
        return self._occurrences[name].get(offset, [])

    def _doubt(self, occurrence: Occurrence) -> Reason | None:
        assert self._unit is not None
        if id(occurrence) not in self._doubts:
            doubt = self._prover.doubt(self._unit, occurrence)
            self._doubts[id(occurrence)] = doubt or (
                Reason.UNRESOLVED if self._is_in_mixin(occurrence) else None
            )
        return self._doubts[id(occurrence)]

    def _is_in_mixin(self, occurrence: Occurrence) -> bool:
        """`(Base) => class extends Base { run() {} }` overrides whatever it is given."""
        assert self._unit is not None
        if not (
            self._subject.is_member
            and self._spec.edits.object_literal
            and type(occurrence.path.root) is SuperRef
        ):
            return False
        values = alternatives(self._prover.resolver, self._unit, occurrence.path)
        receivers = (each.receiver for each in values if type(each) is ExternalMember)
        return any(type(each) is Instance and not each.decl.name for each in receivers)

    def _word(self, offset: int, floor: int = 0) -> Mention:
        has_members = self._subject.symbol.kind not in CALLABLE_KINDS
        return Mention(self._text, offset, offset + len(self._name), has_members, floor)

    def _declared(self, other: Symbol) -> Standing:
        """Another declaration is something else, unless it is in a literal, which may be of the subject's type."""
        assert self._unit is not None
        if not (self._subject.is_member and self._is_seen):
            return NotUse.OTHER
        decl = self._unit.decl(other.ordinal)
        holder = decl.container
        is_global = self._spec.modules.explicit_exports and not self._unit.interface.has_exports
        if (
            is_global
            and holder
            and holder.kind == Kind.INTERFACE
            and other.qualified == self._subject.symbol.qualified
        ):
            return Reason.AMBIGUOUS  # Global interfaces of one name are merged.
        is_in_factory = holder and holder.is_type and holder.container and holder.container.is_callable
        if (
            holder
            and (is_in_factory or not holder.name)
            and self._prover.resolver.hierarchy.mro(holder).is_open
        ):
            return Reason.UNRESOLVED  # A mixin, whose base is an argument.
        if decl.owner or (holder and holder.is_type and (holder.name or holder.bases)):
            return NotUse.OTHER
        is_entry = self._spec.edits.object_literal and re.match(
            _ENTRY + re.escape(other.name), other.signature
        )
        is_held = holder is not None and (holder.is_type or holder.kind in VALUE_KINDS)
        return Reason.KEY if is_held or (is_entry and other.kind not in VALUE_KINDS) else NotUse.OTHER

    def _without_facts(self, offset: int, namesake: Symbol | None) -> Standing:
        path, spec, word = self._file.path, self._spec, self._word(offset)
        is_code = bool(self._file.language) and spec.is_code
        if self._is_document:
            return mentions.in_document(word, path) or NotUse.PROSE
        if mentions.is_style_sheet(path):
            is_style = self._subject.symbol.kind == Kind.RULE or word.line_before.endswith("v-bind(")
            return Reason.UNRECORDED if is_style and not namesake else NotUse.OTHER
        if is_code and spec.grammar:
            if not self._is_seen:
                return NotUse.OTHER
            return Reason.UNRECORDED if self._is_parsed else Reason.SKIPPED
        if not self._is_parsed or path.endswith(".ipynb"):  # A notebook with no facts is a broken one.
            return Reason.SKIPPED
        if is_code or (not spec.grammar and self._is_markup):
            return mentions.in_markup(word, is_wiring(self._file)) or NotUse.PROSE
        if spec.grammar:
            return mentions.in_setting(word) or NotUse.PROSE
        return mentions.in_plain_text(word) or NotUse.PROSE

    @cached_property
    def _is_markup(self) -> bool:
        return mentions.is_markup(self._text)

    def _in_region(self, offset: int, region: Region) -> Reason | None:
        if region.kind is RegionKind.MARKUP:
            return mentions.in_markup(self._word(offset), False)
        if self._is_seen and self._is_read_as_code(offset):
            return Reason.NAME_STRING
        if region.kind is RegionKind.COMMENT:
            return None
        word = self._word(offset, region.start)
        if self._is_in_query(word, region):
            return Reason.QUERY
        reason = mentions.in_string(word, self._spec)
        if reason is Reason.STRING and self._is_test_title(region):
            return None
        return Reason.STRING if reason is Reason.NAME_STRING and not self._is_seen else reason

    def _is_in_query(self, word: Mention, region: Region) -> bool:
        """Whether the string is code in the subject's language, as SQL is in any other's strings."""
        symbol = self._subject.symbol
        scopes = spec_of(symbol.file.language).scopes
        if not scopes.query:
            return False
        if re.search(rf"(?:{scopes.query_lead})\Z", word.before(80)):
            return True
        is_table = symbol.kind == Kind.STRUCT and not self._text.startswith(".", word.end)
        return not is_table and re.search(scopes.query, self._text[region.start : region.end]) is not None

    def _is_read_as_code(self, offset: int) -> bool:
        """As a doctest is. No such passage has an empty line, so only the offset's paragraph is searched."""
        text, pattern = self._text, self._spec.scopes.code_in_comments
        if pattern and offset not in self._paragraph:
            start, end = text.rfind("\n\n", 0, offset) + 1, text.find("\n\n", offset) % (len(text) + 1)
            passages = re.compile(pattern).finditer(text, start, end)
            self._paragraph, self._code = range(start, end), [at for each in passages for at in each.span()]
        return bisect_right(self._code, offset) % 2 == 1

    def _is_test_title(self, region: Region) -> bool:
        if not self._file.is_test or (ordinal := self.enclosing(region.start)) < 0:
            return False
        around = self._prover.resolver.units.view.symbol(self._file, ordinal)
        return (around.kind, around.name) == (Kind.TEST, self._text[region.start : region.end])

    def _unrecorded(self, offset: int) -> Standing:
        """A word in code that is neither an occurrence of the name nor a local."""
        assert self._unit is not None
        text, subject, end = self._text, self._subject, offset + len(self._name)
        before, after = text[offset - 1 : offset], text[end : end + 1]
        if after and after in "?!$" and self._at(self._name + after, offset):
            return NotUse.OTHER  # Part of a longer name, such as `valid?`.
        if before and before in "$@#":
            if self._unit.facts.text_map.is_local(offset - 1):
                return NotUse.OTHER
            if marked := self._at(before + self._name, offset - 1):
                return self._marked(before, marked)
        if (around := self.enclosing(offset)) >= 0 and subject.symbol.kind != Kind.MODULE:
            longer = self._unit.decl(around).name
            if (
                longer != self._name
                and (at := longer.find(self._name)) >= 0
                and text.startswith(longer, offset - at)
            ):
                return NotUse.OTHER
        alias = (
            _ALIAS.search(text[max(0, offset - 80) : offset]) if self._spec.modules.explicit_exports else None
        )
        if alias and alias[1] != self._name:
            return NotUse.OTHER  # `export { sum as total }` declares a name.
        if _LABEL.match(text, end) and _LABEL_OPENING.search(text, max(0, offset - 200), offset):
            # Where no literal has methods, a label is a parameter's or a field's.
            has_methods = bool(self._spec.edits.object_literal) or (
                not self._spec.types.static and after == ":"
            )
            return subject.as_key if subject.is_value or has_methods else NotUse.OTHER
        return Reason.UNRECORDED

    def _marked(self, sigil: str, occurrences: list[Occurrence]) -> Standing:
        """`$total` or `@total`: another name, unless it does not resolve, or is the field behind an accessor."""
        subject = self._subject
        if sigil == self._spec.types.field_prefix:
            is_accessor = subject.is_member and not subject.symbol.signature.startswith("def ")
            return Reason.UNRECORDED if is_accessor else NotUse.OTHER
        assert self._unit is not None
        is_open = any(self._prover.is_undeclared(self._unit, each) for each in occurrences)
        return Reason.UNRECORDED if subject.is_value and is_open else NotUse.OTHER
