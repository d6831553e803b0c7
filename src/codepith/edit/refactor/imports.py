"""Adds imports where a person would put them, unless the file has them.

To a file with `import os` and `from shop import cart`, `from shop import tax` adds a name to the second line,
`import re` goes below the first, and `import os` changes nothing. The nearest module decides the block of
lines, and the alphabet the place in it, if that block is in order.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum, auto
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from codepith.edit.refactor.headers import is_header
from codepith.edit.source_change import FileEdit, TextEdit, followed_by, in_order, spliced, with_edits
from codepith.errors import UserError
from codepith.model import Kind
from codepith.syntax.questions.imports.statements import Preamble, Statement, preamble_of
from codepith.syntax.source_file import SourceFile, Span
from codepith.syntax.spec import spec_of

_SHORT_FORMS = ("{}", "{};", "import {}", "import {};", 'import "{}"')
_TYPE_ONLY = b"type"
_CELL_MARK = b"# %%"
_RELATIVE = re.compile(rb"\.|(?:crate|super|self)\b|[@~]/|[#$]")


class Origin(IntEnum):
    """In the order that their blocks usually have."""

    FIRST = auto()
    STANDARD = auto()
    LIBRARY = auto()
    PROJECT = auto()
    RELATIVE = auto()


class Written(NamedTuple):
    """An import, and the text that its spans refer to."""

    source: SourceFile
    found: Statement

    def text(self, span: Span) -> bytes:
        return self.source.text[span.start : span.end]

    def words(self, span: Span) -> bytes:
        return b" ".join(self.text(span).rstrip(b";").replace(b"'", b'"').split())

    def name(self, item: Span) -> bytes:
        return self.words(item).removeprefix(_TYPE_ONLY + b" ")

    def qualifier(self, name: bytes) -> bytes:
        """That of the statement, or of one name in it, as in `import { type Cart }`."""
        return (
            _TYPE_ONLY
            if b"%b %b" % (_TYPE_ONLY, name) in map(self.words, self.found.items)
            else self.found.qualifier
        )

    @property
    def comment(self) -> bytes:
        """The one that ends its line, such as `  # noqa`, with the space before it."""
        end = self.found.span.end
        rest = self.source.text[end : self.source.line_end(end)]
        return rest.rstrip() if self.source.code_after(end) >= end + len(rest) else b""

    @property
    def target(self) -> bytes:
        """What it is sorted by."""
        return self.found.module or self.words([*self.found.bindings, self.found.span][0])

    @property
    def parts(self) -> list[bytes]:
        return re.findall(rb"^\.+|[\w@-]+", self.target)

    @property
    def brings(self) -> set[tuple[bytes, bytes]]:
        """Each module, with a name that is taken from it."""
        found = self.found
        names = [*map(self.name, found.items), *(b"as " + self.words(each) for each in found.bindings)]
        return {(found.module, name) for name in names or [b"" if found.module else self.target]}

    @property
    def origin(self) -> Origin:
        if self.found.is_first or self.found.is_standard:
            return Origin.FIRST if self.found.is_first else Origin.STANDARD
        if _RELATIVE.match(self.target):
            return Origin.RELATIVE
        is_own = b"".join(self.parts[:1]).decode() in self.source.path.split("/")[:-1]
        return Origin.PROJECT if is_own else Origin.LIBRARY


def with_imports(edit: FileEdit, statements: Iterable[str]) -> FileEdit:
    """The edit, and then the imports that its result lacks. `fmt` will do for `import "fmt"`."""
    edit = edit._replace(edits=in_order(edit.source, edit.edits))
    for statement in statements:
        for wanted in _parsed(with_edits(edit.source, *edit.edits), statement):
            source = with_edits(edit.source, *edit.edits)
            for addition in reversed(_additions(source, _preamble(source), wanted)):
                edit = followed_by(edit, addition)
    return edit


def _preamble(source: SourceFile) -> Preamble:
    if (preamble := preamble_of(source)) is None:
        raise UserError(
            f"codepith knows no place for imports in {source.path}. Add the line with old and new."
        )
    return preamble


def _parsed(source: SourceFile, statement: str) -> list[Written]:
    language = _preamble(source).language
    opening = spec_of(language).parsing.opening_tag
    for form in _SHORT_FORMS:
        text = f"{opening}\n{form.format(statement.strip())}\n".replace("\r", "").encode()
        sent = SourceFile.of(source.path, language, text)
        imports = [] if sent.has_errors else _preamble(sent).imports
        rest = spliced(text, [TextEdit(*each.declaration, b"") for each in imports])[len(opening) :]
        if imports and re.fullmatch(rb"(?:import|[\s();]|(?://|#).*)*", rest):
            return [Written(sent, each) for each in imports]
    raise UserError(f"`{statement[:200]}` is not an import statement of {language}, so nothing was changed.")


def _additions(source: SourceFile, preamble: Preamble, wanted: Written) -> list[TextEdit]:
    present = [Written(source, each) for each in preamble.imports]
    _check_qualifiers(present, wanted)
    had = {name for each in present for name in each.brings}
    if wanted.brings <= had:
        return []
    # An import below other code may come too late for that code.
    starts = (each.start for each in source.symbols if each.kind != Kind.COMPONENT)
    first_code = next((start for start in starts if not _is_import(start, preamble)), None)
    present = [each for each in present if first_code is None or each.found.span.start < first_code]
    items = [span for span in wanted.found.items if (wanted.found.module, wanted.name(span)) not in had]
    bindings = {b"as " + wanted.words(span) for span in wanted.found.bindings}
    needs_line = bool(bindings - {name for module, name in had if module == wanted.found.module})
    if items and not needs_line and not wanted.comment and (host := _list_to_join(present, wanted)):
        return list(_joined(host, sorted(map(wanted.words, items), key=_item_order)))
    if not present:
        return [_first_import(source, preamble, wanted.text(wanted.found.declaration) + wanted.comment)]
    return [_beside(present, wanted, _without_others(wanted, items) + wanted.comment)]


def _check_qualifiers(present: Sequence[Written], wanted: Written) -> None:
    """A name that is imported only as a type cannot be imported again as a value, nor a private one as public."""
    for each in present:
        for _, name in each.brings & wanted.brings:
            if wanted.qualifier(name) not in (_TYPE_ONLY, each.qualifier(name)):
                line = each.source.line_of(each.found.span.start)
                raise UserError(
                    f"{each.source.path}:{line} imports that in another way, so nothing was changed. Edit it instead:\n"
                    f"{line}: {each.words(each.found.span).decode()[:200]}"
                )


def _is_import(offset: int, preamble: Preamble) -> bool:
    """Also a symbol that is none of the code: `const fs = require("fs")`, or a namespace round the imports."""
    return offset < preamble.header_end or any(
        each.span.start <= offset < each.span.end for each in preamble.imports
    )


def _list_to_join(present: Sequence[Written], wanted: Written) -> Written | None:
    """None also where each name has a line of its own, as two such lines for one module show."""
    lists = [each for each in present if each.found.has_list]
    keys = [(each.found.module, each.found.qualifier) for each in lists]
    is_one_each = len(set(keys)) < len(keys) and all(len(each.found.items) == 1 for each in lists)
    key = (wanted.found.module, wanted.found.qualifier)
    return lists[keys.index(key)] if key in keys and not is_one_each else None


def _item_order(name: bytes) -> tuple[int, bytes]:
    """Constants, types and then functions, as isort has them."""
    return (0 if name.isupper() and len(name) > 1 else 1 if name[:1].isupper() else 2), name.lower()


def _joined(host: Written, names: Sequence[bytes]) -> Iterator[TextEdit]:
    source, items = host.source, host.found.items
    listed = list(map(host.words, items))
    order = next(
        (key for key in (_item_order, bytes.lower, bytes) if listed == sorted(listed, key=key)), None
    )
    own_lines = all(not source.text[source.line_start(each.start) : each.start].strip() for each in items)
    gap = b"\n" + source.indent_at(items[0].start) if own_lines else b" "
    places: dict[int, list[bytes]] = {}
    for name in sorted(names, key=order) if order else names:
        position = sorted([*listed, name], key=order).index(name) if order else len(items)
        places.setdefault(position, []).append(name)
    for position, added in places.items():
        if position < len(items):
            start = items[position].start
            yield TextEdit(start, start, b"".join(name + b"," + gap for name in added))
            continue
        start, end = items[-1].end, source.line_end(items[-1].end)
        rest = source.text[start:end]
        if own_lines and rest.startswith(b",") and source.code_after(start + 1) > end:
            yield TextEdit(end, end, b"".join(gap + name + b"," for name in added))
        else:
            yield TextEdit(start, start, b"".join(b"," + gap + name for name in added))


def _without_others(wanted: Written, kept: Sequence[Span]) -> bytes:
    """The statement, less the names of its list that the file has."""
    span, items = wanted.found.span, wanted.found.items
    if len(kept) == len(items):
        return wanted.text(span)
    head, tail = wanted.text(Span(span.start, items[0].start)), wanted.text(Span(items[-1].end, span.end))
    return head + b", ".join(map(wanted.text, kept)) + (tail if kept else tail.lstrip(b","))


def _first_import(source: SourceFile, preamble: Preamble, text: bytes) -> TextEdit:
    if source.spec.edits.preamble and not text.startswith(b"import"):
        text = b"import " + text  # It was sent inside a group.
    if preamble.header_end:
        end = source.line_end(preamble.header_end)
        is_crowded = source.text[end + 1 : source.line_end(end + 1)].strip()
        return TextEdit(end, end, b"\n\n" + text + (b"\n" if is_crowded else b""))
    start = _above_comments(source, preamble.code_start)
    if source.text[source.line_start(start) : start].strip():  # After `<script>`, or an unended comment.
        return TextEdit(start, start, b"\n" + text + b"\n")
    start, has_code = source.line_start(start), source.text[start:].strip()
    return TextEdit(start, start, source.indent_at(start) + text + (b"\n\n" if has_code else b"\n"))


def _above_comments(source: SourceFile, offset: int) -> int:
    """Where the comments that lead straight to this code start. Those that open the file are the file's own."""
    inline = source.comment_at(line := source.line_start(offset))
    if inline and inline.start == line and not is_header(source.text[line:offset]):
        offset = inline.start  # It is part of the code's line, as in `/* @internal */ export …`.
    start = offset
    while (above := source.line_start(start) - 1) > 0 and (comment := source.comment_at(above - 1)):
        is_cell_mark = source.text.startswith(_CELL_MARK, comment.start)
        if is_cell_mark or source.text[source.line_start(comment.start) : comment.start].strip():
            break
        start = comment.start
    is_doc = any(each.doc_start == start < each.start for each in source.symbols[:1])
    return start if start or (is_doc and not is_header(source.text[:offset])) else offset


