"""`codepith debug`."""

import shutil

import pytest

from codepith.cli.app import run
from codepith.graph.explain import describe_facts, explain_resolution
from tests.graph.marks import FIXTURES, opened
from tests.trees import write

SHOP = """
    class Cart:
        def total(self): ...
    class Gift(Cart):
        def total(self): ...
    class Bill:
        def total(self): ...
    def load() -> Cart: ...
    """


@pytest.fixture
def debug(root, capsys):
    write(root, {"shop.py": SHOP, "pay.py": "from shop import load\nload().total()\n", "notes.md": "# A\n"})

    def call(place):
        status, printed = run(["debug", "-C", str(root), place]), capsys.readouterr()
        return status, (printed.out + printed.err).splitlines()

    return call


def test_the_facts_of_a_file(debug):
    assert debug("pay.py")[1] == [
        "declarations",
        "  0 import load; synthetic; value ModuleRef(shop) > Member(load)",
        "imports",
        "  1 ModuleRef(shop)",
        "  1 ModuleRef(shop) > Member(load)",
        "occurrences",
        "  1:18 import load: ModuleRef(shop) > Member(load)",
        "  2:1 call load: Name(load, space=called)",
        "  2:8 call total: Name(load, space=called) > Call > Member(total, is_called)",
    ]


@pytest.mark.parametrize("column", [8, 12])
def test_the_steps_of_an_occurrence_and_the_verdict_of_each_namesake(debug, column):
    assert debug(f"pay.py:2:{column}")[1] == [
        "call total",
        "  Name(load, space=called) = Named(shop.py:load)",
        "    shop.py declares function load; returns Name(Cart, space=type) > InstanceOf",
        "  Call = Instance(shop.py:Cart)",
        "  Member(total, is_called) = Named(shop.py:Cart.total, receiver=Instance(shop.py:Cart))",
        "    shop.py declares method Cart.total",
        "Cart.total shop.py:2: certain",
        "Gift.total shop.py:4: possible (through an interface or base class)",
        "Bill.total shop.py:6: left out",
    ]


@pytest.mark.parametrize(
    ("place", "cause"),
    [("pay.py:2:13", "No occurrence"), ("pay.py:99:1", "No occurrence")]
    + [(place, "No facts") for place in ("pay.py:2", "gone.py", "notes.md")],
)
def test_a_place_with_nothing_to_show_is_an_error(debug, place, cause):
    status, (message,) = debug(place)
    assert status == 2
    assert message.startswith(cause)


@pytest.mark.parametrize("fixture", ["go", "typescript"])
def test_every_kind_of_path_and_value_is_readable(fixture, root):
    shutil.copytree(FIXTURES / fixture, root, dirs_exist_ok=True)
    with opened(root) as (view, relations):
        files = list(filter(relations.is_resolved, view.files.values()))
        lines = [line for file in files for line in describe_facts(relations, file)]
        places = {
            edge.location for file in files for edge in relations.certain_edges_in(file) if not edge.indirect
        }
        lines += [line for place in places for line in explain_resolution(relations, place)]
    assert len(places) > 20
    assert [line for line in lines if not line.isprintable() or "object at" in line] == []
