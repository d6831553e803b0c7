import sysconfig
from pathlib import Path

import pytest

from benchmarks.audit import Programs, audit, read_folder, span_faults
from codepith.syntax import parsing
from codepith.syntax.extract import extract
from codepith.syntax.parsing import ParseTimeout
from codepith.syntax.registry import all_languages
from codepith.workspace.text import decode
from tests.syntax.marks import syntax_errors


def spans(source, language):
    definitions = extract(source.encode(), language).symbols
    return [(each.qualified, each.start_line, each.end_line) for each in definitions]


def test_columns_count_characters_and_only_line_feeds_end_lines():
    text = 'x = "\f\u2028\u0085"\n"😀日本"; naïve = 1\n'.encode()
    found = extract(text, "python").symbols[1]
    assert (found.name, found.line, found.column) == ("naïve", 2, 8)
    assert text[found.start : found.end].decode() == "naïve = 1"


@pytest.mark.parametrize(("encoding", "name"), [("latin-1", "größe"), ("shift_jis", "合計")])
def test_legacy_encodings(encoding, name):
    source = f"# coding: {encoding}\ndef {name}():\n    pass\n"
    assert extract(decode(source.encode(encoding)).text, "python") == extract(source.encode(), "python")
    assert spans(source, "python") == [(name, 2, 3)]


def test_comments_either_document_a_definition_or_are_loose():
    text = b"// Licence,\n// continued.\n\n// Adds.\nfunction add() {\n  // Why.\n} // Trailing.\nfunction next() {}\n"
    facts = extract(text, "javascript")
    assert [(each.doc, each.doc_line) for each in facts.symbols] == [("Adds.", 4), ("", 8)]
    assert [text[start:end] for start, end in facts.comments] == [
        b"// Licence,\n// continued.",
        b"// Why.",
        b"// Trailing.",
    ]


@pytest.mark.parametrize(
    ("above", "declaration", "doc"),
    [
        ("x();\nlongerThanAPreamble();\n/** Adds. */\n\n", "function add() {}", "Adds."),
        ("x();\nlongerThanAPreamble();\n/** Adds. */\n\n\n", "function add() {}", ""),
        ("x();\nlongerThanAPreamble();\n/* Adds. */\n\n", "function add() {}", ""),
        ("x();\nlongerThanAPreamble();\n/** Imports. */\n\n", "const add = 1;", ""),
        ("x();\nlongerThanAPreamble();\n/** @typedef {number} Sum */\n\n", "function add() {}", ""),
        ("'use strict';\n\n/** Arithmetic. */\n\n", "function add() {}", ""),
    ],
)
def test_a_doc_block_binds_across_one_blank_line(above, declaration, doc):
    [found] = extract(f"{above}{declaration}\n".encode(), "javascript").symbols
    assert found.doc == doc


def test_a_constructor_s_signature_stops_before_its_initialisers():
    text = b"struct Box {\n  Box() : size(1) {}\n};\nBox::Box(int size)\n    : size(size), items{} {}\n"
    signatures = [each.signature for each in extract(text, "cpp").symbols]
    assert signatures == ["struct Box", "Box()", "Box::Box(int size)"]


SHAPES = {
    "python": "class A:\n    def a(self):\n        x()\n\n    def b(self):\n        BROKEN\n\n    def c(self):\n"
    "        x()\n\ndef d():\n    x()\n",
    "typescript": "class A {\n  a() {\n    x();\n  }\n  b() {\n    BROKEN\n  }\n  c() {\n    x();\n  }\n}\n"
    "function d() {\n}\n",
    "java": "class A {\n  void a() {\n  }\n  void b() {\n    BROKEN\n  }\n  void c() {\n  }\n}\nclass D {\n}\n",
    "go": "package a\n\nfunc a() {\n}\n\nfunc b() {\n\tBROKEN\n}\n\nfunc c() {\n\tx()\n}\n",
    "php": "<?php\nclass A\n{\n  function b()\n  {\n    BROKEN\n  }\n\n  function c()\n  {\n  }\n}\n",
    "ruby": "class A\n  def b\n    BROKEN\n  end\n\n  def c\n    x\n  end\nend\n",
    "lua": "function a()\n  BROKEN\nend\n\nfunction b()\n  x()\nend\n",
}


