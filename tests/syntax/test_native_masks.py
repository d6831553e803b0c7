"""The masks that stand in for a preprocessor, or for syntax that a grammar rejects."""

import random
import re

import pytest

from codepith.syntax.extract import extract
from codepith.syntax.languages.c.directives import MAX_CONSTANTS
from codepith.syntax.parsing import blanked, masked
from codepith.syntax.registry import detect_language
from codepith.syntax.spec import spec_of
from tests.syntax.marks import FIXTURES, read_fixture, syntax_errors

MASKED = [each for each in FIXTURES if (each.parent / "masks.py").exists()]


def spans(source, language="c"):
    return [
        (each.name, each.start_line, each.end_line) for each in extract(source.encode(), language).symbols
    ]


@pytest.mark.parametrize("fixture", MASKED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_mask_moves_no_byte_or_line_of_any_text(fixture):
    pieces = re.findall(r"\w+|\s+|.", read_fixture(fixture)[0])
    chance = random.Random(3)
    for _ in range(150):
        damaged = pieces[: chance.randrange(1, len(pieces) + 1)]
        for _ in range(chance.randrange(12)):
            damaged[chance.randrange(len(damaged))] = chance.choice([*pieces, "\n", "é", ""])
        text = "".join(damaged).encode()
        assert blanked(masked(text, spec_of(fixture.parent.name))) == blanked(text), text


def test_a_body_that_the_grammar_cannot_read_keeps_its_span_and_its_names():
    source = """\
int first(int n) {
  do { EACH(a, {) } } helper(n);
done:
  return n;
}
int second(void) { return 2; }
"""
    assert spans(source) == [("first", 1, 5), ("second", 6, 6)]
    facts = extract(source.encode(), "c")
    assert facts.has_errors
    assert "helper" in facts.names


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("c", "API int f(void) { return (1; }\n"),
        ("cpp", "class API Box { void f() { int = ; } };\n"),
        ("kotlin", "@Marker\nclass Box { fun f( = 1 }\n"),
        ("apex", "public class Box { void f() { insert [SELECT Id FROM A; } }\n"),
    ],
)
def test_masks_do_not_hide_real_errors(language, source):
    assert syntax_errors(source.encode(), language)


def test_a_table_of_constants_gives_only_its_other_symbols():
    def header(count):
        return "".join(f"#define REG_{n} {n}\n" for n in range(count)) + "#define READ(r) (r)\n"

    assert len(spans(header(MAX_CONSTANTS - 1))) == MAX_CONSTANTS
    assert [name for name, _, _ in spans(header(MAX_CONSTANTS))] == ["READ"]


@pytest.mark.parametrize(
    ("path", "source", "language"),
    [
        ("a.h", "/* a class of\n * namespace */\nstruct a { int class; };\n#include <stdio.h>\n", "c"),
        ("a.h", '#ifdef __cplusplus\nextern "C" {\n#endif\n', "c"),
        ("a.h", "#pragma once\nclass LIB_API Box {\n};\n", "cpp"),
        ("a.h", "namespace shop {\n}\n", "cpp"),
        ("a.h", "#import <Foundation/Foundation.h>\n", "objc"),
        ("a.m", "@implementation Cart\n@end\n", "objc"),
        ("a.m", "function y = twice(x)\n  y = 2 * x;\nend\n", ""),
        ("A.cls", "@IsTest\nPRIVATE class A {\n}\n", "apex"),
        ("a.cls", "\\ProvidesClass{thesis}\n% class thesis {\n", ""),
    ],
)
def test_shared_extensions_are_told_apart_by_content(path, source, language):
    assert detect_language(path, source.encode()) == language
