"""Files in older encodings, through the tools."""

import pytest

from codepith import CodepithError
from tests.trees import write

# In Shift-JIS the comment ends with the byte of a backslash, which would join the next line to it.
ADD = "// 加算機能\nint add(int a) {\n    return a;\n}\n"
GUESS = "a.c is read as cp932, a guess; encodings in codepith.toml can narrow it"


def test_a_guess_is_named_wherever_its_text_is_shown(root, project):
    write(root, {"a.c": ADD.encode("cp932"), "b.c": "int sub(int a) { return add(-a); }\n"})
    for tool, arguments in [
        ("read_lines", {"path": "a.c"}),
        ("get_symbol_context", {"name": "add"}),
        ("search_code", {"pattern": "加算"}),
    ]:
        reply = project.call(tool, **arguments)
        assert "加算機能" in reply.text and reply.data["notices"] == [GUESS]
    assert "guess" not in project.call("search_code", pattern="sub").text


def test_the_setting_decides_and_a_change_to_it_is_seen(root, project):
    write(root, {"a.py": "def żółć(): ...\n".encode("cp1250")})
    assert not project.call("search_symbols", query="żółć").data["items"]
    write(root, {"codepith.toml": 'encodings = ["windows-1250"]'})
    assert project.call("find_definition", name="żółć").text == "a.py:1:5 function żółć: def żółć()"
    project.call("rename_symbol", name="żółć", newName="łódź")
    assert (root / "a.py").read_bytes() == "def łódź(): ...\n".encode("cp1250")


@pytest.mark.parametrize("value", ['["klingon"]', '["utf-16"]', '["rot13"]', "[]", "3"])
def test_a_wrong_setting_is_a_warning(root, project, value):
    write(root, {"codepith.toml": f"encodings = {value}"})
    assert "warning: codepith.toml: encodings must be a list of" in project.call("brief").text


@pytest.mark.parametrize(
    ("comment", "encoding", "foreign"),
    [("加算機能", "cp932", "é"), ("计算总价", "gbk", "한"), ("сумма заказа", "cp1251", "é")],
)
def test_an_edit_writes_the_files_own_encoding_or_nothing(root, project, comment, encoding, foreign):
    text = ADD.replace("加算機能", comment)
    write(root, {"a.c": text.encode(encoding)})
    with pytest.raises(CodepithError, match=f"cannot hold '{foreign}'"):
        project.call(
            "replace_symbol", name="add", body=f"int add(int a) {{\n    return a; /* {foreign} */\n}}"
        )
    reply = project.call(
        "replace_symbol", name="add", body=f"int add(int a) {{\n    return a; /* {comment} */\n}}"
    )
    assert f"a.c is read as {encoding}, a guess" in reply.text
    assert (root / "a.c").read_bytes() == text.replace("a;", f"a; /* {comment} */").encode(encoding)
