"""Turns a file's bytes into clean text: UTF-8, no BOM, and `\\n` for every line end."""

import codecs
import re
from hashlib import sha256
from typing import NamedTuple

from codepith.errors import UserError

MAX_LINE_CHARS = 5_000  # People do not write longer lines. Bundlers do.
_SNIFF_BYTES = 8_192

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BOM_STARTS = tuple(bom for bom, _ in _BOMS)
# A comment or an XML declaration on one of the first two lines.
_CODING_LINE = (
    rb"(?:[^\r\n]*(?:\r\n?|\n))??"
    rb"""[ \t\f]*(?:#|//|/\*|--|;|%|<\?xml)[^\r\n]*?coding[:=][ \t]*["']?([-\w.]+)"""
)
# Python has codecs that are escapes rather than character sets.
_NOT_CHARSETS = (
    "utf-7",
    "utf-16",
    "utf-32",
    "utf-8-sig",
    "unicode-escape",
    "raw-unicode",
    "idna",
    "punycode",
)
# A byte that its encoding does not define reads as Latin-1: one byte, one character.
_STRAY_BYTES = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


class NotText(UserError):
    def __init__(self) -> None:
        super().__init__("The file is binary, not text.")


class Source(NamedTuple):
    text: bytes
    encoding: str  # A Python codec that writes no BOM of its own.
    bom: bytes


def decode(raw: bytes) -> Source:
    """Tries a BOM, then UTF-8, then a coding line, then Windows-1252, which reads Latin-1 too."""
    if raw.startswith(_BOM_STARTS):
        bom, encoding = next(pair for pair in _BOMS if raw.startswith(pair[0]))
        return Source(_transcode(raw[len(bom) :], encoding), encoding, bom)
    if raw.find(b"\0", 0, _SNIFF_BYTES) >= 0:
        encoding = _unmarked_utf16(raw)
        if encoding:
            return Source(_transcode(raw, encoding), encoding, b"")
        if not _has_stray_nul(raw):
            raise NotText
    if raw.isascii():
        # The declared encoding still decides how an edit writes its first accent.
        return Source(_unify_line_ends(raw), _declared_encoding(raw) or "utf-8", b"")
    try:
        raw.decode()
    except UnicodeDecodeError:
        encoding = _declared_encoding(raw) or _guess_encoding(raw)
        return Source(_transcode(raw, encoding), encoding, b"")
    return Source(_unify_line_ends(raw), "utf-8", b"")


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
    if text.find(b"\0", 0, _SNIFF_BYTES) >= 0 and not _has_stray_nul(text):
        raise NotText
    return _unify_line_ends(text)


def _has_stray_nul(raw: bytes) -> bool:
    """Source may hold a NUL in a string. Binary files hold many, and other control bytes beside them."""
    head = raw[:_SNIFF_BYTES]
    controls = len(head) - len(head.translate(None, bytes([*range(9), *range(14, 27), *range(28, 32)])))
    return controls * 200 < len(head) and (b"\n" in head or b"\r" in head)


def _unmarked_utf16(raw: bytes) -> str:
    """Code in UTF-16 is mostly ASCII, so every other byte is NUL."""
    head = raw[:_SNIFF_BYTES]
    if len(raw) % 2 or len(raw) < 8:
        return ""
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) * 4 < len(head) or min(even, odd) * 10 > max(even, odd):
        return ""
    encoding = "utf-16-le" if odd > even else "utf-16-be"
    return "" if re.search(r"[\x00-\x08\x0e-\x1a]", head.decode(encoding, "ignore")) else encoding


def _declared_encoding(raw: bytes) -> str:
    if raw.find(b"coding", 0, 400) < 0 or not (match := re.match(_CODING_LINE, raw[:500])):
        return ""
    try:
        name = codecs.lookup(re.sub("-(unix|dos|mac)$", "", match[1].decode())).name
        if name.startswith(_NOT_CHARSETS) or b"coding\n".decode(name) != "coding\n":
            return ""
        if name == "ascii" and not raw.isascii():
            return ""
        characters(raw, name)
    except (LookupError, UnicodeError, NotText):
        return ""
    return name


def _guess_encoding(raw: bytes) -> str:
    """A UTF-8 file with a few damaged bytes is still UTF-8."""
    kept = raw.decode("utf-8", "ignore")
    damaged = len(raw) - len(kept.encode())
    sound = len(kept) - len(kept.encode("ascii", "ignore"))
    return "utf-8" if sound >= damaged else "cp1252"
