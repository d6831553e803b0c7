"""The stored form of a file's facts: four parts, each unpacked only when it is needed.

The interface and the occurrences are rows of tab-separated text that start with a key, so one row is found by a
search and the rest are never parsed. In a row, a path is its root and then its steps,
each a tag and its text: `cart.total()`, where `cart: Cart`, has the callee `t:Cart`, `!`, `:total`.
Names must hold no control characters, which separate rows, fields and steps.
They are compressed. The layout and the text map are arrays of numbers, which are searched as they are stored.
"""

import struct
import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from hashlib import blake2b
from itertools import accumulate, chain
from operator import call
from typing import Any

from codepith.facts import paths
from codepith.facts.paths import FILE_SCOPE, AccessPath, Group, GroupKind, GroupRef, Member, Name, Space
from codepith.facts.records import (
    CONSTRUCTOR,
    Alias,
    Arity,
    Declaration,
    Flag,
    Glob,
    ImportedPath,
    Interface,
    Layout,
    Occurrence,
    Occurrences,
    Position,
    Region,
    RegionKind,
    Role,
    TextMap,
    Visibility,
)

_SIZES, _COUNTS = struct.Struct("<III"), struct.Struct("ii")
_SCANNED = 1000  # Searching this many characters is quicker than halving them again.
_MAX_DECODED_PATHS = 200_000
_MAX_ENCODED_PATHS = 4096  # A file's paths share their prefixes, and neighbouring files their names.
_STEP, _ITEM = "\x1f", "\x1e"
_build = (
    tuple.__new__
)  # Makes a named tuple from all of its fields, three times as quickly as its constructor.

# The key of a declaration's row is `parent.name`, with two exceptions.
_LOCAL, _OUT_OF_LINE = "~", "@"
_EXPORT, _GLOB_IMPORT, _SHARED_IMPORT, _GLOB_EXPORT, _INCLUDE, _PACKAGE = ">", "*", "*!", "**", "+", "&"
_GROUP = "#"
# The key of an occurrence's row is its name. These start with a space, since an operator is a name too.
_ALIAS, _IMPORT = " =", " +"

# A letter for each member, in order. A role in upper case is indirect.
_FLAG_TAGS = dict(zip(Flag, "vitgpocnqrwmexlb", strict=True))
_ROLE_TAGS = dict(zip(Role, "crwtboi", strict=True))
_SPACE_TAGS = dict(zip(Space, "vtf", strict=True))
_GROUP_TAGS = dict(zip(GroupKind, "|LYTMFN", strict=True))
_VISIBILITY_TAGS = dict(zip(Visibility, "fmp", strict=True))
_ROLES, _SPACES, _GROUP_KINDS, _VISIBILITIES = (
    dict[str, Any]((tag, member) for member, tag in tags.items())
    for tags in (_ROLE_TAGS, _SPACE_TAGS, _GROUP_TAGS, _VISIBILITY_TAGS)
)
_CONSTANTS: dict[str, AccessPath] = {
    "?": paths.UNKNOWN, "0": paths.NOTHING, "l": paths.LITERAL, "o": paths.OWN_MODULE, "p": paths.GLOBAL
}  # fmt: skip
_CONSTANT_TAGS = {path: tag for tag, path in _CONSTANTS.items()}


def _decode_optional(text: str) -> AccessPath | None:
    return _decode(text) if text else None


def _decode_number(text: str) -> int | None:
    return int(text) if text else None


@lru_cache(_MAX_DECODED_PATHS)
def _decode(text: str) -> AccessPath:
    """Each distinct path is built once, and shares its prefixes with the others."""
    base, _, last = text.rpartition(_STEP)
    tag, rest = last[0], last[1:]
    if tag in ".:":
        return Member(_decode(base), rest, tag == ":")
    if tag in _SPACES:
        context, _, name = rest.partition(":")
        scope, *blocks = context.split("*")
        numbers = tuple(tuple(map(int, block.split(","))) for block in blocks) if blocks else ()
        return Name(name, _SPACES[tag], int(scope) if scope else FILE_SCOPE, numbers)
    if tag in _CONSTANTS:
        return _CONSTANTS[tag]
    record, *readers = _RECORDS[tag]
    if not readers:
        return record(_decode(base))  # type: ignore[no-any-return]
    fields = map(call, readers, rest.split(":", len(readers) - 1))
    return record(_decode(base), *fields) if base else record(*fields)  # type: ignore[no-any-return]


