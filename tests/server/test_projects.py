"""One connection, several roots."""

import json
import os
import shutil
import subprocess

import anyio
import pytest
from mcp import MCPError
from mcp_types import ListRootsResult, Root

from codepith import CodepithError
from codepith.tools.core.arguments import spelling
from codepith.tools.core.context import Session
from codepith.tools.core.parameters import parameters_of
from codepith.tools.core.table import all_tools
from codepith.tools.projects.pool import MAX_OPEN_PROJECTS, ProjectPool
from codepith.tools.projects.request import PLACES, Request
from codepith.tools.projects.roots import Roots
from tests.server.test_protocol import talk
from tests.servers import COMMAND, Server, run_cli
from tests.trees import commit, git, write

pytestmark = pytest.mark.filterwarnings("ignore:.*roots capability is deprecated")


def price(value):
    return f"def price():\n    return {value}\n"


def prices(*roots):
    return [(root / "shop.py").read_text().split()[-1] for root in roots]


@pytest.fixture
def main(root):
    write(root, {"shop.py": price(0), "api/app.py": "def serve(): ...\n"})
    commit(root)
    return root


def worktree(main, path):
    git(main, "worktree", "add", "-q", "--detach", str(path))
    return path


def sibling(main, name, value):
    write(main.parent / name, {"shop.py": price(value)})
    return main.parent / name


@pytest.fixture
def call(main):
    """Calls as the server makes them, with no process."""
    pool = ProjectPool(Session)

    def run(tool, /, *others, default=main, **arguments):
        return pool.run(Roots(default, others), Request.read(tool, arguments)).text

    run.pool = pool
    yield run
    pool.close()


async def text_of(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content[0].text
    return result.content[0].text


def offering(folders):
    async def roots(context):
        return ListRootsResult(roots=[Root(uri=folder.as_uri()) for folder in folders])

    return roots


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_two_agents_on_one_connection_edit_the_same_symbol_at_once(main, mode):
    inner, outer = worktree(main, main / ".claude/worktrees/one"), worktree(main, main.parent / "two")

    async def agent(client, tree, place):
        for step in range(5):
            value = f"{tree.name}{step}"
            await text_of(client, "replace_symbol", name="price", body=price(value), **place)
            assert f"return {value}" in await text_of(client, "get_symbol_context", name="price", **place)
        await text_of(client, "undo_edit", project=str(tree))

    async def conversation(client):
        async with anyio.create_task_group() as agents:
            agents.start_soon(agent, client, inner, {"project": str(inner)})
            agents.start_soon(agent, client, outer, {"path": str(outer / "shop.py")})

    talk(conversation, "serve", cwd=main, mode=mode)
    assert prices(main, inner, outer) == ["0", "one3", "two3"]


@pytest.mark.skipif(os.name == "nt", reason="a launcher stands between the client and the server")
def test_a_write_needs_a_project_while_the_client_has_an_agent_in_a_worktree(main):
    ours, anothers = worktree(main, main / "ours"), worktree(main, main / "anothers")
    git(main, "worktree", "lock", "--reason", f"claude agent a (pid {os.getpid()}0 start 1)", str(anothers))
    with Server(main) as server:
        server.call("replace_symbol", name="price", body=price(1))
        git(main, "worktree", "lock", "--reason", f"claude agent b (pid {os.getpid()} start 1)", str(ours))
        failed, text = server.attempt("replace_symbol", name="price", body=price(2))
        assert failed and f"{main} or {ours}." in text
        assert server.call("read_lines", path="shop.py").startswith(f"in project={main}\n")
        server.call("replace_symbol", name="price", body=price(3), project=str(ours))
        server.call("replace_symbol", name="price", old="1", new="14", project=".")
    assert prices(main, ours, anothers) == ["14", "3", "0"]


def test_serve_takes_several_roots(main):
    other, stranger = sibling(main, "other", 1), sibling(main, "stranger", 2)
    with Server(main, str(other), str(main.parent / "gone")) as server:
        assert "return 0" in server.call("get_symbol_context", name="price")
        assert "return 1" in server.call("get_symbol_context", name="price", project="other")
        failed, text = server.attempt("replace_symbol", name="price", body=price(9), project=str(stranger))
        assert failed and f"is not one of the projects here: {main}, {other}." in text
        assert server.attempt("replace_symbol", path=str(stranger / "shop.py"), line=1, body=price(9))[0]
    assert prices(main, other, stranger) == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("read_lines", {"path": "TREE/shop.py"}),
        ("read_lines", {"ranges": '["TREE/shop.py:1-2"]'}),
        ("get_symbol_context", {"name": "TREE/shop.py:price"}),
        ("search_code", {"pattern": "return", "path_prefix": "TREE"}),
        ("batch", {"calls": [{"tool": "read_lines", "args": {"path": "TREE/shop.py"}}]}),
        ("replace_symbol", {"edits": [{"path": "TREE/shop.py", "old": "7", "new": "7 + 1"}], "dryRun": True}),
    ],
)
def test_an_absolute_path_implies_its_project(main, call, tool, arguments):
    tree = worktree(main, main / "inner")
    write(tree, {"shop.py": price(7)})
    text = call(tool, **json.loads(json.dumps(arguments).replace("TREE", tree.as_posix())))
    assert text.startswith(f"in project={tree}\n") and "return 7" in text


