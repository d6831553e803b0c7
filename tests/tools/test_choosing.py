"""A name that fits several symbols: every tool that reads chooses alike, and no tool that writes guesses."""

import pytest

from codepith import CodepithError
from tests.trees import write

NAMESAKES = {
    "a test's title": {
        "src/foo.js": "export class Foo {}\n",
        "src/foo.test.js": "import { Foo } from './foo'\ndescribe('Foo', () => { it('builds', () => new Foo()) })\n",
    },
    "a test's own class": {"src/foo.py": "class Foo: ...\n", "tests/test_foo.py": "class Foo: ...\n"},
    "a constructor and a heading": {"src/Foo.java": "class Foo {\n  Foo() {}\n}\n", "README.md": "# Foo\n"},
}


@pytest.mark.parametrize("case", NAMESAKES)
def test_every_reading_tool_chooses_the_class(root, project, case):
    write(root, NAMESAKES[case])
    tools = ("find_references", "get_context", "impact", "find_tests")
    chosen = [project.call(tool, name="Foo").data["symbol"] for tool in tools]
    chosen.append(project.call("call_path", source="Foo", target="Foo").data["source"])
    chosen += [
        each["symbol"] for each in project.call("get_symbol_context", name="Foo").data["items"][0]["bodies"]
    ]
    assert [(each["path"], each["kind"]) for each in chosen] == [(next(iter(NAMESAKES[case])), "class")] * 6


@pytest.mark.parametrize(
    ("tool", "arguments"), [("replace_symbol", {"delete": True}), ("rename_symbol", {"newName": "Bar"})]
)
def test_a_writing_tool_asks(root, project, tool, arguments):
    write(root, NAMESAKES["a test's own class"])
    with pytest.raises(CodepithError, match="Foo has 2 definitions"):
        project.call(tool, name="Foo", **arguments)


def test_a_namesake_that_was_passed_over_is_mentioned(root, project):
    write(root, NAMESAKES["a test's own class"])
    assert project.call("find_references", name="Foo").data["notices"] == ["not counting 1 namesake in tests"]


def test_a_class_reopened_in_a_test_is_no_namesake(root, project):
    write(root, {"lib/foo.rb": "class Foo\nend\n", "test/foo_test.rb": "class Foo\n  def stub; end\nend\n"})
    for tool in ("find_references", "impact"):
        assert project.call(tool, name="Foo").text.startswith("Foo lib/foo.rb:1,")


def test_two_in_source_are_listed(root, project):
    write(root, {"a.py": "class Foo: ...\n", "b.py": "class Foo: ...\n"})
    assert project.call("find_references", name="Foo").data["candidates"]["total"] == 2
    assert project.call("impact", name="Foo").data["total"] == 2


def test_a_file_that_is_not_indexed_has_code_but_no_known_uses(root, project):
    write(root, {"vendor/lib.py": "class A:\n    def run(self): ...\nclass B:\n    def run(self): ...\n"})
    assert project.call("get_symbol_context", path="vendor/lib.py", name="run").text.startswith("run has 2 ")
    with pytest.raises(CodepithError, match=r"vendor/lib\.py is not indexed"):
        project.call("find_references", path="vendor/lib.py", line=2)


def test_namesakes_in_one_file_that_the_graph_tells_apart(root, project):
    def write_twice(lines):
        write(root, {"cart.test.js": ("it('adds', () => {\n" + "  add()\n" * lines + "})\n") * 2})

    write_twice(lines=1)
    assert len(project.call("get_symbol_context", name="adds").data["items"][0]["bodies"]) == 2
    assert project.call("find_references", name="adds").text.startswith("2 definitions fit")
    write_twice(lines=70)
    assert project.call("get_context", name="adds").text.startswith("adds has 2 definitions")
