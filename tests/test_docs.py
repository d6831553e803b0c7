import re
from pathlib import Path

import pytest

from codepith.tools.reference import reference

CHECKOUT = Path(__file__).parents[1]
PAGES = sorted([*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md")])


def test_the_tool_reference_is_current():
    written = (CHECKOUT / "docs/tools.md").read_text(encoding="utf-8")
    assert written == reference(), "Run: python -m codepith.tools.reference > docs/tools.md"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([\w./-]+)(?:#[\w-]+)?\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (CHECKOUT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in CHECKOUT.glob("docs/*.md") if f"(docs/{page.name}" not in readme] == []
