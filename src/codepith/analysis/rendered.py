"""A file as a template, from which callers and tests can be walked as from any symbol."""

from codepith.graph.edges import EdgeKind
from codepith.graph.relations import Relations
from codepith.model import File, Symbol, template_symbol


def as_template(relations: Relations, file: File | None) -> Symbol | None:
    """None unless something renders the file."""
    symbol = template_symbol(file) if file and file.id > 0 else None
    return symbol if symbol and relations.edges_to([symbol], [EdgeKind.RENDER]) else None
