"""The line that says which templates a handler renders."""

from codepith.graph.edges import EdgeKind
from codepith.model import Symbol
from codepith.tools.core.context import Call
from codepith.tools.wording import some_of

_NAMED = 3


def rendered_line(call: Call, symbol: Symbol) -> str:
    """`renders app/views/carts/show.html.erb`, or nothing."""
    if call.is_partial or symbol.file.id not in call.index.files_by_id:
        return ""
    edges = call.relations.outgoing(symbol, (EdgeKind.RENDER,))
    certain = {each.target.path: None for each in edges if each.certain}
    possible = {each.target.path: None for each in edges if each.target.path not in certain}
    lists = (("renders", certain), ("may render", possible))
    return "; ".join(f"{verb} {some_of(list(paths), _NAMED)}" for verb, paths in lists if paths)
