import shutil

import numpy as np
import pytest

from codepith.embedding.encoder import pack
from codepith.embedding.loader import ModelLoader, ModelState
from tests.real_model import model  # noqa: F401


@pytest.fixture
def encoder(model, tmp_path):  # noqa: F811
    return ModelLoader(str(model), tmp_path).encoder()


def test_near_meanings_have_near_unit_vectors(encoder):
    texts = ["delete a user", "remove an account", "draw a triangle", "", "\ud800", "word " * 5000]
    vectors = encoder.encode(texts)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-4)
    assert vectors[0] @ vectors[1] > 0.5 > 0.2 > vectors[0] @ vectors[2]


def test_packing_keeps_the_direction(encoder):
    [vector] = vectors = encoder.encode(["check a password"])
    [packed] = pack(vectors).astype(np.float32)
    assert packed @ vector / np.linalg.norm(packed) > 0.9995


def test_a_folder_without_a_model_is_named(tmp_path):
    loader = ModelLoader(str(tmp_path), tmp_path)
    assert (loader.encoder(), loader.state) == (None, ModelState.FAILED)
    assert loader.problem == (
        f"CODEPITH_MODEL={tmp_path} is not a hub name (owner/model), `none`, "
        "or a folder with tokenizer.json and model.onnx"
    )


@pytest.mark.parametrize("ours", [True, False])
def test_damaged_files_are_removed_only_from_our_own_cache(model, tmp_path, ours):  # noqa: F811
    folder = tmp_path / "models" / "Xenova--all-MiniLM-L6-v2"
    shutil.copytree(model, folder)
    (folder / "onnx" / "model_quantized.onnx").write_bytes(b"cut short")
    loader = ModelLoader("" if ours else str(folder), tmp_path)
    assert (loader.encoder(), loader.state, folder.exists()) == (None, ModelState.FAILED, not ours)
