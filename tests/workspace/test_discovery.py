import json
import os
import random
import subprocess

import pytest

from codepith.workspace.patterns import compile_patterns
from codepith.workspace.survey import Survey
from codepith.workspace.workspace import Workspace
from tests.systems import IGNORES_PERMISSIONS, posix_only
from tests.trees import commit, git, write


def surveyed(root, environ=os.environ):
    survey = Survey(Workspace(root, environ))
    survey.poll()
    return survey


def code(root, environ=os.environ):
    return sorted(path for path in surveyed(root, environ).files if path.endswith(".py"))


def touch(root, paths):
    write(root, dict.fromkeys(paths.split(), "x = 1\n"))


@posix_only  # Some of its names are not valid on Windows.
def test_random_ignore_files_agree_with_git(root):
    rng = random.Random(7)
    folders = ["", "a/", "ab/", "a/b/", "a/b/a/", "b/[a]/", "b/a b/"]
    names = ["a.c", "b.c", "ab.h", "#x", "!y", "z ", "A1"]
    write(root, {folder + name: "" for folder in folders for name in names})
    git(root, "init", "-q")
    pieces = [
        "a",
        "b",
        "*",
        "**",
        "*.c",
        "a*",
        "?",
        "??",
        "[ab]",
        "[!a]*",
        "[a-c].?",
        "\\[a\\]",
        "a b",
        "\\#x",
    ]
    pieces += ["#x", "\\!y", "z\\ ", "z ", "*b*", "[[:upper:]]*", "[", "[z-a]", "[]a]*", "*[0-9]"]

    def line():
        glob = "/".join(rng.choices(pieces, k=rng.choice([1, 1, 2, 2, 3, 4])))
        return rng.choice(["", "", "!", "/", "!/"]) + glob + rng.choice(["", "", "/", " "])

    for _ in range(120):
        places = (".gitignore", "a/.gitignore", ".git/info/exclude")
        files = {place: "\n".join(line() for _ in range(rng.randint(0, 6))).encode() for place in places}
        write(root, files)
        listed = subprocess.check_output(
            ["git", "ls-files", "-zo", "--exclude-standard"], cwd=root, text=True
        )
        assert set(surveyed(root).files) == set(listed.split("\0")[:-1]), files


@pytest.mark.timeout(20)
def test_no_pattern_backtracks_for_ever():
    patterns = compile_patterns("*a" * 40 + "*b\n" + "**/a/" * 40 + "b")
    assert patterns.match("a/" * 100 + "a" * 200, "a" * 200, False) is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_ignore_files_outside_git_and_in_any_encoding(root, encoding):
    touch(root, "a.py é.py sub/b.py sub/c.py")
    write(root, {".gitignore": "é.py\r\nsub/*\r\n".encode(encoding), "sub/.gitignore": "!c.py"})
    assert code(root) == ["a.py", "sub/c.py"]


def test_gits_own_settings(root):
    touch(root, "a.py b.py C.py")
    write(root.parent, {"ignore": "b.py\nc.py\n"})
    git(root, "init", "-q")
    git(root, "config", "core.excludesFile", str(root.parent / "ignore"))
    git(root, "config", "core.ignoreCase", "true")
    assert code(root) == ["a.py"]


def test_roots_in_unlikely_places(root):
    touch(root, "build/node_modules/p/a.py hidden/p/a.py pkg/a.py pkg/gen.py pkg/top.py")
    write(root, {".gitignore": "hidden/\nhidden/**\npkg/gen.py\n/top.py\n"})
    commit(root)
    assert code(root / "build/node_modules/p") == code(root / "hidden/p") == ["a.py"]
    assert code(root / "pkg") == ["a.py", "top.py"]


def test_nested_repositories_and_worktrees(root):
    touch(root, "a.py")
    write(root, {".gitignore": "b.py\n"})
    commit(root)
    touch(root.parent, "library/s.py")
    commit(root.parent / "library")
    git(
        root,
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "-q",
        "add",
        str(root.parent / "library"),
        "sub",
    )
    touch(root, "nested/b.py nested/c.py")
    git(root / "nested", "init", "-q")
    write(root, {"nested/.git/info/exclude": "c.py"})
    git(root, "worktree", "add", "-q", "trees/second")
    assert code(root) == ["a.py", "nested/b.py", "sub/s.py"]
    assert surveyed(root).skipped["trees/second/"] == "inner worktree"
    assert code(root / "trees/second") == ["a.py"]


@posix_only
def test_odd_entries_are_counted_and_never_opened(root):
    touch(root, "a.py")
    for name, target in {
        "loop": ".",
        "self": "self",
        "broken.py": "gone",
        "out": "..",
        "b.py": "a.py",
    }.items():
        (root / name).symlink_to(target)
    os.mkfifo(root / "pipe.py")
    os.mkfifo(root / ".gitignore")
    write(root, {os.fsdecode(b"bad\xff.py"): "", "two\nlines.py": "", "big.py": b"#" * 2_000_001})
    survey = surveyed(root)
    assert list(survey.files) == ["a.py"]
    assert survey.skipped == {
        **dict.fromkeys(["loop", "self", "broken.py", "out", "b.py"], "symlink"),
        **dict.fromkeys(["pipe.py", ".gitignore"], "not a regular file"),
        **dict.fromkeys(["bad\\xff.py", "two\\nlines.py"], "unusable name"),
        "big.py": "too large",
    }


