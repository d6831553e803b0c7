"""Any sequence of file changes leaves the index equal to a fresh build."""

import os
import random
import shutil
from contextlib import ExitStack, closing

import pytest

from codepith.index.index import Index
from codepith.workspace.workspace import Workspace
from tests.index.dumps import dump_view, fresh_dump
from tests.systems import IS_WINDOWS
from tests.trees import write

FOLDERS = ["", "a/", "a/b/", "c/", "tests/"]
WORDS = ["alpha", "bravo", "delta", "gamma", "omega"]
TEMPLATES = {
    "py": "from {0} import {1}\n\nclass {0}:\n    def {2}(self):\n        return {1}()  # {2} {0}\n",
    "ts": "import {{ {1} }} from './{0}';\n/** {2} */\nexport const {0} = () => {1}({2});\n",
    "go": "package p\n\nfunc {0}() {{ {1}({2}) }}\n",
    "java": "class {0} {{ void {1}() {{ {2}(); }} }}\n",
    "md": "# {0}\n\n{1}\n\n## {2}\n",
    "txt": "{0} {1} {2}\n",
}


def content(rng, path):
    text = TEMPLATES.get(path.rpartition(".")[2], "{0}").format(*rng.choices(WORDS, k=3))
    spoiled = [b"", b"\0\1\2" * 50, b"x" * 6000, text[: len(text) // 2].encode(), text.encode("utf-16")]
    return rng.choice(spoiled) if rng.random() < 0.25 else text.encode()


def change(rng, root):
    files = sorted(path for path in root.rglob("*") if path.is_file() and ".codepith" not in path.parts)
    new = f"{rng.choice(FOLDERS)}{rng.choice(WORDS)}.{rng.choice(list(TEMPLATES))}"
    action = rng.choice(
        ["add"] * 4 + ["edit", "disguise", "delete", "move", "folder", "drop", "ignore", "map"]
    )
    if action == "add" or not files:
        write(root, {new: content(rng, new)})
        return
    old = rng.choice(files)
    first, second = (root / name for name in rng.sample(["a", "c", "tests"], 2))
    if action == "edit":
        old.write_bytes(content(rng, old.name))
    elif action == "disguise" and not IS_WINDOWS:
        before = old.stat()
        old.write_bytes(old.read_bytes().replace(*(word.encode() for word in rng.sample(WORDS, 2))))
        os.utime(old, ns=(before.st_atime_ns, before.st_mtime_ns))
    elif action == "delete":
        old.unlink()
    elif action == "move":
        os.renames(old, root / new) if not (root / new).exists() else old.replace(root / new)
    elif action == "folder" and first.exists() and not second.exists():
        first.rename(second)
    elif action == "drop":
        shutil.rmtree(first, ignore_errors=True)
    elif action == "ignore":
        write(root, {f"{rng.choice(FOLDERS)}.gitignore": rng.choice(["", "*.py", "b/", "*\n!*/\n!*.go"])})
    elif action == "map":
        write(root, {"codepith.toml": rng.choice(["", '[languages]\n".txt" = "python"\n'])})


@pytest.mark.parametrize("watch", [False, True], ids=["sweeping", "watching"])
@pytest.mark.parametrize("seed", range(4))
def test_index_equals_a_fresh_build(root, tmp_path, seed, watch):
    rng = random.Random(seed)
    with ExitStack() as stack:
        # Two indexes on one root take turns, as two processes would.
        wakes = [(lambda: None) if watch else None, None]
        indexes = [stack.enter_context(closing(Index(Workspace(root), wake=wake))) for wake in wakes]
        for _ in range(12):
            for _ in range(rng.randint(1, 6)):
                change(rng, root)
            with rng.choice([indexes[0], *indexes]).view() as view:
                assert dump_view(view) == fresh_dump(root, tmp_path / "fresh")
