import re

import pytest

from tests.trees import write

SHOP = {
    "shop/cart.py": "class Cart:\n    def total(self): ...\nclass Bill:\n    def total(self): ...\n",
    "shop/pay.py": "from shop.cart import Cart\ndef pay(cart: Cart, item):\n    item.total()\n    cart.total()\n",
    "tests/test_cart.py": "from shop.cart import Cart\nassert Cart().total() == 0\nrow.sum(a).total()\n",
}


@pytest.fixture
def ask(project, root):
    write(root, SHOP)
    return lambda **arguments: project.call("find_references", **arguments).text.splitlines()


def test_certain_uses_come_before_guesses(ask):
    assert ask(name="Cart.total") == [
        "Cart.total shop/cart.py:2, 2 certain, 2 possible",
        "shop/pay.py:4:10 in pay: cart.total()",
        "tests/test_cart.py:2:15: assert Cart().total() == 0",
        "possible (receiver's type unknown)",
        "shop/pay.py:3:10 in pay: item.total()",
        "tests/test_cart.py:3:12: row.sum(a).total()",
        "not uses: 1 of other things (all=true)",
    ]


def test_every_page_marks_its_guesses(ask):
    assert ask(name="Cart.total", offset=3)[1:] == [
        "possible (receiver's type unknown)",
        "tests/test_cart.py:3:12: row.sum(a).total()",
        "showing the last 1 of 4",
        "not uses: 1 of other things (all=true)",
    ]


def test_a_prefix_narrows_the_uses_and_a_line_picks_the_definition(ask):
    assert ask(path="shop/cart.py", line=4, pathPrefix="shop") == [
        "Bill.total shop/cart.py:4, 0 certain, 1 possible under shop",
        "possible (receiver's type unknown)",
        "shop/pay.py:3:10 in pay: item.total()",
        "not uses: 2 of other things (all=true)",
    ]


def test_all_lists_what_is_no_use_and_pages_through_it(ask, root):
    write(root, {"README.md": "The total is due.\n"})
    assert ask(name="Cart.total", all=True, offset=3) == [
        "Cart.total shop/cart.py:2, 2 certain, 2 possible",
        "possible (receiver's type unknown)",
        "tests/test_cart.py:3:12: row.sum(a).total()",
        "not uses (of other things)",
        "shop/cart.py:4:9: def total(self): ...",
        "not uses (in prose)",
        "README.md:1:5: The total is due.",
        "showing the last 3 of 6",
    ]
    assert ask(name="Cart.total", all=True, offset=5, limit=1)[2] == "README.md:1:5: The total is due."


def test_a_role_keeps_the_places_whose_role_is_unknown(ask, root):
    write(root, {"cart.html": "{{ Cart }}\n"})
    assert ask(name="Cart", role="type") == [
        "Cart shop/cart.py:1, 1 certain, 1 possible as type",
        "shop/pay.py:2:15 in pay: def pay(cart: Cart, item):",
        "possible (named in a template)",
        "cart.html:1:4: {{ Cart }}",
    ]


def test_context_shows_each_line_once(ask):
    lines = ask(name="Cart.total", before=1, after=1, pathPrefix="shop/pay.py")
    assert [re.sub(r"hash=\w{8}", "hash=H", each) for each in lines[1:]] == [
        "shop/pay.py:4:10 in pay hash=H",
        "3:     item.total()",
        "4:     cart.total()",
        "possible (receiver's type unknown)",
        "shop/pay.py:3:10 in pay: item.total()",
        "2: def pay(cart: Cart, item):",
    ]


def test_a_common_word_is_folded_and_the_likeliest_place_comes_first(project, root):
    write(
        root,
        {"ui/form.ts": "export class Form { save() {} }\n", "ui/form.html": '<a (click)="save()"></a>\n'},
    )
    write(root, {"a.ts": "(x) => x.save();\n" * 8, "b.ts": "(x) => x.save();\n" * 2})
    reply = project.call("find_references", name="Form.save")
    assert reply.text.splitlines() == [
        "Form.save ui/form.ts:1, 0 certain, 11 possible",
        "possible (named in a template)",
        'ui/form.html:1:13: <a (click)="save()"></a>',
        "possible (receiver's type unknown)",
        *(f"a.ts:{line}:10: (x) => x.save();" for line in (1, 2)),
        "8 more possible, by file: a.ts 6, b.ts 2",
        "showing 3 of 11; next: offset=3",
    ]
    assert len(reply.data["items"]) == 11