@lru_cache(_MAX_ENCODED_PATHS)
def _encode(path: Any) -> str:
    record = type(path)
    if record is Name:
        name, space, scope, blocks, _ = path
        globs = "".join("*" + ",".join(map(str, block)) for block in blocks) if blocks else ""
        return f"{_SPACE_TAGS[space]}{'' if scope < 0 else scope}{globs}:{name}"
    if record is Member:
        base, name, is_called, _ = path
        return f"{_encode(base)}{_STEP}{':' if is_called else '.'}{name}"
    if record is paths.Constant:
        return _CONSTANT_TAGS[path]
    if isinstance(path, paths.Step):
        text, fields = f"{_encode(path.base)}{_STEP}{_TAGS[record]}", path[1:-1]  # type: ignore[index]
    else:
        text, fields = _TAGS[record], path[:-1]
    return text + ":".join(map(_encode_field, fields)) if fields else text


def _encode_field(value: object) -> str:
    return "" if value is None else _encode(value) if isinstance(value, AccessPath) else str(value)


# The other roots and steps. By tag: the record, then what reads each field but the base. Fields are joined by `:`.
_RECORDS: dict[str, tuple[Callable[..., Any], ...]] = {
    "d": (paths.DeclarationRef, int),
    "s": (paths.SelfRef, int),
    "c": (paths.SelfTypeRef, int),
    "u": (paths.SuperRef, int),
    "x": (paths.InjectedName, int, str),
    "m": (paths.ModuleRef, str),
    "g": (paths.TypeParameterRef, int, int, _decode),
    _GROUP: (GroupRef, int),
    "n": (paths.InnerNamespace, str),
    "k": (paths.Label, str),
    "K": (paths.Key, _decode),
    "/": (paths.Overloads, int),
    "(": (paths.Call,),
    "!": (paths.InstanceOf,),
    "<": (paths.TypeArguments, _decode_optional),
    "[": (paths.Index, _decode_optional),
    "*": (paths.Iterate,),
    "@": (paths.Unpack, int),
    "w": (paths.Enter,),
    "a": (paths.Unwrap,),
    "=": (paths.Evaluate,),
    "y": (paths.Provided,),
    "%": (paths.Parameter, int),
    "r": (paths.Result,),
    "e": (paths.Entry, str),
}
_TAGS: dict[object, str] = {record: tag for tag, (record, *_) in _RECORDS.items()}


def encode(
    interface: Interface, occurrences: Occurrences, layout: Layout, text_map: TextMap
) -> tuple[bytes, int]:
    """The stored facts, and the interface hash."""
    head, body = (
        "\n".join(["", *rows, ""]).encode()
        for rows in (_interface_rows(interface), _occurrence_rows(occurrences, len(interface.groups)))
    )
    parts = zlib.compress(head, 1), zlib.compress(body, 1), _layout_bytes(layout), _text_map_bytes(text_map)
    packed = b"".join((_SIZES.pack(*map(len, parts[:-1])), *parts))
    return packed, int.from_bytes(blake2b(head, digest_size=7).digest())


def _layout_bytes(layout: Layout) -> bytes:
    """The count of lines, their starts and the last one's end, where the enclosing symbol changes, and to which."""
    numbers = array("i", [len(layout.line_lengths), *accumulate(layout.line_lengths, initial=0)])
    numbers.extend(chain.from_iterable(zip(*layout.enclosing, strict=True)))
    return numbers.tobytes()


def _text_map_bytes(text_map: TextMap) -> bytes:
    """Two counts, the edges of the regions, the locals, the keys, then a byte for each region's kind."""
    regions, local_words, keys = text_map
    edges = [edge for region in regions for edge in region[:2]]
    numbers = array("i", [len(regions), len(local_words), *edges, *local_words, *keys])
    return numbers.tobytes() + bytes(region.kind for region in regions)


def _interface_rows(interface: Interface) -> list[str]:
    """The declarations in order, an empty row, then the rest."""
    rows = [*map(_declaration_row, interface.declarations), ""]
    rows += dict.fromkeys(f"{_EXPORT}{name}\t{_encode(path)}" for name, path in interface.exports)
    rows += (_glob_row(f"{_GLOB_IMPORT}{number}", each) for number, each in enumerate(interface.block_globs))
    rows += (_glob_row(_GLOB_IMPORT, each) for each in interface.glob_imports)
    rows += (f"{_SHARED_IMPORT}\t{_encode(each)}" for each in interface.shared_imports)
    rows += (f"{_GLOB_EXPORT}\t{_encode(each)}" for each in interface.glob_exports)
    rows += (f"{_INCLUDE}\t{each}" for each in interface.includes)
    rows += [f"{_PACKAGE}\t{interface.package}"] if interface.package else []
    return rows + _group_rows(interface.groups, 0)


