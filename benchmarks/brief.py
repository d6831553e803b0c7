"""Times `brief` with 50 notes and with 5,000, on two copies of one repository, and measures its size."""

import argparse
import json
import os
import subprocess
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks import client
from benchmarks.client import CODEPITH
from benchmarks.measuring import (
    Table,
    compile_package,
    copy_tree,
    git,
    median_seconds,
    run_quietly,
    unique_functions,
)

FEW, MANY = 50, 5000
MOST_CHARACTERS = 2500
_ROUNDS = 21


def prepare(source: Path, root: Path, notes: int) -> Path:
    """A committed copy whose notes each name a function and a file. The newest notes are the same in both."""
    copy_tree(source, root)
    for command in (["init"], ["add", "-A"], ["commit", "-m", "Import"]):
        git(root, *command)
    functions = unique_functions(root, 1000)
    pairs = zip(cycle(functions), cycle(functions[::-1]), strict=False)
    texts = [
        f"`{first.qualified}` must run before anything reads {second.path}. Reordering them broke the release "
        f"in case {number}, and no test covers it, so check by running the whole import twice."
        for number, (first, second) in enumerate(islice(pairs, notes))
    ]
    sheet = "".join(json.dumps({"text": text}) + "\n" for text in reversed(texts))
    subprocess.run([*CODEPITH, "memory", "import", "-"], cwd=root, input=sheet.encode(), check=True)
    return root


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    source = parser.parse_args().repository
    compile_package()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(CODEPITH_MODEL="none", CODEPITH_CACHE_DIR=scratch, CODEPITH_DATA_DIR=scratch)
        many, few = (prepare(source, Path(scratch, str(count), source.name), count) for count in (MANY, FEW))
        with client.codepith(many) as with_many, client.codepith(few) as with_few:
            with_many.call("index_repo")
            with_few.call("index_repo")
            text = with_many.call("brief")
            served = median_seconds(
                range(_ROUNDS), lambda _: with_many.call("brief"), lambda _: with_few.call("brief")
            )
        cold = median_seconds(
            range(_ROUNDS),
            lambda _: run_quietly(*CODEPITH, "-C", many, "brief"),
            lambda _: run_quietly(*CODEPITH, "-C", few, "brief"),
        )
    assert f" of {MANY} notes" in text and " current" in text, text
    print(text, end="\n\n")
    table = Table()
    table.add(f"`brief` with {MANY:,} notes, in a server", served[0], f"{FEW} notes", served[1], 2)
    table.add("The same, as a terminal command", cold[0], f"{FEW} notes", cold[1], 2)
    print(f"\n{len(text):,} characters, of at most {MOST_CHARACTERS:,}.")


if __name__ == "__main__":
    main()
