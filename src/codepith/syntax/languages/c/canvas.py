"""Source text that can be painted over without moving a byte or a line."""

import re

from codepith.syntax.parsing import blanked


def nested(opening: bytes, closing: bytes, stops: bytes = b"", depth: int = 6) -> bytes:
    """A pattern for balanced brackets that hold none of `stops`.

    Here and in every mask, groups are never possessive: Python before 3.11.5 gets those wrong.
    """
    left, right = re.escape(opening), re.escape(closing)
    other = b"[^" + left + right + stops + b"]++"
    pattern = left + b"(?:" + other + b")?" + right
    for _ in range(depth):
        pattern = left + b"(?:" + other + b"|" + pattern + b")*" + right
    return pattern


class Canvas:
    """`text` goes to the grammar. `code` is the same without comments and the insides of strings."""

    def __init__(self, text: bytes, code: bytes) -> None:
        self.text = bytearray(text)
        self.code = bytearray(code)
        self.defines: list[tuple[int, int]] = []  # The spans that only `text` holds, in order.

    def blank(self, start: int, end: int) -> None:
        if start < end:
            self.text[start:end] = self.code[start:end] = blanked(bytes(self.text[start:end]))

    def write(self, start: int, word: bytes) -> None:
        """Does nothing where the word would move a line end or pass the end of the text."""
        end = start + len(word)
        if blanked(bytes(self.text[start:end])) == blanked(word):
            self.text[start:end] = self.code[start:end] = word
