"""Fits the weights of search/ranking/weights.py, and scores each repository with weights fitted on the others.

    python -m benchmarks.search_fit LABELS CORPORA TASKS MIRRORS --work FOLDER [--save WEIGHTS]

Each question and task is run once, and its signals are kept. Fitting and scoring then need no index.
"""

import argparse
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.search_cases import Case, Repository, Results, add_arguments, ndcg, repositories
from benchmarks.search_regression import Choice, Regression
from benchmarks.search_task_cases import Task, add_task_arguments, checkouts, indexed, read_tasks
from codepith.index.index import Index
from codepith.index.vectors import Embedder
from codepith.index.view import IndexView
from codepith.search.corpus import Flags, Integers
from codepith.search.engine import Searcher
from codepith.search.ranking import weights
from codepith.search.ranking.hits import order
from codepith.search.ranking.signals import Measured
from codepith.search.ranking.weights import Signals, Table, blend, total
from codepith.workspace.workspace import Workspace

# Cases with one answer, and what each counts beside a labelled question. Paraphrases avoid names on purpose, and
# would teach the ranking that names do not matter.
_IMPORTANCE = {
    "issues": 1.0,
    "commits": 0.6,
    "by symbol": 0.5,
    "message": 0.3,
    "paraphrase": 0,
    "off topic": 0,
}
# Calling a real question weak is the worse mistake.
_FIT_IMPORTANCE = {"off topic": 0.8, "paraphrase": 0.5, "issues": 0.3, "commits": 0.3}
_PULL = 10.0


class Sample(NamedTuple):
    repository: str
    case: Case | Task
    paths: list[str]  # Of the measured files, from the repository's top.
    measured: Measured | None
    right: Flags  # By row. For a question labelled by file, every row of those files.

    @property
    def category(self) -> str:
        return self.case.kind if isinstance(self.case, Task) else self.case.category


class Fitted(NamedTuple):
    files: Table
    passages: Table
    fit: Table


def question_sample(view: IndexView, repository: Repository, case: Case, measured: Measured | None) -> Sample:
    if measured is None:
        return Sample(repository.name, case, [], None, np.zeros(0, np.bool_))
    rows, paths = measured.counts.rows, [repository.from_top(file.path) for file in measured.files]
    right = np.zeros(len(rows.file), np.bool_)
    for at, (file, path) in enumerate(zip(measured.files, paths, strict=True)):
        for target in (each for each in case.targets if each.path == path):
            right |= (
                (rows.file == at)
                & (rows.start_line <= target.end_line)
                & (target.start_line <= rows.end_line)
            )
        if any(f"/{path}".endswith("/" + each.partition(":")[0]) for each in case.symbols):
            answers = [
                each.ordinal for each in view.symbols_in(file) if case.is_answered_by(path, each.qualified)
            ]
            right |= (rows.file == at) & np.isin(rows.ordinal, answers)
    return Sample(repository.name, case, paths, _slim(measured), right)


def task_sample(task: Task, measured: Measured | None) -> Sample:
    if measured is None:
        return Sample(task.repository, task, [], None, np.zeros(0, np.bool_))
    rows = measured.counts.rows
    right = np.zeros(len(rows.file), np.bool_)
    for at, file in enumerate(measured.files):
        right[[rows.at_line(at, min(line, file.lines)) for line in task.changed.get(file.path, ())]] = True
    return Sample(task.repository, task, [file.path for file in measured.files], _slim(measured), right)


def _slim(measured: Measured) -> Measured:
    """Without its largest arrays, which only making signals and hits needs."""
    counts, none = measured.counts, np.zeros(0, np.int64)
    rows, matches = counts.rows._replace(of_line=none), counts.matches._make([none] * len(counts.matches))
    bare = replace(counts, rows=rows, matches=matches, in_body=none, in_name=none, line_lengths=none)
    return replace(measured, counts=bare)


def ask_questions(repository: Repository, copy: Path, model: str) -> Iterator[Sample]:
    with (
        closing(Index(Workspace(copy, {**os.environ, "CODEPITH_MODEL": model}))) as index,
        closing(Embedder(index)) as embedder,
        index.view() as view,
    ):
        if problem := embedder.embed_pending().problem:
            raise SystemExit(problem)
        searcher = Searcher(index)
        for case in repository.cases(copy):
            yield question_sample(
                view, repository, case, searcher.study(view, embedder, case.query, 10).measured
            )


def ask_tasks(index: Index, tasks: Sequence[Task]) -> Iterator[Sample]:
    with closing(Embedder(index)) as embedder, index.view() as view:
        searcher = Searcher(index)
        for task in tasks:
            yield task_sample(task, searcher.study(view, embedder, task.query, 10).measured)


def file_choices(samples: Sequence[Sample]) -> Iterator[Choice]:
    for sample in samples:
        if (measured := sample.measured) is None or not sample.right.any():
            continue
        files = np.logical_or.reduceat(sample.right, measured.counts.rows.first_of_file)
        if sample.category in _IMPORTANCE:
            importance = _IMPORTANCE[sample.category]
            yield Choice(sample.repository, measured.of_files, files, importance, measured.verbosity)
            continue
        # Every labelled file should beat every unlabelled one.
        for file in np.flatnonzero(files):
            kept = ~files | (np.arange(len(files)) == file)
            signals = _rows(measured.of_files, kept)
            yield Choice(sample.repository, signals, files[kept], 1 / files.sum(), measured.verbosity)


