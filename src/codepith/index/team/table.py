"""One model's table in LanceDB. Only the child process imports this.

Writers only append, which never conflicts. Two that add one text at once leave two rows: readers take the
first, and `tidy` removes the second.
"""

import os
from datetime import timedelta
from typing import Any

import lancedb
import numpy as np
import pyarrow as pa
from lancedb.index import IvfSq
from numpy.typing import NDArray

from codepith.index.team.address import StoreFailed

_KEY_BYTES = 16
_KEY = f"S{_KEY_BYTES}"
_INDEX = "nearest"
# LanceDB splits partitions as the table grows. Rerun benchmarks.ann after a change.
_PARTITIONS, _PROBES = 256, 96
_ROWS_A_FRAGMENT, _SPARE_FRAGMENTS = 4096, 16
_ROWS_A_DELETE = 20_000
_OLD_VERSIONS = timedelta(hours=1)  # Another machine may still be reading one.
_S3_OPTIONS = {"connect_timeout": "3s", "client_max_retries": "1", "client_retry_timeout": "5"}


class Table:
    """Keys and vectors come and go as joined bytes. It reads the version that it opened, or last wrote."""

    def __init__(self, address: str, model: str, dimensions: int, create: bool) -> None:
        is_folder = not address.startswith("s3://")
        if is_folder and not create and not os.path.isdir(address):
            raise StoreFailed("the folder does not exist")
        self._db = lancedb.connect(address, storage_options=None if is_folder else _S3_OPTIONS)
        self._name, self._dimensions = f"cards-1-{model}", dimensions
        self._table: Any = None
        self._keys: NDArray[np.bytes_] = np.zeros(0, _KEY)  # Sorted, each once.
        self._row_ids: NDArray[np.int64] = np.zeros(0, np.int64)  # Of each key's first row.
        try:
            self._table = self._db.open_table(self._name)
        except ValueError as error:
            if "not found" not in str(error):
                raise
            self._db.list_tables(limit=1)  # A missing bucket reads as a missing table, but cannot be listed.
        else:
            self._read_keys()

    def count(self) -> int:
        return len(self._keys)

    def locate(self, keys: bytes) -> bytes:
        """Each key's row id as an int64, or -1."""
        wanted = np.frombuffer(keys, _KEY)
        if not len(self._keys):
            return np.full(len(wanted), -1, np.int64).tobytes()
        at = np.minimum(np.searchsorted(self._keys, wanted), len(self._keys) - 1)
        return np.where(self._keys[at] == wanted, self._row_ids[at], -1).astype(np.int64).tobytes()

    def get(self, keys: bytes) -> dict[bytes, bytes]:
        row_ids = np.frombuffer(self.locate(keys), np.int64)
        if not (found := np.unique(row_ids[row_ids >= 0]).tolist()):
            return {}
        rows = self._table.take_row_ids(found).select(["key", "packed"]).to_arrow()
        return dict(zip(rows["key"].to_pylist(), rows["packed"].to_pylist(), strict=True))

    def add(self, vectors: dict[bytes, bytes]) -> None:
        floats = np.frombuffer(b"".join(vectors.values()), np.int8).astype(np.float32) / 128
        rows = pa.table(
            {
                "key": pa.array(list(vectors), pa.binary(_KEY_BYTES)),
                # Clones fetch the packed form, a quarter of the size. LanceDB indexes only floats.
                "packed": pa.array(list(vectors.values()), pa.binary(self._dimensions)),
                "vector": pa.FixedSizeListArray.from_arrays(pa.array(floats), self._dimensions),
            }
        )
        if self._table is None:
            try:
                self._table = self._db.create_table(self._name, schema=rows.schema, exist_ok=True)
            except Exception as error:
                try:  # Another writer may have made it meanwhile.
                    self._table = self._db.open_table(self._name)
                except ValueError:
                    raise error from None
        self._table.add(rows)

    def tidy(self, index_from: int) -> None:
        """After writing: drops repeated rows, merges small files, and keeps the ANN index up to date."""
        for attempts_left in (2, 1, 0):
            try:
                return self._tidy(index_from)
            except Exception as error:
                if not attempts_left or "conflict" not in str(error).lower():
                    raise
        return None

    def prepare_search(self) -> bool:
        """Whether an index covers every row. It is read into memory, so that a query needs no network."""
        if not self._has_index() or self._table.index_stats(_INDEX).num_unindexed_rows:
            return False
        self._table.prewarm_index(_INDEX)
        return True

    def nearest(self, query: bytes, count: int) -> tuple[bytes, bytes]:
        """Row ids as int64 and cosines as float32, nearest first."""
        search = self._table.search(np.frombuffer(query, np.float32), vector_column_name="vector")
        search = search.distance_type("cosine").nprobes(_PROBES).select(["_distance"]).with_row_id(True)
        rows = search.limit(count).to_arrow()
        cosines = 1 - rows["_distance"].to_numpy()
        return rows["_rowid"].to_numpy().astype(np.int64).tobytes(), cosines.astype(np.float32).tobytes()

    def _tidy(self, index_from: int) -> None:
        self._table.checkout_latest()
        repeats = self._read_keys()
        for start in range(0, len(repeats), _ROWS_A_DELETE):
            self._table.delete(f"_rowid IN ({','.join(map(str, repeats[start : start + _ROWS_A_DELETE]))})")
        is_behind = self._has_index() and self._table.index_stats(_INDEX).num_unindexed_rows
        fragments = self._table.stats()["fragment_stats"]["num_fragments"]
        if is_behind or fragments > self.count() // _ROWS_A_FRAGMENT + _SPARE_FRAGMENTS:
            # By default, every run would write the whole table again as one file.
            merging = {"target_rows_per_fragment": _ROWS_A_FRAGMENT}
            self._table.optimize(cleanup_older_than=_OLD_VERSIONS, compaction_options=merging)
        if self.count() >= index_from and not self._has_index():
            config = IvfSq("cosine", num_partitions=_PARTITIONS, max_iterations=10, sample_rate=64)
            self._table.create_index("vector", config=config, name=_INDEX)
        self._read_keys()

    def _has_index(self) -> bool:
        return self._table is not None and any(each.name == _INDEX for each in self._table.list_indices())

    def _read_keys(self) -> list[int]:
        """Returns the ids of rows that repeat an earlier one's key."""
        rows = self._table.search().select(["key"]).with_row_id(True).limit(None).to_arrow()
        if not len(rows):
            return []
        rows = rows.sort_by("_rowid")
        column, row_ids = rows["key"].combine_chunks(), rows["_rowid"].to_numpy().astype(np.int64)
        keys = np.frombuffer(column.buffers()[1], _KEY, len(column), column.offset * _KEY_BYTES)
        self._keys, firsts = np.unique(keys, return_index=True)
        self._row_ids = row_ids[firsts]
        repeats: list[int] = np.delete(row_ids, firsts).tolist()
        return repeats
