"""Nested functions, local types, components and nested keys: found, followed and edited by name."""
# ruff: noqa: E501, C408

import itertools
import json
import sys

import pytest

from codepith import CodepithError
from tests.trees import write

INPUT = """export function Input({ save }) {
  const value = useSelector((state) => state.value);
  const onChange = useCallback((event) => {
    save(trim(event));
  }, [save]);
  return <input onChange={onChange} value={value} />;
}
export function trim(text) { return text; }
"""
HANDLER = "const onChange = useCallback((event) => {\n  save(event);\n}, [save]);"
PACKAGE = '{\n  "name": "a",\n  "scripts": {\n    "name": "b",\n    "lint": { "fix": "c" }\n  }\n}\n'

# fmt: off
EDITS = {
    "a handler by name": ("a.jsx", INPUT, INPUT.replace("trim(event)", "event"), dict(name="Input.onChange", body=HANDLER)),
    "a handler by its line": ("a.jsx", INPUT, INPUT.replace("trim(event)", "event"), dict(path="a.jsx", line=3, body=HANDLER)),
    "a handler by a line inside": ("a.jsx", INPUT, INPUT.replace("trim(event)", "event"), dict(path="a.jsx", line=4, body=HANDLER)),
    "a handler renamed by that line": ("a.jsx", INPUT, INPUT.replace("trim(event)", "event").replace("const onChange", "const onInput"), dict(path="a.jsx", line=4, body=HANDLER.replace("onChange", "onInput"))),
    "the component by that line": ("a.jsx", INPUT, "export function Input() {}\n" + INPUT.split("\n}\n")[1], dict(path="a.jsx", line=4, body="function Input() {}")),
    "a bare name is the outer one": ("a.py", "def f():\n    def g(): ...\ndef g(): ...\n", "def f():\n    def g(): ...\ndef g(): 1\n", dict(name="g", body="def g(): 1")),
    "a json key": ("a.json", PACKAGE, PACKAGE.replace('"c"', '"d"'), dict(name="scripts.lint.fix", body='"fix": "d"')),
    "a json key by line": ("a.json", PACKAGE, PACKAGE.replace('"b"', '"d"'), dict(path="a.json", line=4, body='"name": "d"')),
    "the top-level key first": ("a.json", PACKAGE, PACKAGE.replace('"a"', '"d"'), dict(path="a.json", name="name", body='"name": "d"')),
    "a json key added": ("a.json", PACKAGE, PACKAGE.replace('"c" }', '"c" },\n    "x": 1'), dict(after="scripts.lint", body='"x": 1')),
    "a json key deleted": ("a.json", PACKAGE, PACKAGE.replace(',\n    "lint": { "fix": "c" }', ""), dict(name="scripts.lint", delete=True)),
    "a yaml key": ("a.yaml", "a:\n  b:\n    c: 1\n  d: 1\n", "a:\n  b:\n    c:\n      - 2\n  d: 1\n", dict(name="a.yaml:a.b.c", body="c:\n  - 2")),
    "text in a yaml key": ("a.yaml", "a:\n  b: 1\n  d: 1\n", "a:\n  b: 1\n  d: 2\n", dict(name="a.d", old="1", new="2")),
    "a toml key": ("a.toml", "[tool.a]\nb = 1\nc = 1\n\n[d]\nb = 1\n", "[tool.a]\nb = 2\nc = 1\n\n[d]\nb = 1\n", dict(name="tool.a.b", body="b = 2")),
    "text in a component": ("price-tag.vue", "<template><b>9</b></template>\n", "<template><b>8</b></template>\n", dict(name="PriceTag", old="9", new="8")),
}
# fmt: on


@pytest.mark.parametrize(("path", "before", "after", "arguments"), EDITS.values(), ids=EDITS)
def test_edited(root, project, path, before, after, arguments):
    write(root, {path: before})
    project.call("replace_symbol", **arguments)
    assert (root / path).read_text() == after


@pytest.mark.parametrize(
    "arguments", [dict(line=1, body="<i/>"), dict(line=1, delete=True), dict(name="Tag", delete=True)]
)
def test_a_component_is_not_overwritten_by_a_slip(root, project, arguments):
    write(root, {"Tag.vue": "<template><b/></template>\n"})
    with pytest.raises(CodepithError, match=r"not inside a symbol|is all of"):
        project.call("replace_symbol", path="Tag.vue", **arguments)


def test_a_rename_by_a_line_inside_a_handler_is_of_the_outer_function(root, project):
    write(root, {"a.jsx": INPUT})
    project.call("rename_symbol", path="a.jsx", line=4, newName="Field")
    assert (root / "a.jsx").read_text() == INPUT.replace("Input", "Field")


