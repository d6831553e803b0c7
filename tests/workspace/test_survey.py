"""A survey that has followed any changes equals a new one, however it learns of them."""

import errno
import os
import random
import shutil
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from codepith.workspace.survey import Survey
from codepith.workspace.workspace import Workspace
from tests.systems import needs_change_time
from tests.trees import commit, git, write

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="inotify")


@pytest.fixture(params=[False, True], ids=["sweep", "watch"])
def survey(request, root):
    with closing(Survey(Workspace(root), watch=request.param)) as opened:
        yield opened


def settle():
    """Lets timestamps age, so that the survey trusts them instead of looking again anyway."""
    time.sleep(0.06)


def test_each_kind_of_change_is_seen_at_once(root, survey):
    write(root, {"a/b/c.py": "1", "d.py": "1"})
    settle()
    assert survey.poll() == {"a/b/c.py", "d.py"}
    assert survey.poll() == set()
    write(root, {"d.py": "2"})
    assert survey.poll() == {"d.py"}
    (root / "a").rename(root / "z")
    assert survey.poll() == {"a/b/c.py", "z/b/c.py"}
    write(root, {"z/b/c.py": "22"})
    assert survey.poll() == {"z/b/c.py"}
    write(root, {"codepith.toml": 'exclude = ["b/"]'})
    survey.poll()
    assert set(survey.files) == {"d.py", "codepith.toml"}


def test_rules_from_outside_the_watched_folders(root, survey):
    write(root, {"a.py": "", "b.py": "", "dist/c.py": ""})
    survey.poll()
    git(root, "init", "-q")
    settle()
    assert survey.poll() == set()
    write(root, {".git/info/exclude": "a.py"})
    assert survey.poll() == {"a.py"}
    git(root, "add", "dist")
    assert survey.poll() == {"dist/c.py"}


def test_a_branch_switch(root, survey):
    write(root, {"old/a.py": ""})
    commit(root)
    git(root, "checkout", "-qb", "next")
    git(root, "mv", "old", "new")
    commit(root)
    survey.poll()
    git(root, "checkout", "-q", "main")
    assert (survey.poll(), set(survey.files)) == ({"old/a.py", "new/a.py"}, {"old/a.py"})


def test_the_root_is_replaced(root, survey):
    write(root, {"a.py": ""})
    survey.poll()
    root.rename(root.parent / "away")
    assert survey.poll() == {"a.py"}
    write(root, {"b.py": ""})
    assert survey.poll() == {"b.py"}
    write(root, {"c.py": ""})
    assert survey.poll() == {"c.py"}


