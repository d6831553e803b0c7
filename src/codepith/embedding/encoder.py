"""Runs a sentence-embedding model in this process, through ONNX Runtime."""

import os
from collections.abc import Sequence
from itertools import groupby
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from codepith.embedding.models import ModelFiles, ModelUnavailable

Vectors = NDArray[np.float32]
# A unit vector's direction, a byte a dimension. Cosines move by about 0.001.
Packed = NDArray[np.int8]

_BATCH_TOKENS = 256  # Larger batches are no faster on a CPU, and hold more memory.
_CHARACTERS_PER_TOKEN = 12
_MULTILINGUAL_TOKENS = 100_000  # English models have about 30,000.


class Encoder:
    """Safe to share between threads. A call runs on the caller's thread alone, at that thread's priority."""

    def __init__(self, files: ModelFiles) -> None:
        if files.usage.obstacle:
            raise ModelUnavailable(f"{files.weights.parent} cannot be used: {files.usage.obstacle}")
        self._usage = files.usage
        # Read at import: without it, ONNX Runtime reports usage.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        try:
            import onnxruntime
            import tokenizers
        except ImportError as error:
            raise RuntimeMissing(f"{error.name} is not available on this platform") from error

        tokenizers.set_max_threads(1)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        self.key = files.key
        try:
            self._tokenizer = tokenizers.Tokenizer.from_file(str(files.tokenizer)).compile()
            self._session = onnxruntime.InferenceSession(
                str(files.weights), options, providers=["CPUExecutionProvider"]
            )
            self._inputs = [given.name for given in self._session.get_inputs()]
            self.dimensions: int = self._run([self._tokenize("a", 8)]).shape[1]
        except Exception as error:  # Both libraries raise bare exceptions for a bad file.
            reason = str(error).strip().partition("\n")[0][-120:]
            raise ModelUnavailable(f"could not load {files.weights}: {reason}") from error

    def encode(self, texts: Sequence[str], max_tokens: int = 128, *, queries: int = 0) -> Vectors:
        """One unit vector for each text, so a dot product is a cosine. The first `queries` of them are questions."""
        prefixes = (
            self._usage.query_prefix if at < queries else self._usage.document_prefix
            for at in range(len(texts))
        )
        tokens = [
            self._tokenize(prefix + text, max_tokens) for prefix, text in zip(prefixes, texts, strict=True)
        ]
        vectors = np.empty((len(texts), self.dimensions), np.float32)
        # Batches hold texts of one length: padding costs time and disturbs a quantised model.
        by_length = sorted(range(len(texts)), key=lambda at: len(tokens[at]))
        for length, group in groupby(by_length, key=lambda at: len(tokens[at])):
            rows, size = list(group), max(_BATCH_TOKENS // length, 1)
            for start in range(0, len(rows), size):
                batch = rows[start : start + size]
                vectors[batch] = self._run([tokens[at] for at in batch])
        return vectors

    @property
    def is_multilingual(self) -> bool:
        return bool(self._tokenizer.get_vocab_size() >= _MULTILINGUAL_TOKENS)

    def count_tokens(self, text: str, max_tokens: int) -> int:
        return len(self._tokenize(text, max_tokens))

    def knows_word(self, word: str) -> bool:
        """Whether the model has a token for the whole word: a fair sign that it is not a typo."""
        return len(self._tokenizer.encode(word, add_special_tokens=False, padding=None).ids) == 1

    def _tokenize(self, text: str, max_tokens: int) -> list[int]:
        # Lone surrogates reach us through JSON, and the tokenizer refuses them.
        text = text[: max_tokens * _CHARACTERS_PER_TOKEN].encode(errors="replace").decode()
        ids = list(self._tokenizer.encode(text, padding=None, truncation=None).ids)
        return ids if len(ids) <= max_tokens else [*ids[: max_tokens - 1], ids[-1]]

    def _run(self, batch: list[list[int]]) -> Vectors:
        ids = np.array(batch, np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output: Any = self._session.run(None, {name: feed[name] for name in self._inputs})[0]
        pooled = output
        if output.ndim == 3:
            pooled = output[:, 0] if self._usage.pools_first_token else output.mean(axis=1)
        unit: Vectors = pooled / np.maximum(np.linalg.norm(pooled, axis=1, keepdims=True), 1e-9)
        return unit


_loaded: WeakValueDictionary[ModelFiles, Encoder] = WeakValueDictionary()


def shared_encoder(files: ModelFiles) -> Encoder:
    """The projects of one process use one copy of a model."""
    return _loaded.get(files) or _loaded.setdefault(files, Encoder(files))


class RuntimeMissing(ModelUnavailable):
    """No download can help."""


def pack(vectors: Vectors) -> Packed:
    largest = np.maximum(np.abs(vectors).max(axis=1, keepdims=True, initial=0), 1e-9)
    packed: Packed = np.rint(vectors * (127 / largest)).astype(np.int8)
    return packed
