"""Scores `code_search` and `context_pack` on real bug reports and commit messages, beside BM25.

    python -m benchmarks.search_tasks TASKS MIRRORS --work FOLDER [--weights FILE] [--model none] [--embed KIND...]

The shipped weights were fitted on these tasks. With the file that `benchmarks.search_fit --save` writes, each
repository is ranked with weights fitted on the others. With `--embed`, the tasks are also scored with the cards of
source alone, and with those of each KIND beside them.
"""

import argparse
import json
import os
import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from unittest.mock import patch

from benchmarks.search_bm25 import Bm25
from benchmarks.search_cases import Results
from benchmarks.search_task_cases import (
    LONGEST_PACK,
    Task,
    add_task_arguments,
    checkouts,
    indexed,
    read_tasks,
)
from codepith import Project
from codepith.index import vectors
from codepith.index.roles import Role
from codepith.search.ranking import weights

_HEADING_OR_CODE = re.compile(r"^(?:(\d+): |(.+?):\d+-\d+ )", re.MULTILINE)


def score(project: Project, task: Task) -> dict[str, bool]:
    hits = project.call("code_search", query=task.query).data["hits"]
    figures = task.score_hits([(hit["path"], hit["start_line"], hit["end_line"]) for hit in hits])
    return {**figures, "pack": shows_a_change(project.call("context_pack", query=task.query).text, task)}


def shows_a_change(pack: str, task: Task) -> bool:
    path = ""
    for line, heading in _HEADING_OR_CODE.findall(pack):
        path = heading or path
        if line and int(line) in task.changed.get(path, ()):
            return len(pack) <= LONGEST_PACK
    return False


def embedding(roles: Iterable[Role]) -> AbstractContextManager[object]:
    """Exactly these kinds of file and source, however few cards the others have."""
    return patch.multiple(vectors, ALWAYS_EMBEDDED={Role.SOURCE, *roles}, UNASKED_CARDS=0)


def score_kinds(folder: Path, tasks: list[Task], roles: list[Role], model: str, results: Results) -> None:
    with embedding(roles), indexed(folder, tasks[0].base, model) as index, index.view() as view:
        cards = dict(view.db.execute("SELECT role, sum(cards) FROM term_files GROUP BY role"))
    scored: dict[Role, list[dict[str, bool]]] = {}
    for role in dict.fromkeys([Role.SOURCE, *roles]):
        if cards.get(role):
            with embedding([role]), Project(folder) as project:
                scored[role] = [score(project, task) for task in tasks]
        label = "source alone" if role is Role.SOURCE else f"with {role.name.lower()}"
        results.add(tasks[0].repository, {f"{label}, cards": cards.get(role, 0)})
        for task, figures in zip(tasks, scored.get(role, scored[Role.SOURCE]), strict=True):
            results.add(task.repository, {f"{label}, {name}": value for name, value in figures.items()})


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_task_arguments(parser)
    parser.add_argument("--work", type=Path, required=True, help="where to keep checkouts and indexes")
    parser.add_argument("--weights", type=Path, help="each repository's weights, fitted without it")
    parser.add_argument("--model", default="", help="a value for CODEPITH_MODEL")
    parser.add_argument("--only", nargs="+", help="the repositories to run, as owner/name")
    kinds = [role.name.lower() for role in Role]
    parser.add_argument("--embed", nargs="+", choices=kinds, default=[], help="kinds of file to try")
    given = parser.parse_args()
    os.environ["CODEPITH_MODEL"] = given.model
    left_out = json.loads(given.weights.read_text("utf-8")) if given.weights else None
    tasks = read_tasks(given.tasks, given.mirrors, given.work)
    tasks = [task for task in tasks if not given.only or task.repository in given.only]
    results, baseline = Results(), Bm25()
    for folder, at_base in checkouts(tasks, given.mirrors, given.work):
        with (
            indexed(folder, at_base[0].base, given.model) as index,
            index.view() as view,
        ):
            baseline.read(view)
        if left_out:
            weights.FILE_WEIGHTS.update(left_out[at_base[0].repository]["files"])
            weights.PASSAGE_WEIGHTS.update(left_out[at_base[0].repository]["passages"])
        with Project(folder) as project:
            for task in at_base:
                plain = task.score_files(baseline.rank(task.query))
                figures = score(project, task) | {f"BM25 {name}": value for name, value in plain.items()}
                results.add(
                    task.repository, {f"{task.kind}, {name}": value for name, value in figures.items()}
                )
        if given.embed:
            score_kinds(folder, at_base, [Role[kind.upper()] for kind in given.embed], given.model, results)
    print(*results.lines(), sep="\n")


if __name__ == "__main__":
    main()
