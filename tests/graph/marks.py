"""Reads the expectations in a fixture folder, and words the graph's answers the same way.

A mark ends the line that it describes: `cart.get()  #= certain Cart.get; possible Bag.get`. Where different
things share a qualified name, the file's name comes first: `certain util.js:parse`.
"""

import re
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

from codepith.graph.relations import Graph
from codepith.index.index import Index
from codepith.workspace.workspace import Workspace

FIXTURES = Path(__file__).parent / "fixtures"
MARK = re.compile(r"(?:#|//|--)= (.*)$")


@contextmanager
def opened(root):
    """A view of `root`, and a new graph's relations over it."""
    with closing(Index(Workspace(root))) as index, index.view() as view:
        yield view, Graph().over(view)


def expected_marks(folder):
    return {
        (path.relative_to(folder).as_posix(), number, mark.strip())
        for path in folder.rglob("*")
        if path.is_file()
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1)
        if (found := MARK.search(line))
        for mark in found[1].split(";")
    }


def observed_marks(view, relations):
    targets = []
    for _, file in sorted(view.files.items()):
        for symbol in view.symbols_in(file) if relations.is_resolved(file) else ():
            if symbol.kind != "extension" and not any(
                each in targets for each in relations.declarations(symbol)
            ):
                targets.append(symbol)
    homes = Counter(qualified for qualified, _ in {(each.qualified, each.path) for each in targets})
    marks = set()
    for symbol in targets:
        prefix = f"{symbol.path.rpartition('/')[2]}:" if homes[symbol.qualified] > 1 else ""
        for use in relations.incoming(symbol):
            marks.add(
                (
                    use.file.path,
                    use.location.line,
                    f"{'certain' if use.certain else 'possible'} {prefix}{symbol.qualified}",
                )
            )
    return marks
