import marshal
import random

import pytest

from benchmarks.audit import span_faults
from codepith.syntax.extract import extract
from codepith.syntax.registry import all_languages, detect_language
from codepith.workspace.text import decode
from tests.syntax.marks import FIXTURES, as_mark, read_fixture, syntax_errors

each_fixture = pytest.mark.parametrize(
    "fixture", FIXTURES, ids=lambda path: f"{path.parent.name}/{path.name}"
)


def facts_of(fixture, text):
    return extract(text, fixture.parent.name, is_test=fixture.stem.startswith("fixture_test"))


@each_fixture
def test_definitions_are_those_marked(fixture):
    source, expected, details = read_fixture(fixture)
    text = source.encode()
    definitions = facts_of(fixture, text).symbols
    assert expected, "the fixture has no marks"
    assert sorted(map(as_mark, definitions)) == sorted(expected)
    by_mark = {as_mark(each): each for each in definitions}
    for mark, detail, wanted in details:
        found = by_mark[mark]
        actual = {"sig": found.signature, "doc": found.doc, "text": text[found.start : found.end].decode()}
        assert actual[detail] == wanted, mark


@each_fixture
def test_symbols_are_plain_values_that_a_worker_can_send(fixture):
    symbols = extract(fixture.read_bytes(), fixture.parent.name, path=fixture.name).symbols
    rows = [tuple(each)[1:] for each in symbols]
    assert marshal.loads(marshal.dumps(rows)) == rows


def test_every_language_has_a_fixture():
    assert {path.parent.name for path in FIXTURES} == {language.name for language in all_languages()}


@each_fixture
def test_spans_nest_and_names_are_where_they_are_said_to_be(fixture):
    source = read_fixture(fixture)[0]
    definitions = facts_of(fixture, source.encode()).symbols
    assert list(span_faults(definitions, source.encode())) == []
    for each in definitions:
        at_name = source.split("\n")[each.line - 1][each.column - 1 :]
        assert at_name[:1].strip(), each


ENCODINGS = {
    "bom": lambda source: source.encode("utf-8-sig"),
    "crlf": lambda source: source.replace("\n", "\r\n").encode(),
    "lone-cr": lambda source: source.replace("\n", "\r").encode(),
    "utf-16": lambda source: source.replace("\n", "\r\n").encode("utf-16"),
    "no-final-newline": lambda source: source.rstrip("\n").encode(),
}


@each_fixture
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings_and_line_ends_change_nothing(fixture, encoding):
    source = read_fixture(fixture)[0]
    recoded = decode(ENCODINGS[encoding](source)).text
    assert facts_of(fixture, recoded).symbols == facts_of(fixture, source.encode()).symbols


@each_fixture
def test_a_fixture_is_detected_as_its_language_and_has_no_syntax_errors(fixture):
    text = read_fixture(fixture)[0].encode()
    assert detect_language(fixture.name, text) == fixture.parent.name
    assert syntax_errors(text, fixture.parent.name) == []


@each_fixture
def test_spans_stay_sound_however_the_file_is_damaged(fixture):
    text = read_fixture(fixture)[0]
    chance = random.Random(fixture.name)
    for _ in range(12):
        at = chance.randrange(len(text))
        junk = chance.choice(["", "{", "}", "(", ")", '"', "/*", "\n", ";", "é"])
        damaged = (text[:at] + junk + text[at + chance.choice([0, 1, 20, len(text)]) :]).encode()
        assert list(span_faults(facts_of(fixture, damaged).symbols, damaged)) == [], damaged.decode()
