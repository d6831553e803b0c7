"""A small Bloom filter per file, over every run of four bytes, that tells text search which files to read.

It holds ASCII letters in lower case, so one filter serves searches that ignore case too.
"""

from collections.abc import Iterable, Sequence

GRAM_BYTES = 4

_MULTIPLIER = 0x9E3779B1  # Fibonacci hashing: the high bits of the product are well mixed.
_FEWEST_BITS, _MOST_BITS = 9, 19  # As powers of two.


def gram_filter(text: bytes) -> bytes:
    """About one bit for every two bytes of text, which leaves it less than half full."""
    import numpy

    width = min(max((len(text) // 3).bit_length(), _FEWEST_BITS), _MOST_BITS)
    bits = numpy.zeros(1 << width, dtype=bool)
    if len(text) >= GRAM_BYTES:
        grams = numpy.ndarray(len(text) - GRAM_BYTES + 1, "<u4", text.lower(), strides=(1,))
        hashes = grams * numpy.uint32(_MULTIPLIER)
        hashes >>= 32 - width
        bits[hashes.astype(numpy.intp)] = True
    return numpy.packbits(bits, bitorder="little").tobytes()


def gram_hashes(literals: Iterable[bytes], *, ascii_only: bool) -> list[int]:
    grams = {
        text[at : at + GRAM_BYTES].lower() for text in literals for at in range(len(text) - GRAM_BYTES + 1)
    }
    usable = [gram for gram in grams if gram.isascii() or not ascii_only]
    return sorted(int.from_bytes(gram, "little") * _MULTIPLIER & 0xFFFFFFFF for gram in usable)


def holding_all(filters: Sequence[tuple[int, bytes]], hashes: Iterable[int]) -> list[int]:
    """The ids of the filters, all of one size, that may hold every gram."""
    if not filters:
        return []
    shift = 32 - ((len(filters[0][1]) * 8).bit_length() - 1)
    for value in hashes:
        byte, bit = value >> shift >> 3, 1 << (value >> shift & 7)
        filters = [each for each in filters if each[1][byte] & bit]
    return [file_id for file_id, _ in filters]
