"""The exact watcher. The kernel queues an event before the write returns, so a drain misses nothing."""

import errno
import os
import select
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from inotify_simple import INotify, flags

from codepith.workspace import skips
from codepith.workspace.watching import Events, Watcher

assert sys.platform == "linux"

_ENTRIES = int(flags.CREATE | flags.DELETE | flags.MOVED_FROM | flags.MOVED_TO)
# A write through mmap raises only CLOSE_WRITE.
_CONTENT = int(flags.MODIFY | flags.ATTRIB | flags.CLOSE_WRITE)
_MASK = _ENTRIES | _CONTENT | int(flags.ONLYDIR | flags.DONT_FOLLOW | flags.EXCL_UNLINK)
_LOST = int(flags.Q_OVERFLOW | flags.UNMOUNT)
_IS_FOLDER, _ENDED = int(flags.ISDIR), int(flags.IGNORED)

# Another machine can write to these, and this kernel would not know.
_SHARED_FILESYSTEMS = (
    *("nfs", "cifs", "smb", "9p", "virtiofs", "fuse", "vboxsf", "vmhgfs", "prl_fs", "drvfs", "fakeowner"),
    *("ceph", "lustre", "gpfs", "beegfs", "afs", "gfs2", "ocfs2", "glusterfs", "coda", "davfs"),
)


def shared_filesystem(root: str, mount_table: str) -> str:
    """The type of a shared filesystem that holds the root or is mounted under it, or ""."""
    holder, holder_type = "", ""
    for line in mount_table.splitlines():
        _, point, kind, *_ = line.split()
        for escape, character in ((r"\040", " "), (r"\011", "\t"), (r"\012", "\n"), (r"\134", "\\")):
            point = point.replace(escape, character)
        point = os.path.join(point, "")
        if root.startswith(point) and len(point) >= len(holder):
            holder, holder_type = point, kind
        elif point.startswith(root) and kind.startswith(_SHARED_FILESYSTEMS):
            return kind
    return holder_type if holder_type.startswith(_SHARED_FILESYSTEMS) else ""


class InotifyWatcher(Watcher):
    def __init__(self, root: Path, wake: Callable[[], None] | None) -> None:
        super().__init__("inotify")
        self._base = os.path.join(root, "")
        self._inotify = INotify(nonblocking=True)
        self._folders: dict[int, str] = {}
        self._watches: dict[str, int] = {}
        self._is_exact = True
        self._has_room = True
        self._must_sweep = False
        self._drained = threading.Event()
        self._is_closed = False
        self._thread: threading.Thread | None = None
        with suppress(OSError), open("/proc/self/mounts", errors="surrogateescape") as table:
            if kind := shared_filesystem(self._base, table.read()):
                self._give_up(f"inotify cannot see other machines' writes to {kind}")
        if wake:
            self._stop_reader, self._stop_writer = os.pipe()
            self._thread = threading.Thread(
                target=self._wait, args=(wake,), name="codepith-watch", daemon=True
            )
            self._thread.start()

    def cover(self, folders: Iterable[str]) -> None:
        for folder in folders:
            if folder in self._watches or not self._has_room:
                continue
            try:
                watch = self._inotify.add_watch(self._base + folder, _MASK)
            except OSError as error:
                if error.errno in (errno.ENOSPC, errno.ENOMEM):
                    self._has_room = False
                    self._give_up("inotify's limit is reached; raise fs.inotify.max_user_watches")
                    self._uncover_all()  # Other programs need watches too.
                else:
                    self._must_sweep |= error.errno != errno.EACCES  # The parent reports a chmod.
                continue
            if watch in self._folders:  # The folder has moved, or is mounted twice.
                del self._watches[self._folders[watch]]
                self._must_sweep = True
            self._folders[watch], self._watches[folder] = folder, watch

    def uncover(self, folder: str) -> None:
        if (watch := self._watches.pop(folder, None)) is not None:
            del self._folders[watch]
            with suppress(OSError):  # The kernel drops the watch of a deleted folder by itself.
                self._inotify.rm_watch(watch)

    def drain(self) -> Events | None:
        if self._is_closed:
            return None
        events = Events(set(), set(), set())
        for watch, mask, _, name in self._inotify.read(timeout=0):
            if mask & _LOST:
                self._must_sweep = True
            elif (folder := self._folders.get(watch)) is not None:
                self._record(events, folder, mask, name)
        self._drained.set()
        if self._must_sweep:
            # Folders may have moved unseen, taking their watches along. The sweep sets them again.
            self._must_sweep = False
            self._uncover_all()
            self._inotify.read(timeout=0)
            return None
        if not self._is_exact:
            for folder in events.replaced_folders:
                self.uncover(folder)
            return None
        return events

    def _record(self, events: Events, folder: str, mask: int, name: str) -> None:
        path = f"{folder}/{name}" if folder else name
        if mask & _ENDED:
            self.uncover(folder)
            events.listings.add(folder)
        elif not name:
            events.listings.add(folder)
        elif not name.endswith(skips.TEMPORARY_SUFFIX):
            if mask & _ENTRIES:
                events.listings.add(folder)
            if not mask & _IS_FOLDER:
                events.files.add(path)
            elif mask & _ENTRIES:
                events.replaced_folders.add(path)
            else:
                events.listings.add(path)

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed, self._has_room = True, False
        if self._thread:
            os.close(self._stop_writer)
            self._drained.set()
            self._thread.join(timeout=1)
            os.close(self._stop_reader)
        self._folders.clear()
        self._watches.clear()
        self._inotify.close()

    def _give_up(self, reason: str) -> None:
        self._is_exact = False
        self.description = f"sweeps ({reason})"

    def _uncover_all(self) -> None:
        for folder in list(self._watches):
            self.uncover(folder)

    def _wait(self, wake: Callable[[], None]) -> None:
        """Never reads: an event taken here could be missed by a request that drains at the same moment."""
        poller = select.poll()
        poller.register(self._inotify.fileno(), select.POLLIN)
        poller.register(self._stop_reader, select.POLLIN)
        while True:
            poller.poll()
            self._drained.clear()
            if self._is_closed:
                return
            wake()
            self._drained.wait()
