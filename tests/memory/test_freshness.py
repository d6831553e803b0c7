import os
import textwrap

import pytest

from codepith import Project
from tests.memory.shop import CART, SHOP, save, verdict
from tests.trees import commit, write

TOTAL = "shop/cart.py:Cart.total"


@pytest.mark.parametrize(
    ("text", "about"),
    [
        ("Cart.total skips tax.", [TOTAL]),
        ("See Cart::total, Cart#total and `cart.total()`.", [TOTAL]),
        ("shop.cart.Cart.total skips tax", [TOTAL]),
        ("Cart.totalは税を含まない", [TOTAL]),
        ("total in shop/cart.py skips tax", [TOTAL]),
        ("`total` (cart.py) skips tax", [TOTAL]),
        ("shop/cart.py:Cart.total skips tax", [TOTAL]),
        ("`shop/cart.py::Cart::total` skips tax", [TOTAL]),
        ("shop\\cart.py's total skips tax", [TOTAL]),
        ("total() skips tax", [TOTAL, "shop/pay.py:Invoice.total"]),
        ("Keep ./shop/cart.py small; Cart.total is hot.", ["shop/cart.py", TOTAL]),
        ("The currency is in config.toml.", ["config.toml"]),
        ("Look at cart.py:5.", ["shop/cart.py"]),
        ("MAX_ITEMS bounds apply_discount", ["shop/cart.py:MAX_ITEMS", "shop/cart.py:apply_discount"]),
        ("repo.shop.checkout, as in Go", ["shop/pay.py:checkout"]),
        pytest.param("a/b." * 4999, [], id="one long word"),
        ("Cart.total/apply_discount are pure", [TOTAL, "shop/cart.py:apply_discount"]),
        ("Cart.total->apply_discount", [TOTAL, "shop/cart.py:apply_discount"]),
        ("an apply_discount-based flow", ["shop/cart.py:apply_discount"]),
        ("old/apply_discount was a folder", []),
        ("Invoice is immutable.", ["shop/pay.py:Invoice"]),
        ("Never cache an Invoice.", ["shop/pay.py:Invoice"]),
        ("Invoice holds no state.", ["shop/pay.py:Invoice"]),
        ("the checkout function is idempotent", ["shop/pay.py:checkout"]),
        ("Invoice the customer at checkout, then clear the total.", []),
        ("Order.total and dict.clear are not ours, nor is https://example.com/config.toml", []),
    ],
)
def test_what_a_note_is_anchored_to(shop, text, about):
    assert shop.call("memory_save", text=text).data["about"] == about


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"shop/cart.py": CART.replace("sum(", "max(")}, "stale (Cart.total changed)"),
        (
            {"shop/cart.py": CART.replace("    def total", "    @property\n    def total")},
            "stale (Cart.total changed)",
        ),
        ({"shop/cart.py": CART.replace("0.9", "0.8").replace("[]", "list()")}, "current"),
        ({"shop/cart.py": "import os\n\n\n" + CART}, "current"),
        ({"shop/cart.py": "if True:\n" + textwrap.indent(CART, "    ")}, "current"),
        ({"shop/cart.py": CART.replace("\n", "\r\n").encode("utf-16")}, "current"),
        ({"shop/cart.py": "", "store/basket.py": CART}, "current"),
        ({"shop/cart.py": "", "store/basket.py": CART.replace("sum(", "max(")}, "stale (Cart.total is gone)"),
        ({"shop/cart.py": CART.replace("sum(", "max("), "old/cart.py": CART}, "stale (Cart.total changed)"),
        ({"shop/cart.py": CART.replace("def total", "def amount")}, "stale (Cart.total is gone)"),
        ({".codepithignore": "shop/"}, "unchecked (Cart.total is not indexed here)"),
    ],
)
def test_a_note_follows_its_symbols_content(shop, root, files, expected):
    note = save(shop, "Cart.total skips tax.")
    write(root, files)
    assert verdict(shop, note) == expected


def test_a_note_is_current_again_when_the_change_is_undone(shop, root):
    note = save(shop, "Cart.total skips tax.")
    write(root, {"shop/cart.py": CART.replace("sum(", "max(")})
    assert verdict(shop, note) == "stale (Cart.total changed)"
    write(root, SHOP)
    assert verdict(shop, note) == "current"


