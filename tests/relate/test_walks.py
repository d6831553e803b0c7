import pytest

from codepith.analysis.budget import WORK
from tests.trees import write

SHOP = {
    "shop.py": """
        class Store:
            def save(self):
                pass


        class Disk(Store):
            def save(self):
                return flush()

            def __len__(self):
                return 0


        def flush():
            return flush()


        def pay(store: Store):
            store.save()


        def checkout():
            pay(Store())


        def guess(thing):
            thing.save()


        def unused():
            pass
    """,
    "tests/test_shop.py": """
        from shop import Disk, Store, checkout, pay


        def helper():
            pay(None)


        def test_far():
            checkout()


        def test_helped():
            helper()


        def test_near():
            Store().save()


        class TestDisk:
            def setup_method(self):
                Disk().save()

            def test_it(self):
                pass
    """,
}


@pytest.fixture
def ask(root, project):
    write(root, SHOP)
    return lambda tool, **arguments: project.call(tool, **arguments).text.split("\n")


def test_tests_come_nearest_first_with_their_command(ask):
    assert ask("find_tests", name="Store.save") == [
        "Store.save shop.py:2, 3 tests: 1 direct, 2 indirect",
        "tests/test_shop.py:17 test_near",
        "tests/test_shop.py:9 test_far via checkout",
        "tests/test_shop.py:13 test_helped via helper",
        "run: python -m pytest tests/test_shop.py::test_near "
        "tests/test_shop.py::test_far tests/test_shop.py::test_helped",
    ]
    assert ask("find_tests", name="Store.save", limit=1)[2:] == [
        "showing 1 of 3; raise limit for more",
        "run: python -m pytest tests/test_shop.py::test_near",
    ]


def test_setup_stands_for_its_class_and_dispatch_is_a_guess(ask):
    assert ask("find_tests", name="flush") == [
        "flush shop.py:14, 1 test: 1 indirect",
        "tests/test_shop.py:22 TestDisk via Disk.save",
        "run: python -m pytest tests/test_shop.py::TestDisk",
    ]
    assert ask("find_tests", name="Disk.save")[2:4] == [
        "possible (through an interface or base class)",
        "tests/test_shop.py:9 test_far via checkout",
    ]


def test_a_method_that_nothing_names_falls_back_on_its_class(ask):
    assert ask("find_tests", name="__len__")[1:3] == [
        "possible (uses its class)",
        "tests/test_shop.py:22 TestDisk",
    ]


def test_no_test_is_a_warning(ask):
    assert ask("find_tests", name="unused")[0].startswith(
        "warning: no test reaches unused shop.py:30 within 3 calls."
    )
    assert ask("find_tests", name="pay", pathPrefix="other")[0].startswith(
        "warning: no test under other reaches"
    )


def test_several_definitions_are_listed(ask):
    for tool in ("find_tests", "impact", "get_context"):
        assert ask(tool, name="save") == [
            "save has 2 definitions. Ask for one as Class.name or path:name.",
            "shop.py:2:9 method Store.save: def save(self)",
            "shop.py:7:9 method Disk.save: def save(self)",
        ]


def test_impact(ask):
    assert ask("impact", name="Store.save")[:-1] == [
        "Store.save shop.py:2, to depth 3 outside tests: 2 callers in 1 file, 1 possible",
        "shop.py:19 pay",
        "shop.py:23 checkout via pay",
        "possible (receiver's type unknown)",
        "shop.py:27 guess",
        "overridden or implemented by:",
        "shop.py:7 Disk.save",
        "tests: 3",
    ]
    assert ask("impact", name="Store.save", depth=1)[-1] == "depth=2 may find more"


def test_call_path_marks_the_steps_that_it_cannot_prove(ask):
    assert ask("call_path", source="checkout", target="Store.save") == [
        "checkout to Store.save shop.py:2, 2 calls",
        "shop.py:23 in checkout: pay(Store())",
        "shop.py:19 in pay: store.save()",
    ]
    assert ask("call_path", source="pay", target="flush")[1:] == [
        "possible (the steps marked ? are not proved)",
        "shop.py:19 in pay: store.save() ? Disk.save, through an interface or base class",
        "shop.py:8 in Disk.save: return flush()",
    ]
    assert ask("call_path", source="flush", target="flush")[1:] == ["shop.py:15 in flush: return flush()"]
    assert "Raise depth, now 1" in ask("call_path", source="checkout", target="Store.save", depth=1)[0]
    assert ask("call_path", source="flush", target="pay")[0].startswith(
        "No chain of calls from flush to pay, in 1 symbol"
    )


def test_get_context_sections(ask):
    assert ask("get_context", name="pay") == [
        "shop.py:18-19 function pay: def pay(store: Store)",
        "callers: 2",
        "shop.py:23 in checkout: pay(Store())",
        "tests/test_shop.py:5 in helper: pay(None)",
        "its file imports: none",
    ]
    assert ask("get_context", path="shop.py", line=8, include=["callees", "hierarchy", "dependents"]) == [
        "shop.py:7-8 method Disk.save",
        "callees: 1",
        "shop.py:14 flush",
        "overrides: 1",
        "shop.py:2 Store.save",
        "overridden by: none",
        "its file's dependents: tests/test_shop.py",
    ]


def test_get_context_keeps_to_max_chars_and_loses_no_section(root, project):
    write(
        root, {"a.py": "def f():\n" + "    x = 1\n" * 300 + "".join(f"def g{n}(): f()\n" for n in range(99))}
    )
    sections = ["body", "callers", "imports", "dependents", "callees", "tests", "hierarchy"]
    for size in (500, 777, 2000):
        text = project.call("get_context", name="f", include=sections, callerLimit=99, maxChars=size).text
        assert size * 0.8 < len(text) <= size
        assert text.count("cut at maxChars") == 2
        assert "\ncallers: 99\n" in text
        assert text.endswith("its file's dependents: none")


def test_a_walk_that_runs_out_of_work_says_so(root, project):
    crowd = {f"m{n}.py": "from core import common\ncommon()\n" for n in range(WORK + 1)}
    write(root, {"core.py": "def leaf(): ...\ndef common(): leaf()\n", **crowd})
    assert project.call("impact", name="leaf").text.split("\n")[-1] == (
        "incomplete: the budget of work ran out before the callers of common"
    )
    assert project.call("impact", name="common").data["certain"] == WORK + 1
