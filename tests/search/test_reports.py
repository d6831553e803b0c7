"""Bug reports and other long texts as queries."""

import pytest

from codepith.errors import CodepithError
from tests.search.cafe import CAFE, ranked
from tests.trees import write

CHATTER = "Thanks for the project. I tried again this morning and it still happens, as my colleague said.\n"


@pytest.fixture
def cafe(root, project):
    write(root, CAFE)
    return project


def test_words_deep_in_the_longest_report_count(cafe):
    filler = " ".join(f"word{n}" for n in range(100)) + "\n" + CHATTER * 300
    report = f"Something is wrong\n{filler}The collateral shortfall is off.\n{filler}"
    assert 55_000 < len(report) <= 60_000
    assert ranked(cafe, report)[0] == "calculateMarginShortfall"
    with pytest.raises(CodepithError, match="at most 60000 characters"):
        cafe.call("code_search", query=report * 2)


def test_a_report_that_speaks_of_tests_and_examples_gets_source(cafe):
    report = "Reminder for an overdue invoice is not emailed\nOur tests show it. See the example in the docs."
    assert ranked(cafe, report)[0] == "send_reminder"


def test_a_template_and_a_list_of_versions_are_not_the_subject(cafe):
    report = "Wrong bill\n<!-- Did you grind the espresso beans? -->\nespresso: 1.2.0\ngrams==0.3\n"
    assert "pullEspressoShot" not in ranked(cafe, report)


@pytest.mark.parametrize(
    "query", ["billing/invoice.py:10", "/srv/app/billing/invoice.py:10:9: E501 too long"]
)
def test_a_file_and_line_lead_to_that_line(cafe, query):
    data = cafe.call("code_search", query=query).data
    assert (data["hits"][0]["name"], data["weak"]) == ("Invoice.void", False)
    assert data["hits"][0]["snippet"]["10"].strip() == "self.reason = reason"


def test_a_hit_in_a_long_function_is_the_part_that_matches(root, project):
    steps = "    step()\n" * 299
    write(root, {"a.py": f"def run():\n{steps}    refund_coupon()\n{steps}    step()\n"})
    lines = project.call("code_search", query="coupon refund").text.splitlines()
    assert lines[1].startswith("a.py:203-303 in function run (")
    assert "301:     refund_coupon()" in lines
    assert project.call("code_search", query="run").text.splitlines()[1].startswith("a.py:1-601 function run")
    assert len(project.call("search_intent", query="step").data["hits"]) == 1


def test_translations_and_old_migrations_stand_behind_the_code(root, project):
    message = "<?php return ['invoice_overdue' => 'Invoice overdue'];\n"
    write(root, {f"lang/{code}/invoice.php": message for code in ("de", "en", "fr", "pt_BR")})
    write(root, {"database/migrations/2020_invoice_overdue.php": message})
    write(root, {"app/Billing.php": "<?php function remind($invoice) { return $invoice->overdue; }\n"})
    assert ranked(project, "overdue invoice")[0] == "remind"
