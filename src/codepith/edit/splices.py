"""Changes to clean text, and the same changes to a file's own bytes."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from codepith.errors import UserError
from codepith.workspace.text import NotText, Source, characters, decode, error_handler


class Splice(NamedTuple):
    """Functions here take splices in order and without overlap."""

    start: int
    end: int
    text: bytes


def spliced(text: bytes, splices: Sequence[Splice]) -> bytes:
    pieces, position = [], 0
    for start, end, new in splices:
        pieces += [text[position:start], new]
        position = end
    return b"".join([*pieces, text[position:]])


def moved(offset: int, splices: Sequence[Splice]) -> int:
    """Where the byte at `offset`, which no splice covers, ends up."""
    return offset + sum(len(text) - (end - start) for start, end, text in splices if end <= offset)


def new_spans(splices: Sequence[Splice]) -> list[tuple[int, int]]:
    spans, growth = [], 0
    for start, end, text in splices:
        spans.append((start + growth, start + growth + len(text)))
        growth += len(text) - (end - start)
    return spans


def spliced_raw(path: str, raw: bytes, source: Source, splices: Sequence[Splice]) -> bytes:
    """Keeps the encoding, the BOM, and every byte that does not have to change."""
    expected = spliced(source.text, splices)
    if source.encoding == "utf-8" and raw == source.text:
        result = expected
    else:
        result = spliced(raw, _raw_splices(path, raw, source, splices))
    try:
        reads_back = decode(result).text == expected
    except NotText:
        reads_back = False
    if not reads_back:
        raise UserError(
            f"{path} would read differently once saved as {source.encoding}. Convert it to UTF-8 first."
        )
    return result


def _raw_splices(path: str, raw: bytes, source: Source, splices: Sequence[Splice]) -> list[Splice]:
    encoding, handler = source.encoding, error_handler(source.encoding)
    decoded = characters(raw[len(source.bom) :], encoding)
    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", decoded)
    raw_starts = list(
        accumulate((len(line.encode(encoding, handler)) for line in lines), initial=len(source.bom))
    )
    clean_starts = [0, *(match.end() for match in re.finditer(b"\n", source.text))]
    line_ends = re.findall(r"\r\n?|\n", decoded) or ["\n"]

    def raw_offset(offset: int) -> int:
        line = bisect_right(clean_starts, offset) - 1
        column = len(source.text[clean_starts[line] : offset].decode())
        return raw_starts[line] + len(lines[line][:column].encode(encoding, handler))

    converted = []
    for start, end, text in (part for splice in splices for part in _differences(source.text, splice)):
        line = min(bisect_right(clean_starts, start), len(line_ends)) - 1
        new = text.decode().replace("\n", line_ends[line])
        try:
            converted.append(Splice(raw_offset(start), raw_offset(end), new.encode(source.encoding)))
        except UnicodeEncodeError as error:
            raise UserError(
                f"{path} reads as {source.encoding}, which cannot hold {error.object[error.start]!r}. "
                "Write it as an escape, or convert the file to UTF-8 first."
            ) from None
    return converted


def _differences(text: bytes, splice: Splice) -> Iterator[Splice]:
    """Leaves out the lines that stay, so that they keep their own line ends, and bytes that we could not write."""
    old, new = text[splice.start : splice.end].splitlines(True), splice.text.splitlines(True)
    starts = list(accumulate(map(len, old), initial=splice.start))
    for run in Levenshtein.opcodes(old, new):
        lines = new[run.dest_start : run.dest_end]
        if run.tag == "replace":  # As many lines on both sides.
            for number, line in enumerate(lines, run.src_start):
                yield _narrowed(text, Splice(starts[number], starts[number + 1], line))
        elif run.tag != "equal":
            yield Splice(starts[run.src_start], starts[run.src_end], b"".join(lines))


def _narrowed(text: bytes, splice: Splice) -> Splice:
    """Leaves out what is the same at both ends."""
    old, new = text[splice.start : splice.end].decode(), splice.text.decode()
    head = old[: Prefix.similarity(old, new)]
    old, new = old[len(head) :], new[len(head) :]
    kept = len(new) - Postfix.similarity(old, new)
    return Splice(
        splice.start + len(head.encode()), splice.end - len(new[kept:].encode()), new[:kept].encode()
    )
