import pytest

from tests.trees import write

FILES = {
    "lib.py": "def total(price):\n    return price\n",
    "pay.py": "from lib import total\n\n\ndef pay():\n    return total(1)\n",
    "test_pay.py": "from pay import pay\n\n\ndef test_pay():\n    pay()\n",
}


def test_an_edit_says_what_no_longer_fits_without_git(root, project):
    write(root, FILES)
    reply = project.call("replace_symbol", name="total", body="def total(price, tax):\n    return price")
    assert reply.text.split("\n")[-4:] == [
        "broken: 1 use of total (new signature; lacks tax)",
        "pay.py:5 in pay: return total(1)",
        "tests: 1",
        "run: pytest test_pay.py::test_pay",
    ]


def test_many_breaks_are_capped_with_their_total(root, project):
    write(root, FILES | {"many.py": "from lib import total\n" + "total(1)\n" * 50})
    lines = project.call("replace_symbol", name="total", body="def total():\n    return 0").text.split("\n")
    assert "broken: 51 uses of total (new signature), showing 12" in lines
    assert sum(line.endswith(": total(1) <- passes 1, takes 0") for line in lines) == 12


def test_the_walk_to_tests_stops_among_very_many_overrides(root, project):
    heirs = (f"class S{number}(B):\n    def run(self):\n        super().run()\n" for number in range(200))
    write(root, {"a.py": "class B:\n    def run(self): ...\n" + "".join(heirs)})
    reply = project.call("replace_symbol", name="B.run", body="def run(self):\n    return 1")
    assert 150 < len(reply.data["consequences"]["unfollowed"]) < 200


@pytest.mark.parametrize(("call", "broken"), [("step(at=1)", 0), ("step(1)", 0), ("step()", 1)])
def test_a_nested_function_takes_no_receiver(root, project, call, broken):
    write(root, {"a.py": "class A:\n    def run(self):\n        def step(at): ...\n        return 1\n"})
    reply = project.call("replace_symbol", path="a.py", old="return 1", new=f"return {call}")
    assert len(reply.data["consequences"]["broken"]) == broken


@pytest.mark.parametrize(
    ("path", "text"), [("a.rs", "fn f() -> u8 { 1 }\n"), ("A.java", "class A { int f() { return 1; } }\n")]
)
def test_names_are_not_called_checked_where_only_types_are(root, project, path, text):
    write(root, {path: text})
    reply = project.call("replace_symbol", path=path, old="1", new="undefined()")
    assert "no break found in type names" in reply.text
