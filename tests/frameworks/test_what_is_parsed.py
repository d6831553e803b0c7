"""A framework's query runs only on the files that can tie a symbol to it."""

from codepith.syntax.frameworks import matches
from tests.trees import write

WIRED = "from django.db.models.signals import post_save\nfrom django import template\nimport cart\n"


def test_files_that_only_call_a_name_are_not_parsed_for_listeners_or_filters(root, project, monkeypatch):
    write(
        root,
        {
            "cart.py": "def total(): ...\ndef tax(): ...\n",
            "calls.py": WIRED + "post_save.connect(print)\nregister.filter('out', print)\ncart.tax()\n",
            "listens.py": WIRED + "post_save.connect(cart.total)\n",
            "sends.py": WIRED + "post_save.send(None)\n",
        },
    )
    parsed, run = set(), matches.matches_in
    monkeypatch.setattr(matches, "matches_in", lambda file, *more: parsed.add(file.path) or run(file, *more))
    assert "calls.py:6" in project.call("find_references", name="tax").text
    assert not parsed
    assert "sends.py:4" in project.call("find_references", name="total").text
    assert "listens.py" in parsed
