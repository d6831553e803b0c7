"""Gives cards their vectors: from the cache if any clone has embedded that text, else from the model.

Source is always embedded. Tests, docs and the like are most of a tree's cards and add nothing to a search for code,
so they wait until a question asks for them, unless they are few.
"""

import time
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from threading import Event, Lock
from typing import TYPE_CHECKING, Any, NamedTuple

from codepith.cancellation import checkpoint
from codepith.embedding.loader import ModelLoader, ModelState
from codepith.embedding.store import VectorCache, text_hash
from codepith.index.cards import CARD_TOKENS, cards_of
from codepith.index.processes import lower_thread_priority, usable_cores
from codepith.index.roles import Role
from codepith.index.team.store import TeamStore

if TYPE_CHECKING:
    from codepith.embedding.encoder import Encoder
    from codepith.index.index import Index

_CARDS_A_ROUND = 512  # Between commits. The more cards, the fuller the batches of equal length.
_MOST_CARDS_A_STEP = 16  # Between checks on whether to stop.
_MOST_THREADS = 8
_FEW_CARDS = 1000  # A search embeds this many without waiting for the lease: they are the latest edits.
ALWAYS_EMBEDDED = {Role.SOURCE}
UNASKED_CARDS = 1000  # Other kinds of file are embedded unasked while they come to no more.


class VectorStatus(NamedTuple):
    model: str
    state: ModelState
    problem: str  # Why the state is FAILED.
    done: int
    total: int  # The cards that are to have vectors.
    over_limit: int = 0  # The cards that will get none, because of the `max_cards` setting.
    source_left: int = 0  # Of those still to do, the ones in source files.
    usual: frozenset[Role] = frozenset()  # The kinds of file that are embedded unasked.

    @property
    def complete(self) -> bool:
        """Nothing more will happen by waiting."""
        if self.state in (ModelState.OFF, ModelState.FAILED):
            return True
        return self.state == ModelState.READY and self.done >= self.total


class _Pending(NamedTuple):
    file_id: int
    cards: int


