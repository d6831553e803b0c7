"""The tools that read one file or one symbol."""

import re

import pytest

from codepith import CodepithError
from tests.servers import Server
from tests.trees import write

CART = '''
    import os

    RATE = 2

    class Cart:
        """A basket."""

        @property
        def total(self):
            return "é"

        @total.setter
        def total(self, value): ...

        def add(self,
                item):
            pass

    def total(): ...
'''


def code_of(result):
    """A reply's headings and code, without hashes and remarks."""
    lines = without_hash(result.text).split("\n")
    return [line for line in lines if re.match(r"\d+:|\S.*:\d+-\d+ ", line)]


def without_hash(text):
    return re.sub(r" hash=\w{8}", "", text)


def failure(project, tool, **arguments):
    with pytest.raises(CodepithError) as caught:
        project.call(tool, **arguments)
    return str(caught.value)


@pytest.fixture
def shop(root, project):
    write(root, {"shop/cart.py": CART})
    return project


def test_skeleton_and_outline(shop):
    assert without_hash(shop.call("get_file_skeleton", path="shop/cart.py").text).split("\n") == [
        "shop/cart.py, 19 lines, 6 symbols",
        "3: RATE = 2",
        "5: class Cart",
        "9:  def total(self)",
        "13:  def total(self, value)",
        "15:  def add(self, item)",
        "19: def total()",
    ]
    assert shop.call("outline_file", path="shop\\cart.py", limit=2, offset=1).text.split("\n") == [
        "shop/cart.py:5-17 class Cart",
        "shop/cart.py:8-10 method Cart.total",
        "showing 2 of 6; next: offset=3",
    ]


def test_a_skeleton_gives_up_detail_before_coverage(shop):
    assert without_hash(shop.call("get_file_skeleton", path="shop/cart.py", maxChars=30).text).split("\n")[
        1:
    ] == [
        "5: Cart",
        "19: total",
        "left out: parameters, 1 field or constant, 3 other symbols; raise maxChars, or get_symbol_context on a class",
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        {"name": name}
        for name in (
            "add",
            "Cart.add",
            "Cart::add",
            "Cart#add",
            "add()",
            "cart.py:Cart.add",
            "shop.cart.Cart.add",
        )
    ]
    + [
        {"path": "shop/cart.py", "line": 17},
        {"names": '["add"]', "line": 0, "path": None, "path_prefix": "shop"},
    ],
    ids=str,
)
def test_ways_to_name_a_symbol(shop, arguments):
    assert code_of(shop.call("get_symbol_context", before="0", after=0, **arguments)) == [
        "shop/cart.py:15-17 method Cart.add",
        "15:     def add(self,",
        "16:             item):",
        "17:         pass",
    ]


def test_several_matches_are_listed_and_each_is_addressable(root, shop):
    write(root, {"a/tests/test_a.py": "def total(): ..."})
    assert shop.call("get_symbol_context", name="total").text.split("\n") == [
        "total has 4 definitions. Ask for one as Class.name or path:name, or by path and line.",
        "shop/cart.py:9:9 method Cart.total: def total(self)",
        "shop/cart.py:13:9 method Cart.total: def total(self, value)",
        "shop/cart.py:19:5 function total: def total()",
        "a/tests/test_a.py:1:5 function total: def total()",
    ]

    def spans(**arguments):
        [reading] = shop.call("get_symbol_context", **arguments).data["items"]
        return [(body["symbol"]["start_line"], body["symbol"]["end_line"]) for body in reading["bodies"]]

    assert spans(name="Cart.total") == [(8, 10), (12, 13)]
    assert spans(name="total", path="shop/cart.py", line=13) == [(12, 13)]
    assert spans(name="shop/cart.py:total") == [(19, 19)]


def test_a_long_class_comes_as_a_skeleton_and_a_long_function_is_cut(shop):
    assert code_of(shop.call("get_symbol_context", name="Cart", maxLines=5))[-3:] == [
        "9: def total(self)",
        "13: def total(self, value)",
        "15: def add(self, item)",
    ]
    cut = shop.call("get_symbol_context", name="add", maxLines=1).text
    assert "\n15:     def add(self,\ncut at maxLines; next: read_lines start=16 end=17" in cut


