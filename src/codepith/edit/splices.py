"""Changes to clean text, and the same changes to a file's own bytes."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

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
    decoded = characters(raw[len(source.bom) :], source.encoding)
    line_ends = list(re.finditer(r"\r\n?|\n", decoded))

    def position(offset: int) -> int:
        before = source.text[:offset].decode()
        line = before.count("\n")
        return (line_ends[line - 1].end() if line else 0) + len(before) - before.rfind("\n") - 1

    def raw_offset(offset: int) -> int:
        before = decoded[: position(offset)].encode(source.encoding, error_handler(source.encoding))
        return len(source.bom) + len(before)

    converted = []
    for start, end, text in (_narrowed(source.text, splice) for splice in splices):
        line = min(source.text.count(b"\n", 0, start), len(line_ends) - 1)
        new = text.decode().replace("\n", line_ends[line][0] if line_ends else "\n")
        try:
            converted.append(Splice(raw_offset(start), raw_offset(end), new.encode(source.encoding)))
        except UnicodeEncodeError as error:
            raise UserError(
                f"{path} is in {source.encoding}, which cannot hold {error.object[error.start]!r}. "
                "Write it as an escape, or convert the file to UTF-8 first."
            ) from None
    return converted


def _narrowed(text: bytes, splice: Splice) -> Splice:
    """Leaves out what is the same at both ends, so that those lines keep their own line ends."""
    old, new = text[splice.start : splice.end].decode(), splice.text.decode()
    head = os.path.commonprefix([old, new])  # noqa: RUF071
    old, new = old[len(head) :], new[len(head) :]
    tail = os.path.commonprefix([old[::-1], new[::-1]])  # noqa: RUF071
    start, end = splice.start + len(head.encode()), splice.end - len(tail.encode())
    return Splice(start, end, new[: len(new) - len(tail)].encode())
