"""What `stat` says about whether a file has changed, and reading a file that may be anything."""

import errno
import os
import stat
import time

Stamp = tuple[int, int, int, int]  # size, mtime_ns, ctime_ns, inode

ABSENT: Stamp = (-1, 0, 0, 0)
UNTRUSTED: Stamp = (-2, 0, 0, 0)  # Equal to no real stamp, so its file is looked at again.

_SECOND_NS = 1_000_000_000
_FINE_TICK_NS = 50_000_000  # Kernels stamp files from a clock that moves every 1 to 16 ms.
_COARSE_TICK_NS = 2_100_000_000  # FAT counts in steps of two seconds.
_READ_FLAGS = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_NONBLOCK", "O_NOFOLLOW", "O_BINARY"))


def stamp_of(status: os.stat_result) -> Stamp:
    return (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)


def is_recent(stamp: Stamp, now_ns: int) -> bool:
    """Whether a second write could still leave the same stamp. Take `now_ns` before reading the file."""
    _, modified, changed, _ = stamp
    tick = _FINE_TICK_NS if modified % _SECOND_NS or changed % _SECOND_NS else _COARSE_TICK_NS
    return abs(now_ns - modified) < tick or abs(now_ns - changed) < tick


def stamp_at(path: str) -> Stamp:
    try:
        return stamp_of(os.stat(path))
    except OSError:
        return ABSENT


def settled_stamp_at(path: str) -> Stamp:
    """A stamp to remember. Take it before reading the file."""
    stamp = stamp_at(path)
    return UNTRUSTED if is_recent(stamp, time.time_ns()) else stamp


def read_regular(path: str | os.PathLike[str], limit: int | None = None) -> bytes:
    """Raises OSError for a link, a FIFO, a device or a file over `limit`, and never blocks."""
    descriptor = os.open(path, _READ_FLAGS)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "Not a regular file", os.fspath(path))
        if limit is not None and status.st_size > limit:
            raise OSError(errno.EFBIG, "File too large", os.fspath(path))
        with open(descriptor, "rb", buffering=0, closefd=False) as file:
            return file.readall()
    finally:
        os.close(descriptor)
