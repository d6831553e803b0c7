"""The `core` profile, and the short ways to name a file that its listing teaches."""

import json
import re

import pytest

from codepith import CodepithError
from codepith.server.listing import instructions, listed_tools
from codepith.tools.core.parameters import parameters_of
from codepith.tools.core.profiles import CORE
from codepith.tools.core.table import find_tool
from tests.servers import Server, run_cli
from tests.trees import write

CART = "def total():\n    return 1\n\n\ndef pay():\n    return total()\n"


def hash_in(text):
    return re.search(r"hash=(\w+)", text)[1]


def test_the_listing_is_small_and_always_loaded():
    tools = listed_tools("core", read_only=False)
    assert len(tools) <= 8
    assert len(json.dumps({"tools": tools})) + len(instructions("core", read_only=False)) <= 4000
    assert all(tool["_meta"] == {"anthropic/alwaysLoad": True} for tool in tools)


@pytest.mark.parametrize("profile", ["core", "lean", "full"])
def test_required_arguments_are_listed_and_described(profile):
    def check(schema):
        for name in schema.get("required", ()):
            assert schema["properties"][name]["description"]
        for member in schema.get("properties", {}).values():
            check(member.get("items", {}))

    for tool in listed_tools(profile, read_only=False):
        check(tool["inputSchema"])
        assert "project" in tool["inputSchema"]["properties"]


def test_what_the_listing_names_exists():
    for name, abridged in CORE.items():
        known = {each.name for each in parameters_of(find_tool(name).arguments)}
        assert {each.partition(".")[0] for each in abridged.arguments.split()} <= known
    for name, arguments in re.findall(r"(\w+_\w+|history)(?:\((.*?)\))?", CORE["batch"].description):
        known = {each.name for each in parameters_of(find_tool(name).arguments)}
        assert set(re.findall(r"\w+", arguments)) <= known


@pytest.mark.parametrize("profile", ["core", "lean"])
def test_batch_writes_only_where_its_hints_say_so(root, profile):
    write(root, {"cart.py": CART})
    calls = [
        {"tool": "rename_symbol", "args": {"name": "total", "newName": "amount"}},
        {"tool": "move_symbol", "args": {"name": "amount", "to": "sums.py"}},
        {"tool": "find_definition", "args": {"name": "amount"}},
    ]
    with Server(root, "--profile", profile) as server:
        [batch] = [
            each for each in server.request("tools/list")["result"]["tools"] if each["name"] == "batch"
        ]
        text = server.call("batch", calls=calls)
        assert batch["annotations"]["destructiveHint"] == ("sums.py:1:5" in text) == (profile == "core")
        server.call("batch", calls=[{"tool": "undo_edit"}] * 2)
    assert (root / "cart.py").read_text() == CART


def test_a_read_only_batch_writes_nothing(root):
    write(root, {"cart.py": CART})
    with Server(root, "--profile", "core", "--read-only") as server:
        calls = [{"tool": "rename_symbol", "args": {"name": "total", "newName": "amount"}}]
        assert "read-only" in server.call("batch", calls=calls)
    listing = json.dumps(listed_tools("core", read_only=True)) + instructions("core", read_only=True)
    assert not re.search("(replace|rename|move)_symbol|undo_edit", listing)
    assert (root / "cart.py").read_text() == CART


def test_a_range_may_give_an_ending_and_several_spans(root, project):
    write(root, {"shop/cart.py": CART, "a/x.py": "1\n", "b/x.py": "2\n", "shop/mycart.py": CART})
    text = project.call("read_lines", ranges=["cart.py:1,5-6", "x.py:1", "b/x.py:1"]).text
    assert re.sub(r" hash=\w+", "", text).split("\n") == [
        "shop/cart.py:1-1 of 6",
        "1: def total():",
        "shop/cart.py:5-6",
        "5: def pay():",
        "6:     return total()",
        "b/x.py:1-1 of 1",
        "1: 2",
        "x.py is the end of a/x.py, b/x.py. Give more of its path.",
    ]
    assert "shop/cart.py:5-6 function pay" in project.call("get_symbol_context", name="cart.py:6").text


@pytest.mark.parametrize("tool", ["read_lines cart.py:1-2", "show total", "grep total -A1"])
def test_a_hash_stands_for_its_file_between_terminal_commands(root, tool):
    write(root, {"shop/cart.py": CART})
    digest = hash_in(run_cli(root, *tool.split()).stdout)
    run_cli(root, "replace-symbol", "--hash", digest, "--start", "2", "--new", "    return 2", check=True)
    assert (root / "shop/cart.py").read_text() == CART.replace("1", "2")