def passage_choices(samples: Sequence[Sample]) -> Iterator[Choice]:
    for sample in samples:
        if (measured := sample.measured) is not None and _IMPORTANCE.get(sample.category):
            files = np.unique(measured.counts.rows.file[sample.right & measured.eligible])
            for file in files:
                kept = measured.eligible & (measured.counts.rows.file == file)
                signals = _rows(measured.of_passages, kept)
                yield Choice(
                    sample.repository, signals, sample.right[kept], 1 / len(files), measured.verbosity
                )


def fit_choices(samples: Sequence[Sample], file_weights: Table) -> Iterator[Choice]:
    """Plain logistic regression, as a choice between the best file and a row of zeros."""
    for sample in samples:
        if (measured := sample.measured) is not None:
            best = np.argmax(total(measured.of_files, blend(file_weights, measured.verbosity)))
            signals = {name: np.array([values[best], 0.0]) for name, values in measured.of_fit.items()}
            is_off, importance = sample.category == "off topic", _FIT_IMPORTANCE.get(sample.category, 1)
            right = np.array([not is_off, is_off])
            yield Choice(sample.repository, signals, right, importance, not measured.has_meaning)


def _rows(signals: Signals, kept: Flags) -> Signals:
    return {name: values[kept] for name, values in signals.items()}


def score(sample: Sample, fitted: Fitted) -> dict[str, float]:
    _, case, paths, measured, right = sample
    weak, best, symbols, hits = True, [], [], []
    if measured is not None:
        rows, files = measured.counts.rows, total(measured.of_files, blend(fitted.files, measured.verbosity))
        passages = total(measured.of_passages, blend(fitted.passages, measured.verbosity))
        weak = bool(total(measured.of_fit, blend(fitted.fit, not measured.has_meaning))[np.argmax(files)] < 0)

        def ranked(among: Integers, spread: bool) -> list[int]:
            return [row for row, _ in order(measured, files, passages, among, spread)[:10]]

        best = ranked(np.flatnonzero(measured.eligible), True)
        symbols = ranked(np.flatnonzero(measured.eligible & (rows.ordinal >= 0)), False)
        hits = [(paths[rows.file[row]], rows.start_line[row], rows.end_line[row]) for row in best]
    if isinstance(case, Task):
        figures = {**case.score_hits(hits), "called weak": weak}
    elif case.category == "off topic":
        return {"off-topic called weak": weak}
    elif case.category == "message":
        return {"message first": bool(right[best[:1]].any())}
    elif case.symbols:
        tops = {f"in top {count}": bool(right[symbols[:count]].any()) for count in (1, 3, 8)}
        figures = {**tops, "among the hits": bool(right[best].any()), "called weak": weak}
    else:
        return {"NDCG@10": ndcg(hits, case.targets), "labelled called weak": weak}
    return {f"{sample.category}, {name}": value for name, value in figures.items()}


def fit_each(with_model: Sequence[Sample], by_words: Sequence[Sample]) -> dict[str, Fitted]:
    """By the repository that is left out. Under "" none is."""
    files = Regression(list(file_choices(with_model)), weights.FILE_WEIGHTS, _PULL)
    passages = Regression(list(passage_choices(with_model)), weights.PASSAGE_WEIGHTS, _PULL)
    fit = Regression(list(fit_choices([*with_model, *by_words], files.fit())), weights.FIT_WEIGHTS, 0)
    names = dict.fromkeys(["", *(each.repository for each in with_model)])
    return {name: Fitted(files.fit(name), passages.fit(name), fit.fit(name)) for name in names}


def report(with_model: Sequence[Sample], by_words: Sequence[Sample], fitted: dict[str, Fitted]) -> None:
    for title, samples in (("With the model", with_model), ("On words alone", by_words)):
        results = Results()
        for sample in samples:
            results.add(sample.repository, score(sample, fitted[sample.repository]))
        print(f"{title} (each repository left out of its own fit)", *results.lines(), sep="\n")
    for title, table in fitted[""]._asdict().items():
        print(f"Weights of {title}, fitted on every repository")
        print(*(f'    "{name}": {pair},' for name, pair in table.items()), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_arguments(parser)
    add_task_arguments(parser)
    parser.add_argument(
        "--save", type=Path, help="write each repository's weights, for benchmarks.search_tasks"
    )
    given = parser.parse_args()
    found = repositories(given.labels, given.corpora)
    with_model, by_words = (
        [each for one in found for each in ask_questions(one, one.copy(given.corpora, given.work), model)]
        for model in ("", "none")
    )
    for folder, tasks in checkouts(
        read_tasks(given.tasks, given.mirrors, given.work), given.mirrors, given.work
    ):
        with indexed(folder, tasks[0].base, "") as index:
            with_model += ask_tasks(index, tasks)
    fitted = fit_each(with_model, by_words)
    report(with_model, by_words, fitted)
    if given.save:
        given.save.write_text(json.dumps({name: each._asdict() for name, each in fitted.items()}), "utf-8")


if __name__ == "__main__":
    main()
