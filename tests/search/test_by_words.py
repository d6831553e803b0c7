"""Search without a model."""

import random
import re

import pytest

from codepith import Project
from codepith.errors import CodepithError
from tests.search.cafe import CAFE, ranked
from tests.trees import commit, git, write

WORDS_ONLY = "by words only: CODEPITH_MODEL=none"


@pytest.fixture
def cafe(root, project):
    write(root, CAFE)
    return project


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("calcualte mrgin shortfall", "calculateMarginShortfall"),
        ("marks", "Marker"),
        ("earlybird", "calculateEarlyBirdReward"),
        ("Invoice", "Invoice"),
        ("Invoice.total", "Invoice.total"),
        ("radius", "Marker.radius"),
        ("ValueError: Invoice 4711 cannot be voided after it has been paid", "Invoice.void"),
        (
            "Traceback (most recent call last):\n"
            + '  File "/srv/app/main.py", line 12, in run\n    step()\n' * 9
            + "ValueError: Invoice 8 cannot be voided after it has been paid",
            "Invoice.void",
        ),
        ("email a reminder about an overdue invoice", "send_reminder"),
        ("tests for the overdue invoice reminder", "test_reminder_for_overdue_invoice"),
        ("example of an overdue invoice reminder", "remind"),
        ("readme on overdue invoices", "Cafe.Overdue invoices"),
        ("paper width", "printer"),
        ("税を計算", "add_tax"),
        ("округления сумм", "round_money"),
        ("reduction de fidelite", "loyalty"),
        ("RÉDUCTION", "loyalty"),
    ],
)
def test_first_hit(cafe, query, first):
    assert ranked(cafe, query)[0] == first


def test_the_reply(cafe):
    text = cafe.call("code_search", query="colateral required").text
    assert re.sub(r"\(\d+\.\d\)", "(score)", text).splitlines() == [
        WORDS_ONLY,
        "corrected: colateral -> collateral",
        "risk/margin.go:4-6 function calculateMarginShortfall (score)",
        "3: // How far the collateral falls below what the account requires.",
        "4: func calculateMarginShortfall(required, collateral float64) float64 {",
    ]


def test_search_intent_lists_symbols_only(cafe, root):
    write(root, {"billing/notes.txt": "pull an espresso shot\n"})
    text = cafe.call("search_intent", query="espresso shot").text
    assert re.sub(r" \(\d+\.\d\)", "", text).splitlines()[1:] == [
        "src/menu/espresso.ts:2-4 function pullEspressoShot"
    ]
    assert cafe.call("search_intent", query="espresso shot", pathPrefix="billing").data["hits"] == []


def test_a_score_is_the_sum_of_its_parts(cafe):
    hits = cafe.call("code_search", query="invoice customer total paid", limit=50).data["hits"]
    assert [hit["score"] for hit in hits] == pytest.approx(
        [sum(hit["parts"].values()) for hit in hits], abs=0.01
    )
    assert [hit["score"] for hit in hits] == sorted((hit["score"] for hit in hits), reverse=True)


@pytest.mark.parametrize(
    ("filters", "paths"),
    [
        ({"pathFilter": "billing"}, {"billing/invoice.py"}),
        ({"pathFilter": "*.md"}, {"docs/README.md"}),
        ({"pathFilter": "{docs,tests}/**/*.{md,py}"}, {"docs/README.md", "tests/test_invoice.py"}),
        ({"pathFilter": "{docs,billing}"}, {"docs/README.md", "billing/invoice.py"}),
        ({"pathFilter": "!*.py"}, {"docs/README.md"}),
        ({"pathFilter": "test_inv"}, {"tests/test_invoice.py"}),
        ({"language": "md"}, {"docs/README.md"}),
        ({"language": "python", "pathFilter": "docs"}, set()),
        ({"codeOnly": True}, {"billing/invoice.py", "tests/test_invoice.py", "examples/reminder.py"}),
    ],
)
def test_filters(cafe, filters, paths):
    assert {hit["path"] for hit in cafe.call("code_search", query="overdue", **filters).data["hits"]} == paths


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"query": "  "}, "query"), ({"query": "a", "language": "cobol"}, "Unknown language 'cobol'")],
)
def test_bad_arguments(cafe, arguments, message):
    with pytest.raises(CodepithError, match=message):
        cafe.call("code_search", **arguments)


@pytest.mark.parametrize("noise", ['"', "AND", "NEAR(", "*", "-x", "col:", "\x00", "q7 " * 20, "'; --"])
def test_query_syntax_is_plain_text(cafe, noise):
    assert ranked(cafe, f"{noise} espresso {noise}")[0] == "pullEspressoShot"


