from tests.trees import write

APP = """from flask import Flask
app = Flask(__name__)
@app.get("/books/<int:id>")
def show(id): ...
@app.delete("/books/<int:id>")
def remove(id): ...
"""
TESTS = """def test_show(client):
    client.get("/books/7")
def test_remove(client):
    client.delete("/books/7")
"""


def test_a_route_lists_its_requests_and_a_handler_names_its_route(project, root):
    write(root, {"app.py": APP, "tests/test_app.py": TESTS})
    one = project.call("find_references", name="GET /books/7")
    assert [each["within"] for each in one.data["items"]] == ["test_show"]
    both = project.call("find_references", name="/books/7")
    assert [each["within"] for each in both.data["items"]] == ["test_show", "test_remove"]
    assert both.text.startswith("also DELETE /books/{id}\nGET /books/{id} app.py:3")
    assert "serves GET /books/{id}, 1 direct test" in project.call("get_symbol_context", name="show").text
