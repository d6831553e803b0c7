"""The real embedding model, for the tests that need it: `from tests.real_model import model  # noqa: F401`.

It is downloaded once into pytest's cache, or into CODEPITH_TEST_MODEL_CACHE if that is set.
"""

import os
from importlib.util import find_spec
from pathlib import Path

import pytest

from codepith.embedding.models import download, model_source


def model_folder(config):
    if not find_spec("onnxruntime"):
        pytest.skip("onnxruntime has no wheel for this platform")
    cache = os.environ.get("CODEPITH_TEST_MODEL_CACHE") or config.cache.mkdir("codepith-model")
    source = model_source("", Path(cache).resolve())
    download(source)
    return source.folder


@pytest.fixture
def model(request, isolated_environment, monkeypatch):
    """Sets CODEPITH_MODEL to the model's folder, and returns it. List it before `project`."""
    folder = model_folder(request.config)
    monkeypatch.setenv("CODEPITH_MODEL", str(folder))
    return folder
