"""Knows which files should be indexed, and which of them have changed.

The baseline is a sweep: stat every known folder and file, and list again only the folders that changed. With
an exact watcher, a poll looks only at what the kernel reported.
"""

import marshal
import os
import stat
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from codepith.version import __version__
from codepith.workspace import skips
from codepith.workspace.listing import Lister, Listing
from codepith.workspace.rules import IGNORE_FILES, Rules, rules_from_settings
from codepith.workspace.stamps import ABSENT, Stamp, stamp_at
from codepith.workspace.sweep import Sweep
from codepith.workspace.watching import Events, WakingWatcher, Watcher
from codepith.workspace.workspace import Workspace

_FORMAT = 3
_SUSPECT_SHARE = 0.02  # Past this share of all paths, the sweep is given today's stamps.


class Survey:
    """Not thread-safe: the caller serialises calls. `wake` is called from another thread."""

    def __init__(
        self,
        workspace: Workspace,
        *,
        saved: bytes | None = None,
        watch: bool = False,
        wake: Callable[[], None] | None = None,
        sweep: Sweep | None = None,
    ) -> None:
        self.files: dict[str, Stamp] = {}
        self._workspace = workspace
        self._base = os.path.join(workspace.root, "")
        self._lister = Lister(workspace)
        self._watcher = _start_watcher(workspace.root, wake) if watch else Watcher("off")
        self._listings: dict[str, Listing] = {}
        self._outward: set[str] = set()  # Folders that have outer inputs.
        self._rejected: dict[str, str] = {}  # Files that their name allows and their stat does not.
        self._linked: set[str] = set()  # A write through another hard link raises no event here.
        self._changed: set[str] = set()
        self._unchecked: set[str] = set()
        self._sweep = sweep or Sweep()
        # The paths for which the sweep's stamps may not be ours. None if it has not been given any.
        self._suspects: set[str] | None = None
        self._skipped: dict[str, str] | None = None
        self._key: tuple[Any, ...] = ()
        self._is_level = False
        self._is_saved = False
        if saved:
            self._restore(saved)

    @property
    def watcher(self) -> str:
        return self._watcher.description

    @property
    def warnings(self) -> list[str]:
        return [self._listings[""].warning] if "" in self._listings and self._listings[""].warning else []

    @property
    def skipped(self) -> dict[str, str]:
        """Paths and reasons. A skipped folder is one entry, which ends with "/". Do not change it."""
        if self._skipped is None:
            listed = {path: why for each in self._listings.values() for path, why in each.skipped.items()}
            self._skipped = listed | self._rejected
        return self._skipped

    def poll(self) -> set[str]:
        """Brings `files` up to date with the disk. Returns the paths added, removed or perhaps changed."""
        self._workspace.reload_settings()
        events = self._watcher.drain()
        was_level, self._is_level = self._is_level, False  # After an interruption, the next poll sweeps.
        if (key := self._current_key()) != self._key:
            self._drop("")
            self._key = key
        if events is not None or not was_level or not self._listings:
            self._suspects = None
        if not self._listings:
            self._relist([""])
        elif not was_level:
            self._look_again(self._listings, None)
        elif events is not None:
            self._apply(events)
        else:
            suspects = self._find_suspects()
            self._look_again(suspects & self._listings.keys(), suspects)
        self._check(self._unchecked)
        if self._suspects is not None:
            self._suspects |= self._unchecked - self._rejected.keys()
        self._unchecked = set()
        self._is_level = True
        changed, self._changed = self._changed, set()
        return changed

    def explain(self, path: str) -> str:
        """Why a path from the guard is not indexed and what to do about it, or "" if it is. Poll first."""
        from codepith.workspace.explanations import explain_skip

        if path in self.files or (path in self._listings and path + "/" not in self._listings[path].skipped):
            return ""
        folder = path.rpartition("/")[0]
        while folder and folder not in self._listings:
            folder = folder.rpartition("/")[0]
        listing = self._listings[folder]
        rules = listing.rules_inside(folder, self._rules_around(folder))
        return explain_skip(self._workspace, path, self.skipped, rules)

    def save(self) -> bytes | None:
        """State that spares the next process the listing. None if it has not changed since it was saved."""
        if self._is_saved or not self._is_level:
            return None
        self._is_saved = True
        return marshal.dumps(
            (self._key, {folder: tuple(listing) for folder, listing in self._listings.items()})
        )

    def close(self) -> None:
        self._watcher.close()
        self._sweep.close()

    def _restore(self, saved: bytes) -> None:
        with suppress(EOFError, ValueError, TypeError):  # Damaged state costs one listing of the tree.
            key, listings = marshal.loads(saved)
            if key == self._current_key():
                self._listings = {folder: Listing._make(fields) for folder, fields in listings.items()}
                self._outward = {folder for folder, listing in self._listings.items() if listing.outer_inputs}
                self._key, self._is_saved = key, True

    def _current_key(self) -> tuple[Any, ...]:
        """Everything that all listings depend on. The inode tells state that came with the tree."""
        settings = self._workspace.settings
        rules = (settings.exclude, settings.exclude_parts, settings.only_suffixes, settings.search_suffixes)
        root = (self._base, stamp_at(self._base)[3])
        return (_FORMAT, __version__, sys.version_info[:2], root, rules, settings.max_file_bytes)

    def _find_suspects(self) -> set[str]:
        """Every known path that may have changed."""
        if self._suspects is None or len(self._suspects) > _SUSPECT_SHARE * len(self.files):
            folders = [(folder, *listing.stamp) for folder, listing in self._listings.items()]
            self._sweep.expect(self._base, folders + [(path, *stamp) for path, stamp in self.files.items()])
            self._suspects = set()
        self._suspects.update(self._sweep.differing())
        return self._suspects | self._rejected.keys()

    def _look_again(self, folders: Iterable[str], files: set[str] | None) -> None:
        """At these folders and files, or at every file."""
        base, lstat = self._base, os.lstat
        self._watcher.cover(self._listings)
        stale = self._with_changed_outer_inputs()
        stale.update(
            folder for folder, each in self._listings.items() if each.inputs and _any_changed(each.inputs)
        )
        for folder in folders:
            try:
                status = lstat(base + folder)
                stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
            except OSError:
                stamp = ABSENT
            if stamp != self._listings[folder].stamp:
                stale.add(folder)
        self._relist(stale)
        if files is None:
            self._unchecked = set()
            self._check([path for listing in self._listings.values() for path in listing.files])
        else:
            self._unchecked.update(path for path in files if path in self.files or path in self._rejected)

    def _apply(self, events: Events) -> None:
        stale = self._with_changed_outer_inputs() | events.listings
        for folder in events.replaced_folders:
            self._drop(folder)
        for path in events.files:
            folder, _, name = path.rpartition("/")
            if name in IGNORE_FILES or name == ".git":
                stale.add(folder)
        self._relist(stale)
        self._changed.update(events.files & self.files.keys())
        self._unchecked.update(path for path in events.files if path in self.files or path in self._rejected)
        self._unchecked.update(self._linked)

    def _with_changed_outer_inputs(self) -> set[str]:
        return {folder for folder in self._outward if _any_changed(self._listings[folder].outer_inputs)}

    def _relist(self, folders: Iterable[str]) -> None:
        done: set[str] = set()
        for first in sorted(folders):  # Parents come first, and may drop or list their children.
            if first in done or (first and first not in self._listings):
                continue
            inherited = self._listings[first].inherited if first else ""
            pending = [(first, self._rules_around(first), inherited, False)]
            while pending:
                folder, outer, inherited, rules_changed = pending.pop()
                done.add(folder)
                old = self._listings.get(folder)
                self._watcher.cover([folder])  # Before listing, so that nothing falls between the two.
                new = self._lister.list(folder, outer, inherited, old)
                self._replace(folder, old, new)
                if old and (old.ignore_texts, old.repository) != (new.ignore_texts, new.repository):
                    rules_changed = True
                rules = new.rules_inside(folder, outer)
                for child, reason in new.folders.items():
                    known = self._listings.get(child)
                    if rules_changed or known is None or known.inherited != reason:
                        pending.append((child, rules, reason, rules_changed))

    def _rules_around(self, folder: str) -> Rules:
        rules = rules_from_settings(self._workspace.settings)
        parts = folder.split("/") if folder else []
        for depth in range(len(parts)):
            parent = "/".join(parts[:depth])
            rules = self._listings[parent].rules_inside(parent, rules)
        return rules

    def _replace(self, folder: str, old: Listing | None, new: Listing) -> None:
        old_files, new_files = set(old.files if old else ()), set(new.files)
        self._forget(old_files - new_files)
        self._unchecked.update(new_files - old_files)
        for child in old.folders.keys() - new.folders.keys() if old else ():
            self._drop(child)
        self._listings[folder] = new
        if self._suspects is not None:
            self._suspects.add(folder)
        if not old or old.skipped != new.skipped:
            self._skipped = None
        (self._outward.add if new.outer_inputs else self._outward.discard)(folder)
        self._is_saved &= new == old

    def _drop(self, top: str) -> None:
        pending = [top]
        while pending:
            folder = pending.pop()
            if listing := self._listings.pop(folder, None):
                self._watcher.uncover(folder)
                self._outward.discard(folder)
                self._forget(listing.files)
                self._is_saved, self._skipped = False, None
                pending.extend(listing.folders)

    def _forget(self, paths: Iterable[str]) -> None:
        for path in paths:
            if self._rejected.pop(path, None):
                self._skipped = None
            self._linked.discard(path)
            self._unchecked.discard(path)
            if self.files.pop(path, None):
                self._changed.add(path)

    def _check(self, paths: Iterable[str]) -> None:
        base, lstat, files = self._base, os.lstat, self.files
        limit = self._workspace.settings.max_file_bytes
        for path in paths:
            try:
                status = lstat(base + path)
            except OSError:
                self._reject(path, skips.UNREADABLE)
                continue
            stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
            if files.get(path) == stamp:
                continue
            if status.st_nlink > 1:
                self._linked.add(path)
            if not stat.S_ISREG(status.st_mode):
                self._reject(path, skips.SPECIAL)
            elif stamp[0] > limit and stamp[0] > self._workspace.settings.size_limit(path):
                self._reject(path, skips.TOO_LARGE)
            else:
                files[path] = stamp
                self._changed.add(path)
                if path in self._rejected:
                    del self._rejected[path]
                    self._skipped = None

    def _reject(self, path: str, reason: str) -> None:
        if self._rejected.get(path) != reason:
            self._rejected[path], self._skipped = reason, None
        if self.files.pop(path, None):
            self._changed.add(path)


def _any_changed(inputs: dict[str, Stamp]) -> bool:
    return any(stamp_at(path) != stamp for path, stamp in inputs.items())


def _start_watcher(root: Path, wake: Callable[[], None] | None) -> Watcher:
    if sys.platform == "linux":
        from codepith.workspace.inotify import InotifyWatcher

        try:
            return InotifyWatcher(root, wake)
        except OSError as error:
            return Watcher(
                f"sweeps (inotify did not start: {error.strerror}; see fs.inotify.max_user_instances)"
            )
    return WakingWatcher(root, wake) if wake else Watcher("sweeps")
