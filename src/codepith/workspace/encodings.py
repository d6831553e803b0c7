"""Which encoding a file without a BOM is in: the one that it declares, or chardet's guess."""

import codecs
import re
from collections.abc import Iterable, Sequence
from functools import cache

# Left to choose among all that it knows, chardet misreads short files.
DEFAULT_ENCODINGS = ("utf-8", "cp1252", "cp932", "gbk", "cp1251", "cp949", "cp950", "euc_jp")
WIDE_ENCODINGS = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")

_WESTERN = ("cp1252", "iso8859-1", "iso8859-15")
# A comment or an XML declaration on one of the first two lines.
_CODING_LINE = (
    rb"(?:[^\r\n]*(?:\r\n?|\n))??"
    rb"""[ \t\f]*(?:#|//|/\*|--|;|%|<\?xml)[^\r\n]*?coding[:=][ \t]*["']?([-\w.]+)"""
)
# Python has codecs that are escapes rather than character sets.
_NOT_CHARSETS = ("utf-7", "utf-8-sig", "unicode-escape", "raw-unicode", "idna", "punycode")
# Other scripts are written in runs of high bytes. In Shift-JIS every second byte may be ASCII,
# but 0x91 to 0x94 round one letter are Western quotes.
_RUN = rb"[\x80-\xff]{3}|(?!\x91.\x92|\x93.\x94)[\x81-\x9f].[\x80-\xff]|[\x80-\xff]{2}.[\x81-\x9f]"
# A list of one Western alphabet's own letters is such a run too, and would pass for a short Cyrillic word.
_ALPHABETS = [set((each + each.upper()).encode("cp1252")) for each in ("äöüß", "åäöæø", "áéíóúüñ", "àèéìòù")]
_SAMPLE_WORDS = 2_000


def codec_named(name: str) -> str:
    """Python's name for a character set that extends ASCII, or "": `Windows-1251` gives `cp1251`."""
    try:
        codec = codecs.lookup(name).name
        return (
            codec if not codec.startswith(_NOT_CHARSETS) and b"coding\n".decode(codec) == "coding\n" else ""
        )
    except (LookupError, ValueError):
        return ""


def declared_encoding(raw: bytes) -> str:
    """The encoding in a coding line or an XML declaration, or ""."""
    if raw.find(b"coding", 0, 400) < 0 or not (match := re.match(_CODING_LINE, raw[:500])):
        return ""
    codec = codec_named(re.sub("-(unix|dos|mac)$", "", match[1].decode()))
    return "" if codec == "ascii" and not raw.isascii() else codec


def guess_encoding(raw: bytes, candidates: Sequence[str]) -> str:
    """The likeliest candidate for text that is not valid UTF-8.

    chardet is trained on prose, and calls any file Western if it is mostly code. So it is shown only the words
    outside ASCII, and only if they are in another script: given a lone `è`, it answers Cyrillic.
    """
    words = [*dict.fromkeys(word for word in raw.split() if not word.isascii())][:_SAMPLE_WORDS]
    # chardet rules UTF-8 out for one stray byte, which would garble all the rest.
    sound = [word for word in words if word.decode(errors="ignore").encode() == word]
    # In a word that is damaged, most of it must be valid, since other encodings often are in part.
    valid = [word.decode(errors="ignore").encode() for word in words]
    share = max(_high_bytes(sound) * 2, _high_bytes(valid) * 1.2)
    if "utf-8" in candidates and share >= _high_bytes(words):
        return "utf-8"
    runs = [word for word in words if re.search(_RUN, word) and not _lists_letters(word)]
    others = sorted(candidates, key=lambda codec: (codec == "utf-8", codec not in _WESTERN))
    return (len(runs) * 2 >= len(words) and detect(b" ".join(runs) + b"\n", others)) or others[0]


def detect(sample: bytes, candidates: Sequence[str]) -> str:
    """chardet's choice, or "" if no candidate fits."""
    import chardet

    by_family = _by_family(tuple(candidates))
    if not by_family:
        return ""
    found = chardet.detect(sample, include_encodings=by_family, compat_names=False, no_match_encoding=None)
    return by_family.get(found["encoding"] or "", "")


@cache
def _by_family(candidates: tuple[str, ...]) -> dict[str, str]:
    """chardet answers with a superset, such as GB18030 for GBK. An edit must not write what only that holds."""
    from chardet.registry import lookup_encoding

    return {family: codec for codec in reversed(candidates) if (family := lookup_encoding(codec))}


def _lists_letters(word: bytes) -> bool:
    letters = [byte for byte in word if byte >= 0x80]
    return len(set(letters)) == len(letters) and any(each.issuperset(letters) for each in _ALPHABETS)


def _high_bytes(words: Iterable[bytes]) -> int:
    return len(b"".join(words).translate(None, bytes(range(128))))
