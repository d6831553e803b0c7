from tests.trees import write

FILES = {
    "lib/core.py": "def often(): ...\ndef once(): ...\ndef never(): ...\nclass Box:\n    def get(self): ...\n",
    "a.py": "from lib.core import often, once\ndef f(x):\n    often(); often(); once(); x.get()\n",
    "b.py": "from lib import core\ncore.often()\ndef never(): never()\n",
    "test_a.py": "from lib.core import often\ndef test_it(): often()\n",
}


def last_line(project, name):
    return project.call("get_symbol_context", name=name).text.split("\n")[-1]


def test_a_symbols_code_comes_with_its_callers(root, project):
    write(root, FILES)
    assert last_line(project, "often") == "2 callers (f, b.py), 1 direct test"
    assert last_line(project, "Box.get") == "no certain caller, no direct test, 1 possible use (first a.py:3)"


def test_a_common_name_is_not_counted_and_says_so(root, project):
    write(root, FILES | {f"m{n}.py": "def g(x): x.get()\n" for n in range(40)})
    assert last_line(project, "Box.get") == "callers: see find_references"


def test_recursion_is_no_caller(root, project):
    write(root, FILES)
    assert last_line(project, "b.py:never").startswith("no caller found but itself, no direct test")


def test_a_folders_most_used_symbols(root, project):
    write(root, FILES)
    assert project.call("repo_map", path="lib").text.split("\n")[-3:] == [
        "most used, by other files with a certain use:",
        "lib/core.py:1 often 3",
        "lib/core.py:2 once 1",
    ]


def test_what_is_called_without_its_name_is_not_said_to_be_unused(root, project):
    write(root, {"a.py": "class Box:\n    def __init__(self): ...\n    def __len__(self): ...\nlen(Box())\n"})
    assert last_line(project, "__len__") == "no caller found, no direct test, implicit calls not counted"
    assert last_line(project, "__init__") == "1 caller (a.py), no direct test"
    assert last_line(project, "Box") == "1 user (a.py), no direct test"


def test_a_reopened_class_is_listed_once(root, project):
    write(root, {"lib/a.rb": "class Box\nend\n", "lib/b.rb": "class Box\nend\n", "c.rb": "Box.new\n"})
    used = project.call("repo_map", path="lib").data["most_used"]["symbols"]
    assert [each["symbol"]["name"] for each in used] == ["Box"]