@pytest.mark.parametrize("language", SHAPES)
@pytest.mark.parametrize("broken", ["x(1, [", "if (x) {", 'x("text', "x() }", "x = = )"])
def test_a_syntax_error_moves_no_symbol(language, broken):
    source = SHAPES[language].replace("BROKEN", broken)
    assert spans(source, language) == spans(SHAPES[language].replace("BROKEN", "x();"), language)
    assert extract(source.encode(), language).has_errors


def test_a_broken_signature_keeps_its_function_addressable():
    source = "def a():\n    x()\n\ndef b(x:\n    x()\n\ndef c():\n    x()\n"
    assert spans(source, "python") == [("a", 1, 2), ("b", 4, 5), ("c", 7, 8)]


def test_a_here_document_that_the_grammar_rejects_is_not_read_as_code():
    source = """a() {
  cat > "$OUT" <<SH
[ -n "\\$DEBUG" ] && set -x
program="\\${0##*/}"
SHIM=\\${0%/*}
exec "$(command -v run)" "\\$@"
SH
}
b() { :; }
"""
    assert spans(source, "bash") == [("a", 1, 8), ("b", 9, 9)]


def test_syntax_errors_are_placed_in_the_file():
    assert syntax_errors("class É { int x = 1 }".encode(), "java") == [(1, 20, "missing ;")]
    assert syntax_errors(b"<p>{</p>\n<script>\nf(1;\n</script>", "vue") == [(3, 4, "missing )")]
    assert syntax_errors(b"{{{", "") == syntax_errors(b"{{{", "markdown") == []


@pytest.mark.parametrize("language", [each.name for each in all_languages()])
def test_empty_and_deeply_nested_files(language):
    assert extract(b"", language).symbols == ()
    nested = b"x = " + b"[" * 3000 + b"]" * 3000 + b"\n"
    assert list(span_faults(extract(nested, language).symbols, nested)) == []


def test_the_symbols_beside_50000_nested_brackets_are_found():
    source = "function a() {}\nx = " + "[" * 50_000 + "]" * 50_000 + ";\nfunction b() {}\n"
    assert spans(source, "javascript") == [("a", 1, 1), ("b", 3, 3)]


@pytest.mark.parametrize("nested", ["- " * 2000, "".join(" " * depth + "b:\n" for depth in range(1, 400))])
def test_nesting_that_crashes_the_yaml_grammar_is_kept_from_it(nested):
    assert [name for name, _, _ in spans(f"a:\n{nested}\nc: 1\n", "yaml")] == ["a", "c"]


def test_a_large_file_is_parsed_whole_unless_time_runs_out(monkeypatch):
    source = "".join(f"def größe{number}(): return '日本語'\n" for number in range(4000))
    assert spans(source, "python") == [(f"größe{number}", number + 1, number + 1) for number in range(4000)]
    monkeypatch.setattr(parsing, "PARSE_SECONDS", 0.0)
    with pytest.raises(ParseTimeout):
        extract(source.encode(), "python")


def test_python_spans_are_those_of_ast_on_real_code():
    texts = read_folder(Path(sysconfig.get_path("stdlib"), "asyncio"))["python"]
    result = audit("python", texts, Programs())
    assert result.expected > 500
    assert (result.misses, result.extras, result.wrong_spans) == ([], [], [])


def test_the_audit_notices_bad_spans():
    text = b"class A:\n    def b(self): ...\n    def c(self): ...\n"
    owner, first, second = extract(text, "python").symbols
    assert list(span_faults([owner, first, second._replace(doc_start=first.end - 1)], text)) == [
        "3 A.c overlaps A.b"
    ]
    cut = owner._replace(end=first.end, end_line=2)
    assert list(span_faults([cut, first, second], text)) == ["3 A.c is not inside A"]


def test_a_long_run_of_python_comments_does_not_stall_the_grammar():
    text = b"def f():\n    pass\n" + b"# a line of old code\n" * 50_000 + b"\ndef g():\n    pass\n"
    found = extract(text, "python").symbols
    assert [(each.name, each.start_line, each.end_line) for each in found] == [
        ("f", 1, 2),
        ("g", 50_004, 50_005),
    ]


def test_an_expression_in_markup_declares_nothing():
    text = b'<template><p :on="{ go() {}, stop: () => 1 }"/></template>\n<script>function f() {}</script>\n'
    assert [each.name for each in extract(text, "vue").symbols] == ["f"]