@needs_change_time
def test_a_write_that_keeps_the_size_and_the_mtime(root, survey):
    write(root, {"d.py": "1"})
    settle()
    survey.poll()
    before = (root / "d.py").stat()
    write(root, {"d.py": "2"})
    os.utime(root / "d.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert survey.poll() == {"d.py"}


def test_a_write_through_a_hard_link(root, survey):
    write(root.parent, {"outside.py": "1"})
    os.link(root.parent / "outside.py", root / "a.py")
    survey.poll()
    write(root.parent, {"outside.py": "22"})
    assert survey.poll() == {"a.py"}


def change_at_random(root, rng):
    def pick(names):
        return root.joinpath(*rng.choices("abc", k=rng.randint(0, 2)), rng.choice(names))

    file, folder = pick(["x.py", "y.py", "c"]), pick("abc")
    with suppress(OSError):
        match rng.randrange(10):
            case 0 | 1 | 2 | 3:
                write(root, {file: "#" * rng.choice([rng.randrange(50), 99])})
            case 4:
                file.unlink()
            case 5:
                shutil.rmtree(folder)
            case 6 | 7:
                rng.choice([file, folder, folder]).rename(pick("abc"))
            case 8:
                lines = rng.sample(["a/", "x.py", "!x.py", "b/*", "!b/y.py", "/c"], k=2)
                write(root, {pick([".gitignore", ".codepithignore"]): "\n".join(lines)})
            case 9:
                folder.symlink_to(".")


@pytest.mark.parametrize("seed", range(3))
def test_random_changes(root, seed):
    rng = random.Random(seed)
    write(root, {"codepith.toml": "max_file_bytes = 60"})
    followers = [Survey(Workspace(root)), Survey(Workspace(root), watch=True)]
    saved = None
    for step in range(200):
        for _ in range(rng.randint(1, 6)):
            change_at_random(root, rng)
        if step % 20 == 0:
            settle()
        fresh, restored = Survey(Workspace(root)), Survey(Workspace(root), saved=saved)
        fresh.poll()
        for follower in (*followers, restored):
            before = dict(follower.files)
            changed = follower.poll()
            assert (follower.files, follower.skipped) == (fresh.files, fresh.skipped), step
            assert changed >= {path for path, _ in before.items() ^ fresh.files.items()}, step
        saved = restored.save() or saved
    followers[1].close()


def test_saved_state_spares_the_listing_and_git(root):
    write(root, {"a/b.py": "", "dist/c.py": ""})
    commit(root)
    settle()
    first = Survey(Workspace(root))
    first.poll()
    # Only git knows that dist is tracked, and this workspace has no git.
    second = Survey(Workspace(root, {"PATH": ""}), saved=first.save())
    assert (second.poll(), second.save(), first.save()) == ({"a/b.py", "dist/c.py"}, None, None)


def test_damaged_or_foreign_state_is_dropped(root):
    write(root.parent, {"other/x.py": "", "repo/a.py": ""})
    other = Survey(Workspace(root.parent / "other"))
    other.poll()
    foreign = other.save()
    for saved in (foreign, foreign[:20], b"nonsense"):
        assert Survey(Workspace(root), saved=saved).poll() == {"a.py"}


@linux_only
def test_an_overflow(root):
    write(root, {"a.py": "", "b.py": "", "old/c.py": ""})
    with closing(Survey(Workspace(root), watch=True)) as survey:
        survey.poll()
        for _ in range(int(Path("/proc/sys/fs/inotify/max_queued_events").read_text()) // 2 + 1):
            os.utime(root / "a.py")
            os.utime(root / "b.py")
        (root / "old").rename(root / "new")
        assert survey.poll() >= {"old/c.py", "new/c.py"}
        write(root, {"new/c.py": "1"})
        assert (survey.poll(), survey.watcher) == ({"new/c.py"}, "inotify")


@linux_only
def test_ignored_folders_are_not_watched(root):
    write(root, {".gitignore": "made*/", "src/a.py": "", **{f"made{n}/deep/a.py": "" for n in range(50)}})

    def watches():
        total = 0
        for info in Path("/proc/self/fdinfo").iterdir():
            with suppress(OSError):
                total += info.read_text().count("inotify wd:")
        return total

    before = watches()
    with closing(Survey(Workspace(root), watch=True)) as survey:
        survey.poll()
        assert watches() - before == 2


@linux_only
def test_the_watch_limit_means_sweeps(root, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with closing(Survey(Workspace(root), watch=True)) as survey:
        survey.poll()
        monkeypatch.setattr("inotify_simple.INotify.add_watch", no_room)
        write(root, {"a/b.py": ""})
        assert survey.poll() == {"a/b.py"}
        write(root, {"a/b.py": "1"})
        assert survey.poll() == {"a/b.py"}
        assert survey.watcher == "sweeps (inotify's limit is reached; raise fs.inotify.max_user_watches)"


@linux_only
def test_shared_filesystems_are_recognised():
    from codepith.workspace.inotify import shared_filesystem

    table = "a / ext4 rw\nb /my\\040share nfs4 rw\nc /my\\040share/local tmpfs rw\nd /src/vm virtiofs rw\n"
    roots = ("/home/", "/my share/x/", "/my share/local/x/", "/src/")
    assert [shared_filesystem(root, table) for root in roots] == ["", "nfs4", "", "virtiofs"]


def test_activity_wakes_the_caller(root):
    woken = threading.Event()
    with closing(Survey(Workspace(root), watch=True, wake=woken.set)) as survey:
        for name in ("a.py", "b.py"):
            survey.poll()
            woken.clear()
            for _ in range(
                1 if sys.platform == "linux" else 3
            ):  # Elsewhere the watcher starts in its own time.
                write(root, {name: ""})
                if woken.wait(10):
                    break
            assert woken.is_set()
            assert name in survey.poll()
