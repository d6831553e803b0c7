"""What spares an agent a second call: context, globs, many ranges, a focus, and paths and names from traces."""

import random
import re

import pytest

from codepith import CodepithError
from tests.trees import write

APP = {
    "app/checkout.py": "from app.money import total\n\n\ndef pay():\n"
    "    first = total()\n    second = total()\n    return 1\n",
    "app/money.py": "# total is exact\n\n\ndef total():\n    return 0\n",
    "app/templates/cart.html": "<b>{{ total }}</b>\n",
    "tests/test_money.py": "total\n" * 9,
    "tests/fixtures/cart.json": '{"total": 1}\n',
    "docs/money.md": "total\n",
}
LONG = "def run(\n    job,\n):\n" + "".join(f"    step_{number}()\n" for number in range(4, 400))


def lines_of(project, tool, **arguments):
    return re.sub(r" hash=\w{8}", " hash", project.call(tool, **arguments).text).split("\n")


def numbers_of(lines):
    return [int(line.partition(":")[0]) for line in lines if re.match(r"\d+:", line)]


@pytest.fixture
def app(root, project):
    write(root, APP)
    return project


def test_the_definition_leads_and_what_is_not_source_folds(app):
    assert lines_of(app, "search_code", pattern="total", limit=10) == [
        "app/money.py:4:5 in total: def total():",
        "app/checkout.py:1:23: from app.money import total",
        "app/checkout.py:5:13 in pay: first = total()",
        "app/checkout.py:6:14 in pay: second = total()",
        "app/money.py:1:3: # total is exact",
        "app/templates/cart.html:1:7: <b>{{ total }}</b>",
        "11 outside source, by file: tests/test_money.py 9, docs/money.md 1, tests/fixtures/cart.json 1",
        "showing 6 of 17; next: offset=6",
    ]
    *hits, hashes = lines_of(app, "search_code", pattern="total")
    assert (len(hits), hashes.count("hash")) == (17, 6)


@pytest.mark.parametrize("limit", [1, 4, 10])
def test_paging_reaches_each_match_once(app, limit):
    pages = [app.call("search_code", pattern="total", limit=limit, offset=at) for at in range(0, 17, limit)]
    places = [(hit["path"], hit["line"]) for page in pages for hit in page.data["items"]]
    assert len(places) == len(set(places)) == 17


def test_context_merges_overlaps(app):
    assert lines_of(app, "search_code", pattern="total", pathPrefix="app/checkout.py", before=1, after=1) == [
        "app/checkout.py:1:23 hash",
        "1: from app.money import total",
        "2:",
        "app/checkout.py:5:13 in pay, also 6",
        "4: def pay():",
        "5:     first = total()",
        "6:     second = total()",
        "7:     return 1",
    ]


def test_context_is_every_near_line_once(root, project):
    rng = random.Random(0)
    rows = [
        rng.choice(["def hit():", "def f():", "    hit(hit)", "    x", "    x", "    x"]) for _ in range(60)
    ]
    write(root, {"a.py": "\n".join(["def g():", *rows, ""])})
    hits = [number for number, row in enumerate(rows, 2) if "hit" in row]
    for before, after in [(0, 1), (1, 0), (2, 3), (9, 9)]:
        shown = numbers_of(
            lines_of(project, "search_code", pattern="hit", limit=999, before=before, after=after)
        )
        assert sorted(shown) == [n for n in range(1, 62) if any(-before <= n - hit <= after for hit in hits)]


@pytest.mark.parametrize(
    ("glob", "names"),
    [
        (["*.py", "!tests"], "money.py checkout.py"),
        (["*.{md,html}"], "cart.html money.md"),
        (["app/*.py", "!**/check*"], "money.py"),
        (["./tests/**/*.json"], "cart.json"),
        (["!app", "!tests/**"], "money.md"),
    ],
)
def test_globs(app, glob, names):
    files = app.call("search_code", pattern="total", glob=glob, filesOnly=True).data["files"]
    assert [file["path"].rpartition("/")[2] for file in files] == names.split()


def test_files_only_pages_by_file(app):
    assert lines_of(app, "search_code", pattern="total", filesOnly=True, limit=2) == [
        "app/money.py:1 2 matches",
        "app/checkout.py:1 3 matches",
        "showing 2 of 6 files; next: offset=5",
    ]
    assert lines_of(app, "search_code", pattern="total", filesOnly=True, offset=5)[0].startswith(
        "app/templates"
    )


def test_a_skipped_file_that_matches_is_named_beside_the_others(root, app):
    write(root, {"app/big.py": f"x = '{'y' * 9000}'; total()\n", "app/other.min.js": "f()"})
    last = lines_of(app, "search_code", pattern="total")[-1]
    assert last == "also in files too large or minified to list: app/big.py 1"


