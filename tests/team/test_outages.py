"""Whatever is wrong with the store, work goes on and status says why."""

import socket
import subprocess
import sys

import psutil
import pytest

from codepith.index.team.address import cause_of
from codepith.tools.render.status import store_line
from tests.servers import Server
from tests.team.clones import SHOP, clone, embedder_of, reported, run_index
from tests.team.s3 import HOST, credentials

pytestmark = pytest.mark.usefixtures("model")

STORE = "s3://team/vectors"


@pytest.fixture
def silent():
    """A server that takes connections and never answers."""
    with socket.create_server((HOST, 0)) as listener:
        listener.settimeout(120)
        yield listener


def test_an_unreachable_store_is_remembered_for_other_processes(tmp_path):
    root, environ = clone(tmp_path, SHOP, STORE)
    with embedder_of(root, environ) as (_, embedder):
        assert reported(embedder) == (f"Store: {STORE}, not contacted yet", False)
    line, _ = run_index(root, environ)
    assert line == f"Store: {STORE}, working locally: it is unreachable"
    with embedder_of(root, environ) as (_, embedder):
        assert reported(embedder) == (line, True)


def test_a_silent_store_is_given_up(tmp_path, silent, monkeypatch):
    monkeypatch.setattr("codepith.index.team.link.PATIENCE_SECONDS", 2)
    line, _ = run_index(*clone(tmp_path, SHOP, STORE, credentials(silent.getsockname()[1], "nobody")))
    assert line == f"Store: {STORE}, working locally: it gave no answer in 2 s"


@pytest.mark.slow
def test_a_server_answers_while_the_store_hangs_and_leaves_no_process(tmp_path, silent):
    root, environ = clone(tmp_path, SHOP, STORE, credentials(silent.getsockname()[1], "nobody"))
    with Server(root, env=environ) as server, silent.accept()[0]:
        assert "repair_harbour" in server.call("code_search", query="repair the harbour", limit=1)
        assert f"Store: {STORE}, not contacted yet" in server.call("code_search_status").split("\n")
        children = psutil.Process(server.process.pid).children()
        [child] = [each for each in children if "codepith.index.team.worker" in each.cmdline()]
        server.process.kill()
        psutil.wait_procs([child], timeout=5)
        assert not child.is_running() or child.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    ("setting", "rule"),
    [
        ("s3://id:hunter2@team/x", "a folder or s3://bucket/prefix, with keys in AWS_* variables"),
        ("s3://team/x?secret=hunter2", "a folder or s3://bucket/prefix, with keys in AWS_* variables"),
        ("vectors", "an absolute path or s3://bucket/prefix"),
    ],
)
def test_a_bad_setting_is_refused_and_not_quoted(tmp_path, setting, rule):
    with embedder_of(*clone(tmp_path, SHOP, setting)) as (_, embedder):
        assert reported(embedder) == (f"Store: not used: CODEPITH_STORE must be {rule}", True)


def test_an_unknown_failure_is_shown_without_credentials():
    message = "Odd: id-1234 signed hunter2\n at http://me:pw@127.0.0.1/x?sig=1 twice"
    environ = {"AWS_ACCESS_KEY_ID": "id-1234", "AWS_SECRET_ACCESS_KEY": "hunter2", "LANG": "signed"}
    assert cause_of(message, environ) == "Odd: *** signed *** at <url> twice"


def test_a_missing_extra_gives_the_install_command(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "lancedb", None)
    with embedder_of(*clone(tmp_path, SHOP, tmp_path / "store")) as (_, embedder):
        assert store_line(embedder.team.status()) == (
            "Store: not used: the lancedb extra is not installed; run `pip install '/path/to/codepith[lancedb]'`"
            " or `pip install 'codepith[lancedb] @ git+URL'`"
        )


def test_without_the_setting_lancedb_is_never_loaded(tmp_path):
    script = (
        "import sys\n"
        "from codepith import Project\n"
        "from tests.team.clones import run_index\n"
        "import os, pathlib\n"
        "sys.addaudithook(lambda event, args: event == 'subprocess.Popen' and 'team.worker' in str(args[1])"
        " and print('started'))\n"
        "run_index(pathlib.Path(sys.argv[1]), os.environ)\n"
        "with Project(sys.argv[1]) as project: project.call('code_search', query='repair')\n"
        "print({'lancedb', 'pyarrow'} & set(sys.modules))\n"
    )
    root, environ = clone(tmp_path, SHOP, "")
    assert subprocess.check_output([sys.executable, "-c", script, root], env=environ, text=True) == "set()\n"
