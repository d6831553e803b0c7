"""Runs a search. `call.service(Searcher)` is the one way in, for tools and for other packages."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from codepith.cancellation import checkpoint
from codepith.embedding.encoder import Encoder, Vectors
from codepith.index.index import Index
from codepith.index.roles import Role
from codepith.index.vectors import Embedder, VectorStatus
from codepith.index.view import IndexView
from codepith.model import File
from codepith.search.approximate import nearest_by_file
from codepith.search.corpus import Corpus, Flags
from codepith.search.lexicon import Lexicon, look_up
from codepith.search.meaning import CardMatrix
from codepith.search.mentions import mentions_in, with_exact_name
from codepith.search.question import Question, read_question
from codepith.search.ranking.hits import Hit, best_hits, is_weak
from codepith.search.ranking.signals import Cosines, Measured, measure
from codepith.search.shortlist import shortlist
from codepith.search.traces.locations import Location

_EMBEDDING_SECONDS = 0.2


class Scope(NamedTuple):
    """Narrows a search."""

    accepts: Callable[[File], bool] | None = None
    code_only: bool = False
    symbols_only: bool = False


EVERYTHING = Scope()


@dataclass(frozen=True)
class Answer:
    vectors: VectorStatus
    hits: list[Hit] = field(default_factory=list)
    is_weak: bool = False
    needs_english: bool = False  # The question seems to be in a language that the model cannot read.
    corrections: dict[str, str] = field(default_factory=dict)
    unknown_words: list[str] = field(default_factory=list)
    files_searched: int = 0
    terms: list[str] = field(default_factory=list)  # Of the question, the most telling first.
    frames: list[Location] = field(default_factory=list)  # Those in the project, innermost first.
    title: str = ""  # All of a short question.
    verbosity: float = 0.0  # 0 for a question of a few words, 1 for a report.


class Study(NamedTuple):
    """All that is known about a question before weights are applied."""

    question: Question
    lexicon: Lexicon
    measured: Measured | None  # None if no file matches.
    vectors: VectorStatus
    files_searched: int


class Searcher:
    """One for each project. Calls take turns, as they do at the index."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._corpus: tuple[int, Corpus] | None = None
        self._matrix: CardMatrix | None = None
        self._settled: tuple[tuple[int, str, int, frozenset[Role]], VectorStatus] | None = None

    def search(
        self,
        view: IndexView,
        embedder: Embedder,
        text: str,
        limit: int,
        scope: Scope = EVERYTHING,
        *,
        spread: bool = True,
    ) -> Answer:
        """The best passages. With `spread`, several files come before a second passage of any."""
        question, lexicon, measured, vectors, searched = self.study(view, embedder, text, limit, scope)
        hits = best_hits(view, lexicon, measured, limit, scope.symbols_only, spread) if measured else []
        encoder = embedder.encoder()
        understood = encoder is not None and encoder.is_multilingual
        return Answer(
            vectors=vectors,
            hits=hits,
            is_weak=measured is not None and is_weak(measured, question.seems_foreign and understood),
            needs_english=question.seems_foreign and not understood,
            corrections=lexicon.corrections,
            unknown_words=list(lexicon.absent.values()),
            files_searched=searched,
            terms=[lexicon.concepts[at] for at in np.argsort(-lexicon.shares, kind="stable")],
            frames=measured.mentions.frames if measured else [],
            title=question.title,
            verbosity=lexicon.verbosity,
        )

    def study(
        self, view: IndexView, embedder: Embedder, text: str, limit: int, scope: Scope = EVERYTHING
    ) -> Study:
        if self._corpus is None or self._corpus[0] != view.revision:
            self._corpus = view.revision, Corpus(view)
        corpus, question = self._corpus[1], with_exact_name(view, read_question(text))
        allowed = _allowed(view, corpus, scope)
        asked = _roles_asked_for(question, corpus, allowed)
        embedder.ask_for(asked)
        vectors, encoder = self._catch_up(view, embedder), embedder.encoder()
        lexicon = look_up(view, corpus, question, encoder.knows_word if encoder else lambda word: False)
        if not lexicon.concepts or not allowed.any():
            return Study(question, lexicon, None, vectors, int(allowed.sum()))
        checkpoint()

        mentions = mentions_in(view, corpus, question)
        query = nearest = None
        # Vectors that an earlier question asked for do not change the answer to this one.
        embedded = allowed & np.isin(corpus.roles, [*vectors.usual, *asked])
        if encoder is not None:
            query = _embedded(encoder, question, lexicon)
            # Tests are seldom the answer. Their words can still bring them in.
            wanted = embedded if Role.TEST in asked else embedded & (corpus.roles != Role.TEST)
            nearest = nearest_by_file(
                embedder.team,
                corpus,
                query,
                wanted,
                lambda files: self._loaded(encoder, corpus, files).best_by_file(corpus, query),
            )
        places = shortlist(view, corpus, question, lexicon, nearest, mentions.by_file(), allowed, limit)
        if not len(places):
            return Study(question, lexicon, None, vectors, int(allowed.sum()))
        cosines: Cosines = [None] * len(places)
        if encoder is not None and query is not None:
            matrix = self._loaded(encoder, corpus, embedded & np.isin(np.arange(corpus.size), places))
            cosines = [matrix.cosines(int(corpus.ids[at]), query) if embedded[at] else None for at in places]
        measured = measure(view, corpus, question, lexicon, places, cosines, mentions)
        return Study(question, lexicon, measured, vectors, int(allowed.sum()))

    def _catch_up(self, view: IndexView, embedder: Embedder) -> VectorStatus:
        state = view.revision, embedder.model.key, view.workspace.settings.max_cards, embedder.asked
        if self._settled is not None and self._settled[0] == state:
            return self._settled[1]
        status = embedder.catch_up(_EMBEDDING_SECONDS)
        self._settled = (state, status) if status.complete and embedder.encoder() else None
        return status

    def _loaded(self, encoder: Encoder, corpus: Corpus, wanted: Flags) -> CardMatrix:
        if self._matrix is None or self._matrix.model != encoder.key:
            self._matrix = CardMatrix(encoder.key, encoder.dimensions)
        self._matrix.load(self._index.store, corpus, wanted)
        return self._matrix


def _allowed(view: IndexView, corpus: Corpus, scope: Scope) -> Flags:
    allowed = corpus.lengths > 0
    if scope.code_only:
        allowed &= ~np.isin(corpus.roles, (Role.DOCS, Role.DATA))
    if scope.accepts is not None:
        allowed &= np.isin(corpus.ids, [file.id for file in view.files.values() if scope.accepts(file)])
    return allowed


def _roles_asked_for(question: Question, corpus: Corpus, allowed: Flags) -> frozenset[Role]:
    """Those that the question names, or all that there are to search if none is source."""
    present = frozenset(map(Role, np.unique(corpus.roles[allowed]).tolist()))
    return question.asks_for & present if Role.SOURCE in present else present


def _embedded(encoder: Encoder, question: Question, lexicon: Lexicon) -> Vectors:
    texts = question.for_model
    for word, correction in lexicon.corrections.items():
        texts = [text.replace(word, correction) for text in texts]
    summed: Vectors = encoder.encode(texts, queries=len(texts)).sum(axis=0)
    return summed / np.linalg.norm(summed)
