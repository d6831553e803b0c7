"""What the marked fixtures `entries` and `stubs` cannot say."""

import subprocess
import sys

import pytest

from codepith import CodepithError
from tests.graph.marks import opened
from tests.trees import write

ROLES = {
    "a.tsx": """
        interface Box { size: number }
        const made: Box = { size: 1 };
        function Show({ size }: Box) {}
        <Show size={1} />;
        made.size += 1;
    """,
    "a.rs": """
        struct Box { size: u8 }
        fn make() -> Box { Box { size: 1 } }
        fn show(b: Box) { let Box { size } = b; }
    """,
    "A.cs": """
        class Box { public int size;
        Box Make() => new Box { size = 1 };
        bool Show(Box b) => b is Box { size: 1 }; }
    """,
}
MAP = (
    "class Key { id() {} }\nfunction run(map: Map<Key, string>) { for (const key of map.keys()) key.id(); }\n"
)


@pytest.mark.parametrize(("path", "text"), ROLES.items(), ids=ROLES)
def test_a_key_writes_and_a_pattern_reads(root, path, text):
    write(root, {path: text})
    with opened(root) as (view, relations):
        kinds = [edge.kind for edge in relations.incoming(view.symbols_named("size")[0]) if edge.certain]
    assert kinds == ["write", "read", *(["write", "write"] if path == "a.tsx" else [])]


def test_a_stub_is_in_no_reply(root, project):
    write(root, {"a.ts": MAP})
    assert project.call("find_references", name="Key.id").data["certain"] == 1
    assert "stubs" not in project.call("get_context", name="run").text
    assert project.call("search_code", pattern="__iterate__").data["total"] == 0
    with pytest.raises(CodepithError, match=r"Map\.keys"):
        project.call("rename_symbol", name="Map.keys", newName="names")


def test_a_damaged_cache_of_stubs_is_made_again(root, tmp_path, monkeypatch):
    write(root, {"a.ts": MAP})
    monkeypatch.setenv("CODEPITH_CACHE_DIR", str(tmp_path / "cache"))
    command = [sys.executable, "-m", "codepith", "find_references", "--name", "Key.id"]
    first = subprocess.run(command, cwd=root, check=True, capture_output=True, text=True).stdout
    [cached] = (tmp_path / "cache" / "dependencies").iterdir()
    whole = cached.read_bytes()
    cached.write_bytes(whole[:-9])
    assert subprocess.run(command, cwd=root, check=True, capture_output=True, text=True).stdout == first
    assert "1 certain" in first and cached.read_bytes() == whole