def test_an_unknown_name_offers_near_ones_and_does_not_stop_the_others(shop):
    lines = shop.call("get_symbol_context", names=["totl", "RATE"]).text.split("\n")
    assert lines[0] == "No symbol totl. Near names: total."
    assert "3: RATE = 2" in lines


SOURCE = "# coding: {}\nx = '{}'\n\nclass A:\n    def f(self):\n        return '{}'"
SAVED_AS = {
    "bom": ("utf-8", "é", lambda text: text.encode("utf-8-sig")),
    "crlf": ("utf-8", "é", lambda text: text.replace("\n", "\r\n").encode()),
    "cr": ("utf-8", "é", lambda text: text.replace("\n", "\r").encode()),
    "utf-16": ("utf-8", "😀", lambda text: text.replace("\n", "\r\n").encode("utf-16")),
    "latin-1": ("latin-1", "é", lambda text: text.encode("latin-1")),
    "shift-jis": ("shift_jis", "表示", lambda text: text.encode("shift_jis")),
    "line separators": ("utf-8", "😀語\f\u2028\x85", str.encode),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_any_encoding_gives_the_same_symbols_and_lines(root, project, form):
    coding, word, encode = SAVED_AS[form]
    write(root, {"a.py": encode(SOURCE.format(coding, word, word + "end"))})
    assert code_of(project.call("get_symbol_context", name="A.f", before=0)) == [
        "a.py:5-6 method A.f",
        "5:     def f(self):",
        f"6:         return '{word}end'",
    ]
    assert project.call("search_code", pattern="end").text.startswith(f"a.py:6:{17 + len(word)} in A.f: ")
    assert (
        without_hash(project.call("read_lines", path="a.py", start=2, end=2).text)
        == f"a.py:2-2 of 6\n2: x = '{word}'"
    )


@pytest.mark.parametrize("folder", ["día uno", "[id]", "100%", "a_b", "-x", "日本", "a'b"])
def test_odd_paths_are_literal(root, project, folder):
    write(root, {f"{each}/m.py": "def größe(): ..." for each in (folder, "axb", "i", "100")})
    expected = f"{folder}/m.py:1:5 function größe: def größe()"
    assert project.call("find_definition", name="größe", pathPrefix=folder).text == expected
    assert project.call("search_symbols", query="GRÖ", pathPrefix=folder).text == expected
    assert project.call("search_code", pattern="größe", pathPrefix=folder).data["total"] == 1
    assert (
        project.call("outline_file", path=root / folder / "m.py").text == f"{folder}/m.py:1-1 function größe"
    )


def test_a_prefix_keeps_to_folder_boundaries(root, project):
    write(root, {"src/gen/a.py": "def f(): ...", "src/generated/a.py": "def f(): ..."})
    assert project.call("find_definition", name="f", pathPrefix="src/gen").data["total"] == 1
    assert project.call("find_definition", name="f", pathPrefix="src/ge").data["total"] == 2


def test_read_lines_says_where_to_go_on(root, project):
    write(root, {"a.txt": "one\n\nthree\nfour\n", "long.txt": "x" * 50 + "\nend", "empty.txt": ""})
    assert (
        without_hash(project.call("read_lines", path="a.txt", start=2, end=99).text)
        == "a.txt:2-4 of 4\n2:\n3: three\n4: four"
    )
    cut = without_hash(project.call("read_lines", path="a.txt", maxChars=12).text)
    assert cut == "a.txt:1-2 of 4\n1: one\n2:\ncut at maxChars; next: start=3"
    assert without_hash(project.call("read_lines", path="long.txt", maxChars=5).text).split("\n")[1:] == [
        "1: xxxxx",
        "line 1 has 45 more characters; raise maxChars to see them",
        "cut at maxChars; next: start=2",
    ]
    assert without_hash(project.call("read_lines", path="empty.txt").text) == "empty.txt is empty."


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        (
            "read_lines",
            {"path": "shop/cart.py", "start": 20},
            "start=20 is past the end: shop/cart.py has 19 lines.",
        ),
        (
            "read_lines",
            {"path": "shop/cart.py", "start": 5, "end": 2},
            "end (2) is before start (5). Swap them.",
        ),
        (
            "read_lines",
            {"path": "shop"},
            "shop is a folder. Give a file; repo_map lists what a folder holds.",
        ),
        ("read_lines", {"path": "shop/cart.py", "start": "x"}, "start must be a whole number, not 'x'."),
        ("find_definition", {"name": "a", "limit": -1}, "limit must be at least 1, not -1."),
        ("find_definition", {"name": ""}, "find_definition needs a non-empty name"),
        ("find_definition", {"name": "a", "kind": "x"}, "There is no kind 'x'. Kinds: function, method,"),
        ("find_definition", {"name": "a" * 5000}, "name takes at most 4000 characters, not 5000."),
        (
            "outline_file",
            {"file": "a"},
            "outline_file has no argument 'file'. Its arguments: path, limit, offset.",
        ),
        ("get_symbol_context", {}, "Give a symbol's name, or a path and a line inside it."),
        ("get_symbol_context", {"path": "shop/cart.py", "line": 1}, "shop/cart.py:1 is not inside a symbol."),
        ("repo_map", {"path": "shop/cart.py"}, "shop/cart.py is a file."),
        ("nope", {}, "There is no tool 'nope'. Tools: batch,"),
    ],
)
def test_bad_input_is_a_clear_error(shop, tool, arguments, message):
    assert failure(shop, tool, **arguments).startswith(message)


