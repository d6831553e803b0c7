"""Fits the weights of search/ranking.py, and scores each repository with weights fitted on the others.

    python -m benchmarks.search_fit LABELS CORPORA --work FOLDER

Each question is run once, and its signals are kept. Fitting and scoring then need no index.
"""

import argparse
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.search_cases import Case, Repository, Results, add_arguments, ndcg, repositories
from codepith.index.index import Index
from codepith.index.vectors import Embedder
from codepith.search import ranking
from codepith.search.corpus import Flags, Floats, Integers
from codepith.search.engine import Searcher
from codepith.search.hits import order
from codepith.search.ranking import Signals, Table, Weights
from codepith.search.signals import Measured
from codepith.workspace.workspace import Workspace

_SHRINKAGE = 3.0
_STEPS, _SETTLED = 40, 0.005
# The labelled questions lead. Our own keep the fit from forgetting symbols and messages.
_IMPORTANCE = {"by symbol": 0.5, "message": 0.5}
# Calling a real question weak is the worse mistake.
_FIT_IMPORTANCE = {"off topic": 0.8, "paraphrase": 0.5}


class Sample(NamedTuple):
    repository: Repository
    case: Case
    measured: Measured | None
    right: Flags  # By passage. For a question labelled by file, every passage of those files.


class Choice(NamedTuple):
    """Rows to choose among, of which any right one will do."""

    repository: str
    signals: Signals
    right: Flags
    importance: float


def collect(repository: Repository, copy: Path, model: str) -> Iterator[Sample]:
    index = Index(Workspace(copy, {**os.environ, "CODEPITH_MODEL": model}))
    embedder, searcher = Embedder(index), Searcher(index)
    with index.view() as view:
        if problem := embedder.embed_pending().problem:
            raise SystemExit(problem)
        for case in repository.cases(copy):
            measured = searcher.study(view, embedder, case.query, 10).measured
            if measured is None:
                yield Sample(repository, case, None, np.zeros(0, np.bool_))
                continue
            counts = measured.counts
            right = np.zeros(len(counts.file), np.bool_)
            for at, file in enumerate(measured.files):
                rows, path = np.flatnonzero(counts.file == at), repository.from_top(file.path)
                for target in (each for each in case.targets if each.path == path):
                    right[rows] |= (counts.start_line[rows] <= target.end_line) & (
                        target.start_line <= counts.end_line[rows]
                    )
                if any(f"/{path}".endswith("/" + each.partition(":")[0]) for each in case.symbols):
                    answers = [
                        each.ordinal
                        for each in view.symbols_in(file)
                        if case.is_answered_by(path, each.qualified)
                    ]
                    right[rows] = np.isin(counts.ordinal[rows], answers)
            slim = replace(counts, in_body=np.zeros(0), in_name=np.zeros(0))
            yield Sample(repository, case, replace(measured, counts=slim), right & measured.eligible)
    embedder.close()
    index.close()


def file_choices(samples: Sequence[Sample]) -> Iterator[Choice]:
    for repository, case, measured, right in samples:
        if measured is None or not right.any():
            continue
        files = np.logical_or.reduceat(right, measured.counts.first_of_file)
        if case.category in _IMPORTANCE:
            yield Choice(repository.name, measured.of_files, files, _IMPORTANCE[case.category])
            continue
        # Every labelled file should beat every unlabelled one.
        for file in np.flatnonzero(files):
            kept = ~files | (np.arange(len(files)) == file)
            yield Choice(repository.name, _rows(measured.of_files, kept), files[kept], 1 / files.sum())


def passage_choices(samples: Sequence[Sample]) -> Iterator[Choice]:
    for repository, case, measured, right in samples:
        if measured is not None and case.category in _IMPORTANCE:
            files = np.unique(measured.counts.file[right])
            for file in files:
                kept = measured.eligible & (measured.counts.file == file)
                yield Choice(repository.name, _rows(measured.of_passages, kept), right[kept], 1 / len(files))


def fit_choices(samples: Sequence[Sample], file_weights: Weights) -> Iterator[Choice]:
    """Logistic regression, as a choice between the best file and a row of zeros."""
    for repository, case, measured, _ in samples:
        if measured is not None:
            best = np.argmax(ranking.total(measured.of_files, file_weights))
            signals = {name: np.array([values[best], 0.0]) for name, values in measured.of_fit.items()}
            is_off = case.category == "off topic"
            yield Choice(
                repository.name,
                signals,
                np.array([not is_off, is_off]),
                _FIT_IMPORTANCE.get(case.category, 1),
            )


def _rows(signals: Signals, kept: Flags) -> Signals:
    return {name: values[kept] for name, values in signals.items()}


