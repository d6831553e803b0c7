"""What the frameworks' providers add to the CPU time of finding references, against a graph without them."""

import argparse
import random
import statistics
import time
from contextlib import closing
from pathlib import Path

from codepith.graph.edges import REFERENCES, EdgeKind
from codepith.graph.relations import Graph
from codepith.index.index import Index, Wait
from codepith.model import CALLABLE_KINDS
from codepith.workspace.workspace import Workspace

PLAIN = REFERENCES | {EdgeKind.WIRING, EdgeKind.CONTAINS}
SYMBOLS, ROUNDS = 30, 7


def milliseconds(index, view, symbols, plain: bool) -> tuple[float, float]:
    """For the first question to a new graph, and for all the others."""
    graph = Graph(index)
    if plain:
        graph = Graph(index, providers=[each for each in graph._providers if each.kinds <= PLAIN])
    relations, times = graph.over(view), []
    for symbol in symbols:
        started = time.process_time()
        relations.account(symbol)
        times.append((time.process_time() - started) * 1000)
    return times[0], sum(times[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("roots", type=Path, nargs="+")
    for root in parser.parse_args().roots:
        with closing(Index(Workspace(root.resolve()))) as index:
            index.refresh(Wait.TO_THE_END)
            with index.view() as view:
                files = sorted(
                    (each for each in view.files.values() if not each.is_test), key=lambda each: each.path
                )
                functions = [
                    each for file in files for each in view.symbols_in(file) if each.kind in CALLABLE_KINDS
                ]
                symbols = random.Random(1).sample(functions, SYMBOLS)
                rounds = [
                    [milliseconds(index, view, symbols, plain) for plain in (True, False)]
                    for _ in range(ROUNDS)
                ]
                on = ", ".join(Graph(index).over(view).frameworks()) or "no framework"
        first = statistics.median(ours[0] - plain[0] for plain, ours in rounds)
        ratio = statistics.median(ours[1] / plain[1] for plain, ours in rounds)
        print(
            f"{root.name} ({on}): the first question {first:+.1f} ms, the others {ratio:.2f} times",
            flush=True,
        )


if __name__ == "__main__":
    main()