def test_a_missing_file_offers_near_paths(shop):
    shop.call("index_repo")
    assert (
        failure(shop, "read_lines", path="cart.py") == "There is no file cart.py. Near paths: shop/cart.py."
    )


def test_secrets_are_neither_searched_nor_read(root, project):
    write(root, {".env": "TOKEN=hunter2", "secret_store.py": "def load(): ..."})
    assert project.call("search_code", pattern="hunter2").data["total"] == 0
    assert project.call("find_definition", name="load").data["total"] == 1
    assert "holds secrets" in failure(project, "read_lines", path=".env")


def test_an_ignored_file_can_still_be_read(root, project):
    write(root, {"node_modules/x/a.js": "function f() {}"})
    assert (
        project.call("outline_file", path="node_modules/x/a.js").text == "node_modules/x/a.js:1-1 function f"
    )


def test_repo_map(root, shop):
    write(root, {"shop/deep/er/a.py": "def f(): ...\n", "README.txt": "hello\n"})
    assert shop.call("repo_map").text.split("\n") == [
        ".: 3 files, 21 lines, 7 symbols",
        "folder files lines symbols",
        "./ 1 1 0",
        "shop/ 1 19 6",
        "shop/deep/ 1 1 1",
    ]
    assert shop.call("repo_map", path="shop").data["largest_files"] == [
        {"path": "shop/cart.py", "files": 1, "lines": 19, "symbols": 6},
        {"path": "shop/deep/er/a.py", "files": 1, "lines": 1, "symbols": 1},
    ]


def test_an_empty_root(project):
    assert project.call("repo_map").text == ".: 0 files, 0 lines, 0 symbols"
    assert project.call("find_definition", name="f").text == "No symbol f. search_code finds any text."


def test_the_second_identical_read_is_a_pointer_and_the_third_is_text(root):
    write(root, {"a.txt": "some words\n" * 200, "short.txt": "hi"})
    pointer = "Unchanged since your identical read_lines call. Ask again to get the text."
    with Server(root) as server:
        first, second, third = (server.call("read_lines", path="a.txt") for _ in range(3))
        assert (second, third) == (pointer, first)
        write(root, {"a.txt": "other words\n" * 200})
        assert "1: other words" in server.call("read_lines", path="a.txt")
        assert {without_hash(server.call("read_lines", path="short.txt")) for _ in range(2)} == {
            "short.txt:1-1 of 1\n1: hi"
        }
    with Server(root, env={"SLIMDEX_NO_DEDUPE": "1"}) as server:
        assert server.call("read_lines", path="a.txt") == server.call("read_lines", path="a.txt")


def test_a_whole_path_wins_over_one_that_ends_the_same(root, shop):
    write(root, {"cart.py": "def total(): pass\n"})
    found = shop.call("get_symbol_context", name="cart.py:total")
    assert code_of(found) == ["cart.py:1-1 function total", "1: def total(): pass"]


