import os

import pytest


@pytest.fixture(autouse=True)
def isolated_environment(tmp_path_factory, monkeypatch):
    """Keeps tests off the developer's own settings, caches and notes. Search runs on words unless asked."""
    for name in list(os.environ):
        if name.startswith(("CODEPITH_", "SLIMDEX_")) and not name.startswith("CODEPITH_TEST_"):
            monkeypatch.delenv(name)
    user = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("CODEPITH_CACHE_DIR", str(user / "cache"))
    monkeypatch.setenv("CODEPITH_DATA_DIR", str(user / "data"))
    monkeypatch.setenv("CODEPITH_MODEL", "none")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")


@pytest.fixture
def root(tmp_path):
    folder = tmp_path.resolve() / "repo"
    folder.mkdir()
    return folder


@pytest.fixture
def project(root):
    """A project on the empty `root`. Every call sees the files written so far."""
    from codepith import Project

    with Project(root) as opened:
        yield opened
