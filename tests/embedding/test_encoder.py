import shutil

import numpy as np
import pytest

from codepith.embedding.encoder import pack
from codepith.embedding.loader import ModelLoader, ModelState
from codepith.embedding.usage import POOLING
from tests.real_model import model  # noqa: F401
from tests.trees import write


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


def loader_with(model, folder, files):  # noqa: F811
    shutil.copytree(model, folder)
    write(folder, files)
    return ModelLoader(str(folder), folder)


def test_a_model_that_pools_by_its_first_token(model, encoder, tmp_path):  # noqa: F811
    first = loader_with(model, tmp_path / "m", {POOLING: '{"pooling_mode_cls_token": true}'}).encoder()
    ids = np.array([encoder._tokenize("delete a user", 128)])
    feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    token = encoder._session.run(None, feed)[0][0, 0]
    assert first.encode(["delete a user"])[0] == pytest.approx(token / np.linalg.norm(token), abs=1e-5)
    assert first.key != encoder.key


@pytest.mark.parametrize(
    "files",
    [
        {"config_sentence_transformers.json": '{"prompts": {"query": "query: ", "document": "passage: "}}'},
        {"README.md": 'Each input text should start with "query: " or "passage: ".'},
    ],
)
def test_a_model_that_needs_prefixes(model, encoder, tmp_path, files):  # noqa: F811
    vectors = loader_with(model, tmp_path / "m", files).encoder().encode(["pay", "a cart"], queries=1)
    assert vectors == pytest.approx(encoder.encode(["query: pay", "passage: a cart"]), abs=1e-5)


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({POOLING: '{"pooling_mode_lasttoken": true}'}, "it pools by lasttoken"),
        ({"modules.json": '[{"type": "sentence_transformers.models.Dense"}]'}, "it needs a dense layer"),
        ({POOLING: "[]"}, "its settings cannot be read"),
    ],
)
def test_a_model_that_needs_more_is_refused(model, tmp_path, files, reason):  # noqa: F811
    loader = loader_with(model, tmp_path / "m", files)
    assert loader.encoder() is None and reason in loader.problem
