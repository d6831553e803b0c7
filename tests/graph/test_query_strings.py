"""SQL's tables and columns, where other languages name them in strings."""

import pytest

from tests.trees import write

SCHEMA = "CREATE TABLE post (id int, author int);\n"


@pytest.mark.parametrize(
    ("name", "string", "is_use"),
    [
        ("post", "DELETE FROM post WHERE id = ?", True),
        ("post", "SELECT 1 FROM other WHERE kind = post AND 1", False),
        ("post.author", "SELECT p.id, author, 1", True),
        ("post.author", " FROM post p JOIN user u ON p.author = u.id", True),
        ("post.author", "update post set id = 1 where author = ?", True),
        ("post.author", "Pick the author from a list, where there is one", False),
    ],
)
def test_a_name_in_a_query_is_a_possible_use(root, project, name, string, is_use):
    write(root, {"schema.sql": SCHEMA, "app.py": f"run({string!r})\n"})
    assert ("app.py:1" in project.call("find_references", name=name).text) == is_use
