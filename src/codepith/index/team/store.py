"""Moves vectors between the team store and this machine.

Only `codepith index` writes. A server reads, on its background thread, so work in progress
never reaches the team. Without CODEPITH_STORE every method returns at once.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from codepith.embedding.store import VectorCache, text_hash
from codepith.index.cards import cards_of
from codepith.index.team.address import ACCESS_DENIED, MISSING_EXTRA, StoreFailed, store_address
from codepith.index.team.contact import Contact, LastContact
from codepith.index.team.link import PATIENCE_SECONDS, Stopped, TableProcess

if TYPE_CHECKING:
    from codepith.embedding.encoder import Encoder
    from codepith.index.index import Index
    from codepith.index.team.neighbours import Neighbours

ANN_FROM_CARDS = 100_000  # Below this, exact search is as quick.
RETRY_SECONDS = 300.0
_WORTH_A_FETCH = 500  # Fewer cards are embedded in the time that LanceDB takes to start.
_MAPPED_SHARE = 0.9  # Of the files. The rest, edited since, are searched exactly.
_KEYS_A_CALL = 8192
_TIDY_SECONDS = 1800.0
_READ_ONLY = "read-only"


class StoreStatus(NamedTuple):
    address: str
    refusal: str  # Why it is not used at all.
    contact: Contact | None
    fetched: int
    added: int
    uses_ann: bool

    @property
    def is_problem(self) -> bool:
        return bool(self.refusal) or (
            self.contact is not None and self.contact.problem not in ("", _READ_ONLY)
        )


class TeamStore:
    """A failure is never raised: it is kept for `status`, and the store is left alone for a while."""

    def __init__(self, index: "Index", cache: VectorCache) -> None:
        self._index, self._cache = index, cache
        self._address = self._refusal = ""
        self._fetched = self._added = 0
        self._retry_at = self._review_at = 0.0
        self._contact: LastContact | None = None
        self._is_well = False
        self.neighbours: Neighbours | None = None  # Set in a server, once a large tree can use the ANN index.
        if setting := index.workspace.settings.store:
            try:
                self._address = store_address(setting)
                self._contact = LastContact(index.workspace.cache_folder(), self._address)
            except StoreFailed as error:
                self._refusal = str(error)

    def status(self) -> StoreStatus | None:
        """None if no store is set. Never uses the network."""
        from importlib.util import find_spec

        if self._contact is None and not self._refusal:
            return None
        refusal = self._refusal or ("" if find_spec("lancedb") else MISSING_EXTRA)
        contact = self._contact.read() if self._contact else None
        uses_ann = self.neighbours is not None
        return StoreStatus(self._address, refusal, contact, self._fetched, self._added, uses_ann)

    def fetch(self, encoder: "Encoder", file_ids: Sequence[int], stop: Event, background: bool) -> None:
        """Copies into the local cache whatever the store has of these files' cards."""
        if not self._is_due():
            return
        missing: dict[bytes, None] = {}
        for keys in self._keys_in_rounds(file_ids, stop):
            wanted = [key for of_file in keys.values() for key in of_file]
            cached = self._cache.get_many(encoder.key, wanted)
            missing |= {key: None for key in wanted if key not in cached}
        if len(missing) < (_WORTH_A_FETCH if background and self._is_well else 1):
            return
        with self._guarded(), closing(TableProcess(self._index.workspace.environ, stop)) as link:
            self._open(link, encoder, create=not background)
            wanted = list(missing)
            for start in range(0, len(wanted), _KEYS_A_CALL):
                vectors = link.call("get", b"".join(wanted[start : start + _KEYS_A_CALL]))
                self._cache.put_many(encoder.key, vectors)
                self._fetched += len(vectors)

    def settle(self, encoder: "Encoder", stop: Event, background: bool) -> None:
        """After embedding: `codepith index` adds what the store lacks, and a server readies ANN search."""
        if not self._is_due() or stop.is_set():
            return
        with self._guarded():
            if not background:
                self._publish(encoder, stop)
            elif time.monotonic() >= self._review_at:
                self._review(encoder, stop)

    def give_up_ann(self, problem: str) -> None:
        """Search is exact until the next review."""
        self.close()
        self._fail(problem)

    def close(self) -> None:
        neighbours, self.neighbours = self.neighbours, None
        if neighbours is not None:
            neighbours.link.close()

    def _publish(self, encoder: "Encoder", stop: Event) -> None:
        with closing(TableProcess(self._index.workspace.environ, stop)) as link:
            count = self._open(link, encoder, create=True)
            added: set[bytes] = set()
            try:
                for vectors in self._unpublished(link, encoder, stop):
                    if vectors := {key: vector for key, vector in vectors.items() if key not in added}:
                        link.call("add", vectors)
                        added.update(vectors)
                        self._added += len(vectors)
                if added or count >= ANN_FROM_CARDS:
                    link.call("tidy", ANN_FROM_CARDS, seconds=_TIDY_SECONDS)
            except StoreFailed as error:
                if str(error) != ACCESS_DENIED or added:
                    raise
                self._record(count, _READ_ONLY)
            else:
                self._record(link.call("count"), "")

    def _unpublished(
        self, link: TableProcess, encoder: "Encoder", stop: Event
    ) -> Iterator[dict[bytes, bytes]]:
        """Read from the index, which still has the vectors that the cache has dropped."""
        size = encoder.dimensions
        query = "SELECT vectors FROM card_vectors WHERE file_id = ? AND model = ?"
        for keys in self._keys_in_rounds(self._file_ids(), stop):
            vectors: dict[bytes, bytes] = {}
            with self._index.store.reading() as db:
                for file_id, of_file in keys.items():
                    joined = db.execute(query, (file_id, encoder.key)).get or b""
                    if len(joined) == len(of_file) * size:
                        vectors |= {
                            key: joined[at * size : (at + 1) * size] for at, key in enumerate(of_file)
                        }
            row_ids = memoryview(link.call("locate", b"".join(vectors))).cast("q")
            yield {key: vectors[key] for key, row_id in zip(vectors, row_ids, strict=True) if row_id < 0}

    def _review(self, encoder: "Encoder", stop: Event) -> None:
        """Checks a store not known to be well, and maps a large tree's cards to its rows."""
        from codepith.index.team.neighbours import Neighbours

        with self._index.store.reading() as db:
            is_large = db.execute("SELECT total(cards) FROM term_files").get >= ANN_FROM_CARDS
        is_mapped = (
            self.neighbours is not None and self.neighbours.share_of(self._file_ids()) >= _MAPPED_SHARE
        )
        if self._is_well and (is_mapped or not is_large):
            return
        self._review_at = time.monotonic() + RETRY_SECONDS
        with ExitStack() as cleanup:
            link = cleanup.enter_context(closing(TableProcess(self._index.workspace.environ, stop)))
            self._open(link, encoder, create=False)
            if is_large and link.call("prepare_search", seconds=10 * PATIENCE_SECONDS):
                neighbours = Neighbours(link, self._keys_in_rounds(self._file_ids(), stop))
                neighbours.nearest(encoder.encode(["warm up"])[0], PATIENCE_SECONDS)
                cleanup.pop_all()
                self.close()
                self.neighbours = neighbours

    def _file_ids(self) -> list[int]:
        with self._index.store.reading() as db:
            return [file_id for (file_id,) in db.execute("SELECT file_id FROM term_files")]

    def _keys_in_rounds(self, file_ids: Sequence[int], stop: Event) -> Iterator[dict[int, list[bytes]]]:
        """The keys of each file's cards, in the order of its vectors."""
        remaining = iter(file_ids)
        while not stop.is_set():
            keys, count = {}, 0
            with self._index.store.reading() as db:
                for file_id in remaining:
                    keys[file_id] = [text_hash(text) for text in cards_of(db, file_id).values()]
                    if (count := count + len(keys[file_id])) >= _KEYS_A_CALL:
                        break
            if not keys:
                return
            yield keys

    def _open(self, link: TableProcess, encoder: "Encoder", *, create: bool) -> int:
        count: int = link.call("open", self._address, encoder.key, encoder.dimensions, create)
        self._record(count, "")
        self._is_well = True
        return count

    def _is_due(self) -> bool:
        return self._contact is not None and time.monotonic() >= self._retry_at

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except StoreFailed as error:
            self._fail(str(error))
        except Stopped:
            return

    def _fail(self, problem: str) -> None:
        self._is_well, self._retry_at = False, time.monotonic() + RETRY_SECONDS
        self._record(0, f"working locally: {problem}")

    def _record(self, vectors: int, problem: str) -> None:
        assert self._contact is not None
        self._contact.write(vectors, problem)
