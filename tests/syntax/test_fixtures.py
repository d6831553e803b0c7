import pytest

from codepith.syntax.extract import extract
from codepith.syntax.registry import all_languages
from tests.syntax.marks import FIXTURES, as_mark, read_fixture

each_fixture = pytest.mark.parametrize(
    "fixture", FIXTURES, ids=lambda path: f"{path.parent.name}/{path.name}"
)


def facts_of(fixture, text):
    return extract(text, fixture.parent.name, is_test=fixture.stem.startswith("fixture_test"))


@each_fixture
def test_definitions_are_those_marked(fixture):
    source, expected, details = read_fixture(fixture)
    text = source.encode()
    definitions = facts_of(fixture, text).definitions
    assert expected, "the fixture has no marks"
    assert sorted(map(as_mark, definitions)) == sorted(expected)
    by_mark = {as_mark(each): each for each in definitions}
    for mark, detail, wanted in details:
        found = by_mark[mark]
        actual = {"sig": found.signature, "doc": found.doc, "text": text[found.start : found.end].decode()}
        assert actual[detail] == wanted, mark


def test_every_language_has_a_fixture():
    assert {path.parent.name for path in FIXTURES} == {language.name for language in all_languages()}