def test_translations_come_last(root, app):
    write(root, {"app/lang/de/cart.php": "<?php return ['total' => 'Summe'];\n"})
    assert lines_of(app, "search_code", pattern="total")[-3].startswith("app/lang/de/cart.php:1:")


def test_a_folder_of_like_files_folds_to_one_entry(root, app):
    write(
        root,
        {
            f"locales/{code}.json": '{"total": 1}'
            for code in ["da", "de", "es", "fi", "fr", "it", "ja", "ko", "nl"]
        },
    )
    assert (
        "tests/test_money.py 9, locales/ 9 in 9 files, docs" in app.call("search_code", pattern="total").text
    )


def test_many_ranges(app):
    ranges = [
        "app/checkout.py:5-6",
        "app/money.py:4",
        "gone.py:1-2",
        "app/checkout.py:1-1",
        "app/checkout.py:4-5",
    ]
    assert lines_of(app, "read_lines", ranges=ranges) == [
        "app/checkout.py:1-1 of 7 hash",
        "1: from app.money import total",
        "app/checkout.py:4-6",
        "4: def pay():",
        "5:     first = total()",
        "6:     second = total()",
        "app/money.py:4-4 of 5 hash",
        "4: def total():",
        "There is no file gone.py. repo_map lists the files.",
    ]
    assert numbers_of(lines_of(app, "read_lines", path="app/money.py", ranges=["1-1", "4-5"])) == [1, 4, 5]
    cut = lines_of(app, "read_lines", ranges=["app/checkout.py:4-7", "app/money.py:4-5"], maxChars=20)
    assert cut[-2:] == [
        "cut at maxChars; next: start=5",
        "the reply is full; ask again for: app/money.py:4-5",
    ]
    with pytest.raises(CodepithError, match="There is no file gone"):
        app.call("read_lines", ranges=["gone.py:1-2"])


def test_a_files_hash_is_the_same_in_every_tool_until_it_changes(root, app):
    def hashes():
        replies = [
            app.call("read_lines", path="app/money.py"),
            app.call("get_file_skeleton", path="app/money.py"),
            app.call("search_code", pattern="exact", after=1),
        ]
        return {re.search(r"hash=(\w+)", reply.text)[1] for reply in replies}

    [before] = hashes()
    write(root, {"app/money.py": APP["app/money.py"] + "\n"})
    [after] = hashes()
    assert before != after


def test_a_line_deep_in_a_long_symbol(root, project):
    write(root, {"a.py": LONG})
    lines = lines_of(project, "get_symbol_context", path="a.py", line=300)
    assert numbers_of(lines) == [1, 2, 3, *range(280, 321)]
    assert [line for line in lines if line.startswith("…")] == ["… 4-279 left out", "… 321-399 left out"]
    assert 300 in numbers_of(lines_of(project, "get_symbol_context", path="a.py", line=300, maxLines=1))
    assert numbers_of(lines_of(project, "get_symbol_context", path="a.py", line=1)) == list(range(1, 201))


@pytest.mark.parametrize("focus", ["retry_payments(", "where is a payment retried"])
def test_focus(root, project, focus):
    write(root, {"a.py": LONG.replace("step_250", "retry_payments")})
    assert numbers_of(lines_of(project, "get_symbol_context", name="run", focus=focus)) == [
        1,
        2,
        3,
        *range(248, 253),
    ]


def test_focus_keeps_whole_statements_and_the_blocks_round_them(root, project):
    steps = [f"        step_{number}()" for number in range(30)]
    call = [
        "        send(",
        *(f"            part_{number}," for number in range(8)),
        "            needle,",
        "        )",
    ]
    write(root, {"a.py": "\n".join(["def run():", "    if ready:", *steps, *call, *steps, ""])})
    shown = numbers_of(lines_of(project, "get_symbol_context", name="run", focus="needle"))
    assert shown == [1, 2, *range(33, 45)]


def test_a_long_namespace_is_left_to_the_path(root, project):
    code = "namespace Acme.Storefront.Checkout.Baskets;\nclass Cart {\n  int Total() { return 1; }\n}\n"
    write(root, {"Cart.cs": code})
    assert lines_of(project, "search_code", pattern="return")[0].startswith("Cart.cs:3:17 in Cart.Total: ")
    found = project.call("get_symbol_context", name="Cart.Total")
    assert found.text.startswith("Cart.cs:3-3 method Cart.Total hash=")
    assert "Acme.Storefront" in str(found.data)


@pytest.mark.parametrize("tool", ["search_code", "code_search", "context_pack"])
def test_a_url_leads_to_its_handler(root, project, tool):
    app = """
        from flask import Blueprint, Flask
        app, api = Flask(__name__), Blueprint("api", __name__)
        @api.get("/books/<int:number>")
        def show(number): ...
        @app.get("/<path:anything>")
        def fallback(anything): ...
        app.register_blueprint(api, url_prefix="/api")
    """
    write(root, {"app.py": app, "other.py": "def books(): ...\n"})

    def served(text):
        lines = lines_of(project, tool, **{"pattern" if tool == "search_code" else "query": text})
        return [line for line in lines if " serves " in line]

    assert served("/api/books/7") == ["app.py:4 show serves GET /api/books/{number}"]
    assert served("/srv/site/books.py") == served("/tmp/books") == []


