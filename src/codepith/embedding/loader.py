"""Holds the configured model for a process: loads it when it is on disk, and remembers why not."""

import time
from enum import StrEnum
from pathlib import Path
from threading import Lock, Thread
from typing import TYPE_CHECKING

from codepith.embedding import models
from codepith.embedding.models import ModelFiles, ModelUnavailable

if TYPE_CHECKING:
    from codepith.embedding.encoder import Encoder

RETRY_SECONDS = 60


class ModelState(StrEnum):
    OFF = "off"
    MISSING = "not downloaded"
    DOWNLOADING = "downloading"
    LOADING = "loading"
    FAILED = "unavailable"
    READY = "ready"


class ModelLoader:
    def __init__(self, setting: str, cache_folder: Path) -> None:
        self.setting = setting
        self._source = models.model_source(setting, cache_folder)
        self.problem = models.runtime_problem() if self._source else ""
        self._files: ModelFiles | None = None
        self._encoder: Encoder | None = None
        self._loading = Lock()
        self._loading_aside: Thread | None = None
        self._downloading = False
        self._retry_at = 0.0

    @property
    def name(self) -> str:
        return self._source.name if self._source else "none"

    @property
    def key(self) -> str:
        """What vectors are stored under; empty until the model is on disk."""
        if self._files is None and self._source is not None:
            self._files = models.files_on_disk(self._source)
        return self._files.key if self._files else ""

    @property
    def state(self) -> ModelState:
        if self._source is None:
            return ModelState.OFF
        if self._downloading:
            return ModelState.DOWNLOADING
        if self.problem:
            return ModelState.FAILED
        if self._encoder is None and self._loading_aside and self._loading_aside.is_alive():
            return ModelState.LOADING
        return ModelState.READY if self.key else ModelState.MISSING

    def encoder(self) -> "Encoder | None":
        """Never uses the network."""
        with self._loading:
            if self._encoder is None and self._source and time.monotonic() >= self._retry_at:
                if not self._source.on_hub:
                    self.download()  # Only checks the folder, and says what it lacks.
                if self.key and self._files:
                    self._load(self._source, self._files)
            return self._encoder

    def encoder_if_loaded(self) -> "Encoder | None":
        """Never waits: it starts the load in a thread of its own, and until that ends there is none."""
        if self._source and self._source.on_hub and not self.key:
            return None
        if self._encoder is None and self._source and self.state != ModelState.LOADING:
            self._loading_aside = Thread(target=self.encoder, name="codepith-model", daemon=True)
            self._loading_aside.start()
        return self._encoder

    def download(self, *, insist: bool = False) -> None:
        """After a failure it waits a minute before trying again, unless told to insist."""
        if self._source is None or self.key or (time.monotonic() < self._retry_at and not insist):
            return
        self._downloading = True
        try:
            self._files = models.download(self._source)
            self.problem, self._retry_at = "", 0.0
        except ModelUnavailable as error:
            self._fail(error)
        finally:
            self._downloading = False

    def _load(self, source: models.ModelSource, files: ModelFiles) -> None:
        from codepith.embedding.encoder import RuntimeMissing, shared_encoder

        try:
            self._encoder, self.problem = shared_encoder(files), ""
        except ModelUnavailable as error:
            self._fail(error)
            if not isinstance(error, RuntimeMissing):
                self._files = None
                models.discard(source)

    def _fail(self, error: ModelUnavailable) -> None:
        self.problem, self._retry_at = str(error), time.monotonic() + RETRY_SECONDS
