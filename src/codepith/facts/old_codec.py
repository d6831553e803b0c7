"""The stored form of a file's uses: three compressed parts, each read only when needed.

The head holds all that other files can depend on, and no positions. The body holds the uses. Both are rows of
tab-separated text that start with a key, so one row is found by a search and the rest is never parsed.
The third part turns an offset into a line, a column and an enclosing symbol.
"""

import struct
import zlib
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

_SIZES = struct.Struct("<II")
_SCANNED = 1000  # Searching this many characters is quicker than halving them again.

# The head starts with one row for each declaration, in order of ordinal. Its fields:
#   key, ordinal, name, kind, parent, flags, what it holds, what it returns, owner, bases, parameters
# The key is `parent.name`, with these exceptions:
LOCAL_KEY = "~"
OWNED_KEY = "@"  # Then the name: a member declared outside its type.
CONSTRUCTOR = "()"  # In place of the name.
IMPORT_KIND = "import"

GETTER = "g"
PROVIDER = "p"
PRIVATE = "v"
IMPLIED = "i"  # Not among the file's definitions.
TYPED = "t"  # What it holds is declared, not inferred.
PROTOTYPE = "o"
CONSTRUCTS = "c"
OPTIONAL = "q"
OVERRIDING = "r"  # It says that it replaces an inherited member.
TWIN = "w"  # It is one thing with the other twins of its full name.
MACRO = "m"  # It is seen everywhere, whatever it is written in.
LENT = "e"  # It can be called on values of types that do not declare it.
ARITY = "/"  # Last. Then the least and the most arguments that it takes, with `-` between.
LOCAL = "l"  # No lookup by name finds it.
BOUND = "b"  # Local, and known by its name to the scope around it.

# Other rows of the head.
EXPORT_KEY = ">"  # Then the name.
WHOLE_EXPORT = "="  # In place of the name: what the module itself stands for.
DEFAULT_EXPORT = "default"
STAR_IMPORT_KEY = "*"  # Fields: term, context. A block's has its number in the key, and may have a third:
RECEIVER = "r"
SHARED_IMPORT_KEY = "*!"
STAR_EXPORT_KEY = "**"
INCLUDE_KEY = "+"
PACKAGE_KEY = "&"

# A row of the body is a name, a role joined to a term, and offsets. Other keys start with a space, since an
# operator is a name too.
ALIAS_KEY = " ="  # Then the original name. Fields: term, alias, reach.
FILE_ALIAS, MEMBER_ALIAS, PUBLIC_ALIAS = "f", "m", "p"
IMPORT_KEY = " +"  # Fields: term, offset.
MODULE_KEY = "/"  # Among a file's names, before the last word of each module that it imports.


def pack(head: str, body: str, line_lengths: Sequence[int], owners: Sequence[tuple[int, int]]) -> bytes:
    """`owners` holds, in order, each offset at which the enclosing symbol changes, with its ordinal."""
    places = array("i", [len(line_lengths), *line_lengths])
    places.extend(after - before for before, after in pairwise([0, *(offset for offset, _ in owners)]))
    places.extend(ordinal for _, ordinal in owners)
    first, second, third = (
        zlib.compress(part, 1) for part in (head.encode(), body.encode(), places.tobytes())
    )
    return b"".join((_SIZES.pack(len(first), len(second)), first, second, third))


def join_rows(rows: Iterable[str]) -> str:
    return "\n".join(["", *rows, ""])


class Table:
    """Rows in no order."""

    __slots__ = ("_text",)

    def __init__(self, text: str) -> None:
        self._text = text

    def rows(self, key: str) -> list[list[str]]:
        """The fields after the key, for each row that has it."""
        text, needle, found = self._text, f"\n{key}\t", []
        start = text.find(needle)
        while start >= 0:
            end = text.find("\n", start + 1)
            found.append(text[start + len(needle) : end].split("\t"))
            start = text.find(needle, end)
        return found

    def first(self, key: str) -> str:
        """The rest of the first row with this key, or ""."""
        start = self._text.find(f"\n{key}\t")
        return self._text[start + len(key) + 2 : self._text.find("\n", start + 1)] if start >= 0 else ""

    def has_prefix(self, prefix: str) -> bool:
        return f"\n{prefix}" in self._text


