"""Lists one folder, and sorts its entries into files, folders to enter, and skips."""

import os
import re
import time
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from codepith.workspace import skips
from codepith.workspace.folders import is_link
from codepith.workspace.git import repository_at
from codepith.workspace.rules import (
    IGNORE_FILES,
    RepositoryRules,
    Rules,
    read_ignore_file,
    read_repository_rules,
)
from codepith.workspace.stamps import UNTRUSTED, Stamp, is_recent, settled_stamp_at, stamp_at, stamp_of
from codepith.workspace.tracked import TrackedFiles
from codepith.workspace.workspace import Workspace

_CATCH_ALL = re.compile(r"^/?\*+(?:/\*+)? *$", re.MULTILINE)


class Listing(NamedTuple):
    """Plain values only, so that it can be saved. Paths are from the root."""

    stamp: Stamp
    inherited: str  # Why the folder is skipped, if it was entered only for some exception.
    files: tuple[str, ...]
    folders: dict[str, str]  # Each with the reason that it inherits.
    skipped: dict[str, str]  # A folder's path ends with "/".
    ignore_texts: dict[str, str]
    repository: RepositoryRules | None  # If one starts here.
    inputs: dict[str, Stamp]  # Files in the folder that the listing depends on, by absolute path.
    outer_inputs: dict[str, Stamp]  # The same for files that no watch on the folder would report.
    warning: str = ""

    def rules_inside(self, folder: str, outer: Rules) -> Rules:
        rules = outer.with_repository(folder, self.repository) if self.repository else outer
        return rules.with_files(folder, self.ignore_texts) if self.ignore_texts else rules


