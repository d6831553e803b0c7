"""The names in templates, and settings.

In a fixture, `=> use Cart.total` says that its line has a certain use of that symbol, and `=>? use` a possible one.
A word that spells a symbol's name and has no mark must be proved to be something else, or be prose.
"""

import re
import shutil
from pathlib import Path

import pytest

from codepith import Project
from codepith.graph.edges import REFERENCES, EdgeKind
from codepith.syntax.frameworks.spec import CATALOG
from tests.graph.marks import opened
from tests.trees import write

FIXTURES = sorted([*Path(CATALOG).glob("*/fixture_templates"), *Path(CATALOG).glob("*/fixture_settings")])
MARK = re.compile(r"=>(\??) use ([\w.]+)")
CODE = (".vue", ".svelte", ".py", ".ts", ".go", ".rb", ".cs", "Shop.php")


def copied(name, root):
    shutil.copytree(Path(CATALOG, name), root, dirs_exist_ok=True)


def described(edge):
    return edge.file.path, edge.location.line, "" if edge.certain else "?", edge.target.qualified


@pytest.mark.parametrize("folder", FIXTURES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_name_is_as_marked_from_both_ends(folder, root):
    copied(folder, root)
    with opened(root) as (view, relations):
        files = list(view.files.values())
        expected = {
            (file.path, number, *mark)
            for file in files
            for number, line in enumerate(view.lines(file), 1)
            for mark in MARK.findall(line)
        }

        def marked(edges):
            before = (each for each in edges if "=>" not in relations.line_of(each)[: each.location.column])
            found, lines = set(map(described, before)), {each[:2] for each in expected}
            return {each for each in found if each[:2] in lines or not each[0].endswith(CODE[2:])}

        symbols = [each for file in files if file.path.endswith(CODE) for each in view.symbols_in(file)]
        observed = marked(edge for each in symbols for edge in relations.account(each).uses)
        assert (sorted(observed - expected), sorted(expected - observed)) == ([], []), "(unmarked, not found)"
        outgoing = (edge for file in files for edge in relations.edges_in(file, REFERENCES))
        assert marked(outgoing) == {each for each in expected if not each[2]}


@pytest.mark.parametrize(
    ("fixture", "name", "path", "lines"),
    [
        (
            "angular",
            "Cart.title",
            "cart.component.html",
            {1: "{{ fresh }}", 7: "let title of", 8: "this.fresh"},
        ),
        ("angular", "Badge.count", "cart.component.html", {9: '[fresh]="till'}),
        ("django", "money", "shop/templates/shop/cart.html", {3: "price|fresh"}),
        ("django", "current_date", "shop/templates/shop/cart.html", {6: "{% today %}"}),
        ("go_templates", "inEuros", "cart.html", {2: "{{ money .Price }}"}),
        ("rails", "shopper", "app/views/carts/show.html.erb", {2: "#{fresh} of"}),
    ],
)
def test_a_rename_follows_a_template_without_asking(fixture, name, path, lines, root):
    copied(f"{fixture}/fixture_templates", root)
    with Project(root) as project:
        project.call("rename_symbol", name=name, newName="fresh")
        assert project.call("find_definition", name="fresh").data
    written = (root / path).read_text().split("\n")
    assert {number: text for number, text in lines.items() if text not in written[number - 1]} == {}


def test_a_call_path_and_impact_cross_templates(root):
    copied("django/fixture_templates", root)
    with Project(root) as project:
        path = project.call("call_path", source="show", target="money").text
        impact = project.call("impact", name="Cart.lines").text
    assert re.findall(r"(?m)^\s*([\w/.]+:\d+)", path)[-2:] == [
        "shop/views.py:17",
        "shop/templates/shop/cart.html:3",
    ]
    assert "shop/views.py:17" in impact


def test_a_change_of_the_handler_changes_what_the_template_means(root):
    copied("flask/fixture_templates", root)
    with Project(root) as project:
        assert "1 certain, 0 possible" in project.call("find_references", name="Cart.total").text
        (root / "app.py").write_text((root / "app.py").read_text().replace("cart: Cart", "cart"))
        assert "0 certain, 1 possible" in project.call("find_references", name="Cart.total").text


@pytest.mark.parametrize(
    "text",
    ["{% for a in ", "{{ a(", "{% with a=", "{{ a.b", "{% endfor %}", '{% include "t.html" %}{{ a.total }}'],
)
def test_a_broken_or_circular_template_is_read_to_its_end(text, root):
    code = "import django\nclass Cart:\n    def total(self): ...\ndef show(r, c: Cart): render(r, 't.html', {'c': c})\n"
    write(root, {"views.py": code, "templates/t.html": "é {{ c.total }}" + f"{text}\n" * 500})
    with opened(root) as (view, relations):
        [use] = relations.account(*view.symbols_named("total")).certain
        assert use.location[1:] == (1, 8)


def test_a_call_through_a_field_may_run_what_is_stored_there(root):
    code = (
        "struct verb { int (*act)(void); int (*undo)(void); };\n"
        "static int do_ping(void) { return 0; }\n"
        "struct verb verbs[] = { { .act = do_ping } };\n"
        "int serve(struct verb *v) { return v->act(); }\n"
        "int revert(struct verb *v) { return v->undo(); }\n"
    )
    write(root, {"a.c": code})
    with opened(root) as (view, relations):
        incoming = relations.edges_to(view.symbols_named("do_ping"), [EdgeKind.POINTER])
        outgoing = relations.edges_in(view.files["a.c"], [EdgeKind.POINTER])
        assert [*map(described, incoming)] == [*map(described, outgoing)] == [("a.c", 4, "?", "do_ping")]