def _beside(present: Sequence[Written], wanted: Written, text: bytes) -> TextEdit:
    source = present[0].source
    neighbour, is_after, is_apart = _place(present, wanted)
    span, gap = neighbour.found.declaration, b"\n\n" if is_apart else b"\n"
    if neighbour.found.group:
        both = [neighbour.text(neighbour.found.span), text][:: 1 if is_after else -1]
        head, _, tail = neighbour.found.group.encode().partition(b"{}")
        return TextEdit(*span, head + (gap + head.rpartition(b"\n")[2]).join(both) + tail)
    indent = source.indent_at(span.start)
    if not is_after:
        start = _above_comments(source, span.start)
        return TextEdit(start, start, text + gap + indent)
    end = source.line_end(span.end)
    if source.code_after(span.end) < end:  # Code shares the line, and a comment would swallow it.
        end, text = span.end, text.removesuffix(wanted.comment)
    return TextEdit(end, end, gap + indent + text)


def _place(present: Sequence[Written], wanted: Written) -> tuple[Written, bool, bool]:
    """The import to stand beside, whether after it, and whether a blank line parts the two."""

    def kinship(other: Written) -> tuple[bool, int]:
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(other.parts, wanted.parts, strict=False))
        return other.found.qualifier == wanted.found.qualifier, len(list(shared))

    blocks = _blocks(present)
    kin = [each for each in present if each.origin == wanted.origin]
    if not kin and wanted.origin in (Origin.LIBRARY, Origin.PROJECT):
        kin = [each for each in present if each.origin == Origin.PROJECT and len(blocks) == 1]
    if not kin:
        earlier = [each for each in present if each.origin < wanted.origin]
        has_blocks = len(blocks) > 1 or any(each.origin <= Origin.STANDARD for each in (wanted, *present))
        return (earlier[-1] if earlier else present[0]), bool(earlier), has_blocks
    nearest = max(kin, key=kinship)
    block = [each for each in next(block for block in blocks if nearest in block) if each in kin]
    by_text = sorted([*block, wanted], key=lambda each: each.words(each.found.span))  # This settles ties.
    for order in _ORDERS:
        if block == sorted(block, key=order):
            position = sorted(by_text, key=order).index(wanted)
            return block[max(position - 1, 0)], position > 0, False
    closest = [each for each in block if kinship(each) == kinship(nearest)]
    earlier = [each for each in closest if each.target <= wanted.target]
    return (earlier or closest[:1])[-1], bool(earlier), False


def _plain_first(each: Written) -> tuple[bool, bytes]:
    """Python's `import b` goes before `from a import c`."""
    return bool(each.found.module), each.target.lower()


def _deepest_first(each: Written) -> list[bytes]:
    """`../a` before `./a`, and `a/b` before `a`, as eslint has them."""
    return [*each.target.lower().replace(b"..", b"!").split(b"/"), b"~"]


_ORDERS: tuple[Callable[[Written], Any], ...] = (
    lambda each: (bool(each.found.module), each.target),
    _plain_first,
    lambda each: each.target.lower(),
    _deepest_first,
)


def _blocks(present: Sequence[Written]) -> list[list[Written]]:
    blocks = [[present[0]]]
    for above, below in pairwise(present):
        if b"\n\n" in above.text(Span(above.found.span.end, below.found.span.start)):
            blocks.append([])
        blocks[-1].append(below)
    return blocks
