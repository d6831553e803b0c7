import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codepith.clients import jsonc

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "// x", "/* y */", '"}', "é\\"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner, max_size=3),
    max_leaves=6,
)
GAPS = st.sampled_from(["", " ", "\n  ", "\r\n\t", " // note, }\n", " /* note, ] */ ", "\n// note\n"])


@st.composite
def documents(draw):
    """An object and its text, with a gap or comment wherever one may stand."""
    value = draw(st.dictionaries(st.sampled_from("abc"), VALUES, max_size=3))
    members = [f'{draw(GAPS)}"{key}": {json.dumps(item)}{draw(GAPS)}' for key, item in value.items()]
    trailing = draw(st.sampled_from(["", ","])) if members else ""
    return value, f"{draw(GAPS)}{{{','.join(members)}{trailing}{draw(GAPS)}}}{draw(GAPS)}"


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(documents(), VALUES, st.sampled_from("abc"))
def test_edits_change_one_entry_and_keep_every_comment(document, new, key):
    value, text = document
    assert jsonc.loads(text) == value

    added = jsonc.put(text, ["servers", "ours"], new)
    assert jsonc.loads(added) == {**value, "servers": {"ours": new}}
    assert jsonc.loads(jsonc.remove(added, ["servers", "ours"], prune=True)) == value

    removed = jsonc.remove(text, [key])
    assert jsonc.loads(removed) == {name: item for name, item in value.items() if name != key}
    assert added.count("note") == removed.count("note") == text.count("note")


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        '{"a": 1}',
        '{\n  "a": 1\n}\n',
        '{\r\n\t"a": 1, // why\r\n}',
        '{\n    "a": 1 // why\n    // later\n}',
        '// head\n{\n  "servers": {\n    // none yet\n  }\n}',
        '{"servers": {"b": {"url": "http://x/*y"}}}',
    ],
)
def test_removal_undoes_an_addition_exactly(text):
    added = jsonc.put(text, ["servers", "ours"], {"args": ["serve"]})
    assert jsonc.remove(added, ["servers", "ours"], prune=True) == text


def test_an_addition_follows_the_files_layout():
    text = '{\r\n\t"a": 1 // why\r\n}'
    assert jsonc.put(text, ["b"], [2]) == '{\r\n\t"a": 1, // why\r\n\t"b": [\r\n\t\t2\r\n\t]\r\n}'


def test_of_two_equal_keys_the_last_is_edited_and_both_are_removed():
    text = '{"a": 1, "b": 0, "a": 2}'
    assert jsonc.put(text, ["a"], 3) == '{"a": 1, "b": 0, "a": 3}'
    assert jsonc.loads(jsonc.remove(text, ["a"])) == {"b": 0}


@pytest.mark.parametrize(
    "text", ["{", '{"a" 1}', '{"a": 1 "b": 2}', "{,}", "{a: 1}", "{} x", "/* {}", "[" * 9999]
)
def test_invalid_text_is_refused(text):
    with pytest.raises(json.JSONDecodeError):
        jsonc.loads(text)
