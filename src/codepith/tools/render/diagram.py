"""A graph of files as Mermaid text that renders whatever the names hold."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

# Mermaid reads quotes, backticks, `<`, `#`, `%%`, `$$`, `fa:fa-` and Markdown's marks even inside a label.
_UNSAFE = re.compile(r"[^\w ./()+,@=-]|(?<![^\W_])_|_(?![^\W_])|^[ +-]|(?<=\d)[.)](?= )")


class Edge(NamedTuple):
    source: str
    target: str
    certain: bool = True


def mermaid(nodes: Sequence[str], edges: Sequence[Edge]) -> Iterator[str]:
    """Names appear only as labels, so that none can be taken for a keyword or collide with another."""
    ids = {name: f"n{number}" for number, name in enumerate(nodes)}
    yield "```mermaid"
    yield "graph LR"
    for name, node in ids.items():
        label = _UNSAFE.sub(lambda match: f"#{ord(match[0])};", name)
        yield f'{node}["{label}"]'
    for edge in edges:
        yield f"{ids[edge.source]} {'-->' if edge.certain else '-.->'} {ids[edge.target]}"
    yield "```"
