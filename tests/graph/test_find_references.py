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
    ]


def test_every_page_marks_its_guesses(ask):
    assert ask(name="Cart.total", offset=3)[1:] == [
        "possible (receiver's type unknown)",
        "tests/test_cart.py:3:12: row.sum(a).total()",
        "showing the last 1 of 4",
    ]


def test_a_prefix_narrows_the_uses_and_a_line_picks_the_definition(ask):
    assert ask(path="shop/cart.py", line=4, pathPrefix="shop") == [
        "Bill.total shop/cart.py:4, 0 certain, 1 possible under shop",
        "possible (receiver's type unknown)",
        "shop/pay.py:3:10 in pay: item.total()",
    ]


def test_a_name_with_several_definitions_lists_them(ask):
    assert ask(name="total") == [
        "2 definitions fit. Call again with Class.method, or path and line:",
        "shop/cart.py:2:9 method Cart.total: def total(self)",
        "shop/cart.py:4:9 method Bill.total: def total(self)",
    ]


def test_no_uses_is_not_claimed_for_a_language_that_has_none_indexed(ask, root):
    write(root, {"notes.md": "# Pricing\n"})
    assert ask(name="Pricing") == [
        "Pricing notes.md:1: uses are not indexed for markdown. search_code finds any text."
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