def test_every_path_argument_can_imply_a_project():
    paths = {each.name for tool in all_tools() for each in parameters_of(tool.arguments) if each.is_path}
    assert {spelling(name) for name in paths} <= PLACES


def test_text_that_spells_a_path_implies_nothing(main, call):
    tree = worktree(main, main.parent / "tree")
    call("replace_symbol", name="price", old="0", new=repr(str(tree)))
    call("replace_symbol", path="where.json", create=True, body=json.dumps({"path": str(tree / "shop.py")}))
    call("replace_symbol", path="list.txt", create=True, body=f"{tree}/shop.py\n-0\n+1")
    assert git(tree, "status", "--short") == ""


def test_a_call_that_names_two_projects_is_refused(main, call):
    tree = worktree(main, main / "inner")
    with pytest.raises(CodepithError, match="Make a call for each"):
        call("replace_symbol", project=str(tree), path=str(main / "shop.py"), old="0", new="1")
    assert prices(main, tree) == ["0", "0"]


def test_no_write_lands_unannounced(main, call):
    tree, other = worktree(main, main.parent / "tree"), sibling(main, "other", 0)
    assert f"(written in the worktree {main})" in call("replace_symbol", name="price", body=price(1))
    assert call("undo_edit").startswith(f"in project={main}\n")
    assert call("replace_symbol", main, default=other, name="price", body=price(2)).startswith(
        f"in project={other}\n"
    )
    assert prices(main, tree, other) == ["0", "0", "2"]


def test_undo_finds_the_project_of_its_edit(main, call):
    tree = worktree(main, main.parent / "tree")
    call("replace_symbol", name="price", body=price(1), project="tree")
    call("undo_edit")
    edit = (
        call("replace_symbol", name="price", body=price(2), project="tree").rpartition("undo=")[2].split()[0]
    )
    call("replace_symbol", name="price", body=price(3))
    with pytest.raises(CodepithError, match="Give project"):
        call("undo_edit")
    call("undo_edit", id=edit)
    assert prices(main, tree) == ["3", "0"]


def test_a_hash_leads_to_the_project_that_showed_it(main, call):
    tree = worktree(main, main.parent / "tree")
    digest = call("read_lines", path="shop.py", project="tree").split("hash=")[1].split()[0]
    edit = {"path": "shop.py", "hash": digest, "start": 2, "end": 2, "new": "    return 1"}
    assert str(tree) in call("replace_symbol", edits=[edit])
    assert prices(main, tree) == ["0", "1"]


