"""Turns a file's bytes into clean text: UTF-8, no BOM, and `\\n` for every line end."""

import codecs
import re
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from codepith.errors import UserError
from codepith.workspace.encodings import (
    DEFAULT_ENCODINGS,
    WIDE_ENCODINGS,
    declared_encoding,
    detect,
    guess_encoding,
)
from codepith.workspace.notebooks import is_notebook, read_notebook

MAX_LINE_CHARS = 5_000  # People do not write longer lines. Bundlers do.
_SNIFF_BYTES = 8_192
_CONTROLS = bytes([*range(9), *range(14, 26), *range(28, 32)])  # Not white space, Ctrl-Z or Escape.

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BOM_STARTS = tuple(bom for bom, _ in _BOMS)
# A byte that its encoding does not define reads as Latin-1: one byte, one character.
_STRAY_BYTES = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


class NotText(UserError):
    def __init__(self) -> None:
        super().__init__("The file is binary, not text.")


class Source(NamedTuple):
    text: bytes
    encoding: str  # A Python codec that writes no BOM of its own.
    bom: bytes
    is_guess: bool = False  # Nothing in the file or the settings says that this is its encoding.
    is_renumbered: bool = False  # Its lines are not those on disk.


def decode(raw: bytes, encodings: Sequence[str] = DEFAULT_ENCODINGS) -> Source:
    """Goes by a BOM, else valid UTF-8, else a coding line, else the likeliest of `encodings`."""
    if raw.startswith(_BOM_STARTS):
        bom, encoding = next(pair for pair in _BOMS if raw.startswith(pair[0]))
        return Source(_transcode(raw[len(bom) :], encoding), encoding, bom)
    if _is_binary(raw):  # Or UTF-16, in which every other byte of code is NUL.
        if not (encoding := detect(raw[:_SNIFF_BYTES], WIDE_ENCODINGS)):
            raise NotText
        source = Source(_transcode(raw, encoding), encoding, b"", is_guess=True)
        if _has_many_controls(source.text) or not re.search(rb"\w", source.text):
            raise NotText
        return source
    if raw.isascii():
        # The declared encoding still decides how an edit writes its first accent.
        return Source(_unify_line_ends(raw), declared_encoding(raw) or "utf-8", b"")
    try:
        raw.decode()
    except UnicodeDecodeError:
        declared = declared_encoding(raw)
        encoding = declared or guess_encoding(raw, encodings)
        return Source(_transcode(raw, encoding), encoding, b"", not declared and len(encodings) > 1)
    return Source(_unify_line_ends(raw), "utf-8", b"")


def decode_file(path: str, raw: bytes, encodings: Sequence[str]) -> Source:
    """A project's file as every tool sees it. `Workspace.decode` calls this with the `encodings` setting."""
    source = decode(raw, encodings)
    if is_notebook(path) and (notebook := read_notebook(source.text)):
        return source._replace(text=notebook.script, is_renumbered=not notebook.keeps_lines)
    return source


def characters(body: bytes, encoding: str) -> str:
    """Decodes so that encoding with `error_handler` gives the same bytes again. Line ends are kept."""
    try:
        return body.decode(encoding, error_handler(encoding))
    except UnicodeError:
        raise NotText from None


def error_handler(encoding: str) -> str:
    return "strict" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"


def content_hash(raw: bytes) -> bytes:
    return sha256(raw).digest()[:16]


def skip_reason(path: str, raw: bytes) -> str:
    """Why this content is not indexed: "binary", "minified", or "" if it is."""
    try:
        text = decode(raw).text
    except NotText:
        return "binary"
    return "minified" if is_minified(text) else ""


def is_minified(text: bytes) -> bool:
    """Whether over-long lines hold most of the text. Source may have one such string among its lines."""
    start = in_long_lines = 0
    while len(text) - start > MAX_LINE_CHARS:
        end = text.rfind(b"\n", start, start + MAX_LINE_CHARS + 1)
        if end < 0:
            end = text.find(b"\n", start)
            end = len(text) if end < 0 else end
            if len(text[start:end].decode()) > MAX_LINE_CHARS:
                in_long_lines += end - start
        start = end + 1
    return in_long_lines * 2 > len(text)


def _unify_line_ends(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


def _transcode(body: bytes, encoding: str) -> bytes:
    decoded = characters(body, encoding)
    try:
        text = decoded.encode()
    except UnicodeEncodeError:
        text = decoded.translate(_STRAY_BYTES).encode()
    if _is_binary(text):
        raise NotText
    return _unify_line_ends(text)


def _is_binary(raw: bytes) -> bool:
    """Source may hold a NUL in a string. Binary files hold many, and other control bytes beside them."""
    if raw.find(b"\0", 0, _SNIFF_BYTES) < 0:
        return False
    return _has_many_controls(raw) or not any(end in raw[:_SNIFF_BYTES] for end in b"\r\n")


def _has_many_controls(raw: bytes) -> bool:
    head = raw[:_SNIFF_BYTES]
    return (len(head) - len(head.translate(None, _CONTROLS))) * 200 >= len(head)
