"""Scores `code_search` as shipped, through the public API.

    python -m benchmarks.search LABELS CORPORA --work FOLDER [--whole] [--model none] [--misses]

The shipped weights were fitted on these questions. `benchmarks.search_fit` scores with repositories left out.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.search_cases import Case, Repository, Results, add_arguments, ndcg, repositories
from codepith import Project


def score(project: Project, repository: Repository, case: Case) -> dict[str, float]:
    data = project.call("code_search", query=case.query).data
    hits = [(repository.from_top(hit["path"]), hit["start_line"], hit["end_line"]) for hit in data["hits"]]
    weak = data["weak"] or not hits
    if case.category == "off topic":
        return {"off-topic called weak": weak}
    if case.category == "message":
        return {"message first": any(target.is_hit_by(*hit) for hit in hits[:1] for target in case.targets)}
    if case.symbols:
        found = any(
            case.is_answered_by(repository.from_top(hit["path"]), hit["name"]) for hit in data["hits"]
        )
        return {f"{case.category}, among the hits": found, f"{case.category}, called weak": weak}
    gain = ndcg(hits, case.targets)
    return {"NDCG@10": gain, f"{case.category} questions": gain, "labelled called weak": weak}


def run(repository: Repository, copy: Path) -> Iterator[tuple[Case, dict[str, float]]]:
    subprocess.run(
        [sys.executable, "-m", "codepith", "-C", copy, "index"], check=True, stdout=subprocess.DEVNULL
    )
    with Project(copy) as project:
        for case in repository.cases(copy):
            yield case, score(project, repository, case)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_arguments(parser)
    parser.add_argument("--whole", action="store_true", help="index whole repositories, with tests and docs")
    parser.add_argument("--model", default="", help="a value for CODEPITH_MODEL")
    parser.add_argument("--only", nargs="+", help="the names of the repositories to run")
    parser.add_argument(
        "--misses", action="store_true", help="list the labelled questions that score under 0.6"
    )
    arguments = parser.parse_args()
    os.environ["CODEPITH_MODEL"] = arguments.model
    results = Results()
    for repository in repositories(arguments.labels, arguments.corpora, whole=arguments.whole):
        if arguments.only and repository.name not in arguments.only:
            continue
        for case, figures in run(repository, repository.copy(arguments.corpora, arguments.work)):
            results.add(repository.name, figures)
            if arguments.misses and figures.get("NDCG@10", 1) < 0.6:
                print(f"{figures['NDCG@10']:.2f} {repository.name}: {case.query}")
    print(*results.lines(), sep="\n")


if __name__ == "__main__":
    main()
