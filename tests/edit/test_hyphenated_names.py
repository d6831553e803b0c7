"""Where names may hold hyphens, a rename may give one."""

import pytest

from codepith import CodepithError
from tests.trees import write


@pytest.mark.parametrize(
    ("path", "code", "old"),
    [
        ("a.ps1", "function {0} {{ 1 }}\nfunction {1}-All {{ 2 }}\n{0}\n{1}-All\n", "Get-Sum"),
        ("a.tf", 'variable "{0}" {{}}\nlocals {{ x = [var.{0}, "${{var.{0}}}"] }}\n', "size"),
    ],
)
def test_a_rename_takes_a_hyphen(root, project, path, code, old):
    write(root, {path: code.format(old, old)})
    project.call("rename_symbol", name=old, newName="New-Name")
    assert (root / path).read_text() == code.format("New-Name", old)


def test_other_languages_refuse_one(root, project):
    write(root, {"a.py": "def size(): ...\n"})
    with pytest.raises(CodepithError, match="is not a name"):
        project.call("rename_symbol", name="size", newName="new-name")
