"""After any edits, a long-lived graph answers as one built afresh does."""

import random
import shutil
from contextlib import closing

import pytest

from codepith.graph.relations import Graph
from codepith.index.index import Index
from codepith.syntax.extract import extract
from codepith.workspace.workspace import Workspace
from tests.graph.marks import FIXTURES, opened
from tests.trees import write


def described(edge):
    return (
        edge.file.path,
        *edge.location[1:],
        edge.source.ordinal,
        edge.kind,
        edge.name,
        edge.reason,
        edge.indirect,
    )


def all_answers(view, relations, order):
    """Asked in a random order, since an answer must not depend on what was asked before."""
    symbols = [symbol for _, file in sorted(view.files.items()) for symbol in view.symbols_in(file)]
    order.shuffle(symbols)
    answers = {
        (symbol.path, symbol.ordinal): list(map(described, relations.incoming(symbol))) for symbol in symbols
    }
    edges = {path: [each.path for each in relations.dependencies(file)] for path, file in view.files.items()}
    return answers, edges


def mutate(root, originals, chance):
    path = chance.choice(sorted(originals))
    target, lines = root / path, originals[path].split("\n")
    first, second = chance.randrange(len(lines)), chance.randrange(len(lines))
    match chance.choice(["drop", "drop", "copy", "shift", "delete", "swap", "restore"]):
        case "drop":
            del lines[first]
        case "copy":
            lines.insert(first, lines[second])
        case "shift":
            lines.insert(0, "")
        case "swap":
            lines = originals[chance.choice(sorted(originals))].split("\n")
        case "delete":
            return target.unlink(missing_ok=True)
    return target.write_text("\n".join(lines), encoding="utf-8")


@pytest.mark.parametrize(
    "fixture", ["python_imports", "python_inheritance", "typescript", "go", "java", "block_scopes"]
)
def test_references_after_random_edits_equal_a_fresh_build(fixture, root, tmp_path):
    folder, chance = FIXTURES / fixture, random.Random(fixture)
    files = [path for path in folder.rglob("*") if path.is_file()]
    originals = {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in files}
    shutil.copytree(folder, root, dirs_exist_ok=True)
    graph, seen = Graph(), []
    with closing(Index(Workspace(root))) as index:
        for step in range(12):
            mutate(root, originals, chance)
            with index.view() as view:
                kept = all_answers(view, graph.over(view), chance)
            copy = shutil.copytree(
                root, tmp_path / f"fresh{step}", ignore=shutil.ignore_patterns(".codepith")
            )
            with opened(copy.resolve()) as (view, relations):
                assert kept == all_answers(view, relations, chance), f"step {step}"
            seen.append(repr(sorted(kept[0].items())))
    assert len(set(seen)) > 3, "the edits changed too little to prove anything"


def headline(project, name):
    return project.call("find_references", name=name).text.partition("\n")[0].partition(", ")[2]


def test_a_file_gains_a_name_that_another_already_imports(project, root):
    write(
        root,
        {
            "lib.py": "class Cart:\n    def total(self): ...\n",
            "app.py": "from lib import make\nmake().total()\n",
        },
    )
    assert headline(project, "Cart.total") == "0 certain, 1 possible"
    write(root, {"lib.py": "class Cart:\n    def total(self): ...\ndef make():\n    return Cart()\n"})
    assert headline(project, "Cart.total") == "1 certain, 0 possible"
    write(root, {"lib.py": "class Cart:\n    def total(self): ...\ndef make():\n    return {}\n"})
    assert headline(project, "Cart.total") == "0 certain, 0 possible"


@pytest.mark.parametrize("ignored", ["", "package.json\n"])
def test_only_a_module_setting_changes(project, root, ignored):
    write(root, {".gitignore": ignored, "lib/tsconfig.json": "{}", "lib/package.json": '{"name": "one"}'})
    write(root, {"lib/index.ts": "export function f() {}\n", "app.ts": 'import { f } from "two";\nf();\n'})
    write(root, {"package.json": '{"workspaces": ["lib"], "dependencies": {"two": "*"}}'})
    write(root, {"tsconfig.json": "{}"})
    assert headline(project, "f").startswith("0 certain")
    write(root, {"lib/package.json": '{"name": "two"}'})
    assert headline(project, "f") == "2 certain, 0 possible"


def test_the_interface_hash_moves_only_with_what_others_can_see():
    def interface_hash(source):
        return extract(source.encode(), "python").interface_hash

    before = interface_hash("def f():\n    g(1)\n    return A()\n")
    assert interface_hash("\n\ndef f():\n    x = h(2)\n    x.y()\n    return A()\n") == before
    assert interface_hash("def f():\n    g(1)\n    return B()\n") != before


def test_a_using_that_becomes_global_reaches_other_files(project, root):
    files = {"Cart.cs": "namespace Shop; class Cart {}", "Till.cs": "class Till { Cart cart; }"}
    for using, certain in (("using Shop;", 0), ("global using Shop;", 1), ("using Shop;", 0)):
        write(root, {**files, "Usings.cs": using})
        assert project.call("find_references", name="Cart").data["certain"] == certain
