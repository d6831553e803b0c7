"""Grammars, queries and trees. A grammar loads when its language is first met."""

import importlib
import json
import os
import re
import time
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import tree_sitter
from tree_sitter import Node, Parser, Query, Range

from codepith.errors import UserError
from codepith.syntax.schema import bytes_pattern
from codepith.syntax.spec import LANGUAGES_FOLDER, LanguageSpec, spec_of

PARSE_SECONDS = 10.0
# Below this size even a quadratic parse is over soon, so it is not worth watching the clock.
WATCHED_BYTES = 100_000
MAX_INJECTED_BLOCKS = 2000  # Each costs a pass over the file.
_CHUNK_BYTES = 1024
_OPTION = re.compile(rb'\(#set! (?P<key>\w+)(?: (?P<value>"(?:[^"\\]|\\.)*"))?\)')
_CAPTURE = re.compile(r'"(?:\\.|[^"\\])*"|;.*|@([a-z][\w.]*)')  # Not in a string or a comment.
# Grammars name these alike, so no language lists its own. Text that none of them fits counts as code.
_TEXT_NODES = {
    "text.comment": r"(?!_)(?!doc_)(?:\w+_)?comment|jsx_text|xml_text|shebang\w*|hash_bang_line",
    "text.string": (
        r"(?!_)\w*(?:string|heredoc|literal)_(?:content|fragment)|(?!_)\w+_str_text|regex_(?:pattern|literal)"
        r"|(?:raw|ansi_c|nowdoc|system_lib)_string|verbatim_string_literal|(?:simple|bare)_symbol"
    ),
    "text.markup": r"text",
    "text.key": r"shorthand_property_identifier",
    "text.pattern_key": r"shorthand_property_identifier_pattern",
}
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


class ParseTimeout(UserError):
    """A grammar took too long over a file."""


class Layer(NamedTuple):
    """One tree of a file. Its offsets are the file's, also for an injected block."""

    language: str
    root: Node


class MarkupLayer(Layer):
    """An expression in markup, which has occurrences but no symbols."""


class SyntaxProblem(NamedTuple):
    line: int
    column: int
    what: str


@cache
def load_grammar(language: str) -> tree_sitter.Language:
    module, _, function = spec_of(language).grammar.partition(":")
    return tree_sitter.Language(getattr(importlib.import_module(module), function or "language")())


def query_source(relative_path: str) -> str:
    """The text of a query, with each `; include: folder/file.scm` line replaced by that file."""
    with open(os.path.join(LANGUAGES_FOLDER, relative_path), encoding="utf-8") as file:
        return re.sub(r"(?m)^; *include: *(\S+)$", lambda match: query_source(match[1]), file.read())


@cache
def _whole_source(language: str, name: str) -> str:
    """`occurrences.scm` gains a pattern for each of `_TEXT_NODES` that its grammar has."""
    source, grammar = query_source(f"{language}/{name}.scm"), load_grammar(language)
    if name != "occurrences":
        return source
    numbers = filter(grammar.node_kind_is_named, range(grammar.node_kind_count))
    kinds = sorted({grammar.node_kind_for_id(each) or "" for each in numbers})
    for capture, pattern in _TEXT_NODES.items():
        if found := list(filter(re.compile(pattern).fullmatch, kinds)):
            source += f"\n[({') ('.join(found)})] @{capture}"
    return source


@cache
def has_query(language: str, name: str) -> bool:
    return os.path.isfile(os.path.join(LANGUAGES_FOLDER, language, f"{name}.scm"))


@cache
def load_query(language: str, name: str) -> Query | None:
    """One of a language's queries, such as `definitions`, or None if it has none."""
    if not has_query(language, name):
        return None
    # The binding frees a predicate twice when `#set!` follows it, so it never sees those.
    source = _OPTION.sub(lambda match: blanked(match[0]), _whole_source(language, name).encode())
    return Query(load_grammar(language), source.decode())


@cache
def pattern_options(language: str, name: str, query: Query) -> list[dict[str, str]]:
    """For each pattern of a query, its `(#set! key "value")` options. The value may be left out."""
    starts = [query.start_byte_for_pattern(pattern) for pattern in range(query.pattern_count)]
    options: list[dict[str, str]] = [{} for _ in starts]
    for match in _OPTION.finditer(_whole_source(language, name).encode()):
        value = json.loads(match["value"] or '""')
        options[bisect_right(starts, match.start()) - 1][match["key"].decode()] = value
    return options


def pattern_captures(language: str, name: str, query: Query) -> list[tuple[str, ...]]:
    """For each pattern of a query, its captures in sorted order, without the helpers that start with `_`."""
    source, captures = _whole_source(language, name).encode(), []
    for pattern in range(query.pattern_count):
        text = source[query.start_byte_for_pattern(pattern) : query.end_byte_for_pattern(pattern)].decode()
        captures.append(tuple(sorted(set(filter(None, _CAPTURE.findall(text))))))
    return captures