class Head(Table):
    """The declarations. An empty row sets them apart from the `extras`: exports, imports and groups."""

    __slots__ = ("_lines", "extras", "has_owned", "is_empty")

    def __init__(self, text: str) -> None:
        end = text.rfind("\n\n") + 1
        self._text, self.extras = text[:end], Table(text[end:])
        self._lines: list[str] | None = None
        self.is_empty = not text
        # One character is found many times faster than two.
        self.has_owned = OWNED_KEY in self._text and self.has_prefix(OWNED_KEY)

    def starting(self, prefix: str) -> Iterator[list[str]]:
        """Every field of each row whose key starts so."""
        return (line.split("\t") for line in self._split() if line.startswith(prefix))

    def row(self, position: int) -> list[str]:
        return self._split()[position].split("\t")[1:]

    def members(self, name: str) -> dict[str, list[list[str]]]:
        """For each parent, the fields of its declarations of this name. One pass serves every type of a file."""
        text, needle = self._text, f".{name}\t"
        found: dict[str, list[list[str]]] = {}
        position = text.find(needle)
        while position >= 0:
            start, end = text.rfind("\n", 0, position) + 1, text.find("\n", position)
            if "\t" not in (parent := text[start:position]):
                found.setdefault(parent, []).append(text[position + len(needle) : end].split("\t"))
            position = text.find(needle, end)
        return found

    def _split(self) -> list[str]:
        if self._lines is None:
            self._lines = self._text.split("\n")[1:-1]
        return self._lines


class Body:
    """The uses, sorted by name. An empty row sets them apart from the `extras`: aliases, imports and groups."""

    __slots__ = ("_end", "_text", "extras")

    def __init__(self, text: str) -> None:
        self._text, self._end = text, text.rfind("\n\n")
        self.extras = Table(text[self._end + 1 :])

    @property
    def is_empty(self) -> bool:
        return self._end <= 0

    def rows(self, name: str) -> list[list[str]]:
        """The marked term and the offsets of each use of the name."""
        text, needle, low, high = self._text, f"\n{name}\t", 0, self._end
        size = len(needle)
        while high - low > _SCANNED:
            middle = (low + high) // 2
            start = text.find("\n", middle)
            if start < high and text[start : start + size] < needle:
                low = start
            else:
                high = middle
        found = []
        start = text.find(needle, low, text.find("\n", high) + size) if high > 0 else -1
        while 0 <= start < self._end and text.startswith(needle, start):
            end = text.find("\n", start + 1)
            found.append(text[start + size : end].split("\t"))
            start = end
        return found

    def uses(self) -> Iterator[list[str]]:
        """The name, the marked term and the offsets of every use."""
        return (line.split("\t") for line in self._text[: self._end].split("\n")[1:])


class Places:
    __slots__ = ("_line_starts", "_owner_starts", "_owners")

    def __init__(self, packed: bytes) -> None:
        numbers = array("i", packed)
        lines_end = 1 + numbers[0]
        middle = (lines_end + len(numbers)) // 2
        self._line_starts = list(accumulate(numbers[1:lines_end], initial=0))
        self._owner_starts = list(accumulate(numbers[lines_end:middle]))
        self._owners = numbers[middle:]

    def span(self, lines: range) -> range:
        """The offsets on those lines."""
        return range(self._line_starts[lines.start - 1], self._line_starts[lines.stop - 1])

    def locate(self, offset: int) -> tuple[int, int, int]:
        """The line, the column and the enclosing ordinal."""
        line = bisect_right(self._line_starts, offset)
        owner = self._owners[bisect_right(self._owner_starts, offset) - 1]
        return line, offset - self._line_starts[line - 1] + 1, owner


def read_head(blob: bytes) -> Head:
    return Head(_part(blob, 0).decode())


def read_body(blob: bytes) -> Body:
    return Body(_part(blob, 1).decode())


def read_places(blob: bytes) -> Places:
    return Places(_part(blob, 2))


def _part(blob: bytes, position: int) -> bytes:
    if not blob:
        return b""
    head_size, body_size = _SIZES.unpack_from(blob)
    edges = _SIZES.size, _SIZES.size + head_size, _SIZES.size + head_size + body_size, len(blob)
    return zlib.decompress(blob[edges[position] : edges[position + 1]])