def test_a_note_follows_its_files_content(shop, root):
    note = save(shop, "config.toml sets the currency.")
    (root / "config.toml").unlink()
    assert verdict(shop, note) == "stale (config.toml is gone)"
    write(root, {"etc/shop.toml": b'currency = "EUR"\r\n'})
    assert shop.call("memory_get", ids=note).text.splitlines()[2] == "about: etc/shop.toml moved"
    assert verdict(shop, note) == "current"
    write(root, {"config.toml": 'currency = "USD"\n'})
    assert verdict(shop, note) == "stale (config.toml changed)"


def test_a_twin_that_was_always_there_is_not_a_move(shop, root):
    write(root, {"vendor_copy/cart.py": CART})
    note = save(shop, "shop/cart.py:apply_discount is ten percent.")
    (root / "shop/cart.py").unlink()
    assert verdict(shop, note) == "stale (apply_discount is gone)"


def test_a_name_with_many_meanings_is_reported_and_not_guessed(shop, root):
    write(root, {f"job{number}.py": "def run_all(): ...\n" for number in range(4)})
    reply = shop.call("memory_save", text="run_all is slow")
    assert (reply.data["about"], reply.data["ambiguous"]) == ([], {"run_all": 4})
    assert verdict(shop, reply.data["id"]) == ""


def test_correcting_a_note_anchors_it_afresh(shop, root):
    note = save(shop, "Cart.total sums.", tags=["billing"])
    write(root, {"shop/cart.py": CART.replace("sum(", "max(")})
    assert save(shop, "Cart.total takes the dearest.", id=note) == note
    [line] = shop.call("memory_list").text.splitlines()
    assert line[20:] == "current [billing]: Cart.total takes the dearest."


def test_roots_in_one_repository_share_notes(shop, root):
    commit(root)
    inside, outside = save(shop, "Cart.total skips tax."), save(shop, "config.toml sets the currency.")
    with Project(root / "shop") as below:
        assert verdict(below, inside) == "current"
        assert verdict(below, outside) == "unchecked (../config.toml is not indexed here)"
        from_below = save(below, "checkout() is idempotent.")
    assert (
        shop.call("memory_get", ids=from_below).text.splitlines()[2]
        == "about: shop/pay.py:checkout unchanged"
    )


def test_notes_appear_beside_their_symbol_only(shop, root):
    def notes_with(name):
        return [
            line
            for line in shop.call("get_symbol_context", name=name).text.split("\n")
            if line[:5] == "note "
        ]

    note = save(shop, "Cart.total skips tax.")
    assert notes_with("Cart.total") == notes_with("Cart") == [f"note {note} current: Cart.total skips tax."]
    assert notes_with("Invoice.total") == notes_with("Cart.clear") == []
    (root / "shop/cart.py").rename(root / "basket.py")
    write(root, {"other.py": "class Cart:\n    def total(self): ...\n"})
    assert notes_with("basket.py:Cart.total") == [f"note {note} current: Cart.total skips tax."]
    assert notes_with("other.py:Cart.total") == []


def test_notes_appear_in_context_and_an_edit_says_that_it_made_one_stale(shop):
    note = save(shop, "Cart.total skips tax.")
    line = f"note {note} current: Cart.total skips tax."
    assert line in shop.call("get_context", name="Cart.total").text.split("\n")
    assert line in shop.call("context_pack", query="cart total").text.split("\n")
    edit = shop.call("replace_symbol", name="Cart.total", body="def total(self):\n    return 1")
    assert f"note {note} stale (Cart.total changed): Cart.total skips tax." in edit.text.split("\n")


def test_the_digest_has_a_verdict_for_each_covered_file(shop, root):
    write(root, {"shop/tax.py": "RATE = 1\n", "shopping.py": ""})
    assert shop.call("digest_save", text="Carts, then payment.", covers=["./shop/", "nowhere"]).text.split(
        "\n"
    ) == [
        "saved the digest, covering 3 files",
        "warning: no indexed file is in nowhere; covers takes files and folders",
    ]
    write(
        root,
        {
            "shop/cart.py": CART + "# more\n",
            "shop/new.py": "",
            "shop/tax.py": b"RATE = 1\r\n",
            "config.toml": "",
        },
    )
    (root / "shop/pay.py").unlink()
    head, *rest = shop.call("digest_get").text.split("\n")
    assert head[20:] == ", covering shop, nowhere: stale (files: 1 changed, 1 gone, 1 added, 1 unchanged)"
    assert rest == [
        "Carts, then payment.",
        "shop/cart.py changed",
        "shop/pay.py gone",
        "shop/new.py added",
        "shop/tax.py unchanged",
    ]


