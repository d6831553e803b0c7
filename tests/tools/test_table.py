"""What holds for every tool."""

import json
import re

import pytest

from codepith import CodepithError, Project
from codepith.server.listing import instructions, listed_tools
from codepith.tools.core.parameters import parameters_of
from codepith.tools.core.table import Effect, all_tools
from tests.systems import IS_WINDOWS
from tests.trees import commit, write

PATH_PARAMETERS = [
    (tool, parameter.name)
    for tool in all_tools()
    for parameter in parameters_of(tool.arguments)
    if parameter.name in ("path", "pathPrefix")
]


@pytest.mark.parametrize(("profile", "budget"), [("lean", 9000), ("full", 17_000)])
def test_listing_and_instructions_fit_their_budgets(profile, budget):
    tools = listed_tools(profile, read_only=False)
    assert len(json.dumps({"tools": tools}, separators=(",", ":"))) <= budget
    text = instructions(profile, read_only=False)
    assert len(text) <= 2000
    unlisted = {tool.name for tool in all_tools()} - {tool["name"] for tool in tools}
    assert set(re.findall(r"\w+", text.partition("arguments:")[2])) == unlisted


def test_schemas_are_flat():
    def check(schema):
        assert schema.keys() <= {"type", "description", "enum", "items", "properties", "required"}
        assert schema["type"] in ("string", "integer", "boolean", "array", "object")
        if schema["type"] == "array":
            check(schema["items"])
        for member in schema.get("properties", {}).values():
            check(member)

    for tool in listed_tools("full", read_only=False):
        check(tool["inputSchema"])


@pytest.mark.parametrize(("tool", "name"), PATH_PARAMETERS, ids=lambda value: getattr(value, "name", value))
def test_no_path_leaves_the_root(root, project, tool, name):
    write(root.parent, {"outside.py": "def f(): ..."})
    write(root, {"a.py": "def f(): ..."})
    commit(root)
    ways_out = ["../outside.py", str(root.parent / "outside.py"), ".git/config"]
    if not IS_WINDOWS:
        (root / "link.py").symlink_to(root.parent / "outside.py")
        ways_out.append("link.py")
    needed = [
        each for each in parameters_of(tool.arguments) if each.required or each.name in ("name", "body")
    ]
    for path in ways_out:
        with pytest.raises(CodepithError, match=r"outside the root|inside \.git"):
            project.call(tool.name, **{**{each.name: "f" for each in needed}, name: path})


def test_batch_goes_on_after_a_failure(root, project):
    write(root, {"a.py": "def f(): ..."})
    calls = [
        {"tool": "outline_file", "args": {"path": "b"}},
        {"tool": "find_definition", "args": '{"name": "f"}'},
    ]
    assert project.call("batch", calls=json.dumps(calls)).text.split("\n") == [
        "[1] outline_file failed",
        "There is no file b. repo_map lists the files.",
        "[2] find_definition",
        "a.py:1:5 function f: def f()",
    ]


def test_batch_has_one_cap(root, project):
    write(root, {"a.txt": "some words\n" * 5000})
    read = {"tool": "read_lines", "args": {"path": "a.txt", "maxChars": 40_000}}
    text = project.call("batch", calls=[read] * 4).text
    assert len(text) < 61_000
    assert text.split("\n")[-2:] == [
        "cut, because the reply is full; make this call alone",
        "the reply is full, so the calls from number 3 on were not run",
    ]
    with pytest.raises(CodepithError, match="calls takes at most 50 items, not 51"):
        project.call("batch", calls=[read] * 51)


@pytest.mark.parametrize("name", [tool.name for tool in all_tools() if tool.effect is Effect.WRITES_SOURCE])
def test_writing_tools_are_refused_in_batch_and_when_read_only(root, project, name):
    assert "cannot run inside batch" in project.call("batch", calls=[{"tool": name}]).text
    assert name not in json.dumps([tool["name"] for tool in listed_tools("full", read_only=True)])
    with Project(root, read_only=True) as read_only, pytest.raises(CodepithError, match="started read-only"):
        read_only.call(name)


def test_a_closed_project_and_a_missing_root(root):
    project = Project(root)
    project.close()
    with pytest.raises(CodepithError, match="is closed"):
        project.call("repo_map")
    with pytest.raises(CodepithError, match="does not exist"):
        Project(root / "missing")


def test_a_root_that_was_moved_away_is_an_error_until_it_is_back(root, project):
    write(root, {"a.txt": "one"})
    assert project.call("search_code", pattern="one").data["total"] == 1
    away = root.rename(root.with_name("away"))
    with pytest.raises(CodepithError, match="was moved or deleted"):
        project.call("memory_save", text="This would be lost")
    away.rename(root)
    assert project.call("search_code", pattern="one").data["total"] == 1


@pytest.mark.parametrize("name", ["repo-map", "mcp__codepith__repo_map"])
def test_batch_takes_a_tools_name_as_clients_show_it(project, name):
    assert project.call("batch", calls=[{"tool": name}]).text == f"[1] {name}\n.: 0 files, 0 lines, 0 symbols"