def test_a_hash_that_two_projects_showed_needs_a_project(main, call):
    tree = worktree(main, main.parent / "tree")
    call("read_lines", path="shop.py")
    digest = call("read_lines", path="shop.py", project="tree").split("hash=")[1].split()[0]
    edit = {"hash": digest, "start": 2, "end": 2, "new": "    return 1"}
    with pytest.raises(CodepithError, match="Give project"):
        call("replace_symbol", edits=[edit])
    with pytest.raises(CodepithError, match="Give project"):
        call("replace_symbol", body=f"{digest}:2\n+    return 1")
    call("replace_symbol", edits=[edit], project=".")
    assert prices(main, tree) == ["1", "0"]


@pytest.mark.parametrize("patch", ["HASH:2\n+    return 1", "TREE/shop.py\n-0\n+1"])
def test_a_patch_leads_to_its_project_too(main, call, patch):
    tree = worktree(main, main.parent / "tree")
    digest = call("read_lines", path="shop.py", project="tree").split("hash=")[1].split()[0]
    call("replace_symbol", body=patch.replace("HASH", digest).replace("TREE", str(tree)), name="")
    assert prices(main, tree) == ["0", "1"]


def test_a_hash_does_not_lead_back_to_the_tree_that_the_client_left(main, call):
    tree = worktree(main, main / "inner")
    digest = call("read_lines", path="shop.py").split("hash=")[1].split()[0]
    call("replace_symbol", default=tree, path="shop.py", hash=digest, start=2, end=2, new="    return 1")
    assert prices(main, tree) == ["0", "1"]


def test_a_stale_hash_does_not_lead_to_the_tree_where_it_still_fits(main, call):
    tree = worktree(main, main.parent / "tree")
    call("read_lines", path="shop.py")
    digest = call("read_lines", path="shop.py", project="tree").split("hash=")[1].split()[0]
    call("replace_symbol", name="price", body=price(1), project="tree")
    with pytest.raises(CodepithError, match="Give project"):
        call("replace_symbol", hash=digest, start=2, end=2, new="    return 2")
    assert prices(main, tree) == ["0", "1"]


def test_one_call_of_a_batch_does_not_take_a_write_to_its_project(main):
    tree = worktree(main, main.parent / "tree")
    there = {"tool": "read_lines", "args": {"path": "shop.py", "project": "tree"}}
    read = {"tool": "read_lines", "args": {"path": "shop.py"}}
    edit = {"tool": "replace_symbol", "args": {"name": "price", "body": price(1)}}
    with Server(main, "--profile", "core") as server:
        assert server.call("batch", calls=[there, read]).startswith(f"in project={tree}\n")
        failed, text = server.attempt("batch", calls=[there, edit])
        assert failed and "replace_symbol names no project" in text
        assert prices(main, tree) == ["0", "0"]
        assert server.call("batch", calls=[there, edit], project="tree").startswith("[1] read_lines")
    assert prices(main, tree) == ["0", "1"]


def test_a_root_below_the_top_is_the_same_folder_in_a_worktree(main, call):
    tree = worktree(main, main.parent / "tree")
    assert "app.py:1" in call("find_definition", default=main / "api", name="serve", project=str(tree))
    with pytest.raises(CodepithError, match="outside the root"):
        call("read_lines", default=main / "api", path=str(tree / "shop.py"))


def test_the_main_checkout_is_a_worktree_too(main, call):
    assert "return 0" in call(
        "read_lines", default=worktree(main, main.parent / "t"), path=str(main / "shop.py")
    )


def test_a_forged_record_makes_no_worktree(main, call):
    victim, forged = sibling(main, "victim", 1), sibling(main, "forged", 2)
    commit(victim)
    write(main, {".git/worktrees/x/gitdir": f"{victim}/.git\n"})
    write(forged, {".git": f"gitdir: {victim}/.git\n"})
    for default, project in ((main, victim), (forged, victim), (victim, forged), (main, "api"), (main, "\0")):
        with pytest.raises(CodepithError, match="is not one of the projects here"):
            call("read_lines", default=default, path="shop.py", project=str(project))


