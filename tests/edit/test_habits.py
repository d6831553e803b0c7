"""Each language's `[edits]` and `[calls]` tables."""

import pytest

from codepith.syntax.conventions import Convention, convention_of
from codepith.syntax.habits import Habits, habits_of
from codepith.syntax.registry import all_languages, table_of


@pytest.mark.parametrize("language", [each.name for each in all_languages()])
def test_every_key_is_known(language):
    assert set(table_of(language, "edits")) <= set(Habits._fields)
    assert set(table_of(language, "calls")) <= set(Convention._fields)


def test_a_table_is_inherited_whole_or_not_at_all():
    assert habits_of("tsx") == habits_of("typescript")
    assert [habits_of(each).one_per_name for each in ("javascript", "typescript", "vue")] == [
        True,
        False,
        False,
    ]
    assert [convention_of(each).empty_is_unknown for each in ("c", "objc", "cpp")] == [True, True, False]


def test_plain_text_has_the_defaults():
    assert (habits_of(""), convention_of("")) == (Habits(), Convention())