def test_a_hash_never_leads_to_a_file_that_was_not_read(root, project):
    write(root, {"a.py": CART, "twin.py": CART})
    edit = {"hash": hash_in(project.call("read_lines", path="a.py").text), "start": 2, "new": "    return 2"}
    project.call("replace_symbol", **edit)
    with pytest.raises(CodepithError, match=r"a\.py has changed"):
        project.call("replace_symbol", **edit)
    assert (root / "twin.py").read_text() == CART


def test_a_hash_that_two_files_were_shown_with_needs_a_path(root, project):
    write(root, {"a.py": CART, "twin.py": CART, "other.txt": "x\n"})
    other, twins, _ = re.findall(
        r"hash=(\w+)", project.call("read_lines", ranges=["other.txt", "a.py", "twin.py"]).text
    )
    edits = [{"hash": other, "start": 1, "new": "y"}, {"hash": twins, "start": 2, "new": "    return 2"}]
    with pytest.raises(CodepithError, match=r"shown with a\.py, twin\.py"):
        project.call("replace_symbol", edits=edits)
    project.call("replace_symbol", edits=[edits[0], edits[1] | {"path": "twin.py"}])
    assert [(root / name).read_text() == CART for name in ("a.py", "twin.py")] == [True, False]


def test_lines_outside_the_named_symbol_are_refused(root, project):
    write(root, {"cart.py": CART})
    digest = hash_in(project.call("read_lines", path="cart.py").text)
    with pytest.raises(CodepithError, match="not inside pay"):
        project.call("replace_symbol", name="pay", start=2, new="    return 2", hash=digest)


def test_an_ending_names_the_file_of_a_text_edit_and_of_no_new_file(root, project):
    write(root, {"shop/cart.py": CART, "a/x.py": CART, "b/x.py": CART})
    assert project.call("replace_symbol", path="cart.py", old="1", new="2").text.startswith("shop/cart.py:2 ")
    with pytest.raises(CodepithError, match="Give more of its path"):
        project.call("replace_symbol", path="x.py", old="1", new="2")
    project.call("replace_symbol", path="cart.py", body="A = 1\n", create=True)
    assert (root / "cart.py").read_text() == "A = 1\n"


def test_a_long_name_leaves_out_the_class_that_its_file_names(root, project):
    code = "class CheckoutDialog:\n    def close_without_saving(self): mark\n    def close(self): mark\n"
    write(root, {"checkout_dialog.py": code, "dialogs.py": code})
    text = project.call("search_code", pattern="mark").text
    assert sorted(re.findall(r"(\w+)\.py:\S+ in (\S+):", text)) == [
        ("checkout_dialog", "CheckoutDialog.close"),
        ("checkout_dialog", "close_without_saving"),
        ("dialogs", "CheckoutDialog.close"),
        ("dialogs", "CheckoutDialog.close_without_saving"),
    ]


def test_a_narrow_search_gives_the_hash_that_an_edit_by_line_needs(root, project):
    write(root, {"shop/cart.py": CART, "shop/cart.md": "return 1\n"})
    hashes = project.call("search_code", pattern="return 1").text.split("\n")[-1]
    assert re.fullmatch(r"cart\.py hash=\w{8}, cart\.md hash=\w{8}", hashes)
    project.call("replace_symbol", body=f"{hash_in(hashes)}:2\n+    return 2")
    assert (root / "shop/cart.py").read_text() == CART.replace("1", "2")


@pytest.mark.parametrize("edit", ["--body cart.py:5-6", "total --delete --hash 0123abcd"])
def test_the_hash_in_a_refusal_stands_for_its_file(root, edit):
    write(root, {"shop/cart.py": CART})
    refusal = run_cli(root, "replace-symbol", *edit.split())
    run_cli(root, "replace-symbol", "--body", f"{hash_in(refusal.stderr)}:2\n+    return 2", check=True)
    assert (root / "shop/cart.py").read_text() == CART.replace("1", "2")


@pytest.mark.parametrize(
    ("glob", "paths"),
    [
        ("[id]/a.py", ["app/[id]/a.py"]),
        ("ui/*.py", ["ui/a.py"]),
        ("db/*.py", ["app/db/a.py"]),
        ("!db/a.py", ["app/[id]/a.py", "app/ui/a.py", "ui/a.py"]),
    ],
)
def test_a_glob_that_fits_nothing_from_the_root_is_an_ending(root, project, glob, paths):
    write(root, dict.fromkeys(["ui/a.py", "app/ui/a.py", "app/db/a.py", "app/[id]/a.py"], CART))
    found = project.call("search_code", pattern="def pay", glob=[glob]).data["items"]
    assert sorted(each["path"] for each in found) == paths