@pytest.mark.parametrize(
    "path", ["app/(shop)/[id]/page.tsx", "pages/[...all].tsx", "routes/+page.ts", "a/@ui/x.ts"]
)
def test_a_route_is_a_path(root, project, path):
    write(root, {path: "export {}"})
    assert project.call("memory_save", text=f"Mind the cache (see {path}).").data["about"] == [path]


def test_tags_may_come_as_one_string(shop):
    shop.call("memory_save", text="Round once", tags="billing, tax")
    assert [note["tags"] for note in shop.call("memory_search", tag="tax").data["items"]] == [
        ["billing", "tax"]
    ]


@pytest.mark.parametrize("new_name", ["store", "packages/store"])
def test_notes_and_the_digest_follow_a_renamed_root(root, new_name):
    write(root, SHOP)
    commit(root)
    with Project(root / "shop") as before:
        texts = ["Cart.total skips tax.", "pay.py is audited.", "Cart.clear is slow.", "Drop apply_discount."]
        notes = [save(before, text) for text in texts]
        before.call("digest_save", text="Carts are paid for.")
    os.renames(root / "shop", root / new_name)
    write(root, {"shop/.codepith/.gitignore": "*"})  # As a checkout leaves it.
    with Project(root / new_name) as after:
        assert [verdict(after, note) for note in notes] == ["current"] * 4
        shown = after.call("get_symbol_context", name="checkout").text
        assert shown.endswith(f"note {notes[1]} current: pay.py is audited.")
        write(after.root, {"cart.py": CART.replace("[]", "()").partition("def apply_discount")[0]})
        assert [verdict(after, note) for note in notes] == [
            "current",
            "current",
            "stale (Cart.clear changed)",
            "stale (apply_discount is gone)",
        ]
        assert after.call("digest_get").data["files"] == {"cart.py": "changed", "pay.py": "unchanged"}
        (after.root / "pay.py").unlink()
        assert after.call("digest_get").data["files"] == {"cart.py": "changed", "pay.py": "gone"}


def test_a_root_does_not_claim_the_notes_of_a_renamed_neighbour(root):
    write(root, {"shop/cart.py": CART, "blog/cart.py": "class Cart:\n    def total(self): ...\n"})
    commit(root)
    with Project(root / "shop") as before:
        note = save(before, "Cart.total skips tax.")
        before.call("digest_save", text="Carts are paid for.")
    (root / "shop").rename(root / "store")
    with Project(root / "store") as renamed, Project(root / "blog") as neighbour:
        assert verdict(renamed, note) == "current"
        assert verdict(neighbour, note) == "unchecked (Cart.total is not indexed here)"
        assert neighbour.call("digest_get").text == "No digest is saved. digest_save stores one."


def test_boilerplate_does_not_hand_a_digest_to_a_neighbour(root):
    common = {"__init__.py": "", "LICENSE": "MIT\n", "settings.toml": "strict = true\n"}
    write(root / "shop", {**common, "cart.py": CART})
    write(root / "blog", {**common, "post.py": "class Post: ...\n"})
    commit(root)
    with Project(root / "shop") as before:
        before.call("digest_save", text="Carts are paid for.")
    (root / "shop").rename(root / "store")
    with Project(root / "store") as renamed, Project(root / "blog") as neighbour:
        assert neighbour.call("digest_get").text == "No digest is saved. digest_save stores one."
        assert renamed.call("digest_get").data["text"] == "Carts are paid for."


@pytest.mark.parametrize("text", ["`合計`は税抜き", "`合計()` leaves out tax"])
def test_a_name_in_an_unspaced_script_is_anchored_between_backticks(root, project, text):
    write(root, {"a.py": "def 合計(): ...\n"})
    assert project.call("memory_save", text=text).data["about"] == ["a.py:合計"]
