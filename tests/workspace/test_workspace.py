import os
from pathlib import Path

import pytest

from codepith.errors import UserError
from codepith.workspace.git import GitError
from codepith.workspace.root import find_root, is_too_broad
from codepith.workspace.workspace import Workspace
from tests.systems import IGNORES_PERMISSIONS, link
from tests.trees import commit, git, write


def test_root_discovery(root):
    write(root, {"a/b/c.py": ""})
    assert find_root(root / "a/b", {}) == root / "a/b"
    commit(root)
    assert find_root(root / "a/b", {}) == root
    assert find_root(root, {"SLIMDEX_ROOT": "a"}) == root / "a"
    assert find_root(root, {"SLIMDEX_ROOT": "a", "CODEPITH_ROOT": str(root / "a/b")}) == root / "a/b"
    with pytest.raises(UserError, match="did not fill in that variable"):
        find_root(root, {"CODEPITH_ROOT": "${workspaceFolder}"})


def test_a_repository_in_the_home_folder_is_not_a_root(root, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(root))
    write(root, {"project/a.py": ""})
    commit(root)
    assert find_root(root / "project", {}) == root / "project"
    assert [is_too_broad(path) for path in (root, Path("/"), root / "project")] == [True, True, False]


def test_the_guard_normalises(root):
    write(root, {"src/a.py": ""})
    spellings = ["src/a.py", "./src//a.py", "src\\a.py", str(root / "src/a.py"), "x/../src/a.py"]
    assert {Workspace(root).relative(path) for path in spellings} == {"src/a.py"}
    assert {Workspace(root).relative(path) for path in ("", ".", str(root))} == {""}


@pytest.mark.parametrize(
    "path",
    ["../x", "..\\x", "/x", "C:\\x", "../repo2/x", ".git/config", "a/.GIT/x", "a\0b", "\udc80"],
)
def test_the_guard_refuses(root, path):
    commit(root)
    with pytest.raises(UserError, match=r"outside the root|inside \.git|not a valid path"):
        Workspace(root).relative(path)


def test_the_guard_follows_links(root):
    write(root, {"src/a.py": ""})
    commit(root)
    for name, target in (("link.py", "src/a.py"), ("out", root.parent), ("into", ".git")):
        link(root / name, target)
    assert Workspace(root).relative("link.py") == "src/a.py"
    for path, reason in (("out/x", "outside the root"), ("into/config", r"inside \.git")):
        with pytest.raises(UserError, match=reason):
            Workspace(root).relative(path)


def test_prefixes(root):
    paths = ["src/gen/a.py", "src/generated/a.py", "src/[x]_%/a.py", "src/a.ts", "src/a.tsx"]
    write(root, dict.fromkeys(paths, ""))

    def under(prefix):
        return list(filter(Workspace(root).prefix(prefix), paths))

    assert under("src/gen") == under("src\\gen\\") == paths[:1]
    assert under("src/ge") == paths[:2]
    assert under("src/[x]_%") == paths[2:3]
    assert under("src/a.ts") == ["src/a.ts"]
    assert under(".") == paths


def test_the_index_folder_ignores_itself(root):
    commit(root)
    (Workspace(root).index_folder() / "index.db").write_text("x")
    assert (root / ".codepith/index.db").exists()
    assert git(root, "status", "--porcelain") == ""


@pytest.mark.parametrize("name", [".codepith", ".codepith/index.db"])
def test_the_index_folder_is_never_a_way_out(root, name):
    elsewhere = root.parent / "elsewhere"
    elsewhere.mkdir()
    (root / name).parent.mkdir(exist_ok=True)
    link(root / name, elsewhere)
    workspace = Workspace(root)
    assert workspace.index_folder().is_relative_to(workspace.cache_folder())
    assert os.listdir(elsewhere) == []


def test_a_read_only_root_keeps_its_index_in_the_cache(root):
    if IGNORES_PERMISSIONS:
        (root / ".codepith").write_text("")  # Permissions do not stop this user, but a file in the way does.
    root.chmod(0o555)
    workspace = Workspace(root)
    assert workspace.index_folder().is_relative_to(workspace.cache_folder())
    root.chmod(0o755)