def _declaration_row(declaration: Declaration) -> str:
    ordinal, name, kind, parent, flags, value, returns, owner, bases, parameter_types, arity = declaration
    key, tags = f"{parent}.{name}", ""
    if flags:
        key, tags = _key(name, parent, flags), "".join(sorted(map(_FLAG_TAGS.__getitem__, flags)))
    if arity:
        tags += f"/{arity.least}-{_encode_field(arity.most)}"
    return (
        f"{key}\t{ordinal}\t{name}\t{kind}\t{parent}\t{tags}\t{_encode(value) if value else ''}"
        f"\t{_encode(returns) if returns else ''}\t{_encode(owner) if owner else ''}"
        f"\t{_ITEM.join(map(_encode, bases)) if bases else ''}"
        f"\t{_ITEM.join(map(_encode, parameter_types)) if parameter_types else ''}"
    )


def _key(name: str, parent: int, flags: Collection[Flag]) -> str:
    if Flag.LOCAL in flags:
        return _LOCAL
    name = CONSTRUCTOR if Flag.NAMED_AS_TYPE in flags else name
    return _OUT_OF_LINE + name if Flag.OUT_OF_LINE in flags else f"{parent}.{name}"


def _decode_declaration(row: str) -> Declaration:
    """From a row without its key."""
    ordinal, name, kind, parent, tags, value, returns, owner, bases, parameter_types = row.split("\t")
    flags, arity = _decode_flags(tags)
    return _build(Declaration, (
        int(ordinal), name, kind, int(parent), flags, _decode(value) if value else None,
        _decode(returns) if returns else None, _decode(owner) if owner else None,
        _decode_list(bases), _decode_list(parameter_types), arity,
    ))  # fmt: skip


@cache
def _decode_flags(text: str) -> tuple[frozenset[Flag], Arity | None]:
    tags, _, counts = text.partition("/")
    least, _, most = counts.partition("-")
    flags = frozenset(flag for flag, tag in _FLAG_TAGS.items() if tag in tags)
    return flags, Arity(int(least), _decode_number(most)) if counts else None


@lru_cache(_MAX_DECODED_PATHS)
def _decode_list(text: str) -> tuple[AccessPath, ...]:
    return tuple(map(_decode, text.split(_ITEM))) if text else ()


def _glob_row(key: str, glob: Glob) -> str:
    return f"{key}\t{_encode(glob.source)}\t{'' if glob.scope < 0 else glob.scope}\t{'r' * glob.is_receiver}"


def _decode_glob(row: str) -> Glob:
    source, scope, mark = row.split("\t")
    return Glob(_decode(source), int(scope) if scope else FILE_SCOPE, bool(mark))


def _group_rows(groups: Sequence[Group], first: int) -> list[str]:
    return [
        f"{_GROUP}{number}\t{_GROUP_TAGS[kind]}{_ITEM.join(map(_encode, items))}"
        for number, (kind, items) in enumerate(groups, first)
    ]


def _occurrence_rows(occurrences: Occurrences, first_group: int) -> list[str]:
    """The occurrences sorted by name, an empty row, then the rest."""
    rows = sorted(
        f"{name}\t{_ROLE_TAGS[role].upper() if is_indirect else _ROLE_TAGS[role]}{_encode(path)}"
        f"\t{offsets[0] if len(offsets) == 1 else ' '.join(map(str, offsets))}"
        for (name, role, path, is_indirect), offsets in occurrences.offsets.items()
    )
    rows.append("")
    rows += (
        f"{_ALIAS}{original}\t{_encode(path)}\t{name}\t{_VISIBILITY_TAGS[visibility]}"
        for original, path, name, visibility in occurrences.aliases
    )
    rows += (f"{_IMPORT}\t{_encode(path)}\t{offset}" for path, offset in occurrences.imports)
    return rows + _group_rows(occurrences.groups, first_group)


def _rows(text: str, key: str, ending: str = "\t") -> list[str]:
    """The rest of each row that starts with this key and ending."""
    needle, found = f"\n{key}{ending}", []
    start = text.find(needle)
    while start >= 0:
        end = text.find("\n", start + 1)
        found.append(text[start + len(needle) : end])
        start = text.find(needle, end)
    return found


