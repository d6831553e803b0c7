"""Finds a model's files on disk, and fetches them from the hub once."""

import hashlib
import logging
import os
import re
import shutil
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from codepith.embedding import usage
from codepith.errors import UserError

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_KNOWN_MODELS = (DEFAULT_MODEL, MULTILINGUAL_MODEL)  # Mean-pooled, with no prefix.
_TOKENIZER = "tokenizer.json"
# In order of preference: quantised weights are a quarter of the size, and faster.
_WEIGHTS = (
    "onnx/model_quantized.onnx",
    "onnx/model_quint8_avx2.onnx",
    "onnx/model.onnx",
    "model_quantized.onnx",
    "model.onnx",
)
_DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_DEFAULT_SHA256 = {
    _WEIGHTS[0]: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    _TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_SAMPLED_BYTES = 1 << 16


class ModelUnavailable(UserError):
    """The model cannot be fetched or loaded. Search goes on without it."""


class ModelSource(NamedTuple):
    name: str
    folder: Path
    on_hub: bool  # Else the folder is the user's, and is never written.


class ModelFiles(NamedTuple):
    weights: Path
    tokenizer: Path
    usage: usage.Usage
    key: str  # The same on every machine that has these files. Vectors are stored under it.


def model_source(setting: str, cache_folder: Path) -> ModelSource | None:
    """What CODEPITH_MODEL names: nothing (`none`), a folder, or a model on the hub."""
    if setting.lower() == "none":
        return None
    name = {"": DEFAULT_MODEL, "multilingual": MULTILINGUAL_MODEL}.get(setting, setting)
    # A name shaped like `owner/model` always means the hub: a repository must not be able to supply it.
    if _HUB_NAME.fullmatch(name):
        return ModelSource(name, cache_folder / "models" / name.replace("/", "--"), on_hub=True)
    return ModelSource(name, Path(name).expanduser(), on_hub=False)


def files_on_disk(source: ModelSource) -> ModelFiles | None:
    tokenizer = source.folder / _TOKENIZER
    weights = next((source.folder / name for name in _WEIGHTS if (source.folder / name).is_file()), None)
    if weights is None or not tokenizer.is_file():
        return None
    if source.on_hub and source.name not in _KNOWN_MODELS and not (source.folder / usage.POOLING).is_file():
        return None  # An earlier release fetched it without its settings.
    digest, used = hashlib.blake2b(digest_size=8), usage.usage_of(source.folder)
    if used != usage.Usage():
        digest.update(repr(tuple(used)).encode())
    for path in (weights, tokenizer):
        size = path.stat().st_size
        digest.update(str(size).encode())
        with path.open("rb") as file:
            for eighth in range(8):
                file.seek(size * eighth // 8)
                digest.update(file.read(_SAMPLED_BYTES))
    return ModelFiles(weights, tokenizer, used, digest.hexdigest())


def runtime_problem() -> str:
    """Some platforms have no wheel of the runtime. There, no download would help."""
    return "" if find_spec("onnxruntime") else "onnxruntime is not available on this platform"


def download(source: ModelSource) -> ModelFiles:
    """The model's folder appears whole or not at all, however many processes ask and whichever is killed."""
    if files := files_on_disk(source):
        return files
    if not source.on_hub:
        raise ModelUnavailable(
            f"CODEPITH_MODEL={source.name} is not a hub name (owner/model), `none`, "
            f"or a folder with {_TOKENIZER} and model.onnx"
        )
    if problem := runtime_problem():
        raise ModelUnavailable(problem)
    from filelock import FileLock

    try:
        source.folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{source.folder}.lock"):
            if files_on_disk(source) is None:
                partial = Path(f"{source.folder}.partial")
                _fetch(source.name, partial)
                discard(source)
                partial.rename(source.folder)
    except ModelUnavailable:
        raise
    except Exception as error:  # The hub's client raises its own errors, its HTTP library's and the OS's.
        reason = str(error).strip().partition("\n")[0][:160] or type(error).__name__
        raise ModelUnavailable(f"could not download {source.name}: {reason}") from error
    return download(source)


def discard(source: ModelSource) -> None:
    """Removes a damaged download, so that it is fetched again."""
    if source.on_hub:
        shutil.rmtree(source.folder, ignore_errors=True)


def _fetch(name: str, folder: Path) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    from huggingface_hub import is_offline_mode

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    if not _fetch_file(name, _TOKENIZER, folder):
        raise ModelUnavailable(
            f"{name} is not in the hub's cache, and HF_HUB_OFFLINE is set"
            if is_offline_mode()
            else f"{name} has no {_TOKENIZER}"
        )
    if name not in _KNOWN_MODELS:
        _fetch_usage(name, folder)
    if not any(_fetch_file(name, file, folder) for file in _WEIGHTS):
        raise ModelUnavailable(
            f"{name} has no ONNX weights; export it, and set CODEPITH_MODEL to that folder"
        )


def _fetch_usage(name: str, folder: Path) -> None:
    found = [file for file in usage.FILES if _fetch_file(name, file, folder)]
    if usage.POOLING not in found and (base := usage.base_model(folder)):
        found = [file for file in usage.FILES if _fetch_file(base, file, folder)]
    obstacle = usage.usage_of(folder).obstacle if usage.POOLING in found else "it does not say how it pools"
    if obstacle:
        raise ModelUnavailable(f"{name} cannot be used: {obstacle}. Name a sentence-transformers model")


def _fetch_file(name: str, file: str, folder: Path) -> bool:
    """Whether the model has the file. Offline, only the hub's own cache is looked in."""
    from huggingface_hub import hf_hub_download, is_offline_mode, try_to_load_from_cache
    from huggingface_hub.errors import RemoteEntryNotFoundError

    revision = _DEFAULT_REVISION if name == DEFAULT_MODEL else None
    path = folder / file
    if is_offline_mode():
        cached = try_to_load_from_cache(name, file, revision=revision) or try_to_load_from_cache(name, file)
        if not isinstance(cached, str):
            return False
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(cached, path)
    else:
        try:
            hf_hub_download(name, file, revision=revision, local_dir=folder)
        except RemoteEntryNotFoundError:
            return False
    if revision and hashlib.sha256(path.read_bytes()).hexdigest() != _DEFAULT_SHA256.get(file):
        shutil.rmtree(folder)
        raise ModelUnavailable(f"the download of {name} was damaged: {file} has the wrong checksum")
    return True
