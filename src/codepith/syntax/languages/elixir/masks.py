"""Splits a module's name. The grammar reads `Shop.Cart` as one word, and `_hop._art` as a member of a name."""

import re

# Not a sigil's letter, a character such as `?A`, or the middle of a word, a number or an escape.
# A struct's name, as in `%Shop.Cart{}`, parses only as it is.
_CAPITAL = re.compile(rb"(%[\w.]+\{)|(?<![\w~?\\\x80-\xff])[A-Z]")


def mask(text: bytes) -> bytes:
    return _CAPITAL.sub(lambda match: match[1] or b"_", text)
