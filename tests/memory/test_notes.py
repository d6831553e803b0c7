import pytest

from codepith import CodepithError
from tests.memory.shop import CART, save, texts
from tests.real_model import model  # noqa: F401
from tests.trees import commit, write

NOTES = [
    "We release on Fridays, after the staging soak.",
    "Passwords are hashed with argon2; never log them.",
    "Скидки считаются до налога.",
    "通貨の丸めは最後に一度だけ行う",
]


def found(project, query="", **arguments):
    return [note["text"] for note in project.call("memory_search", query=query, **arguments).data["items"]]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("when are releases", [0]),
        ("ARGO", [1]),
        ("скидка", [2]),
        ("丸め", [3]),
        ('"hash" AND NEAR( col: * -x', [1]),
        ("(((", []),
        ("kubernetes", []),
    ],
)
def test_search_by_words(shop, query, expected):
    for text in NOTES:
        save(shop, text)
    assert found(shop, query) == [NOTES[position] for position in expected]


def test_search_and_duplicates_by_meaning(model, shop):  # noqa: F811
    release, *_ = (save(shop, text) for text in NOTES[:2])
    assert found(shop, "how are user credentials protected") == [NOTES[1]]
    assert found(shop, "weekly deployment schedule") == [NOTES[0]]
    assert found(shop, "colour of the logo") == []
    again = shop.call(
        "memory_save", text="New versions are released every Friday once the staging soak is over."
    )
    assert again.data["near_duplicate"]["id"] == release


def test_search_by_tag(shop):
    save(shop, NOTES[0], tags=["Ops"])
    save(shop, NOTES[1], tags="security")
    assert found(shop, tag="ops") == [NOTES[0]]
    assert found(shop, "passwords", tag="ops") == []
    assert shop.call("memory_search", tag="opps").text == "No note has the tag opps. Tags: Ops, security."


def test_a_near_duplicate_is_saved_and_points_to_the_earlier_note(shop):
    first = save(shop, NOTES[0])
    assert shop.call("memory_save", text="Staging uses a copy of the data.").data["near_duplicate"] is None
    reply = shop.call("memory_save", text="We release on Friday after a staging soak")
    assert reply.text.split("\n")[1] == f"near duplicate of {first}: {NOTES[0]}"
    assert len(texts(shop)) == 3


def test_lists_give_previews_and_get_gives_the_whole_text(shop):
    text = "line one\n" + "word " * 100
    ids = [save(shop, "older"), save(shop, text)]
    line, rest = shop.call("memory_list", limit=1).text.split("\n")
    assert line.partition(": ")[2] == ("line one " + "word " * 28).strip() + "…"
    assert rest == "showing 1 of 2; next: offset=1"
    assert text in shop.call("memory_list", full=True).text
    assert (
        shop.call("memory_get", ids=[ids[1], "nope"]).text.partition("\n")[2] == f"{text}\nno such note: nope"
    )


def test_delete(shop):
    note = save(shop, NOTES[0])
    assert shop.call("memory_delete", id=note).text == f"deleted {note}: {NOTES[0]}"
    assert texts(shop) == found(shop, "release") == []


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("memory_save", {"text": " \n"}, "needs a non-empty text"),
        ("memory_save", {"text": "x" * 20_001}, "at most 20000 characters"),
        ("memory_save", {"text": "x", "id": "nope"}, "There is no note nope"),
        ("memory_delete", {"id": "nope"}, "There is no note nope"),
        ("memory_get", {"ids": ["nope"]}, "There is no note nope"),
        ("digest_save", {"text": "x", "covers": ["../x"]}, "outside the root"),
    ],
)
def test_mistakes_are_refused(shop, tool, arguments, message):
    with pytest.raises(CodepithError, match=message):
        shop.call(tool, **arguments)
    assert texts(shop) == []


def test_brief(shop, root):
    commit(root, "Open the shop")
    stale, current = (
        save(shop, "Cart.total skips tax."),
        save(shop, "checkout() is idempotent.", tags=["pay"]),
    )
    shop.call("get_symbol_context", name="checkout")
    write(root, {"shop/cart.py": CART.replace("sum(", "max(")})
    reply = shop.call("brief")
    day = reply.data["notes"][0]["updated"][:10]
    assert reply.text.split("\n") == [
        "repo: 3 files, 21 lines, 9 symbols",
        "languages (files): python 2, toml 1",
        "folders (files): shop/ 2",
        'git: branch main, last commit "Open the shop"',
        "uncommitted: shop/cart.py",
        f"recent work, to {day}:",
        "changed outside codepith: shop/cart.py",
        "looked up: checkout",
        "read: shop/pay.py",
        "notes, newest first:",
        f"{current} {day} current [pay]: checkout() is idempotent.",
        f"{stale} {day} stale (Cart.total changed): Cart.total skips tax.",
    ]


def test_brief_keeps_to_its_size_and_counts_what_it_leaves_out(shop, root):
    write(root, {f"{'folder' * 20}{n}/{'file' * 20}.py": "x = 1\n" for n in range(8)})
    commit(root, "subject " * 500)
    for number in range(14):
        save(shop, f"Cart.total {number} " + "long " * 200, tags=["tag" * 100])
        shop.call("search_code", pattern=f"{number}" + "x" * 500)
    text = shop.call("brief").text
    shown = text.count(" current [")
    assert len(text) <= 2500 and shown >= 4
    assert text.endswith(f"\nshowing {shown} of 14 notes; memory_search finds the rest")
    assert shop.call("brief", detail="full").text.count(" current [") == 14


def test_an_empty_root_has_a_brief(project):
    assert project.call("brief").text.split("\n") == [
        "repo: 0 files, 0 lines, 0 symbols",
        "no notes yet; memory_save keeps what the next conversation should know",
    ]


def test_brief_warns_of_a_setting_that_was_not_used(root, project):
    write(root, {"codepith.toml": 'max_cards = "many"'})
    assert project.call("brief").text.splitlines()[0] == (
        "warning: codepith.toml: max_cards must be a positive number, not 'many'; ignored"
    )


def test_brief_counts_the_warnings_that_it_leaves_out(root, project):
    write(root, {"codepith.toml": "".join(f"unknown_{n} = 1\n" for n in range(5))})
    assert project.call("brief").text.splitlines()[3] == "showing 3 of 5 warnings; index_repo lists all"
