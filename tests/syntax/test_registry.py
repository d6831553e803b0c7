import subprocess
import sys

import pytest

from codepith.syntax.registry import all_languages, detect_language, is_test_path, language_named


@pytest.mark.parametrize(
    ("path", "text", "language"),
    [
        ("src/cart.py", b"", "python"),
        ("SRC/CART.PY", b"", "python"),
        ("types.d.ts", b"", "typescript"),
        ("a.py/notes", b"", ""),
        ("Rakefile", b"", "ruby"),
        ("bin/run", b"#!/usr/bin/env python3.12\n", "python"),
        ("bin/run", b"#!/usr/bin/env -S node --no-warnings\n", "javascript"),
        ("bin/run", b"#! /bin/sh -e\n", "bash"),
        ("bin/run", b"#!/usr/bin/perl\n", ""),
        ("run.rb", b"#!/bin/sh\n", "ruby"),
        ("docs/models.txt", b"======\nModels\n======\n", "rst"),
        ("docs/models.txt", b"Models\n======\n\n.. module:: shop\n", "rst"),
        ("requirements.txt", b"django==5.2\n", ""),
    ],
)
def test_detection(path, text, language):
    assert detect_language(path, text) == language


def test_the_longest_override_wins():
    overrides = {".tpl": "html", ".py.tpl": "py", ".js": "no such language"}
    found = [detect_language(path, b"", overrides) for path in ("a.tpl", "a.py.tpl", "a.js", "a.go")]
    assert found == ["html", "python", "", "go"]


def test_names_aliases_and_extensions():
    assert [language_named(name).name for name in ("Go", "golang", "ts", ".yml")] == [
        "go",
        "go",
        "typescript",
        "yaml",
    ]
    assert [language_named(name) for name in ("", "cobol", "../syntax")] == [None, None, None]


def test_no_two_languages_claim_the_same_files():
    claims = [
        key for each in all_languages() for key in (*each.extensions, *each.filenames, *each.interpreters)
    ]
    assert sorted(claims) == sorted(set(claims))


TESTS = """tests/cart.py shop/test_cart.py shop/tests.py conftest.py cart.test.ts cart.spec.jsx __tests__/cart.js
cart_test.go CartTest.java TestCart.java CartIT.java src/androidTest/Cart.java Shop.Tests/data.json
spec/cart.rb cart_spec.rb CartTest.php cart_spec.lua cli.bats"""
SOURCE = """latest.ts Contest.java Testament.java AUDIT.java contest/cart.py attest.py latest.go protests/cart.rb
inspect.js spec/openapi.yaml"""


@pytest.mark.parametrize("path", TESTS.split() + SOURCE.split())
def test_test_paths(path):
    assert is_test_path(path, detect_language(path, b"")) == (path in TESTS.split())


def test_every_query_can_be_freed_without_a_crash():
    script = """
from codepith.syntax.parsing import load_query
from codepith.syntax.registry import all_languages
for language in all_languages():
    query = load_query(language.name, "definitions")
    assert not query or not any(map(query.pattern_settings, range(query.pattern_count))), language.name
    load_query.cache_clear()
"""
    assert subprocess.run([sys.executable, "-X", "dev", "-c", script], check=False).returncode == 0


def test_a_grammar_loads_only_when_its_language_is_met():
    script = """
import sys
from codepith.syntax.registry import detect_language
def loaded(): return sorted(name for name in sys.modules if name.startswith("tree_sitter") and "." not in name)
language = detect_language("cart.go", b"")
print(loaded())
from codepith.syntax.extract import extract
extract(b"package cart", language)
print(loaded())
"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert output.splitlines() == ["[]", "['tree_sitter', 'tree_sitter_go']"]
