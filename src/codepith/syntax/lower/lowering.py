"""The steps of lowering, in order."""

from collections.abc import Sequence
from typing import NamedTuple

from codepith.facts.records import Interface, Layout, Occurrences, TextMap
from codepith.model import Symbol
from codepith.syntax.lower.binder import Binder
from codepith.syntax.lower.captures import QUERY, capture
from codepith.syntax.lower.declarations import Declarations
from codepith.syntax.lower.expressions import Expressions
from codepith.syntax.lower.interface import InterfaceBuilder
from codepith.syntax.lower.layout import Lines
from codepith.syntax.lower.occurrences import OccurrenceCollector
from codepith.syntax.lower.text_map import map_text
from codepith.syntax.parsing import Layer, has_query


class Lowered(NamedTuple):
    interface: Interface
    occurrences: Occurrences
    layout: Layout
    text_map: TextMap
    names: tuple[str, ...]  # The keys under which the index lists the file.


def lower(
    layers: Sequence[Layer], text: bytes, symbols: Sequence[Symbol], *, in_markup: bool = False
) -> Lowered | None:
    """The facts of a file, or None if it has no layer whose language has an `occurrences.scm`."""
    layers = [layer for layer in layers if has_query(layer.language, QUERY)]
    if not layers:
        return None
    lines, captures = Lines(text), capture(layers, text)
    declarations = Declarations(captures, symbols, [lines.name_offset(symbol) for symbol in symbols])
    expressions = Expressions(declarations)
    binder = Binder(declarations, expressions)
    binder.bind_all()
    builder = InterfaceBuilder(declarations, expressions)
    interface = builder.build()
    collector = OccurrenceCollector(declarations, expressions, binder)
    occurrences = collector.collect(builder.exports, len(interface.groups), lines)
    declarations.scopes.release()
    text_map = map_text(layers if in_markup else (), declarations, binder, collector.local_words, lines)
    return Lowered(interface, occurrences, lines.layout(symbols), text_map, collector.index_keys(occurrences))