def _groups(text: str) -> list[str]:
    """Their rows, in order of number."""
    return text.split(f"\n{_GROUP}")[1:]


class StoredInterface:
    """An `Interface`, read by key."""

    def __init__(self, text: str) -> None:
        end = text.rfind("\n\n") + 1
        self._text, self._rest = text[:end], text[end:]
        self._lines: list[str] = []
        self._members: dict[str, dict[str, list[str]]] = {}
        self.is_empty = not text  # The language records no facts.
        # One character is found many times faster than two.
        self.has_out_of_line = _OUT_OF_LINE in self._text and f"\n{_OUT_OF_LINE}" in self._text

    def _split(self) -> list[str]:
        self._lines = self._lines or self._text.split("\n")[1:-1]
        return self._lines

    def _decoded(self, lines: Iterable[str]) -> list[Declaration]:
        return [_decode_declaration(line.partition("\t")[2]) for line in lines]

    def declaration(self, ordinal: int) -> Declaration:
        return _decode_declaration(self._split()[ordinal].partition("\t")[2])

    def declarations(self, kind: str | None = None) -> list[Declaration]:
        return self._decoded(line for line in self._split() if kind is None or line.split("\t")[3] == kind)

    def children(self, parent: int) -> list[Declaration]:
        """Those that a lookup by name finds inside a declaration."""
        return self._decoded(_rows(self._text, str(parent), "."))

    def has_children(self, parent: int) -> bool:
        return f"\n{parent}." in self._text

    def members(self, parent: int, name: str) -> list[Declaration]:
        """The children with this name. One pass serves every parent in the file."""
        by_parent = self._members.get(name)
        if by_parent is None:
            by_parent = self._members[name] = {}
            text, needle = self._text, f".{name}\t"
            position = text.find(needle)
            while position >= 0:
                start, end = text.rfind("\n", 0, position) + 1, text.find("\n", position)
                if "\t" not in (key := text[start:position]):
                    by_parent.setdefault(key, []).append(text[position + len(needle) : end])
                position = text.find(needle, end)
        rows = by_parent and by_parent.get(str(parent))
        return [_decode_declaration(row) for row in rows] if rows else []

    def out_of_line(self, name: str | None = None) -> list[Declaration]:
        if not self.has_out_of_line:
            return []
        if name is None:
            return self._decoded(_rows(self._text, _OUT_OF_LINE, ""))
        return list(map(_decode_declaration, _rows(self._text, _OUT_OF_LINE + name)))

    def exported(self, name: str) -> list[AccessPath]:
        return list(map(_decode, _rows(self._rest, _EXPORT + name)))

    @property
    def has_exports(self) -> bool:
        return f"\n{_EXPORT}" in self._rest

    @cached_property
    def glob_imports(self) -> list[Glob]:
        return list(map(_decode_glob, _rows(self._rest, _GLOB_IMPORT)))

    def block_glob(self, number: int) -> Glob:
        return _decode_glob(_rows(self._rest, f"{_GLOB_IMPORT}{number}")[0])

    @property
    def shared_imports(self) -> list[AccessPath]:
        return list(map(_decode, _rows(self._rest, _SHARED_IMPORT)))

    @property
    def glob_exports(self) -> list[AccessPath]:
        return list(map(_decode, _rows(self._rest, _GLOB_EXPORT)))

    @property
    def includes(self) -> list[str]:
        return _rows(self._rest, _INCLUDE)

    @cached_property
    def groups(self) -> list[str]:
        return _groups(self._rest)

    @property
    def package(self) -> str:
        return "".join(_rows(self._rest, _PACKAGE))


