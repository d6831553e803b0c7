"""Two small Bloom filters for each file, which tell a search which files to read.

One holds every run of four bytes, for any text. The other holds whole words, for names: `get` has no such run, and
most files have all those of `get_default`. Both hold ASCII letters in lower case, so they serve searches that ignore
case too. A hash has 32 bits, of which a filter uses as many high ones as its size needs.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING
from zlib import crc32

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

GRAM_BYTES = 4

_MULTIPLIER = 0x9E3779B1  # Fibonacci hashing: the high bits of the product are well mixed.
_WORD_MULTIPLIERS = (_MULTIPLIER, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F, 0x165667B1, 0xCC9E2D51)
_BITS_A_WORD = 16  # At least. About one file in three thousand then passes by chance.
_FEWEST_BITS, _MOST_BITS = 9, 19  # As powers of two.
_PIECE_BYTES = 1 << 16
_WORDS_ONLY = bytes(b if bytes([b]).isalnum() or b == ord("_") else ord(" ") for b in range(256)).lower()


def gram_filter(text: bytes) -> bytes:
    """Both filters, as they are stored. That of runs has about a bit for every two bytes, and is under half full."""
    import numpy

    grams = numpy.ndarray(max(len(text) - GRAM_BYTES + 1, 0), "<u4", text.lower(), strides=(1,))
    words = set(_words(text))
    sums = numpy.fromiter(map(crc32, words), numpy.uint32, len(words))
    of_grams = _filter(grams * numpy.uint32(_MULTIPLIER), len(text) // 3)
    of_words = _filter(
        sums[:, None] * numpy.array(_WORD_MULTIPLIERS, numpy.uint32), len(words) * _BITS_A_WORD
    )
    return bytes([len(of_grams).bit_length() - 1]) + of_grams + of_words


def large_text_filter(text: bytes) -> bytes:
    """A filter of runs alone, with a byte for each bit. It is built in pieces, so that it needs little memory."""
    import numpy

    seen = numpy.zeros(1 << _MOST_BITS, dtype=bool)
    for start in range(0, len(text) - GRAM_BYTES + 1, _PIECE_BYTES):
        piece = text[start : start + _PIECE_BYTES + GRAM_BYTES - 1].lower()
        grams = numpy.ndarray(len(piece) - GRAM_BYTES + 1, "<u4", piece, strides=(1,))
        seen[(grams * numpy.uint32(_MULTIPLIER) >> 32 - _MOST_BITS).astype(numpy.intp)] = True
    return seen.tobytes()


def passes(large: bytes, hashes: Iterable[int]) -> bool:
    """Whether a `large_text_filter` has all these `gram_hashes`."""
    return all(large[each >> 32 - _MOST_BITS] for each in hashes)


def gram_part(stored: bytes) -> bytes:
    return stored[1 : 1 + (1 << stored[0])]


def word_part(stored: bytes) -> bytes:
    return stored[1 + (1 << stored[0]) :]


def gram_hashes(literals: Iterable[bytes], *, ascii_only: bool) -> list[int]:
    grams = {
        text[at : at + GRAM_BYTES].lower() for text in literals for at in range(len(text) - GRAM_BYTES + 1)
    }
    usable = [gram for gram in grams if gram.isascii() or not ascii_only]
    return sorted(int.from_bytes(gram, "little") * _MULTIPLIER & 0xFFFFFFFF for gram in usable)


def word_hashes(text: bytes) -> list[int]:
    return [crc32(word) * each & 0xFFFFFFFF for each in _WORD_MULTIPLIERS for word in _words(text)]


def _words(text: bytes) -> list[bytes]:
    return text.translate(_WORDS_ONLY).split()


def _filter(hashes: "NDArray[numpy.uint32]", least_bits: int) -> bytes:
    import numpy

    width = min(max(least_bits.bit_length(), _FEWEST_BITS), _MOST_BITS)
    bits = numpy.zeros(1 << width, dtype=bool)
    hashes >>= 32 - width
    bits[hashes.astype(numpy.intp)] = True
    return numpy.packbits(bits, bitorder="little").tobytes()