class Embedder:
    """One for each project. Thread-safe. It reads and writes outside any request's snapshot."""

    def __init__(self, index: "Index") -> None:
        self._index = index
        self._cache_folder = index.workspace.cache_folder()
        self.cache = VectorCache(self._cache_folder)
        self.team = TeamStore(index, self.cache)
        self._loader = ModelLoader(index.workspace.settings.model, self._cache_folder)
        self._switching = Lock()
        self.asked: frozenset[Role] = frozenset()

    @property
    def model(self) -> ModelLoader:
        with self._switching:
            if (setting := self._index.workspace.settings.model) != self._loader.setting:
                self._loader = ModelLoader(setting, self._cache_folder)
            return self._loader

    def encoder(self) -> "Encoder | None":
        """The model, if it is on disk and loads. Never uses the network. A server does without it meanwhile."""
        return self.model.encoder_if_loaded() if self._index.wake else self.model.encoder()

    def ask_for(self, roles: Iterable[Role]) -> None:
        """These kinds of file are embedded too, from now on."""
        if (wider := self.asked.union(roles)) != self.asked:
            self.asked = wider
            if self._index.wake:
                self._index.wake()

    def status(self) -> VectorStatus:
        if self._index.wake:
            self.model.encoder_if_loaded()  # So that a server is not called ready before a search can use it.
        return self._take_stock()[0]

    def embed_pending(
        self,
        stop: Event | None = None,
        progress: Callable[[VectorStatus], None] | None = None,
        background: bool = False,
    ) -> VectorStatus:
        """Downloads the model if need be, then embeds until done or stopped. A failure is in the status.

        In the background it runs at low priority, and returns at once if another process is embedding.
        """
        stop, report = stop or Event(), progress or (lambda status: None)
        if self.model.state == ModelState.MISSING:
            report(self.status()._replace(state=ModelState.DOWNLOADING))
        self.model.download(insist=not background)
        encoder = self.model.encoder()
        status, pending = self._take_stock()
        while encoder is not None and pending and not stop.is_set():
            lease = self._index.store.lease("embed")
            if lease.try_acquire():
                try:
                    self.team.fetch(encoder, [each.file_id for each in pending], stop, background)
                    self._embed_in_threads(encoder, stop, report, background)
                finally:
                    lease.release()
            elif background:
                break
            else:
                report(status)
                checkpoint()
                stop.wait(0.2)
            status, pending = self._take_stock()
        report(status)
        if encoder is not None:
            self.team.settle(encoder, stop, background)
        return status

    def catch_up(self, seconds: float) -> VectorStatus:
        """Embeds on the caller's thread for about that long, if the model is at hand."""
        encoder = self.encoder()
        status, pending = self._take_stock()
        if encoder is None or not pending:
            return status
        deadline = time.monotonic() + seconds
        lease = self._index.store.lease("embed") if status.total - status.done > _FEW_CARDS else None
        if lease is not None and not lease.try_acquire():
            return status
        try:
            for file_ids in _rounds(pending, _CARDS_A_ROUND // 4):
                self._embed_files(encoder, file_ids, lambda: time.monotonic() > deadline)
                if time.monotonic() > deadline:
                    break
        finally:
            if lease is not None:
                lease.release()
        return self.status()

    def close(self) -> None:
        self.team.close()
        self.cache.close()

    def _take_stock(self) -> tuple[VectorStatus, list[_Pending]]:
        """The files still to embed, source first, as far as the limit on cards allows."""
        model = self.model
        if model.state == ModelState.OFF:
            return VectorStatus(model.name, ModelState.OFF, "", 0, 0), []
        with self._index.store.reading() as db:
            by_role: list[Any] = db.execute(
                "SELECT role, sum(cards) FROM term_files GROUP BY role"
            ).fetchall()
            usual = _usual_roles(dict(by_role))
            roles = usual | self.asked
            rows: list[Any] = db.execute(
                "SELECT file_id, cards, role FROM term_files AS t WHERE ? >> role & 1 AND NOT EXISTS"
                " (SELECT 1 FROM card_vectors WHERE file_id = +t.file_id AND model = ?) ORDER BY role, file_id",
                (sum(1 << role for role in roles), model.key),
            ).fetchall()
        everything = sum(cards for role, cards in by_role if role in roles)
        done = total = everything - sum(row[1] for row in rows)
        limit, pending, source_left = self._index.workspace.settings.max_cards, [], 0
        for file_id, cards, role in rows:
            if total + cards <= limit:
                pending.append(_Pending(file_id, cards))
                total += cards
                source_left += cards if role == Role.SOURCE else 0
        status = VectorStatus(
            model.name, model.state, model.problem, done, total, everything - total, source_left, usual
        )
        return status, pending

    def _embed_in_threads(
        self, encoder: "Encoder", stop: Event, report: Callable[[VectorStatus], None], background: bool
    ) -> None:
        from concurrent.futures import ThreadPoolExecutor

        status, pending = self._take_stock()
        threads = min(usable_cores(), _MOST_THREADS)
        if background:  # Half the cores, but two at least: a lone thread gets little beside idle parsing.
            threads = max(threads // 2, min(threads, 2))
        abandoned = Event()

        def embed(file_ids: list[int]) -> int:
            return self._embed_files(encoder, file_ids, lambda: stop.is_set() or abandoned.is_set())

        pool = ThreadPoolExecutor(threads, "codepith-embed", lower_thread_priority if background else None)
        try:
            report(status)
            # Python finishes a pool's queue before it exits, so the queue is kept short.
            rounds = _rounds(pending, _CARDS_A_ROUND)
            running = deque(pool.submit(embed, each) for each in islice(rounds, threads + 1))
            while running and not stop.is_set():
                status = status._replace(done=status.done + running.popleft().result())
                report(status)
                checkpoint()
                running.extend(pool.submit(embed, each) for each in islice(rounds, 1))
        finally:
            abandoned.set()
            pool.shutdown(cancel_futures=True)

    def _embed_files(
        self, encoder: "Encoder", file_ids: Sequence[int], should_stop: Callable[[], bool]
    ) -> int:
        """Returns how many cards it finished. What was embedded before a stop stays in the cache."""
        with self._index.store.reading() as db:
            cards = {file_id: cards_of(db, file_id) for file_id in file_ids}
        texts = {text: text_hash(text) for of_file in cards.values() for text in of_file.values()}
        vectors = self._vectors_of(encoder, texts, should_stop)
        rows = [
            (
                file_id,
                encoder.key,
                array("H", of_file).tobytes(),
                b"".join(vectors[texts[t]] for t in of_file.values()),
            )
            for file_id, of_file in cards.items()
            if of_file and all(texts[text] in vectors for text in of_file.values())
        ]
        if rows:
            with self._index.store.writing() as db:
                db.executemany(
                    "INSERT OR IGNORE INTO card_vectors SELECT ?1, ?2, ?3, ?4 FROM term_files WHERE file_id = ?1",
                    rows,
                )
        return sum(len(cards[row[0]]) for row in rows)

    def _vectors_of(
        self, encoder: "Encoder", texts: dict[str, bytes], should_stop: Callable[[], bool]
    ) -> dict[bytes, bytes]:
        from codepith.embedding.encoder import pack

        stored = self.cache.get_many(encoder.key, list(texts.values()))
        vectors = {key: vector for key, vector in stored.items() if len(vector) == encoder.dimensions}
        missing = [text for text, key in texts.items() if key not in vectors]
        missing.sort(key=lambda text: encoder.count_tokens(text, CARD_TOKENS))
        computed: dict[bytes, bytes] = {}
        size = min(self._index.workspace.settings.batch_size, _MOST_CARDS_A_STEP)
        for start in range(0, len(missing), size):
            if should_stop():
                break
            step = missing[start : start + size]
            for text, vector in zip(step, pack(encoder.encode(step, CARD_TOKENS)), strict=True):
                computed[texts[text]] = vector.tobytes()
        self.cache.put_many(encoder.key, computed)
        return vectors | computed


def _usual_roles(cards: dict[int, int]) -> frozenset[Role]:
    usual, room = set(ALWAYS_EMBEDDED), UNASKED_CARDS
    for role in Role:
        if role not in usual and cards.get(role, 0) <= room:
            usual.add(role)
            room -= cards.get(role, 0)
    return frozenset(usual)


def _rounds(pending: Sequence[_Pending], size: int) -> Iterator[list[int]]:
    file_ids, cards = [], 0
    for each in pending:
        file_ids.append(each.file_id)
        cards += each.cards
        if cards >= size:
            yield file_ids
            file_ids, cards = [], 0
    if file_ids:
        yield file_ids