def fit(choices: Sequence[Choice], table: Table, has_meaning: bool) -> Weights:
    """Maximises the softmax probability of the right rows, by Newton's method. A weight of zero stays zero."""
    given = ranking.column(table, has_meaning)
    free = [name for name, weight in given.items() if weight and name not in ranking.SET_BY_HAND]
    fixed = {name: 0.0 if name in free else weight for name, weight in given.items()}
    blocks = [np.stack([each.signals[name] for name in free], axis=1).astype(np.float64) for each in choices]
    signals = np.concatenate([block - block.mean(axis=0) for block in blocks])
    offset = np.concatenate([ranking.total(each.signals, fixed) for each in choices])
    right = np.concatenate([each.right for each in choices])
    sizes = np.array([len(block) for block in blocks])
    starts, group = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(sizes)), sizes)
    importance = np.array([each.importance for each in choices])
    spread = np.maximum(signals.std(axis=0), 0.03)
    penalty = _SHRINKAGE * spread**2 * (np.array(free) != "base")

    def normalised(odds: Floats) -> Floats:
        shares: Floats = odds / np.add.reduceat(odds, starts)[group]
        return shares

    weights = np.zeros(len(free))
    for _ in range(_STEPS):
        scores = signals @ weights + offset
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[group]) + 1e-30
        chance, wanted = normalised(odds), normalised(odds * right)
        gradient = signals.T @ ((chance - wanted) * importance[group]) + penalty * weights
        expected = np.add.reduceat(signals * chance[:, None], starts)
        curvature = (signals.T * chance * importance[group]) @ signals - (expected.T * importance) @ expected
        step = np.linalg.solve(curvature + np.diag(penalty), gradient)
        weights -= step / max(1.0, 2 * float(np.abs(step * spread).max()))
        if np.abs(step).max() < _SETTLED:
            break
    return {**given, **dict(zip(free, np.round(weights, 1).tolist(), strict=True))}


class Fitted(NamedTuple):
    files: Weights
    passages: Weights
    fit: Weights


def fit_all(samples: Sequence[Sample], has_meaning: bool) -> Fitted:
    # Paraphrases avoid names on purpose, and would teach the ranking that names do not matter.
    natural = [each for each in samples if each.case.category != "paraphrase"]
    files = fit(list(file_choices(natural)), ranking.FILE_WEIGHTS, has_meaning)
    passages = fit(list(passage_choices(natural)), ranking.PASSAGE_WEIGHTS, has_meaning)
    return Fitted(files, passages, fit(list(fit_choices(samples, files)), ranking.FIT_WEIGHTS, has_meaning))


def score(sample: Sample, weights: Fitted) -> dict[str, float]:
    repository, case, measured, right = sample
    weak, rows, symbols = True, [], []
    if measured is not None:
        counts, files = measured.counts, ranking.total(measured.of_files, weights.files)
        weak = bool(ranking.total(measured.of_fit, weights.fit)[np.argmax(files)] < 0)

        def ranked(among: Integers, spread: bool) -> list[int]:
            passages = ranking.total(measured.of_passages, weights.passages)
            return [row for row, _ in order(files, passages, counts.file, among, spread)[:10]]

        rows = ranked(np.flatnonzero(measured.eligible), True)
        symbols = ranked(np.flatnonzero(measured.eligible & (counts.ordinal >= 0)), False)
        hits = [
            (
                repository.from_top(measured.files[counts.file[row]].path),
                counts.start_line[row],
                counts.end_line[row],
            )
            for row in rows
        ]
    if case.category == "off topic":
        return {"off-topic called weak": weak}
    if case.category == "message":
        return {"message first": bool(right[rows[:1]].any())}
    if case.symbols:
        tops = {f"in top {count}": bool(right[symbols[:count]].any()) for count in (1, 3, 8)}
        figures = {**tops, "among the hits": bool(right[rows].any()), "called weak": weak}
        return {f"{case.category}, {name}": value for name, value in figures.items()}
    return {"NDCG@10": ndcg(hits if measured else [], case.targets), "labelled called weak": weak}


def report(samples: Sequence[Sample], has_meaning: bool) -> Fitted:
    results = Results()
    for name in dict.fromkeys(each.repository.name for each in samples):
        weights = fit_all([each for each in samples if each.repository.name != name], has_meaning)
        for sample in (each for each in samples if each.repository.name == name):
            results.add(name, score(sample, weights))
    print("With the model" if has_meaning else "On words alone", "(each repository left out of its own fit)")
    print(*results.lines(), sep="\n")
    return fit_all(samples, has_meaning)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_arguments(parser)
    arguments = parser.parse_args()
    found = repositories(arguments.labels, arguments.corpora)
    columns = []
    for model in ("", "none"):
        samples = [
            each for one in found for each in collect(one, one.copy(arguments.corpora, arguments.work), model)
        ]
        columns.append(report(samples, has_meaning=not model))
    for title, with_model, without in zip(Fitted._fields, *columns, strict=True):
        print(f"Weights of {title}, fitted on every repository")
        for name in with_model:
            print(f'    "{name}": ({with_model[name]}, {without[name]}),')


if __name__ == "__main__":
    main()
