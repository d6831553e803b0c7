"""Keeps one broken statement from hiding the rest of a file.

After an unclosed bracket a grammar can misread all that follows. Indentation still shows what the author meant,
so blocks are parsed one by one, to find the smallest that are broken. Those are then parsed apart from the rest.
"""

import re
from typing import NamedTuple

from tree_sitter import Node

from codepith.model import VALUE_KINDS
from codepith.syntax.parsing import Layer, blanked, error_nodes, language_hook, parse_masked
from codepith.syntax.schema import bytes_pattern
from codepith.syntax.spec import spec_of
from codepith.syntax.symbols.captures import Candidate, Rule, capture

MAX_BYTES = 1_000_000
MAX_TRIALS = 600
MAX_BROKEN_BLOCKS = 6
MAX_DEPTH = 4
_CODE_LINE = re.compile(rb"^([ \t]*+)(?!#|//|--)(\S(?:.*\S)?)", re.MULTILINE)
_CONTINUES = re.compile(
    rb"[)\]{}.]|(?:end|else|elif|elsif|elseif|except|finally|catch|rescue|ensure|fi|done|esac)\b|(?!try)\w+:$"
)
_CLOSES = (b";", b"}", b"end")
_DELIMITER = re.compile(rb"[()\[\]{}\"'`]")


class _Line(NamedTuple):
    start: int
    end: int
    indent: int
    code: bytes


class BrokenBlock(NamedTuple):
    start: int
    end: int
    framed: bytes  # The block at its true offset, with only what opens and closes the blocks around it.


class Isolated(NamedTuple):
    rest: Layer
    broken: list[BrokenBlock]


def repaired(text: bytes, layer: Layer) -> Layer:
    """Lets a language's own `repair`, if it has one, neutralise what misled the grammar."""
    repair = language_hook(layer.language, "repair")
    if repair is None or not layer.root.has_error:
        return layer
    source = repair(_source(text, layer.root), layer.root, lambda trial: parse_masked(trial, layer.language))
    return layer if source is None else Layer(layer.language, parse_masked(source, layer.language))


def _source(text: bytes, root: Node) -> bytes:
    """What the grammar was given: masked, and alone if injected."""
    return blanked(text[: root.start_byte]) + (root.text or b"") + blanked(text[root.end_byte :])


def isolate_errors(text: bytes, layer: Layer) -> Isolated:
    """The layer parsed without its broken blocks, and those blocks. There are none if this would not help."""
    language, root = layer
    spec = spec_of(language)
    spreads = language_hook(language, "may_spread") or _may_spread
    if root.end_byte > MAX_BYTES or not spec.is_code or not spreads(root):
        return Isolated(layer, [])
    source = _source(text, root)
    lines = [_Line(*each.span(), len(each[1]), each[2]) for each in _CODE_LINE.finditer(source)]
    if (
        spec.parsing.opening_tag
        and lines
        and lines[0].code.startswith(spec.parsing.opening_tag.strip().encode())
    ):
        del lines[0]
    search = _Search(source, language)
    trusted = [] if root.is_error else [child.byte_range for child in root.children if not child.has_error]
    starts, ends = {start for start, _ in trusted}, {end for _, end in trusted}
    suspects = [each for each in _blocks(lines) if each[0].start not in starts or each[-1].end not in ends]
    broken = search.broken_among(suspects, spec.parsing.opening_tag.encode(), b"", 0)
    if not 0 < len(broken) <= MAX_BROKEN_BLOCKS or search.trials > MAX_TRIALS:
        return Isolated(layer, [])
    rest = bytearray(source)
    for start, end, _ in broken:
        rest[start:end] = blanked(source[start:end])
        if spec.parsing.placeholder and end - start > 1:
            rest[start], rest[end - 1] = spec.parsing.placeholder.encode()
    return Isolated(Layer(language, parse_masked(bytes(rest), language)), broken)