class StoredOccurrences:
    """`Occurrences`, read by name."""

    def __init__(self, text: str) -> None:
        self._text, self._end = text, text.rfind("\n\n")
        self._rest = text[self._end + 1 :]
        self.is_empty = self._end <= 0

    def named(self, name: str) -> list[Occurrence]:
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
            marked, offsets = text[start + size : end].split("\t")
            found.append(_decode_occurrence(name, marked, [*map(int, offsets.split())]))
            start = end
        return found

    def all(self, roles: Collection[Role] = tuple(Role), span: range | None = None) -> Iterator[Occurrence]:
        """Those with one of these roles, each with only its offsets in the span."""
        tags = {_ROLE_TAGS[role] for role in roles}
        for name, marked, places in self._split():
            if marked[0].lower() in tags:
                offsets = [at for at in map(int, places.split()) if span is None or at in span]
                if offsets:
                    yield _decode_occurrence(name, marked, offsets)

    def names(self) -> list[str]:
        return list(dict.fromkeys(name for name, _, _ in self._split()))

    def _split(self) -> Iterator[list[str]]:
        return (line.split("\t") for line in self._text[: self._end].split("\n")[1:])

    def aliases(self, original: str) -> list[Alias]:
        rows = [row.split("\t") for row in _rows(self._rest, _ALIAS + original)]
        return [Alias(original, _decode(path), name, _VISIBILITIES[tag]) for path, name, tag in rows]

    @cached_property
    def groups(self) -> list[str]:
        return _groups(self._rest)

    def imports(self) -> list[ImportedPath]:
        rows = [row.split("\t") for row in _rows(self._rest, _IMPORT)]
        return [ImportedPath(_decode(path), int(offset)) for path, offset in rows]


def _decode_occurrence(name: str, marked: str, offsets: list[int]) -> Occurrence:
    tag = marked[0]
    return _build(Occurrence, (name, _ROLES[tag.lower()], _decode(marked[1:]), tag.isupper(), offsets))


class StoredLayout:
    def __init__(self, packed: memoryview) -> None:
        numbers = packed.cast("i")
        lines_end = 2 + numbers[0]
        middle = (lines_end + len(numbers)) // 2
        self._line_starts = numbers[1:lines_end]
        self._changes, self._ordinals = numbers[lines_end:middle], numbers[middle:]

    def span(self, lines: range) -> range:
        """The offsets on those lines."""
        return range(self._line_starts[lines.start - 1], self._line_starts[lines.stop - 1])

    def locate(self, offset: int) -> Position:
        line = bisect_right(self._line_starts, offset)
        enclosing = self._ordinals[bisect_right(self._changes, offset) - 1]
        return _build(Position, (line, offset - self._line_starts[line - 1] + 1, enclosing))


class StoredTextMap:
    def __init__(self, packed: memoryview) -> None:
        regions, local_words = _COUNTS.unpack_from(packed) if packed else (0, 0)
        end, edges = len(packed) - regions, 2 * regions
        offsets = packed[_COUNTS.size : end].cast("i") if end > _COUNTS.size else memoryview(b"")
        self._kinds, self._edges = packed[end:], offsets[:edges]
        self._locals, self._keys = offsets[edges : edges + local_words], offsets[edges + local_words :]

    def region_at(self, offset: int) -> Region | None:
        """None in code."""
        number, is_inside = divmod(bisect_right(self._edges, offset), 2)
        if not is_inside:
            return None
        return Region(self._edges[2 * number], self._edges[2 * number + 1], RegionKind(self._kinds[number]))

    def is_local(self, offset: int) -> bool:
        return bisect_left(self._locals, offset) < bisect_right(self._locals, offset)

    def is_key(self, offset: int) -> bool:
        return bisect_left(self._keys, offset) < bisect_right(self._keys, offset)


class StoredFacts:
    """What `encode` packed, for one version of one file. Empty bytes stand for a file with no facts."""

    def __init__(self, packed: bytes) -> None:
        self._packed = packed
        self.interface = StoredInterface(self._text(0))

    @cached_property
    def occurrences(self) -> StoredOccurrences:
        return StoredOccurrences(self._text(1))

    @cached_property
    def layout(self) -> StoredLayout:
        return StoredLayout(self._part(2))

    @cached_property
    def text_map(self) -> StoredTextMap:
        return StoredTextMap(self._part(3))

    def group(self, reference: GroupRef) -> Group:
        number, shared = reference.number, self.interface.groups
        whole = shared[number] if number < len(shared) else self.occurrences.groups[number - len(shared)]
        row = whole.partition("\t")[2].removesuffix("\n")
        return Group(_GROUP_KINDS[row[0]], _decode_list(row[1:]))

    def _text(self, position: int) -> str:
        return zlib.decompress(self._part(position)).decode() if self._packed else ""

    def _part(self, position: int) -> memoryview:
        if not self._packed:
            return memoryview(b"")
        edges = *accumulate(_SIZES.unpack_from(self._packed), initial=_SIZES.size), len(self._packed)
        return memoryview(self._packed)[edges[position] : edges[position + 1]]