class Lister:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._base = os.path.join(workspace.root, "")
        self._tracked: dict[Path, TrackedFiles] = {}

    def list(self, folder: str, outer: Rules, inherited: str, old: Listing | None) -> Listing:
        listing = Listing(UNTRUSTED, inherited, (), {}, {}, {}, None, {}, {})
        try:
            now = time.time_ns()
            status = os.lstat(self._base + folder)
            if folder and is_link(status):
                return listing._replace(skipped={folder: skips.LINK})
            if not is_recent(stamp_of(status), now):
                listing = listing._replace(stamp=stamp_of(status))
            with os.scandir(self._base + folder) as scan:
                entries = {entry.name: entry for entry in scan}
        except OSError:
            return listing._replace(stamp=UNTRUSTED, skipped={folder + "/": skips.UNREADABLE})
        if ".git" in entries and self._workspace.is_inner_worktree(folder):
            return listing._replace(skipped={folder + "/": skips.WORKTREE})
        if folder and (reason := self._marked_reason(folder, entries, outer)):
            return listing._replace(skipped={folder + "/": reason})
        if ".git" in entries or not folder:
            listing = listing._replace(repository=self._repository_rules(folder, listing, old))
        for name in IGNORE_FILES:
            if name in entries:
                listing.inputs[entries[name].path] = settled_stamp_at(entries[name].path)
                listing.ignore_texts[name] = read_ignore_file(entries[name].path)
        files = self._sort(folder, entries, listing.rules_inside(folder, outer), listing)
        listing = listing._replace(files=files)
        return listing if folder or listing.repository else self._without_catch_all(entries, outer, listing)

    def _without_catch_all(
        self, entries: dict[str, os.DirEntry[str]], outer: Rules, listing: Listing
    ) -> Listing:
        """A tree that was exported from git can ignore everything, because tracking its files overruled that."""
        text, count = _CATCH_ALL.subn("", listing.ignore_texts.get(".gitignore", ""))
        if not count or not all(path.startswith(".") for path in (*listing.files, *listing.folders)):
            return listing
        warning = ".gitignore leaves nothing to index, and this is no repository, so its catch-all line was not used"
        texts = listing.ignore_texts | {".gitignore": text}
        listing = listing._replace(folders={}, skipped={}, ignore_texts=texts, warning=warning)
        return listing._replace(files=self._sort("", entries, listing.rules_inside("", outer), listing))

    def _sort(
        self, folder: str, entries: dict[str, os.DirEntry[str]], rules: Rules, listing: Listing
    ) -> tuple[str, ...]:
        files = []
        start = folder + "/" if folder else ""
        for name, entry in entries.items():
            if name in skips.INVISIBLE or name.endswith(skips.TEMPORARY_SUFFIX):
                continue
            path = start + name
            if not skips.is_usable_name(name):
                listing.skipped[start + repr(os.fsencode(name))[2:-1]] = skips.BAD_NAME
            elif entry.is_dir(follow_symlinks=False):
                reason, enter = self._judge_folder(path, name, entries, rules, listing)
                if enter:
                    listing.folders[path] = reason
                else:
                    listing.skipped[path + "/"] = reason
            else:
                reason = rules.judge(path, name, False, listing.inherited).reason
                is_only_ignored = reason == skips.IGNORED and not rules.judge_by_name(name, False).reason
                if is_only_ignored and self._is_tracked(path, rules, listing):
                    reason = ""
                if not reason and not entry.is_file(follow_symlinks=False):
                    reason = skips.LINK if entry.is_symlink() else skips.SPECIAL
                if reason:
                    listing.skipped[path] = reason
                else:
                    files.append(path)
        return tuple(files)

    def _judge_folder(
        self, path: str, name: str, siblings: Collection[str], rules: Rules, listing: Listing
    ) -> tuple[str, bool]:
        """Why the folder is skipped, if it is, and whether to enter it."""
        reason, _, pattern = rules.judge(path, name, True, listing.inherited)
        if not reason and not pattern and self._looks_built(path, name, siblings, listing):
            reason = "" if self._is_tracked(path, rules, listing) else skips.BUILD_OUTPUT
        # Git never ignores what it tracks. Such a folder is entered for its tracked files alone.
        is_only_ignored = reason == skips.IGNORED and not skips.folder_reason(name)
        enter = not reason or (is_only_ignored and self._is_tracked(path, rules, listing))
        return reason, enter or rules.brings_back_under(path)

    def _looks_built(self, path: str, name: str, siblings: Collection[str], listing: Listing) -> bool:
        if name not in skips.BUILD_NAMES:
            return False
        if name != "dist" and path != name and not any(other.endswith(skips.MANIFESTS) for other in siblings):
            return False
        package_marker = f"{self._base}{path}/__init__.py"
        listing.outer_inputs[package_marker] = settled_stamp_at(package_marker)
        return not os.path.exists(package_marker)

    def _marked_reason(self, folder: str, names: Collection[str], outer: Rules) -> str:
        reason = next((reason for marker, reason in skips.MARKERS.items() if marker in names), "")
        if reason == skips.BUILD_OUTPUT and "CMakeLists.txt" in names:
            return ""  # Built in place, among the source.
        if reason and outer.own:
            verdict = outer.judge(folder, folder.rpartition("/")[2], True)
            if (verdict.pattern and not verdict.reason) or outer.brings_back_under(folder):
                return ""
        return reason

    def _repository_rules(self, folder: str, listing: Listing, old: Listing | None) -> RepositoryRules | None:
        path = self._workspace.root / folder
        repository = repository_at(path) if folder else self._workspace.git.repository
        if repository is None:
            # `git init` makes the folder first and fills it afterwards.
            for part in ("HEAD", "objects"):
                listing.outer_inputs[str(path / ".git" / part)] = settled_stamp_at(str(path / ".git" / part))
            return None
        is_same = old and old.repository and old.repository[0] == str(repository.top)
        if old and is_same:
            # Reading these runs git, so it is done only when they have changed.
            kept = {name: stamp for name, stamp in old.outer_inputs.items() if not _is_folder_input(name)}
            if all(stamp_at(name) == stamp for name, stamp in kept.items()):
                listing.outer_inputs.update(kept)
                return old.repository
        state, inputs = read_repository_rules(path, repository, self._workspace.environ)
        listing.outer_inputs.update(inputs)
        return state

    def _is_tracked(self, path: str, rules: Rules, listing: Listing) -> bool:
        """Whether git tracks this file, or any in this folder. Asked rarely, since it may run git."""
        if rules.top is None:
            return False
        if rules.top not in self._tracked:
            self._tracked[rules.top] = TrackedFiles(rules.top, self._workspace.environ)
        tracked = self._tracked[rules.top]
        if tracked.index not in listing.outer_inputs:
            listing.outer_inputs[tracked.index] = settled_stamp_at(tracked.index)
            tracked.refresh()
        return tracked.holds(self._base + path)


def _is_folder_input(path: str) -> bool:
    return os.path.basename(path) in ("index", "__init__.py")