def parse(text: bytes, language: str) -> list[Layer]:
    """The file's own tree, if its language has a grammar, then one tree for each injected block.

    Masks are applied first, so `node.text` can differ from the file: slice `text` instead.
    """
    spec = spec_of(language)
    source = masked(text, spec)
    layers = [Layer(spec.name, parse_masked(source, spec.name))] if spec.grammar else []
    for inner, declares, start, end in _injected_blocks(text, spec):
        block = source[:start] + masked(source[start:end], spec_of(inner))
        kind = Layer if declares else MarkupLayer
        layers.append(kind(inner, parse_masked(block, inner, [(start, end)])))
    return layers


def parse_masked(source: bytes, language: str, spans: Sequence[tuple[int, int]] = ()) -> Node:
    """Parses the given spans of `source` as one text, or else all of it."""
    ranges = [Range(_point(source, start), _point(source, end), start, end) for start, end in spans]
    parser = Parser(load_grammar(language), included_ranges=ranges)
    if (sum(end - start for start, end in spans) or len(source)) < WATCHED_BYTES:
        return parser.parse(source).root_node
    deadline = time.thread_time() + PARSE_SECONDS
    earliest = time.monotonic() + PARSE_SECONDS  # This clock is cheaper to read, and never the slower.

    # The binding's progress callbacks can crash. An early end of input stops a parse safely.
    def read(offset: int, _: object) -> bytes:
        is_late = time.monotonic() >= earliest and time.thread_time() >= deadline
        return b"" if is_late else source[offset : offset + _CHUNK_BYTES]

    tree = parser.parse(read)
    if time.thread_time() >= deadline:
        raise ParseTimeout(f"Parsing as {language} took more than {PARSE_SECONDS:.0f} s.")
    # This reuses the whole tree, and gives it bytes for `node.text` in place of the expiring reader.
    return parser.parse(source, tree).root_node


def _point(text: bytes, offset: int) -> tuple[int, int]:
    return text.count(b"\n", 0, offset), offset - text.rfind(b"\n", 0, offset) - 1


def blanked(text: bytes) -> bytes:
    """Spaces in place of everything but line ends."""
    return text.translate(_BLANKS)


@cache
def language_hook(language: str, name: str) -> Callable[..., Any] | None:
    """A function of the language's `masks.py`, or else of that of the language it extends."""
    if not os.path.isfile(os.path.join(LANGUAGES_FOLDER, language, "masks.py")):
        base = spec_of(language).extends
        return language_hook(base, name) if base else None
    return getattr(importlib.import_module(f"{__package__}.languages.{language}.masks"), name, None)


def masked(text: bytes, spec: LanguageSpec) -> bytes:
    """Hides what the grammar cannot read. Every offset and line stays where it was."""
    if scanner := language_hook(spec.name, "mask"):
        text = scanner(text) or text
    for mask in spec.parsing.masks:
        pattern, filler = bytes_pattern(mask.pattern), mask.replacement.encode()
        group = "mask" if "mask" in pattern.groupindex else 0
        spans = [span for match in pattern.finditer(text) if (span := match.span(group))[0] >= 0]
        if spans:
            changed = bytearray(text)
            for start, end in spans:
                blank = blanked(text[start:end])
                room = blank.find(b"\n") if b"\n" in blank else len(blank)
                changed[start:end] = filler[:room] + blank[min(room, len(filler)) :]
            text = bytes(changed)
    return text


def _injected_blocks(text: bytes, spec: LanguageSpec) -> Iterator[tuple[str, bool, int, int]]:
    """Each block's language, `declares` and span. Blocks of one entry share a language, as they share a scope."""
    for entry in spec.parsing.injections:
        found = bytes_pattern(entry.pattern).finditer(text)
        matches = list(islice((match for match in found if match["code"]), MAX_INJECTED_BLOCKS))
        named = [(match.groupdict().get("dialect") or b"").decode().lower() for match in matches]
        language = next((each for name, each in entry.dialects.items() if name in named), entry.language)
        for match in matches:
            yield language, entry.declares, *match.span("code")


def error_nodes(root: Node, *, nested: bool = False) -> Iterator[Node]:
    """The nodes that the grammar could not read or had to invent, in order. Unless `nested`, the outermost."""
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        broken = [child for child in node.children if child.has_error] if nested or not node.is_error else []
        if node.is_error or not broken:
            yield node
        pending.extend(reversed(broken))


def error_text(text: bytes, node: Node) -> str:
    excerpt = text[node.start_byte : min(node.end_byte, node.start_byte + 200)].partition(b"\n")[0]
    quoted = excerpt.decode(errors="ignore")[:40].strip()
    return f"missing {node.type}" if node.is_missing else f"cannot parse `{quoted}`"


def column_at(text: bytes, offset: int) -> int:
    before = text[text.rfind(b"\n", 0, offset) + 1 : offset]
    return (len(before) if before.isascii() else len(before.decode(errors="replace"))) + 1
