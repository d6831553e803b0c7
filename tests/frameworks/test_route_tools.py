"""What the tools say about routes, in an application with a server, a browser's code and tests."""

import pytest

from codepith import CodepithError
from tests.trees import commit, git, write

APPLICATION = {
    "server/app.js": """const express = require('express')
const { load } = require('./store')
const app = express()
const books = express.Router()
books.get('/:id', (req, res) => {
  res.json(load(req.params.id))
})
books.delete('/:id', remove)
function remove(req, res) {}
app.use('/api/books', books)
""",
    "server/store.js": "function load(id) {\n  return id\n}\nmodule.exports = { load }\n",
    "server/app.test.js": """const request = require('supertest')
describe('GET /api/books/{id}', () => {
  it('shows one', () => request(app).get('/api/books/7'))
})
it('removes one', () => request(app).delete('/api/books/7'))
""",
    "web/api.js": "export function getBook(id) {\n  return fetch(`/api/books/${id}`)\n}\n",
    "web/page.js": "import { getBook } from './api'\nexport function open() {\n  getBook(7)\n}\n",
}


@pytest.fixture
def ask(root, project):
    write(root, APPLICATION)
    return lambda tool, **arguments: project.call(tool, **arguments).text.split("\n")


@pytest.mark.parametrize(
    "name",
    [
        "DELETE /api/books/{id}",
        "delete /api/books/:isbn",
        "DELETE http://localhost:3000/api/books/7/?force=1",
    ],
)
def test_a_route_or_a_url_gives_the_registration_and_the_handler(ask, name):
    assert ask("find_definition", name=name) == [
        "server/app.js:8:7 route DELETE /api/books/{id}: remove",
        "server/app.js:9:10 function remove: function remove(req, res)",
    ]


def test_a_url_that_no_route_serves_gets_near_ones(ask):
    assert ask("find_definition", name="PUT /api/books/{id}")[0].startswith(
        "No route PUT /api/books/{id}. Near names: GET /api/books/{id}"
    )


def test_routes_are_listed_by_any_part(ask):
    assert len(ask("search_symbols", kind="route")) == 2
    assert ask("search_symbols", query="remove", kind="route") == ask(
        "search_symbols", query="delete books", kind="route"
    )
    assert ask("search_symbols", query="/api/books/7", kind="route") == ask("search_symbols", kind="route")


def test_the_references_of_a_route_are_its_requests(ask):
    reply = ask("find_references", name="GET /api/books/{id}")
    assert reply[0] == "GET /api/books/{id} server/app.js:5, 1 certain, 1 possible"
    assert [line.partition(" ")[0] for line in reply[1:]] == [
        "server/app.test.js:3:38",
        "possible",
        "web/api.js:2:10",
    ]


def test_reading_a_url_shows_a_handler_with_no_name(ask):
    assert "6:   res.json(load(req.params.id))" in ask("get_symbol_context", name="GET /api/books/7")


def test_a_call_path_crosses_a_request(ask):
    assert ask("call_path", source="open", target="load")[2:] == [
        "web/page.js:3 in open: getBook(7)",
        "web/api.js:2 in getBook: return fetch(`/api/books/${id}`) (requests GET /api/books/{id})"
        " ? GET /api/books/{id}, its URL is built from parts",
        "server/app.js:6 in GET /api/books/{id}: res.json(load(req.params.id))",
    ]


def test_impact_goes_through_a_handler_with_no_name_to_its_clients_and_tests(ask):
    reply = ask("impact", name="load")
    assert "runs for GET /api/books/{id}" in reply
    assert "web/api.js:2 getBook (requests GET /api/books/{id})" in reply
    assert "tests: 1, in server/app.test.js" in reply


def test_a_changed_handler_gives_the_tests_of_its_route(ask, root):
    git(root, "init", "-q")
    commit(root)
    write(root, {"server/app.js": APPLICATION["server/app.js"].replace("res) {}", "res) { res.end() }")})
    *_, served, tests = ask("changed_files")
    assert served == "serves DELETE /api/books/{id}"
    assert tests.endswith("tests: 1, in server/app.test.js")


