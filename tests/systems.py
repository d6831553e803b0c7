"""What only some systems can do. A test that needs it skips elsewhere."""

import os

import pytest

IS_WINDOWS = os.name == "nt"
IGNORES_PERMISSIONS = IS_WINDOWS or os.geteuid() == 0

posix_only = pytest.mark.skipif(IS_WINDOWS, reason="needs POSIX modes, limits or special files")
needs_change_time = pytest.mark.skipif(IS_WINDOWS, reason="a file's ctime is when it was made")


def link(path, target):
    """Windows lets only some users make a symbolic link."""
    try:
        path.symlink_to(target)
    except OSError:
        if not IS_WINDOWS:
            raise
    if not path.is_symlink():
        pytest.skip("cannot make a symbolic link")