def test_the_steps_to_replace_a_key_grow_with_the_file(root, project):
    def steps(keys):
        write(root, {"a.json": json.dumps({f"k{number}": 1 for number in range(keys)}, indent=1)})
        counter = itertools.count()
        sys.setprofile(lambda *_: next(counter))
        try:
            project.call("replace_symbol", path="a.json", name="k7", body='"k7": 2', dryRun=True)
        finally:
            sys.setprofile(None)
        return next(counter)

    steps(10)  # The first call also imports.
    assert steps(1000) < 11 * steps(100)


def test_nested_keys_are_read_but_not_indexed(root, project):
    write(root, {"a.json": PACKAGE})
    lines = project.call("get_symbol_context", name="scripts.lint", before=0, after=0).text.splitlines()
    assert lines[0].startswith("a.json:5-5 key scripts.lint hash=") and lines[1:] == [
        '5:     "lint": { "fix": "c" }'
    ]
    assert project.call("outline_file", path="a.json").data["total"] == 2


def test_a_test_of_the_outer_function_reaches_what_the_inner_one_calls(root, project):
    test = "import { Page } from './page';\ntest('types', () => {\n  const show = () => Page();\n  show();\n});\n"
    page = "import { Input } from './a';\nexport function Page() {\n  const row = () => <Input />;\n  return row();\n}\n"
    write(root, {"a.jsx": INPUT, "page.jsx": page, "page.test.jsx": test})
    for name in ("Input.onChange", "trim"):
        assert "page.test.jsx:3" in project.call("find_tests", name=name).text
    assert "in Input.onChange" in project.call("find_references", name="trim").text
    assert "1 certain" in project.call("find_references", name="onChange").text


def test_a_stores_actions_are_listed_and_reached(root, project):
    store = "export const useQueue = create()(devtools((set) => ({\n  jobs: [],\n  add: (job) => set(job),\n})));\n"
    write(
        root, {"a.js": store, "a.test.js": "import { useQueue } from './a';\ntest('a', () => useQueue());\n"}
    )
    assert project.call("get_file_skeleton", path="a.js").text.splitlines()[2:] == ["3:  add"]
    assert "a.test.js:2" in project.call("find_tests", name="useQueue.add").text


def test_a_skeleton_maps_only_a_long_function(root, project):
    write(root, {"a.py": "def f():\n    def g(): ...\ndef h():\n    def i(a): ...\n" + "    step()\n" * 50})
    assert project.call("get_file_skeleton", path="a.py").text.splitlines()[1:] == [
        "1: def f()",
        "3: def h()",
        "4:  i",
    ]


def test_a_component_is_used_by_its_importers_and_not_renamed(root, project):
    page = "<template>\n  <Tag />\n</template>\n<script setup>\nimport Tag from './PriceTag.svelte';\n</script>\n"
    write(root, {"PriceTag.svelte": "<b>9</b>\n", "Page.vue": page})
    assert "Page.vue:2:4" in project.call("find_references", name="PriceTag").text
    with pytest.raises(CodepithError, match="move_symbol"):
        project.call("rename_symbol", name="PriceTag", newName="Label")


# fmt: off
RENAMES = {
    "a.py": "def f(x):\n    if x:\n        def «g»(): ...\n    else:\n        def «g»(): ...\n    return «g»()\ndef h():\n    def g(): ...\n    return g\n",
    "a.js": "function f() {\n  «g»();\n  function «g»() {}\n}\nfunction h() { const g = () => 1; g(); }\n",
    "a.go": "package p\n\nfunc f() {\n\t«g» := func() {}\n\t«g»()\n}\n\nfunc h(g func()) { g() }\n",
    "a.rs": "fn f() {\n    struct S;\n    impl S {\n        fn «g»(&self) {}\n    }\n    let s: S = S;\n    s.«g»();\n}\n",
    "A.java": "class A {\n  void f() {\n    class L { void «g»() {} }\n    new L().«g»();\n  }\n  void g() {}\n}\n",
    "a.cs": "class A {\n  void f() {\n    «g»();\n    void «g»() {}\n  }\n}\n",
    "a.kt": "fun f() {\n    fun «g»() {}\n    «g»()\n}\n",
    "a.swift": "func f() {\n    func «g»() {}\n    «g»()\n}\n",
    "a.scala": "def f(): Unit = {\n  def «g»() = 1\n  «g»()\n}\n",
    "a.lua": "function f()\n  local function «g»() end\n  «g»()\nend\n",
    "a.cc": "void f() {\n  struct L { void «g»() {} };\n  L l;\n  l.«g»();\n}\n",
}
# fmt: on


@pytest.mark.parametrize("path", RENAMES)
def test_a_nested_function_has_its_own_uses(root, project, path):
    marked = RENAMES[path]
    write(root, {path: marked.replace("«g»", "g")})
    line = next(
        number
        for number, text in enumerate(marked.split("\n"), 1)
        if "«g»" in text and text.strip() != "«g»();"
    )
    project.call("rename_symbol", name="g", path=path, line=line, newName="fresh")
    assert (root / path).read_text() == marked.replace("«g»", "fresh")
