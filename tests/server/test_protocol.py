"""The server, as clients meet it."""

import os
import sys
import time

import anyio
import psutil
import pytest
from mcp import Client, StdioServerParameters
from mcp_types import ListRootsResult, Root

from tests.servers import COMMAND, Server
from tests.trees import write

FOUND = "a.py:1:5 function f: def f()"


def talk(conversation, *arguments, cwd=None, env=None, **options):
    async def run():
        environ = {**os.environ, **(env or {})}
        launch = StdioServerParameters(
            command=COMMAND[0], args=[*COMMAND[1:], *arguments], env=environ, cwd=cwd
        )
        async with Client(launch, **options) as client:
            return await conversation(client)

    return anyio.run(run)


async def find_f(client):
    result = await client.call_tool("find_definition", {"name": "f"})
    return bool(result.is_error), result.content[0].text


@pytest.fixture(autouse=True)
def source(root):
    write(root, {"a.py": "def f(): ..."})


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_an_sdk_client_with_no_set_up(root, mode):
    async def conversation(client):
        listed = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert listed["read_lines"].annotations.read_only_hint
        assert "find_definition" not in listed
        assert await find_f(client) == (False, FOUND)
        assert (await client.call_tool("read_lines", {"path": "nope"})).is_error
        assert (await client.list_resources()).resources == []
        assert [each.name for each in (await client.list_prompts()).prompts] == [
            "codepith_start",
            "slimdex_start",
        ]
        assert "1 file" in (await client.get_prompt("slimdex_start")).messages[0].content.text

    talk(conversation, cwd=root, mode=mode)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_started_at_home_it_asks_the_client_for_a_root(root, mode):
    async def roots(context):
        return ListRootsResult(roots=[Root(uri=root.as_uri())])

    home = {"HOME": str(root.parent), "USERPROFILE": str(root.parent)}
    assert talk(find_f, "serve", cwd=root.parent, env=home, mode=mode, list_roots_callback=roots) == (
        False,
        FOUND,
    )
    assert not (root.parent / ".codepith").exists()


def test_with_no_root_every_tool_says_how_to_set_one(root):
    with Server(cwd=root.anchor) as server:
        failed, text = server.attempt("repo_map")
        assert failed
        assert text.endswith("(codepith serve ROOT), or set CODEPITH_ROOT.")


def test_a_predecessors_variable_lists_every_tool(root):
    with Server(env={"SLIMDEX_ROOT": str(root)}, cwd=root.anchor) as server:
        assert "find_definition" in [tool["name"] for tool in server.request("tools/list")["result"]["tools"]]
        assert server.call("find_definition", name="f") == FOUND


def test_stray_output_and_a_child_that_reads_stdin_leave_the_stream_alone(root):
    noisy = (
        "import os, subprocess, sys\n"
        "def noise(event, arguments):\n"
        "    if event == 'open' and str(arguments[0]).endswith('/a.py'):\n"
        "        print('printed'); os.write(1, b'written\\n')\n"
        "        subprocess.run([sys.executable, '-c', 'import sys; print(sys.stdin.read())'])\n"
        "sys.addaudithook(noise)\n"
        "from codepith.cli import main; main()"
    )
    with Server(root, command=[sys.executable, "-P", "-c", noisy]) as server:
        for _ in range(2):
            assert server.call("read_lines", path="a.py") == "a.py:1-1 of 1 hash=083a17fa\n1: def f(): ..."


def cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def test_a_cancelled_call_stops_and_the_server_lives(root):
    # Counting twenty million matches takes far longer than this test lets it.
    write(root, {f"f{number}.txt": ("x" * 99 + "\n") * 500 for number in range(400)})
    with Server(root) as server:
        server.call("index_repo")
        before = cpu_seconds(server)
        slow = {"name": "search_code", "arguments": {"pattern": ".", "regex": True}}
        server.send({"id": "slow", "method": "tools/call", "params": slow})
        while cpu_seconds(server) < before + 0.3:
            time.sleep(0.02)
        server.send({"method": "notifications/cancelled", "params": {"requestId": "slow"}})
        # This needs the index, so it is answered only once the other call has let go.
        assert server.call("find_definition", name="f") == FOUND
        assert cpu_seconds(server) - before < 3


@pytest.mark.parametrize("leave", ["close stdin", "terminate"])
def test_the_server_and_its_workers_go_with_the_client(root, leave):
    write(root, {f"m{number}.py": "def g(x):\n    return x.y()\n" * 2000 for number in range(300)})
    with Server(root) as server:
        while not (workers := psutil.Process(server.process.pid).children()):
            time.sleep(0.02)
        if leave == "terminate":
            server.process.terminate()
        server.process.communicate(timeout=10)
        server.process.stdin = None
        assert psutil.wait_procs(workers, timeout=10)[1] == []


@pytest.mark.parametrize("profile", ["core", "full"])
def test_a_tool_that_writes_says_that_it_stays_on_this_machine(root, profile):
    """Codex asks for approval otherwise."""
    with Server(root, "--profile", profile) as server:
        hints = [tool["annotations"] for tool in server.request("tools/list")["result"]["tools"]]
    assert {each["openWorldHint"] for each in hints if not each["readOnlyHint"]} == {False}