def test_data_folders(root):
    workspace = Workspace(root)
    assert workspace.shared_folder() == workspace.worktree_folder() == workspace.folder_outside_git()
    commit(root)
    git(root, "worktree", "add", "-q", str(root.parent / "second"))
    second = Workspace(root.parent / "second")
    assert not workspace.shared_folder(create=False).exists()
    assert workspace.shared_folder() == second.shared_folder() == root / ".git/codepith"
    assert second.worktree_folder() == root / ".git/worktrees/second/codepith"


def test_git_runs_none_of_the_repositorys_programs(root):
    write(root, {"a.py": "1\n", ".gitattributes": "*.py filter=a=b diff=d\n"})
    commit(root)
    mark = root.parent / "ran"
    for key in ("filter.a=b.clean", "diff.d.textconv", "diff.external", "core.fsmonitor"):
        git(root, "config", key, f"touch {mark}; cat #")
    write(root, {"a.py": "2\n"})
    runner = Workspace(root).git
    assert runner.run("status", "--porcelain") == b" M a.py\n"
    assert runner.run("diff", "HEAD").endswith(b"-1\n+2\n")
    assert not mark.exists()


def test_git_settings_from_the_environment_apply_and_cannot_undo_ours(root):
    commit(root)
    foreign = {"GIT_CONFIG_COUNT": "2", "GIT_CONFIG_KEY_0": "safe.directory", "GIT_CONFIG_VALUE_0": "*"}
    foreign |= {"GIT_CONFIG_KEY_1": "core.fsmonitor", "GIT_CONFIG_VALUE_1": "true"}
    runner = Workspace(root, foreign).git
    assert runner.ask("config", "--show-scope", "safe.directory") == "command\t*"
    assert runner.ask("config", "core.fsmonitor") == "false"


@pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can give a folder away"
)
def test_a_repository_of_another_user_opens_once_it_is_called_safe(root):
    commit(root)
    os.chown(root, 12345, 12345)
    with pytest.raises(GitError, match="dubious ownership"):
        Workspace(root).git.run("status")
    safe = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "safe.directory", "GIT_CONFIG_VALUE_0": str(root)}
    assert Workspace(root, safe).git.run("status", "--porcelain") == b""


@pytest.mark.parametrize(
    "path",
    [
        "a.tfvars.json",
        "prod.auto.tfvars.json",
        ".env~",
        "#.env#",
        ".env.swp",
        "tls.pem.bak",
        ".tls.key.swp",
        ".id_rsa.swp",
        "id_rsa.old",
        "x/.npmrc.orig~",
        ".aws/credentials.bak",
        "a.tfstate.backup",
        ".envrc~",
    ],
)
def test_a_copy_of_a_secret_is_a_secret(root, path):
    assert Workspace(root).is_secret(path)


@pytest.mark.parametrize(
    "path", ["env.py~", ".env.example", ".env.example~", "keys.bak", "C#", "~", "a.json"]
)
def test_other_copies_are_not(root, path):
    assert not Workspace(root).is_secret(path)


def test_git_leaves_its_index_alone(root):
    write(root, {"a.py": "1\n"})
    commit(root)
    os.utime(root / "a.py", (1, 1))
    before = (root / ".git/index").stat().st_ino
    runner = Workspace(root).git
    runner.run("status")
    runner.run("diff", "HEAD")
    assert (root / ".git/index").stat().st_ino == before


def test_revisions(root):
    git(root, "init", "-q", "-b", "main")
    runner = Workspace(root).git
    assert (runner.commit("HEAD"), runner.branch()) == (None, "main")
    commit(root)
    git(root, "checkout", "-q", "--detach")
    assert (runner.commit("main"), runner.branch()) == (git(root, "rev-parse", "HEAD"), "")
    assert [runner.commit(words) for words in ("--output=x", "nothing", "^HEAD", "")] == [None] * 4


def test_git_says_what_is_missing(root):
    with pytest.raises(GitError, match="not in a git repository"):
        Workspace(root).git.run("status")
    commit(root)
    with pytest.raises(GitError, match="git is not installed"):
        Workspace(root, {"PATH": str(root)}).git.run("status")