def test_focus_says_what_it_left_out(root, project):
    write(root, {"a.py": LONG})
    assert (
        lines_of(project, "get_symbol_context", name="run", focus="zebra")[0]
        == "nothing in run matches focus"
    )
    assert lines_of(project, "get_symbol_context", name="run", focus="step_3")[0].startswith(
        "focus also matches"
    )


@pytest.mark.parametrize(
    "path", ["/srv/site/app/money.py", "C:\\site\\app\\money.py", "example.com/m/app/money.py"]
)
def test_a_path_from_another_machine_is_read_and_never_written(root, app, path):
    write(root, {"money.py": "shorter = 1\n"})
    for tool, arguments in [
        ("read_lines", {"path": path}),
        ("read_lines", {"ranges": [f"{path}:4-5"]}),
        ("get_symbol_context", {"name": f"{path}:5"}),
        ("get_symbol_context", {"name": f"{path}:total"}),
        ("find_references", {"path": path, "line": 4}),
    ]:
        first, second, *_ = lines_of(app, tool, **arguments)
        assert first == f"{path} is not on this machine; read as app/money.py"
        assert "app/money.py:" in second
    with pytest.raises(CodepithError):
        app.call("replace_symbol", path=path, line=4, delete=True)
    assert (root / "app/money.py").read_text() == APP["app/money.py"]


def test_paths_that_are_not_taken_for_the_projects(root, app, tmp_path_factory):
    other = tmp_path_factory.mktemp("other")
    write(other, APP)
    for path in (other / "app/money.py", "/venv/lib/site-packages/app/money.py", "tests/app/money.py"):
        with pytest.raises(CodepithError, match=r"outside the root|There is no file"):
            app.call("read_lines", path=str(path))


@pytest.mark.parametrize(
    ("frame", "found"),
    [
        ("example.com/m/ui.(*handler).update", "handler.update"),
        ("example.com/m/ui.(*handler).update.func1(0xc000)", "handler.update"),
        ("com.shop.Cart.lambda$sum$0", "Cart.sum"),
        ("com.shop.Cart$Line.price", "Cart.Line.price"),
        ("at com.shop.Cart.sum(Cart.java:3)", "Cart.sum"),
        ("shop::till::Till::open::h0123456789abcdef", "Till.open"),
        ("<shop::till::Till as core::ops::Drop>::open::{{closure}}", "Till.open"),
        ('File "/srv/app/money.py", line 5, in total', "total"),
    ],
)
def test_a_frames_spelling_names_a_symbol(root, app, frame, found):
    write(
        root,
        {
            "ui/h.go": "package ui\n\ntype handler struct{}\n\nfunc (h *handler) update() {}\n",
            "src/com/shop/Cart.java": "package com.shop;\nclass Cart {\n"
            "  void sum() {}\n  class Line { void price() {} }\n}\n",
            "src/till.rs": "pub struct Till;\nimpl Till {\n    fn open() {}\n}\n",
        },
    )
    [reading] = app.call("get_symbol_context", name=frame).data["items"]
    assert [body["symbol"]["qualified"] for body in reading["bodies"]] == [found]


def test_a_type_is_read_before_a_field_that_is_named_after_it(root, project):
    write(
        root,
        {
            "hub.go": "package a\ntype Hub struct{}\n",
            "api.go": "package a\ntype API struct {\n\tHub *Hub\n}\n",
        },
    )
    assert lines_of(project, "get_symbol_context", name="Hub")[1] == "2: type Hub struct{}"
    write(root, {"api.go": "package a\ntype API struct {\n\tHub string\n}\n"})
    assert "2 definitions" in project.call("get_symbol_context", name="Hub").text


def test_a_selector_is_not_said_twice(root, project):
    write(root, {"a.css": ".wide,\n.b {\n  --wide: 1;\n}\n"})
    assert lines_of(project, "search_code", pattern="wide")[:2] == [
        "a.css:1:2: .wide,",
        "a.css:3:5 in .wide, .b: --wide: 1;",
    ]


def test_a_span_that_was_spelled_out_has_more_room(root, project):
    write(root, {"a.txt": ("x" * 39 + "\n") * 400})
    ends = [
        project.call("read_lines", **asked).data
        for asked in ({"path": "a.txt:1-200"}, {"ranges": ["a.txt:1-200"]}, {"path": "a.txt", "end": 200})
    ]
    assert [each.get("items", [each])[0]["next_start"] is None for each in ends] == [True, True, False]
