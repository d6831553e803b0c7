import pytest

from tests.trees import write


@pytest.mark.parametrize("terminator", ["GO", ";", "/"])
def test_a_statement_whose_terminator_is_on_the_next_line(root, project, terminator):
    rest = f"\n{terminator}\nCREATE TABLE b (id INT)\n{terminator}\n"
    write(root, {"schema.sql": f"CREATE TABLE a (id INT){rest}"})
    project.call("replace_symbol", name="a", body="CREATE TABLE a (id INT, size INT) /* wider */")
    assert (root / "schema.sql").read_text() == f"CREATE TABLE a (id INT, size INT) /* wider */{rest}"