def test_asking_about_a_url_that_no_route_serves(ask):
    with pytest.raises(CodepithError, match=r"No route PUT /api/books/7\. Near names: "):
        ask("impact", name="PUT /api/books/7")


def test_a_new_prefix_is_seen_at_once(ask, root):
    ask("search_symbols", kind="route")
    write(root, {"server/app.js": APPLICATION["server/app.js"].replace("/api/books", "/v2")})
    assert ask("find_references", name="GET /v2/7")[0].endswith("0 certain, 0 possible")


def test_renaming_a_handler_leaves_its_requests_alone(ask, root):
    ask("rename_symbol", name="remove", newName="destroy")
    assert "books.delete('/:id', destroy)" in (root / "server/app.js").read_text()
    assert (root / "server/app.test.js").read_text() == APPLICATION["server/app.test.js"]


def test_routers_that_hold_each_other_and_long_chains_end(root, project):
    chain = "".join(f".get('/n{number}', h)" for number in range(300))
    code = (
        f"const a = require('express').Router(), b = a.Router()\na.use('/b', b)\nb.use('/a', a)\na{chain}\n"
    )
    write(root, {"app.js": code})
    assert project.call("search_symbols", kind="route").data["total"] == 300


def test_a_project_with_no_framework_runs_no_query(root, project, monkeypatch):
    monkeypatch.setattr("codepith.syntax.frameworks.matches.matches_in", None)
    write(root, {"a.py": "def load(client):\n    client.get('/books')\n\n\ndef run():\n    load(1)\n"})
    assert "a.py:6 run" in project.call("impact", name="load").text
    assert project.call("call_path", source="run", target="load").data["total"] == 1


REDIRECTING = {
    "app.py": """
        from flask import Flask, redirect, url_for
        app = Flask(__name__)

        @app.get("/cart")
        def cart():
            return total()

        @app.post("/add")
        def add():
            return redirect(url_for("cart"))

        def total(): ...
    """,
    "test_app.py": """
        def test_cart(client):
            client.get("/cart")

        def test_add(client):
            client.post("/add")
    """,
}


def test_a_redirect_is_a_link_and_does_not_run_the_handler(root, project):
    write(root, REDIRECTING)
    of_handler, of_callee = (project.call("impact", name=each).text.split("\n") for each in ("cart", "total"))
    assert of_handler[1:4] == ["runs for GET /cart", "app.py:10 add (links to GET /cart)", "tests: 1"]
    assert of_callee[1:4] == [
        "runs for GET /cart",
        "app.py:6 cart",
        "possible (through code that names its URL)",
    ]
    assert "serves GET /cart, 1 link, 1 direct test" in project.call("get_symbol_context", name="cart").text
    tests = project.call("find_tests", name="cart").text.split("\n")
    assert tests[0].endswith("1 test: 1 direct")
    assert tests[2].startswith("not listed: 1 ")


@pytest.mark.parametrize("name", ["cart", "total"])
def test_a_test_that_only_compares_with_a_url_is_possible(root, project, name):
    test = "from flask import url_for\ndef test_it(reply):\n    assert reply.location == url_for('cart')\n"
    write(root, REDIRECTING | {"test_app.py": test})
    lines = project.call("find_tests", name=name).text.split("\n")
    assert lines[1] == "possible (it names the route, but is not seen to request it)"


def test_a_pack_says_how_a_request_reaches_its_handler(root, ask):
    write(
        root,
        {"web/purge.js": "export function purgeShelf() {\n  fetch('/api/books/7', {method: 'DELETE'})\n}\n"},
    )
    assert (
        "purgeShelf calls remove (requests DELETE /api/books/{id})"
        in ask("context_pack", query="purgeShelf")[1]
    )