def salvage(language: str, block: BrokenBlock, is_test: bool) -> list[Candidate]:
    """What a broken block declares. A declaration that opens the block spans it, so that it can be replaced."""
    root = parse_masked(block.framed, language)
    inside = [
        each._replace(negative_end=max(each.negative_end, -block.end))
        for each in capture([Layer(language, root)], is_test).candidates
        if block.start <= each.start and each.name_start < block.end
    ]
    if inside and inside[0].start == block.start and inside[0].rule.role not in VALUE_KINDS:
        inside[0] = inside[0]._replace(negative_end=-block.end)
        return inside
    spec = spec_of(language)
    for kind, pattern in spec.parsing.openings.items():
        if opening := bytes_pattern(pattern).match(block.framed, block.start):
            rule = Rule(kind, spec, name=opening["name"].decode(errors="replace"))
            return [Candidate(block.start, -block.end, opening.start("name"), rule, None, {})]
    return inside


def _may_spread(root: Node) -> bool:
    return any(map(_unbalances, error_nodes(root)))


def _unbalances(error: Node) -> bool:
    if error.is_missing:
        return error.type != ";"
    return error.end_point[0] > error.start_point[0] or _DELIMITER.search(error.text or b"") is not None


def _blocks(lines: list[_Line]) -> list[list[_Line]]:
    """Groups lines into statements, each with all that is indented below it."""
    blocks: list[list[_Line]] = []
    for line in lines:
        if blocks and (line.indent > blocks[-1][0].indent or not _starts_block(line, blocks[-1][-1])):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _starts_block(line: _Line, previous: _Line) -> bool:
    is_apart = (
        line.start > previous.end + 1 or previous.indent > line.indent or previous.code.endswith(_CLOSES)
    )
    return is_apart and not _CONTINUES.match(line.code)


class _Search:
    def __init__(self, source: bytes, language: str) -> None:
        self._source, self._language = source, language
        self.trials = 0

    def _parses(self, trial: bytes) -> bool:
        self.trials += 1
        return self.trials > MAX_TRIALS or not parse_masked(trial, self._language).has_error

    def _text(self, lines: list[_Line]) -> bytes:
        return self._source[lines[0].start : lines[-1].end] + b"\n" if lines else b""

    def _framed(self, block: list[_Line], before: bytes, after: bytes) -> BrokenBlock:
        first = block[0]
        opening = before[: first.start].rjust(first.start, b"\n")
        return BrokenBlock(first.start + first.indent, block[-1].end, opening + self._text(block) + after)

    def broken_among(
        self, blocks: list[list[_Line]], before: bytes, after: bytes, depth: int
    ) -> list[BrokenBlock]:
        """The smallest broken blocks. `before` and `after` open and close what encloses them."""
        failing = [block for block in blocks if not self._parses(before + self._text(block) + after)]
        broken = []
        while failing:
            block = failing.pop(0)
            # A string or comment with unindented lines looks like several broken blocks.
            for last in range(min(len(failing), MAX_BROKEN_BLOCKS)):
                if self._parses(before + self._text([block[0], failing[last][-1]]) + after):
                    del failing[: last + 1]
                    break
            else:
                inner = self._broken_inside(block, before, after, depth) if depth < MAX_DEPTH else []
                broken += inner or [self._framed(block, before, after)]
        return broken

    def _broken_inside(
        self, block: list[_Line], before: bytes, after: bytes, depth: int
    ) -> list[BrokenBlock]:
        """Looks in the block's body, which is its last indented run of lines."""
        end = len(block)
        while end and block[end - 1].indent <= block[0].indent:
            end -= 1
        start = end
        while start and block[start - 1].indent > block[0].indent:
            start -= 1
        # A signature's later lines are indented too, and further than the body.
        while start < end and block[start].indent > min(
            line.indent for line in block[start : min(end, start + 20)]
        ):
            start += 1
        before, after = before + self._text(block[:start]), self._text(block[end:]) + after
        if start == end or not self._parses(before + after):
            return []
        return self.broken_among(_blocks(block[start:end]), before, after, depth + 1)
