"""Edits beside the items that a Rust macro wraps."""

from tests.trees import write


def test_an_import_inside_a_macro_call_is_not_always_there(root, project):
    wrapped = "cfg_unix! {\n    use std::io;\n}\n\n"
    write(root, {"lib.rs": f"{wrapped}use std::fmt;\n"})
    project.call("replace_symbol", path="lib.rs", imports=["use std::mem;"])
    assert (root / "lib.rs").read_text() == f"{wrapped}use std::fmt;\nuse std::mem;\n"