def test_few_projects_stay_open_and_a_closed_one_can_still_undo(main, call):
    others = [sibling(main, f"p{number}", 0) for number in range(MAX_OPEN_PROJECTS + 2)]
    call("read_lines", path="shop.py")
    for other in others:
        call("replace_symbol", *others, path=str(other / "shop.py"), old="0", new="1")
    assert [each.workspace.root for each in call.pool.engines] == [main, *others[1 - MAX_OPEN_PROJECTS :]]
    call("undo_edit", *others, project="p0")
    assert prices(*others[:2]) == ["0", "1"]


def test_a_worktree_that_is_removed_and_made_again(main):
    tree = worktree(main, main.parent / "tree")
    with Server(main) as server:
        server.call("replace_symbol", name="price", body=price(1), project="tree")
        shutil.rmtree(tree)
        assert server.attempt("find_definition", name="price", project="tree")[0]
        git(main, "worktree", "prune")
        worktree(main, tree)
        assert "return 0" in server.call("get_symbol_context", name="price", project="tree")


def test_the_terminal_and_the_library(main, project):
    tree = worktree(main, main.parent / "tree")
    run_cli(main, "replace-symbol", "--path", str(tree / "shop.py"), "--old", "0", "--new", "1", check=True)
    assert "return 1" in project.call("get_symbol_context", name="price", project=tree).text
    assert prices(main, tree) == ["0", "1"]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_clients_current_roots_are_used(main, mode):
    """The working folder is no repository, and the first request is for a prompt."""
    start, other = sibling(main, "start", 1), sibling(main, "other", 2)
    folders = [main, other]

    async def conversation(client):
        await client.list_tools()
        assert "2 files" in (await client.get_prompt("codepith_start")).messages[0].content.text
        assert "return 2" in await text_of(client, "read_lines", path="shop.py", project=str(other))
        folders.remove(main)
        if mode == "legacy":
            await client.send_roots_list_changed()
        assert (await text_of(client, "read_lines", path="shop.py")).startswith(f"in project={other}\n")
        assert (await client.call_tool("read_lines", {"path": "shop.py", "project": str(main)})).is_error

    talk(conversation, "serve", cwd=start, mode=mode, list_roots_callback=offering(folders))
    assert os.listdir(start) == ["shop.py"]


@pytest.mark.parametrize(("mode", "reads_first"), [("legacy", True), ("auto", True), ("auto", False)])
def test_the_server_follows_a_client_into_a_worktree_and_back(main, mode, reads_first):
    tree = worktree(main, main / "inner")
    folders = [main]

    async def conversation(client):
        if reads_first:
            await text_of(client, "read_lines", path="shop.py")
        for value, folder in enumerate([tree, main], 1):
            folders[:] = [folder]
            if mode == "legacy":  # The newer protocol has no such notice.
                await client.send_roots_list_changed()
            assert str(folder) in await text_of(client, "replace_symbol", name="price", body=price(value))

    talk(conversation, "serve", cwd=main, mode=mode, list_roots_callback=offering(folders))
    assert prices(tree, main) == ["1", "2"]


@pytest.mark.parametrize("offers", [True, False])
def test_a_variable_that_the_client_did_not_fill_in(main, offers):
    options = {"list_roots_callback": offering([sibling(main, "other", 1)])} if offers else {}

    async def conversation(client):
        return await text_of(client, "read_lines", path="shop.py")

    text = talk(conversation, "serve", "--path", "${workspaceFolder}", cwd=main, **options)
    assert text.endswith(f"return {int(offers)}")


def test_an_unknown_tool_is_a_protocol_error(main):
    async def conversation(client):
        with pytest.raises(MCPError, match="no tool 'nope'") as raised:
            await client.call_tool("nope", {})
        return raised.value.code

    assert talk(conversation, "serve", cwd=main) == -32602


def test_a_wrong_folder_is_logged(tmp_path):
    home = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    done = subprocess.run(
        [*COMMAND, "serve"], cwd=tmp_path, env=os.environ | home, input="", capture_output=True, text=True
    )
    assert f"started in {tmp_path.resolve()}, which is too broad" in done.stderr