@pytest.mark.parametrize("hit", ["a.py:3", "a.py:3:5", "a.py:3-4", "a.py#L3-L4"])
def test_a_hit_can_be_sent_back_as_it_was_printed(root, project, hit):
    write(root, {"a.py": "def f(): ...\n\ndef g():\n    pass\n"})
    lines = ["3: def g():", "4:     pass"]
    assert code_of(project.call("get_symbol_context", name=hit, before=0)) == ["a.py:3-4 function g", *lines]
    assert without_hash(project.call("read_lines", path=hit).text).split("\n") == ["a.py:3-4 of 4", *lines]


def test_long_lines_of_context_do_not_crowd_out_the_symbol(root, project):
    long_line = f'print("{"x" * 3500}")'
    write(root, {"a.py": f"{long_line}\n{long_line}\ndef f(): ...\n"})
    found = project.call("get_symbol_context", name="f", maxLines=10, before=2)
    assert code_of(found) == ["a.py:3-3 function f", f"2: {long_line}", "3: def f(): ..."]


def test_a_symbol_in_an_ignored_file_can_be_named_with_its_path(root, project):
    write(root, {".gitignore": "gen/\n", "gen/a.py": "def f(): ...\n"})
    found = project.call("get_symbol_context", name="gen/a.py:f")
    assert code_of(found) == ["gen/a.py:1-1 function f", "1: def f(): ..."]


@pytest.mark.parametrize(
    ("files", "shown", "listed"),
    [
        (
            {"pay.ts": "export function pay() {}\n", "pay.test.ts": "describe('pay', () => {});\n"},
            ["pay.ts:1-1 function pay", "1: export function pay() {}"],
            ["pay.test.ts"],
        ),
        (
            {"pay.h": "int pay(void);\n", "pay.c": '#include "pay.h"\nint pay(void) { return 1; }\n'},
            ["pay.c:2-2 function pay", "2: int pay(void) { return 1; }"],
            ["pay.h"],
        ),
        (
            {"pay.h": "int pay();\n", **dict.fromkeys(["a.c", "b.c"], '#include "pay.h"\nint pay() {}\n')},
            [],
            ["a.c", "b.c", "pay.h"],
        ),
        ({"a.py": "def pay(): ...\n", "b.py": "def pay(): return 1\n"}, [], ["a.py", "b.py"]),
    ],
)
def test_an_implementation_is_shown_before_its_tests_and_prototypes(root, project, files, shown, listed):
    write(root, files)
    result = project.call("get_symbol_context", name="pay", before=0)
    assert code_of(result) == shown
    assert [each["path"] for each in result.data["items"][0]["others"]] == listed


@pytest.mark.parametrize("tool", ["get_symbol_context", "find_definition"])
@pytest.mark.parametrize("name", ["def add(self, item)", "`Cart.add`", "Cart.add(item)"])
def test_a_name_sent_with_its_trimmings_is_offered_bare(shop, tool, name):
    assert shop.call(tool, name=name).text == f"No symbol {name}. Near names: shop/cart.py:Cart.add."


def test_a_file_sent_as_a_name_and_a_blank_name(shop):
    outline = shop.call("get_file_skeleton", path="shop/cart.py").text
    assert shop.call("get_symbol_context", name="shop/cart.py").text == outline
    assert failure(shop, "find_references", name="shop/cart.py") == (
        "shop/cart.py is a file, not a symbol. get_file_skeleton lists its symbols."
    )
    assert shop.call("find_definition", name=" ").data["total"] == 0
    assert shop.call("search_symbols", query=" ").data["total"] == 0
    assert shop.call("search_code", pattern=" " * 12).data["total"] == 1


def test_a_field_does_not_hide_the_much_used_method_of_its_name(root, project):
    cart = "class Cart {\n  int total() { return 1; }\n  int total;\n}\n"
    write(
        root, {"lib/Cart.java": cart, "lib/Pay.java": "class Pay { int f(Cart c) { return c.total(); } }\n"}
    )
    assert project.call("repo_map", path="lib").text.split("\n")[-1] == "lib/Cart.java:2 Cart.total 1"