@pytest.mark.skipif(IGNORES_PERMISSIONS, reason="permissions do not stop this user")
def test_an_unreadable_folder(root):
    touch(root, "a.py closed/b.py")
    (root / "closed").chmod(0)
    survey = surveyed(root)
    assert survey.skipped == {"closed/": "unreadable"}
    (root / "closed").chmod(0o755)
    assert survey.poll() == {"closed/b.py"}


def test_built_in_skips(root):
    kept = "secret_store.py .env.example static/a.js assets/a.js public/a.js .github/ci.yml environment.py"
    touch(root, kept + " .env .env.local id_rsa tls.pem yarn.lock a.png a.min.js node_modules/a.js")
    touch(root, "dist/a.js py311/pyvenv.cfg py311/lib/a.py")
    survey = surveyed(root)
    assert set(survey.files) == set(kept.split())
    assert survey.skipped == {
        **dict.fromkeys([".env", ".env.local", "id_rsa", "tls.pem"], "secret"),
        **dict.fromkeys(["node_modules/", "py311/"], "dependencies"),
        "yarn.lock": "lock file",
        "a.png": "binary",
        "a.min.js": "minified",
        "dist/": "build output",
    }


def test_folders_named_like_builds(root):
    touch(root, "build/a.py src/build/a.py web/package.json web/out/a.py coverage/__init__.py")
    by_place = ["coverage/__init__.py", "src/build/a.py"]
    assert code(root) == by_place
    git(root, "init", "-q")
    git(root, "add", "build")
    assert code(root) == ["build/a.py", *by_place]
    assert code(root, {"PATH": str(root)}) == by_place


def test_an_ignored_build_folder_gives_only_its_tracked_files(root):
    touch(root, "src/build/deep/a.py src/build/deep/made.py build/b.py")
    write(root, {".gitignore": "build/\n"})
    git(root, "init", "-q")
    git(root, "add", "-f", "src/build/deep/a.py")
    assert code(root) == ["src/build/deep/a.py"]


def test_own_ignore_files_win(root):
    touch(root, "a.py b.py gen/x.py gen/deep/y.py gen/deep/z.py made/m.py vendor/v.py node_modules/n.py .env")
    write(root, {".gitignore": "gen/\nmade/\n", ".codesearchignore": "a.py\n"})
    write(root, {".codepithignore": "!gen/deep/y.py\n!made/\n!vendor/\n!.env\n"})
    assert code(root) == ["b.py", "gen/deep/y.py", "made/m.py", "vendor/v.py"]
    assert ".env" not in surveyed(root).files


def test_the_predecessors_settings(root):
    touch(root, "src/gen/a.py src/generated/a.py x/src/gen/a.py x/fixtures/a.py x/old_legacy/a.py docs/a.py")
    touch(root, "a.ts a.astro")
    slimdex = {"ignoreDirs": ["fixtures", "src/gen"], "exclude": ["legacy/"], "extensions": [".astro"]}
    codesearch = {"customExcludes": ["docs/**"], "supportedExtensions": [".py"]}
    write(root, {".slimdex.json": json.dumps(slimdex), ".codesearchrc.json": json.dumps(codesearch)})
    assert sorted(surveyed(root).files) == ["a.astro", "src/generated/a.py", "x/src/gen/a.py"]


def test_explanations(root):
    touch(root, "a.py sub/gen/deep/b.py .env")
    write(
        root, {"sub/.gitignore": "# made\ngen/\n", "codepith.toml": "max_file_bytes = 50", "big.py": "#" * 51}
    )
    explain = surveyed(root).explain
    assert explain("a.py") == explain("sub") == ""
    assert explain("b.py") == "b.py does not exist."
    assert explain("sub/gen/deep/b.py") == (
        "sub/gen/deep/b.py is not indexed, like all of sub/gen/: ignored (sub/.gitignore:2: gen/). "
        "To index it, add !/sub/gen/ to .codepithignore."
    )
    assert (
        explain("big.py")
        == "big.py is not indexed: it is over 50 bytes. Raise max_file_bytes in codepith.toml."
    )
    assert explain(".env").startswith(".env is not indexed: secret.")


def test_a_tracked_file_is_never_ignored(root):
    touch(root, "a.py b.py lib/c.py lib/d.py logs/.gitkeep node_modules/e.py")
    write(root, {".gitignore": "*"})
    git(root, "init", "-q")
    git(root, "add", "-f", "a.py", "lib/c.py", "logs", "node_modules")
    assert sorted(surveyed(root).files) == ["a.py", "lib/c.py"]


def test_an_exported_tree_that_ignores_everything(root):
    touch(root, "a.py made.py sub/b.py")
    write(root, {".gitignore": "made.py\n/*\n!/debian/\n"})
    assert (code(root), len(surveyed(root).warnings)) == (["a.py", "sub/b.py"], 1)
    write(root, {".gitignore": "/*\n!/sub/\n"})
    assert (code(root), surveyed(root).warnings) == (["sub/b.py"], [])


@posix_only
def test_status_names_an_ignored_clone_and_a_link_out_of_the_root(root, project):
    write(root, {".gitignore": "billing/\nlogs/\n", "billing/a.go": "", "logs/a": "", "../other/b.py": ""})
    commit(root / "billing")
    (root / "commons").symlink_to(root.parent / "other")
    (root / "inner").symlink_to(root / "logs")
    assert [line for line in project.call("index_repo").text.split("\n") if " is skipped" in line] == [
        "billing/ is skipped: an ignored repository. To index it, add !/billing/ to .codepithignore",
        "commons is skipped: a link to a folder outside the root",
    ]
