"""Fetching the model, against a hub that the test serves on loopback."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.real_model import model_folder
from tests.trees import write

INDEX_THEN_SEARCH = """
import json, os, sys
from pathlib import Path
from codepith import Project
from codepith.index.index import Index
from codepith.index.vectors import Embedder
from codepith.workspace.workspace import Workspace

if sys.argv[3] == "offline":
    sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(9))
if sys.argv[2] == "fetch":
    index = Index(Workspace(Path(sys.argv[1])))
    index.refresh()
    print(Embedder(index).embed_pending().state)
with Project(sys.argv[1]) as project:
    data = project.call("code_search", query="total price").data
print(json.dumps([data["notes"], data["hits"][0]["name"]]))
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        file = self.server.folder / self.path.split("/", 5)[-1]
        if self.server.mode == "refuses" or not file.is_file():
            self.send_error(403)
            return None
        content = file.read_bytes()
        if self.server.mode == "damages" and file.suffix == ".onnx":
            content = content[: len(content) // 2]
        self.send_response(200)
        self.send_header("X-Repo-Commit", self.path.split("/")[4])
        self.send_header("ETag", f'"{len(content)}"')
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD() or b"")

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(request, root, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.folder, server.mode, server.requests = model_folder(request.config), "works", []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    write(root, {"cart.py": "def total_price(cart):\n    return sum(cart)\n"})

    def run(step, network="online"):
        environ = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        environ |= {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path / "hf"),
            "NO_PROXY": "127.0.0.1",
            "CODEPITH_MODEL": "",
        }
        command = [sys.executable, "-c", INDEX_THEN_SEARCH, root, step, network]
        *state, searched = subprocess.run(
            command, env=environ, capture_output=True, text=True, check=True
        ).stdout.splitlines()
        notes, first = json.loads(searched)
        assert first == "total_price"
        return *state, notes

    server.run = run
    yield server
    server.shutdown()
    server.server_close()


MISSING = ["by words only: `codepith index` downloads the model that adds meaning"]


def test_a_search_alone_never_downloads(hub):
    assert hub.run("search", "offline") == (MISSING,)
    assert hub.requests == []


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["refuses", "damages"])
def test_a_failed_download_leaves_words_working_and_is_made_good_later(hub, fault):
    hub.mode = fault
    assert hub.run("fetch") == ("unavailable", MISSING)
    hub.mode = "works"
    assert hub.run("fetch") == ("ready", [])
    hub.requests.clear()
    assert hub.run("fetch", "offline") == ("ready", [])
    assert hub.requests == []
