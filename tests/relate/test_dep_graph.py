import json
import os
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest

from codepith import CodepithError
from codepith.analysis.file_graph import Dependency
from codepith.tools.catalog.dep_graph import mermaid
from tests.trees import write


@pytest.fixture
def ask(project):
    return lambda mode, **arguments: project.call("dep_graph", mode=mode, **arguments).text.split("\n")


def test_imports_dependents_and_a_diagram_of_a_cycle(root, ask):
    write(
        root,
        {
            "a.py": "import os, b\n",
            "b.py": "import c\n",
            "c.py": "import a\n",
            "tests/test_a.py": "import a\n",
        },
    )
    assert ask("imports", target="a.py") == ["a.py depends on 1 file", "b.py", "outside this tree: os"]
    assert ask("dependents", target="a.py") == ["a.py is needed by 2 files", "c.py", "tests/test_a.py"]
    assert ask("dependents", target="a.py", limit=1)[1:] == ["c.py", "showing 1 of 2; next: offset=1"]
    assert ask("dependents", target="a.py", scope="tests")[1:] == ["tests/test_a.py"]
    assert ask("mermaid", root="a.py", depth=1) == [
        "```mermaid",
        "graph LR",
        'n0["a.py"]',
        'n1["b.py"]',
        "n0 --> n1",
        "```",
    ]
    assert ask("mermaid", root="a.py", depth=9)[-4:-1] == ["n0 --> n1", "n1 --> n2", "n2 --> n0"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "needs target"),
        ({"target": "b.py"}, "There is no file b.py"),
        ({"target": "../x"}, "outside the root"),
    ],
)
def test_bad_targets(root, ask, arguments, message):
    write(root, {"a.py": ""})
    with pytest.raises(CodepithError, match=message):
        ask("imports", **arguments)


def test_a_large_graph_is_drawn_by_folder(root, ask):
    write(root, {f"p{n % 3}/m{n}.py": f"import p{(n + 1) % 3}.m{n + 1}\n" for n in range(70)})
    assert ask("mermaid")[2:] == [
        *('n0["p0/"]', 'n1["p1/"]', 'n2["p2/"]', "n0 --> n1", "n1 --> n2", "n2 --> n0", "```"),
        "70 files are drawn as their folders; give a scope or a root for files",
    ]


def test_xml_wiring_counts_outside_comments(root, ask):
    beans = """
        <beans>
          <!-- <bean class="shop.Old"/>
          -->
          <bean class="shop.Cart"/>
          <bean class="library.Old"/>
          <note>The Old one</note>
          <handler>Tax</handler>
        </beans>
    """
    write(
        root,
        {
            "beans.xml": beans,
            **{f"shop/{name}.java": f"package shop; class {name} {{}}" for name in ("Cart", "Old", "Tax")},
        },
    )
    assert ask("imports", target="beans.xml")[1:] == [
        "shop/Cart.java",
        "possible (an import that is not proved, or a type's short name in XML)",
        "shop/Tax.java",
    ]
    assert ask("dependents", target="shop/Cart.java")[1:] == ["beans.xml:4"]
    assert ask("dependents", target="shop/Old.java") == ["shop/Old.java is needed by 0 files"]
    write(root, {"beans.xml": '<bean class="shop.Old"/>'})
    assert ask("dependents", target="shop/Old.java")[1:] == ["beans.xml:1"]


def test_apex_has_edges_without_imports(root, ask):
    write(
        root,
        {
            "classes/Rule.cls": "public interface Rule { void run(); }",
            "classes/Handler.cls": "public class Handler implements Rule { public void run() { Tax.apply(); } }",
            "classes/Tax.cls": "public class Tax { public static void apply() {} } // Handler",
            "triggers/T.trigger": "trigger T on Account (before insert) { new Handler().run(); }",
            "meta/Binding.md-meta.xml": "<values><value>Handler</value></values>",
        },
    )
    assert ask("imports", target="classes/Handler.cls")[1:] == ["classes/Rule.cls", "classes/Tax.cls"]
    assert ask("dependents", target="classes/Handler.cls")[1:] == [
        "meta/Binding.md-meta.xml:1",
        "triggers/T.trigger",
    ]


NAMES = [
    "end", "graph", "a-b.py", "a_b.py", "pkg/__init__.py", 'say "hi".ts', "[id]/(group)/{x}.tsx", "a --> b", "`x`",
    "<img src=x>", "a&amp;b#35;", "%%{init: {}}%%", "$$x$$", "fa:fa-user", "**bold**", "日本語/é😀.py", "a\\nb", "1. x",
    "- y", "a|b;c", "@scope/a+b=c,d", "style:#f00;",
]  # fmt: skip


@pytest.mark.slow
def test_mermaid_renders_every_name_as_it_is():
    script = Path(__file__).with_name("render_mermaid.mjs")
    probe = ["node", "-e", "require.resolve('mermaid'); require.resolve('jsdom')"]
    if not shutil.which("node") or subprocess.run(probe, capture_output=True).returncode:
        assert os.environ.get("CI") != "true", "CI must put mermaid and jsdom on NODE_PATH"
        pytest.skip("needs mermaid and jsdom from npm on NODE_PATH")
    edges = [Dependency(source, target, len(source) % 2 == 0) for source, target in pairwise(NAMES)]
    source = "\n".join(list(mermaid(NAMES, edges))[1:-1])
    done = subprocess.run(["node", script], input=source, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-1000:]
    rendered = json.loads(done.stdout)
    assert (sorted(rendered["labels"]), rendered["edges"]) == (sorted(NAMES), len(edges))


def test_a_guessed_import_is_only_possible(root, project):
    write(root, {"src/cart.ts": "", "src/tax.ts": "", "src/pay.ts": "import '~/cart';\nimport './tax';\n"})
    assert project.call("dep_graph", mode="imports", target="src/pay.ts").text.split("\n")[1:] == [
        "src/tax.ts",
        "possible (an import that is not proved, or a type's short name in XML)",
        "src/cart.ts",
    ]
