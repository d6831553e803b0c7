"""`replace_symbol` with a `body` alone: edits of several files as one plain text."""

import difflib
import random
import re

import pytest

from codepith import CodepithError
from codepith.tools.core.profiles import CORE
from tests.servers import run_cli
from tests.trees import write

CART = "import os\n\n\ndef total():\n    net = 1\n    return net\n\n\ndef pay():\n    return total() + 1\n"


def hash_of(project, path):
    return re.search(r"hash=(\w+)", project.call("read_lines", path=path).text)[1]


@pytest.fixture
def patched(root, project):
    def apply(patch, text=CART):
        write(root, {"shop/cart.py": text})
        project.call("replace_symbol", body=patch.replace("HASH", hash_of(project, "shop/cart.py")))
        return (root / "shop/cart.py").read_bytes().decode()

    return apply


@pytest.mark.parametrize(
    ("patch", "old", "new"),
    [
        ("HASH:5\n+    net = 2", "net = 1", "net = 2"),
        ("HASH:5-6\n+    return 1\n", "net = 1\n    return net", "return 1"),
        ("HASH:5+\n+    net += 1\n+\n\n+    net -= 1", "= 1\n", "= 1\n    net += 1\n\n\n    net -= 1\n"),
        ("HASH:0+\n+# Carts.", "import os", "# Carts.\nimport os"),
        ("HASH:1-3", "import os\n\n\n", ""),
        ("hash=HASH:4\n+\n+def total():", "def total", "\ndef total"),
        ("HASH\n-net = 1\n+net = 3", "net = 1", "net = 3"),
        ("cart.py:10\n-1\n+2", "+ 1", "+ 2"),
        ("cart.py:9-10\n-1\n+2", "+ 1", "+ 2"),
        ("```diff\ncart.py\n@@\n-net = 1\n+net = 3\n```", "net = 1", "net = 3"),
        ("cart.py\nHASH:5\n+    net = 2", "net = 1", "net = 2"),
        ("cart.py\n-return net\n+net += 1\n+    return net", "return net", "net += 1\n    return net"),
        ("cart.py:all\n-net\n+gross", "net", "gross"),
        ("cart.py\n-= 1\n-    return net\n+= 1\n+    return -net", "return net", "return -net"),
        ("cart.py\n- + 1", " + 1", ""),
        ("cart.py\n-net = 1", "    net = 1\n", ""),
        ("cart.py\n-    net = 1\n+", "    net = 1", ""),
        ("cart.py:import\n+import os\n+import re", "import os\n", "import os\nimport re\n"),
        ("cart.py\r\n-net = 1\r\n+net = 4\r\n", "net = 1", "net = 4"),
    ],
)
def test_each_form(patched, patch, old, new):
    assert patched(patch) == CART.replace(old, new)


def test_the_file_and_its_hash_carry_on_and_lines_are_as_read(patched):
    patch = "HASH:1\n+import re\n+import sys\n5\n+    net = 2\n@@\n-def pay\n+def buy\n-+ 1\n+- 1"
    expected = CART.replace("import os", "import re\nimport sys").replace("= 1", "= 2")
    assert patched(patch) == expected.replace("pay", "buy").replace("+ 1", "- 1")


def test_a_removal_keeps_the_line_ends(patched):
    assert patched("cart.py\n-b = 2", "a = 1\r\nb = 2") == "a = 1"
    assert patched("cart.py\n-a = 1", "a = 1\r\nb = 2\r\n") == "b = 2\r\n"


