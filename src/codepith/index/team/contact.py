"""Remembers how the last contact with a store went, so that any process can say so without the network."""

import hashlib
import json
import logging
import os
import threading
import time
from pathlib import Path
from typing import NamedTuple

_log = logging.getLogger(__name__)


class Contact(NamedTuple):
    at: float
    vectors: int
    problem: str


class LastContact:
    def __init__(self, cache_folder: Path, address: str) -> None:
        name = hashlib.blake2b(os.fsencode(address), digest_size=8).hexdigest()
        self._path = cache_folder / f"store-{name}.json"
        self._own: Contact | None = None

    def read(self) -> Contact | None:
        """This process's own, if it has one: others may hold other credentials."""
        try:
            at, vectors, problem = self._own or json.loads(self._path.read_bytes())
            return Contact(float(at), int(vectors), str(problem))
        except (OSError, ValueError, TypeError):
            return None

    def write(self, vectors: int, problem: str) -> None:
        self._own = Contact(time.time(), vectors, problem)
        draft = self._path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
        try:
            draft.write_text(json.dumps(self._own), encoding="ascii")
            draft.replace(self._path)
        except OSError as error:
            _log.info("could not record the state of the team store: %s", error)
