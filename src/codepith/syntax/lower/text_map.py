"""The text map: which parts of a file are comments, strings or markup, and which of its words are locals."""

from collections.abc import Iterator, Sequence

from codepith.facts.records import Region, RegionKind, TextMap
from codepith.syntax.lower.binder import Binder
from codepith.syntax.lower.captures import Captures
from codepith.syntax.lower.declarations import Declarations
from codepith.syntax.lower.layout import Lines
from codepith.syntax.parsing import Layer

_KINDS = {
    "text.comment": RegionKind.COMMENT,
    "text.string": RegionKind.STRING,
    "text.markup": RegionKind.MARKUP,
}


def map_text(
    injected: Sequence[Layer], declarations: Declarations, binder: Binder, reads: Sequence[int], lines: Lines
) -> TextMap:
    """`injected` are the layers, if they lie in markup. `reads` are the names that a local's binding explains."""
    captures = declarations.captures
    # `{ total }` in a pattern declares a local, but also reads a member, so being a local explains nothing.
    unexplained = {
        node.start_byte for name in ("ignore", "text.pattern_key") for node in captures.nodes(name)
    }
    local_words = sorted(binder.claimed.union(reads).difference(unexplained, declarations.named_at))
    keys = sorted(
        {node.start_byte for node in captures.nodes("text.key")}.union(
            each.offset for each in binder.local_members
        )
    )
    regions = list(_regions(injected, captures))
    if lines.is_ascii:
        return TextMap(regions, local_words, keys)
    convert = lines.to_characters
    return TextMap(
        [Region(convert(start), convert(end), kind) for start, end, kind in regions],
        [*map(convert, local_words)],
        [*map(convert, keys)],
    )


def _regions(injected: Sequence[Layer], captures: Captures) -> Iterator[Region]:
    found = [(*node.byte_range, kind) for name, kind in _KINDS.items() for node in captures.nodes(name)]
    if injected:
        edges = [0, *sorted(edge for layer in injected for edge in layer.root.byte_range), len(captures.text)]
        found += [(start, end, RegionKind.MARKUP) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    reached = 0
    for start, end, kind in sorted(found):
        if reached <= start < end:
            yield Region(start, end, kind)
            reached = end