def test_several_files_are_one_change(root, project):
    write(root, {"shop/cart.py": CART, "notes.md": "- one\n"})
    patch = "cart.py\n-net = 1\n+net = 2\nnotes.md\n-- one\n++ two\nshop/tax.py:new\n+RATE = 1"
    with pytest.raises(CodepithError, match="not in"):
        project.call("replace_symbol", body=patch.replace("- one", "- none"))
    project.call("replace_symbol", body=patch)
    assert [(root / name).read_text() for name in ("notes.md", "shop/tax.py")] == ["+ two\n", "RATE = 1\n"]
    project.call("undo_edit")
    assert (root / "shop/cart.py").read_text() == CART
    assert not (root / "shop/tax.py").exists()


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        ("cart.py:5\n+    net = 2", "needs a hash"),
        ("0123abcd:5\n+    net = 2", "shown with no file"),
        ("HASH:1\n+import re\n0123abcd:5\n+    net = 2", "shown with no file"),
        ("cart.py:10\n-net = 1\n+net = 2", "not on line 10"),
        ("HASH:5+\n-net = 1\n+net = 2", "does not say what to change"),
        ("HASH:5\n+    net = 2\n- 1", "needs a \\+ or a place"),
        ("cart.py\n-def tot\n+def sum", "part of a word"),
        ("cart.py\n-return net\n+print(net)\n+x = 1", "indentation"),
        ("HASH:5\n+5:     net = 2", "line's number"),
        ("cart.py\nHASH\ncart.py\n-net = 1\n+net = 2", "does not say what to change"),
        ("cart.py\n-net\n+gross", "FILE:LINE or FILE:all"),
        ("5\n+    net = 2", "Give the path"),
        ("cart.py\n+x = 1", "does not say what to change"),
        ("HASH:5+", "does not say what to change"),
        ("HASH:5\n+    net = (\n    2)", "is no place"),
        ("HASH:5\n+    net = (\n)", "does not say what to change"),
        ("--- a/cart.py\n+++ b/cart.py\n@@ -5 +5 @@\n-    net = 1\n+    net = 2", "is no place"),
        ("shop/cart.py:new\n+x = 1", "exists"),
        ("HASH:1+\n+x\n" + "1+\n+x\n" * 200, "at most 200"),
        ("def total():\n    return 2", "name"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_write_nothing(root, patched, patch, message):
    with pytest.raises(CodepithError, match=message):
        patched(patch)
    assert (root / "shop/cart.py").read_text() == CART


def test_an_outdated_hash_still_names_its_own_file(root, project):
    write(root, {"en.txt": "one\ntwo\n", "de.txt": "eins\nzwei\n"})
    english, german = hash_of(project, "en.txt"), hash_of(project, "de.txt")
    project.call("replace_symbol", body=f"{german}:1\n+EINS")
    with pytest.raises(CodepithError, match=r"de\.txt has changed"):
        project.call("replace_symbol", body=f"{english}:1\n+ONE\n{german}:2\n+ZWEI")


def test_twins_need_their_path(root, project):
    write(root, {"x.txt": "same\n", "y.txt": "same\n"})
    [digest] = {hash_of(project, "x.txt"), hash_of(project, "y.txt")}
    project.call("replace_symbol", body=f"y.txt\n{digest}:1+\n+first\n{digest}:0+\n+second")
    with pytest.raises(CodepithError, match=r"x\.txt, y\.txt\. Put the path"):
        project.call("replace_symbol", body=f"{digest}:1+\n+for y")
    project.call("replace_symbol", path="x.txt", body=f"{digest}:1\n+for x", new="")
    assert [(root / name).read_text() for name in ("x.txt", "y.txt")] == ["for x\n", "second\nsame\nfirst\n"]


def test_a_file_s_label_leads_back_to_it(root, project):
    write(root, {"conf.py": "A = 1\n", "shop/conf.py": "Hello = 1\n", "ui/+page.svelte": "Hello\n"})
    labels = re.findall(r"(\S+) hash=", project.call("search_code", pattern="Hello").text)
    assert sorted(labels) == ["shop/conf.py", "ui/+page.svelte"]
    with pytest.raises(CodepithError, match="may be a file or new text"):
        project.call("replace_symbol", body="shop/conf.py\n-1\n+2\n+page.svelte\n-Hello\n+Hi")


def test_a_line_that_was_shown_cut_is_not_written_back(root, project):
    write(root, {"a.html": "x " * 300 + "needle" + " y" * 300 + "\n"})
    row, hashes = project.call("search_code", pattern="needle").text.split("\n")
    with pytest.raises(CodepithError, match="would be lost"):
        project.call("replace_symbol", body=f"{hashes[-8:]}:1\n+{row.partition(': ')[2]}")


def test_a_deletion_is_told_and_takes_a_list_s_dash(root, project):
    write(root, {"ci.yml": "- a\n- b\n- c\n- d\n"})
    reply = project.call("replace_symbol", body=f"{hash_of(project, 'ci.yml')}:1-2\nci.yml\n- c")
    assert ("2 lines deleted" in reply.text, (root / "ci.yml").read_text()) == (True, "- d\n")


def test_a_new_file_takes_imports(root, project):
    project.call("replace_symbol", body="z.py:new\n+HERE = os.getcwd()\nimport\n+import os")
    assert (root / "z.py").read_text().split() == ["import", "os", "HERE", "=", "os.getcwd()"]


def test_imports_heed_a_stale_hash(root, project):
    write(root, {"cart.py": CART})
    with pytest.raises(CodepithError, match="has changed since"):
        project.call("replace_symbol", path="cart.py", imports=["import re"], hash="0123abcd")


def test_any_difference_of_any_lines_can_be_sent(root, project):
    lines = ["", " ", "+", "-", "12", "3-4", "import", "0123abcd:1", "@@ -1 +1 @@", "a.txt", "\tx", "é\f"]
    draw = random.Random(0)
    for _ in range(40):
        old, new = ([*draw.choices(lines, k=8), last] for last in ("old", "new"))
        write(root, {"a.txt": ("\n".join(old) + "\n").encode()})
        patch = []
        for change, first, last, start, end in difflib.SequenceMatcher(None, old, new).get_opcodes():
            if change != "equal":
                patch.append(f"{first}+" if first == last else f"{first + 1}-{last}")
                patch += ("+" + line for line in new[start:end])
        project.call("replace_symbol", body=f"{hash_of(project, 'a.txt')}:" + "\n".join(patch))
        assert (root / "a.txt").read_text("utf-8") == "\n".join(new) + "\n"


def test_the_listing_s_example_works_from_a_terminal(root):
    write(root, {"a.py": "x = 1\n" * 20 + "# a few words, unique (a.py:all for every one)\n"})
    digest = re.search(r"hash=(\w+)", run_cli(root, "read-lines", "a.py").stdout)[1]
    example = CORE["replace_symbol"].description.partition("\n")[2]
    example = example.replace("HASH", digest).replace("FILE:new", "b.txt:new")
    example = example.replace("FILE", "a.py").replace("added if missing", "import re")
    run_cli(root, "replace-symbol", "--body", re.sub(r"\+(?=replaces|goes)", "+# ", example), check=True)
    text = (root / "a.py").read_text()
    assert (text.count("x = 1"), text.count("#"), "import re\n" in text) == (17, 3, True)
    assert (root / "b.txt").read_text() == "a new file\n"