def test_settings_and_snapshots_are_counted_and_strings_in_code_are_shown(project, root):
    snapshot = "exports[`a`] = `\n" + '<p>{ "total": 1 }</p>\n' * 30 + "`;\n"
    write(root, {"a.yml": "total: 1\nb: [total, total]\n", "__snapshots__/cart.test.ts.snap": snapshot})
    write(root, {"cart.ts": "export class Cart { total = 0 }\n", "pay.ts": "pick('total');\n"})
    assert project.call("find_references", name="Cart.total").text.splitlines() == [
        "Cart.total cart.ts:1, 0 certain, 34 possible",
        "possible (in a string, key or setting)",
        "pay.ts:1:7: pick('total');",
        "33 more possible, by file: a.yml 3; 30 in test snapshots",
        "showing 1 of 34; next: offset=1",
    ]
    (root / "pay.ts").unlink()
    assert "showing 1 of 33; next: offset=1" in project.call("find_references", name="Cart.total").text


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("long.py", f"total()\nx = '{'x' * 9000}'\n"),
        ("large.py", "total()\n" + "x = 1\n" * 400_000),
        ("bundle.min.py", "total()\n" + "x=1;" * 3000),
    ],
    ids=["a long string", "too large", "minified"],
)
def test_a_skipped_file_is_searched_but_not_a_secret_or_a_dependency(project, root, path, text):
    write(root, {"a.py": "def total(): ...\n", path: text, ".env": "A=total\n", ".gitignore": "ignored.py\n"})
    write(root, {"ignored.py": text, "node_modules/a/b.min.js": text, "__pycache__/a.py": text})
    assert project.call("find_references", name="total", all=True).text.splitlines()[1:] == [
        "possible (in a file that is not parsed)",
        f"{path}:1:1: total()",
    ]
    write(root, {path: "pass\n" + text})
    assert project.call("find_references", name="total").text.splitlines()[2] == f"{path}:2:1: total()"


def test_no_tool_says_that_a_handler_is_unused(project, root):
    write(
        root, {"form.ts": "export class Form {\n  save() {}\n}\n", "form.html": '<a (click)="save()"></a>\n'}
    )
    for tool in ("find_references", "get_symbol_context", "get_context", "impact"):
        assert "form.html:1" in project.call(tool, name="Form.save").text, tool
    assert "form.html:1" in project.call("replace_symbol", name="Form.save", delete=True).text


def test_a_call_that_does_not_resolve_is_a_possible_path(project, root):
    write(root, {"pool.ts": "export function drain() {}\n", "a.ts": "function stop() { drain(); }\n"})
    lines = project.call("call_path", source="stop", target="drain").text.splitlines()
    assert lines[1:] == [
        "possible (the steps marked ? are not proved)",
        "a.ts:1 in stop: function stop() { drain(); } ? drain, its import or scope is not resolved",
    ]


def test_no_uses_comes_with_what_cannot_be_seen(project, root):
    write(root, {"a.py": "def lonely(): ...\n"})
    for tool in ("find_references", "get_symbol_context", "get_context", "impact", "find_tests"):
        assert "not seen" in project.call(tool, name="lonely").text, tool


def test_a_test_that_names_it_in_a_string_may_reach_it(project, root):
    write(
        root,
        {"app/tasks.py": "def sweep(): ...\n", "test_a.py": 'def test_a():\n    run("app.tasks.sweep")\n'},
    )
    assert "test_a.py:2 test_a" in project.call("find_tests", name="sweep").text


def test_a_name_with_several_definitions_lists_them(ask):
    assert ask(name="total") == [
        "2 definitions fit. Call again with Class.method, or path and line:",
        "shop/cart.py:2:9 method Cart.total: def total(self)",
        "shop/cart.py:4:9 method Bill.total: def total(self)",
    ]


def test_no_uses_is_not_claimed_for_a_language_that_has_none_indexed(ask, root):
    write(root, {"notes.md": "# Pricing\n"})
    assert ask(name="Pricing") == [
        "Pricing notes.md:1, 0 certain, 0 possible",
        "uses are not resolved for markdown, so these come from its spelling alone",
    ]


def test_a_method_that_runs_unnamed_says_so(project, root):
    write(root, {"bag.py": "class Bag:\n    def __len__(self): ...\nlen(Bag())\n"})
    note = "incomplete: code can run __len__ without naming it, and such calls are not counted"
    for tool in ("find_references", "impact", "find_tests"):
        assert project.call(tool, name="Bag.__len__").text.splitlines()[-1] == note


@pytest.mark.parametrize(
    ("path", "text", "name", "is_implicit"),
    [
        ("bag.cpp", "struct Bag { Bag& operator=(const Bag& other); };\n", "Bag.operator=", True),
        ("Bag.kt", "class Bag {\n    operator fun plus(other: Bag) = this\n}\n", "Bag.plus", True),
        ("Bag.kt", "class Bag {\n    fun fold(operator: Int) = this\n}\n", "Bag.fold", False),
        ("query.js", "function $(selector) {}\n", "$", False),
    ],
)
def test_an_operator_is_told_from_a_plain_name(project, root, path, text, name, is_implicit):
    write(root, {path: text})
    last = project.call("find_references", name=name).text.splitlines()[-1]
    assert last.startswith("incomplete: ") == is_implicit