@pytest.mark.parametrize("query", ["?!*", "zeppelin"])
def test_nothing_found_says_what_was_searched(cafe, query):
    assert cafe.call("code_search", query=query).text.splitlines()[1:] == [
        f"No match for {query!r} in 11 files. search_code finds exact text, in XML and .po files too."
    ]


def test_an_empty_root(project):
    assert ranked(project, "anything") == []


def test_weak_matches_are_called_weak(cafe):
    assert cafe.call("code_search", query="book a hotel room for a customer").data["notes"] == [
        WORDS_ONLY,
        "weak matches: nothing here clearly fits; no file has: book, hotel, room",
    ]


def test_a_new_comment_and_a_branch_switch_show_at_once(cafe, root):
    commit(root)
    git(root, "checkout", "-q", "-b", "other")
    write(root, {"billing/tax.py": "# Seasonal pumpkin surcharge, from October on.\n\nRATE = 2\n"})
    [hit] = cafe.call("code_search", query="pumpkin").data["hits"]
    assert (hit["path"], hit["kind"], hit["start_line"]) == ("billing/tax.py", "comment", 1)
    commit(root)
    git(root, "checkout", "-q", "main")
    assert (ranked(cafe, "pumpkin"), ranked(cafe, "копеек")) == ([], ["round_money"])


@pytest.mark.parametrize("seed", range(3))
def test_ranking_after_edits_equals_a_fresh_build(project, root, tmp_path, seed):
    chance, words = random.Random(seed), ["cart", "price", "order", "stock", "refund", "ship", "tax"]
    files = {}
    for _ in range(12):
        for path in (f"{chance.choice(words)}/m{chance.randrange(9)}.py" for _ in range(8)):
            if files.pop(path, None) and chance.random() < 0.5:
                (root / path).unlink()
                continue
            bodies = [
                f"def {a}_{b}():\n    return {c}\n" for a, b, c in (chance.sample(words, 3) for _ in range(2))
            ]
            files[path] = "".join(bodies)
            write(root, {path: files[path]})
        ranked(project, "cart")
    write(tmp_path / "fresh", files)
    with Project(tmp_path / "fresh") as fresh:
        for query in ("cart price", "refund the order stock", "ship_tax"):
            expected = fresh.call("code_search", query=query).data
            assert len(expected["hits"]) == 10
            assert project.call("code_search", query=query).data == expected


def test_a_filter_that_leaves_no_file_says_so(cafe):
    assert cafe.call("code_search", query="overdue", language="lua").text.splitlines()[1:] == [
        "No file fits language=lua, so nothing was searched. repo_map lists the folders."
    ]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("save!", "Order.save!"),
        ("Order#save!", "Order.save!"),
        ("save", "Order.save"),
        ("save?", "Order.save"),
        ("~Crate", "Crate.~Crate"),
        ("Crate::operator[]", "Crate.operator[]"),
        ("crate", "Crate"),
    ],
)
def test_a_name_is_found_with_its_marks(root, project, query, first):
    write(
        root,
        {
            "order.rb": "class Order\n  def save; end\n  def save!; end\nend\n",
            "box.cpp": "struct Crate {\n ~Crate();\n int operator+(int);\n int operator[](int);\n};\n",
            "van.cpp": "struct Van {\n int crate;\n};\n",
        },
    )
    assert project.call("code_search", query=query).data["hits"][0]["name"] == first


def test_a_long_line_is_cut_round_the_match(root, project):
    write(root, {"app/[id]/notes.md": "# Notes\n" + "so " * 100 + "retry twice" + " on" * 100 + "\n"})
    [hit] = project.call("code_search", query="retries", pathFilter="**/[id]/*.md").data["hits"]
    assert hit["snippet"]["2"] == "…o " + "so " * 17 + "retry twice" + " on" * 32 + "…"


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("delete a ticket", "remove_ticket"),
        ("store a ticket", "save_ticket"),
        ("verify a ticket", "check_ticket"),
    ],
)
def test_a_name_may_use_another_word_for_the_same_thing(root, project, query, first):
    write(
        root,
        {"a.py": "".join(f"def {verb}_ticket(): ...\n" for verb in ("print", "save", "remove", "check"))},
    )
    assert project.call("code_search", query=query).data["hits"][0]["name"] == first


@pytest.mark.parametrize(("path", "weak"), [("tests/test_samples.py", True), ("samples.py", False)])
def test_sample_words_in_tests_do_not_make_a_stray_match_strong(root, project, path, weak):
    write(root, {"bread.py": "def bake_rye(): ...\n", path: "a = 'sourdough'\n" + "\n" * 50 + "b = 'loaf'\n"})
    assert project.call("code_search", query="bake rye sourdough loaf").data["weak"] is weak
