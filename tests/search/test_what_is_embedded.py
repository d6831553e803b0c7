"""Which cards get vectors, and what a search does while the model loads."""

import os
import time

import pytest

from codepith.index import vectors
from tests.real_model import model  # noqa: F401
from tests.search.test_by_meaning import embed
from tests.servers import Server
from tests.trees import write

pytestmark = pytest.mark.usefixtures("model")

FILES = {
    "shop.py": "def apply_discount(price):\n    return price / 2\n",
    "tests/test_shop.py": "def test_refund_is_paid():\n    pass\n\n\ndef test_parcel_arrives():\n    pass\n",
}


def test_tests_are_embedded_only_once_a_question_asks_for_them(root, project, monkeypatch):
    monkeypatch.setattr(vectors, "UNASKED_CARDS", 0)
    write(root, FILES)
    assert embed(root).total == 2
    before = project.call("code_search", query="price of a refund").data
    assert "await vectors" not in str(before["notes"])
    for _ in range(20):  # Each search embeds for a moment.
        asked = project.call("code_search", query="tests for reimbursement").data
    assert asked["hits"][0]["name"] == "test_refund_is_paid"
    assert project.call("code_search_status").data["cards"] == 5
    assert project.call("code_search", query="price of a refund").data == before


def test_a_few_other_cards_are_embedded_unasked(root):
    write(root, FILES)
    assert embed(root).done == 5


def test_a_server_answers_by_words_while_the_model_loads(root, tmp_path):
    go = tmp_path / "go"
    slow = f"""
        import os, time, onnxruntime
        real = onnxruntime.InferenceSession
        def held(*args, **options):
            while not os.path.exists({str(go)!r}):
                time.sleep(0.05)
            return real(*args, **options)
        onnxruntime.InferenceSession = held
    """
    write(tmp_path, {"slow/sitecustomize.py": slow})
    write(root, FILES)
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "slow"), "ORT_DISABLE_TELEMETRY": "1"}
    with Server(root, env=environment) as server:
        text = server.call("code_search", query="apply discount")
        assert "by words only: the model is loading" in text
        assert "apply_discount" in text
        assert "READY" not in server.call("code_search_status")
        go.touch()
        while "READY" not in server.call("code_search_status"):
            time.sleep(0.1)
        assert "words only" not in server.call("code_search", query="apply discount")
