"""The parcel: the statements that move with some symbols."""

from collections.abc import Iterator, Sequence

from codepith.edit.refactor.headers import below_header
from codepith.edit.refactor.move.mover import Mover, refusal
from codepith.model import Symbol
from codepith.syntax.source_file import Span


def cut_out(mover: Mover, symbols: Sequence[Symbol]) -> None:
    """Marks each one's statement as leaving its file, with its comments and decorators."""
    for symbol in symbols:
        outline = mover.outline(symbol.path)
        source, statement = outline.source, outline.statement_at(symbol.start)
        fellows = source.defined_in(*statement)
        if others := [each.name for each in fellows if each.qualified not in {s.qualified for s in symbols}]:
            raise refusal(
                f"{symbol.name} is declared in one statement with {others[0]}",
                f"Move them together, with {mover.together_with([*others, *mover.inseparable()])}",
            )
        if statement == outline.statements[0]:
            code = source.code_after(statement.start)
            above = below_header(source, symbol._replace(doc_start=statement.start, start=code), b"")
            statement = Span(above.doc_start, statement.end)
        cut_out_statement(mover, symbol.path, statement)
    mover.draft(mover.target)


def cut_out_statement(mover: Mover, path: str, statement: Span) -> None:
    draft = mover.draft(path)
    if not draft.is_cut(statement.end - 1):
        draft.cuts = list(_joined(draft.outline.text, sorted([*draft.cuts, statement])))


def _joined(text: bytes, spans: Sequence[Span]) -> Iterator[Span]:
    """Neighbours move as one piece, which keeps the gap between them."""
    piece = spans[0]
    for span in spans[1:]:
        if text[piece.end : span.start].strip():
            yield piece
            piece = span
        piece = Span(piece.start, span.end)
    yield piece
