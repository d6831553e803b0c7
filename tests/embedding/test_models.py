"""Fetching the model, against a hub that the test serves on loopback."""

import json
import os
import re
import select
import shutil
import socket
import socketserver
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from codepith.embedding.usage import POOLING, Usage, usage_of
from tests.real_model import model_folder
from tests.servers import run_cli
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
        content = self.server.extras.get(re.sub("/resolve/[^/]+", "", self.path)[1:])
        if self.server.mode == "refuses":
            self.send_error(403)
            return None
        if content is None and not file.is_file():
            self.send_response(404)
            self.send_header("X-Error-Code", "EntryNotFound")
            self.end_headers()
            return None
        content = file.read_bytes() if content is None else content.encode()
        if self.server.mode == "damages" and file.suffix == ".onnx":
            content = content[: len(content) // 2]
        self.send_response(200)
        self.send_header("X-Repo-Commit", self.path.split("/")[4].replace("main", "a" * 40))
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
    server.extras = {}
    threading.Thread(target=server.serve_forever, daemon=True).start()
    write(root, {"cart.py": "def total_price(cart):\n    return sum(cart)\n"})

    def run(step, network="online", **variables):
        environ = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        environ |= {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path / "hf"),
            "NO_PROXY": "127.0.0.1",
            "CODEPITH_MODEL": "",
            **variables,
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


def test_offline_the_model_comes_from_the_hubs_cache(hub, tmp_path):
    assert hub.run("fetch", "offline", HF_HUB_OFFLINE="1") == ("unavailable", MISSING)
    cached = tmp_path / "hf/hub/models--Xenova--all-MiniLM-L6-v2"
    shutil.copytree(hub.folder, cached / "snapshots" / ("a" * 40))
    write(cached, {"refs/main": "a" * 40})
    assert hub.run("fetch", "offline", HF_HUB_OFFLINE="1") == ("ready", [])


def test_the_model_downloads_through_a_socks_proxy(hub):
    class Proxy(socketserver.BaseRequestHandler):
        """SOCKS5, to the test's hub alone."""

        def handle(self):
            for answer in (b"\x05\x00", b"\x05\x00\x00\x01" + bytes(6)):
                self.request.recv(512)
                self.request.sendall(answer)
            connections.append(self.client_address)
            with socket.create_connection(hub.server_address) as far:
                other = {far: self.request, self.request: far}
                while data := (end := select.select(list(other), [], [])[0][0]).recv(1 << 16):
                    other[end].sendall(data)

    connections = []
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        address = f"socks5://127.0.0.1:{proxy.server_address[1]}"
        assert hub.run("fetch", all_proxy=address, http_proxy=address, no_proxy="", NO_PROXY="") == (
            "ready",
            [],
        )
        proxy.shutdown()
    assert connections


def test_a_converted_model_takes_its_settings_from_its_base_or_is_refused(hub):
    assert hub.run("fetch", CODEPITH_MODEL="a/onnx")[0] == "unavailable"
    assert not any(path.endswith(".onnx") for path in hub.requests)
    hub.extras["a/onnx/README.md"] = "---\nbase_model: b/base\n---\n"
    hub.extras[f"b/base/{POOLING}"] = '{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}'
    assert hub.run("fetch", CODEPITH_MODEL="a/onnx")[0] == "ready"
    assert usage_of(Path(os.environ["CODEPITH_CACHE_DIR"], "models/a--onnx")) == Usage(pools_first_token=True)


def test_with_no_runtime_nothing_is_downloaded_and_words_work(hub, tmp_path):
    write(tmp_path, {"site/sitecustomize.py": "import sys; sys.modules['onnxruntime'] = None"})
    assert hub.run("fetch", "offline", PYTHONPATH=str(tmp_path / "site"))[0] == "unavailable"


def test_with_no_runtime_no_one_is_sent_to_download(root, tmp_path):
    write(tmp_path, {"site/sitecustomize.py": "import sys; sys.modules['onnxruntime'] = None"})
    environ = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "CODEPITH_MODEL": ""}
    printed = run_cli(root, "doctor", env=environ).stdout
    assert "ok      model: onnxruntime is not available on this platform, so search runs on words" in printed
    searched = run_cli(root, "search", "total", env=environ).stdout
    assert searched.startswith("by words only: onnxruntime is not available on this platform")
