"""Times codepith beside slimdex-mcp, codegraph and ripgrep, on copies of one repository, in one run."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import apsw

from benchmarks import client
from benchmarks.client import CODEPITH, Client
from benchmarks.lifetime import wait_until_ready
from benchmarks.measuring import (
    Table,
    compile_package,
    copy_tree,
    folder_bytes,
    git,
    likeliest_definition,
    median_seconds,
    run_quietly,
    seconds,
    unique_functions,
    wait_until_parsed,
)
from codepith.index.index import Index
from codepith.index.roles import Role
from codepith.index.vectors import Embedder
from codepith.index.words import split_words
from codepith.model import Symbol
from codepith.workspace.workspace import Workspace

SAMPLE = 100
SWITCHED_FILES = 200
COMMON_NAMES = ("get", "save", "__init__")
EMPTY_SERVER = [sys.executable, "-P", str(Path(__file__).with_name("empty_server.py"))]


class Run:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options, self.scratch, self.table = options, scratch, Table()
        self.ours, self.theirs = (
            copy_tree(options.repository, scratch / name) for name in ("ours", "theirs")
        )
        self.slimdex_index = self.codegraph_index = 0.0

    def codepith(self, **env: str) -> Client:
        return client.codepith(self.ours, **env)

    def slimdex(self) -> Client:
        return client.slimdex(self.options.slimdex, self.theirs)

    def first_index(self) -> None:
        """From the handshake to the reply of index_repo, with nothing cached. It leaves uses to idle work."""
        times: dict[str, list[float]] = {".codepith": [], ".slimdex": []}
        for _ in range(self.options.rounds):
            for folder in (self.ours / ".codepith", self.theirs / ".slimdex"):
                shutil.rmtree(folder, ignore_errors=True)
                with (
                    self.slimdex()
                    if folder.name == ".slimdex"
                    else self.codepith(
                        CODEPITH_MODEL="none", CODEPITH_CACHE_DIR=tempfile.mkdtemp(dir=self.scratch)
                    ) as server
                ):
                    times[folder.name].append(seconds(lambda: server.call("index_repo")))
        ours, self.slimdex_index = map(statistics.median, times.values())
        self.table.add("First index", ours, "slimdex", self.slimdex_index, 1.0)
        if self.options.codegraph:
            self.codegraph_index = seconds(
                lambda: client.index_with_codegraph(self.options.codegraph, self.theirs)
            )
            self.table.add("First index", ours, "codegraph", self.codegraph_index, 0.3)

    def vectors(self) -> None:
        source, before = embed(self.ours), cached_vectors()
        clone = copy_tree(self.options.repository, self.scratch / "clone")
        embed(clone)
        self.table.add(
            "Embedded by a second clone", cached_vectors() - before, "the first", before, 0, "cards"
        )
        if peer := self.codegraph_index:
            self.table.add("Vectors for source", source, "codegraph's index", peer, 2)
            self.table.add(
                "Vectors for everything", source + embed(clone, Role), "codegraph's index", peer, 5
            )

    def tools(self, ours: Client, theirs: Client, empty: Client, symbols: Sequence[Symbol]) -> None:
        def both(tool: str, items: Sequence[Any], arguments: Callable[[Any], dict[str, Any]]) -> list[float]:
            jobs = [
                lambda item, server=server: server.call(tool, **arguments(item)) for server in (ours, theirs)
            ]
            return median_seconds(items, *jobs)

        # Each tool gets its own names, so that none is answered from what another cached.
        bodies, references, texts, definitions, questions = (symbols[start::5] for start in range(5))
        for title, tool, key, sample, target in (
            ("A body", "get_symbol_context", "name", bodies, 0.1),
            ("References", "find_references", "name", references, 0.1),
            ("Text search", "search_code", "pattern", texts, 0.3),
        ):
            mine, peer = both(tool, sample, lambda symbol, key=key: {key: symbol.name})
            self.table.add(title, mine, "slimdex", peer, target)
        for name in COMMON_NAMES:
            # Given such a name alone, codepith would only list its definitions.
            target = likeliest_definition(self.ours, name)
            mine = seconds(
                partial(ours.call, "find_references", name=name, path=target.path, line=target.line)
            )
            peer = seconds(partial(theirs.call, "find_references", name=name))
            self.table.add(f"References to `{target.qualified}`", mine, "slimdex", peer, 1)
        [floor] = median_seconds(range(SAMPLE), lambda _: empty.call("nothing"))
        in_distinct_files = list({symbol.path: symbol for symbol in symbols}.values())[:SAMPLE]
        for title, tool, sample, arguments in (
            ("A range", "read_lines", bodies, lambda s: {"path": s.path, "start": s.line, "end": s.end_line}),
            ("A skeleton", "get_file_skeleton", in_distinct_files, lambda s: {"path": s.path}),
            ("A definition", "find_definition", definitions, lambda s: {"name": s.name}),
        ):
            mine, peer = both(tool, sample, arguments)
            against = "slimdex" if peer > 3 * floor else "3 empty calls"
            self.table.add(title, mine, against, max(peer, 3 * floor), 1)
        mine, peer = median_seconds(
            [" ".join(symbol.doc.split()[:8] or split_words(symbol.name)) for symbol in questions],
            lambda query: ours.call("code_search", query=query),
            lambda query: theirs.call("search_intent", query=query),
        )
        self.table.add("code_search", mine, "slimdex's search_intent", peer, 0.25)

    def footprint(self, ours: Client, symbols: Sequence[Symbol]) -> None:
        with client.codegraph(self.options.codegraph, self.theirs) as peer:
            for symbol in symbols[:20]:
                for tool, key in (("search", "query"), ("callers", "symbol"), ("explore", "query")):
                    peer.call(f"codegraph_{tool}", **{key: symbol.name})
            self.table.add("Memory when serving", ours.memory(), "codegraph", peer.memory(), 0.6, "bytes")
        sizes = folder_bytes(self.ours / ".codepith"), folder_bytes(self.theirs / ".codegraph")
        self.table.add("Index on disk", sizes[0], "codegraph", sizes[1], 0.5, "bytes")

    def changes(self, ours: Client) -> None:
        """From the end of a save, or of `git switch`, to an answer that shows it."""
        sample = unique_functions(self.ours, 10 * SWITCHED_FILES)
        paths = list(dict.fromkeys(self.ours / each.path for each in sample if each.path.endswith(".py")))
        paths = paths[:SWITCHED_FILES]

        def define(name: str, changed: Sequence[Path]) -> None:
            for path in changed:
                with path.open("a") as stream:
                    stream.write(f"\ndef {name}(): ...\n")

        def visible(name: str, count: int) -> float:
            started = time.perf_counter()
            reply = ours.call("find_definition", name=name, limit=1000)
            elapsed = time.perf_counter() - started
            assert reply.count(f"function {name}:") == count, reply
            wait_until_parsed(self.ours)
            time.sleep(1)
            return elapsed

        saves = []
        for number, path in enumerate(paths[:15]):
            define(f"saved_{number}", [path])
            saves.append(visible(f"saved_{number}", 1))
        saved = statistics.median(saves)
        self.table.add("A saved file visible", saved, "slimdex's index", self.slimdex_index, 0.02)

        git(self.ours, "init")
        git(self.ours, "add", ".")
        branches = [f"branch_{number}" for number in range(4)]
        for branch in branches:
            git(self.ours, "switch", "--create", branch)
            define(branch, paths)
            git(self.ours, "commit", "--all", "--message", branch)
        visible(branches.pop(), len(paths))
        switches = []
        for branch in branches:  # The server has seen none of them.
            git(self.ours, "switch", branch)
            switches.append(visible(branch, len(paths)))
        switched = statistics.median(switches)
        self.table.add(
            f"A switch of {len(paths)} files", switched, "slimdex's index", self.slimdex_index, 0.25
        )

    def start_up(self, symbols: Sequence[Symbol]) -> None:
        def handshake(start: Callable[[], Client]) -> float:
            started = time.perf_counter()
            with start():
                return time.perf_counter() - started

        pairs = [
            (handshake(self.codepith), handshake(lambda: Client(EMPTY_SERVER, self.ours))) for _ in range(7)
        ]
        mine, floor = map(statistics.median, zip(*pairs, strict=True))
        self.table.add("Start to handshake", mine, "an empty server", floor, 1.1)
        mine, peer = median_seconds(
            symbols[:20],
            lambda symbol: run_quietly(*CODEPITH, "-C", self.ours, "find-definition", symbol.name),
            lambda symbol: run_quietly(self.options.ripgrep, "-n", symbol.name, self.ours),
        )
        self.table.add("A CLI lookup, whole process", mine, "ripgrep", peer, 2.5)


def embed(root: Path, roles: Iterable[Role] = ()) -> float:
    """Seconds until these kinds of file have their vectors, and those that are embedded unasked."""
    with closing(Index(Workspace(root))) as index, closing(Embedder(index)) as embedder:
        index.refresh()
        embedder.ask_for(roles)
        started = time.perf_counter()
        assert embedder.embed_pending().complete
        return time.perf_counter() - started


def cached_vectors() -> int:
    [path] = Path(os.environ["CODEPITH_CACHE_DIR"]).glob("vectors-*.db")
    with closing(apsw.Connection(str(path))) as db:
        return int(db.execute("SELECT count(*) FROM vectors").get)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="Django's source distribution, unpacked")
    parser.add_argument("--slimdex", required=True, help="The command that starts its server")
    parser.add_argument("--codegraph", help="Its command. Without it, the rows against it are left out")
    parser.add_argument("--ripgrep", default="rg")
    parser.add_argument("--rounds", type=int, default=3, help="Of the first index")
    parser.add_argument(
        "--warm-vectors", action="store_true", help="Use the user's vector cache, and skip its rows"
    )
    options = parser.parse_args()
    compile_package()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CODEPITH_MODEL"] = subprocess.check_output([*CODEPITH, "model"], text=True).strip()
        os.environ["CODEPITH_DATA_DIR"] = f"{scratch}/data"
        run = Run(options, Path(scratch))
        run.first_index()
        if not options.warm_vectors:
            os.environ["CODEPITH_CACHE_DIR"] = f"{scratch}/cache"
        subprocess.run([*CODEPITH, "-C", run.ours, "index-repo"], check=True, capture_output=True)
        if options.warm_vectors:
            embed(run.ours)
        else:
            run.vectors()
        symbols = unique_functions(run.ours, 5 * SAMPLE)
        run.start_up(symbols)
        with run.codepith() as ours, run.slimdex() as theirs, Client(EMPTY_SERVER, run.ours) as empty:
            for server in (ours, theirs):
                server.call("index_repo")
                server.call("search_intent", query="warm up")
            wait_until_ready(ours)
            ours.call("search_intent", query="warm up")  # The first did without the model.
            run.tools(ours, theirs, empty, symbols)
            if options.codegraph:
                run.footprint(ours, symbols)
            run.changes(ours)


if __name__ == "__main__":
    main()
