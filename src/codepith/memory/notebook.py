"""A project's notes: finds their store, and brings in those that were kept elsewhere before."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from codepith.errors import UserError
from codepith.index.index import Index
from codepith.index.view import IndexView
from codepith.memory.database import Database, StoreUnusable
from codepith.memory.exchange.merging import Merged, merge
from codepith.memory.locations import SLIMDEX_FILES, STORE_NAME
from codepith.memory.records import Digest, Note, seconds_of
from codepith.memory.renames import was_saved_here
from codepith.memory.store import NoteStore
from codepith.workspace.stamps import stamp_at


class ImportResult(NamedTuple):
    """What came of bringing in notes that were kept elsewhere."""

    source: str
    merged: Merged | None  # None if the source could not be read.
    problems: list[str]


class Notebook:
    """The way in to a project's notes. It holds no connection, so any thread may use it."""

    def __init__(self, index: Index) -> None:
        self._workspace = index.workspace
        self._databases: dict[Path, Database] = {}

    @contextmanager
    def reading(self) -> Iterator[NoteStore]:
        database, root = self._locate(create=False)
        with database.reading() as db:
            yield NoteStore(db, root)

    @contextmanager
    def writing(self) -> Iterator[NoteStore]:
        database, root = self._locate(create=True)
        with database.writing() as db:
            yield NoteStore(db, root)

    def root(self) -> str:
        """The root as a path from the store's top."""
        return self._locate(create=False)[1]

    def import_slimdex(self) -> list[ImportResult]:
        """Takes in slimdex-mcp's files, once."""
        names = [name for name in SLIMDEX_FILES if os.path.isfile(f"{self._workspace.root}/{name}")]
        if names:
            with self.reading() as store:
                names = [name for name in names if not store.has_imported(store.root + name)]
        return [self._import_slimdex(name) for name in names]

    def adopt_from_before_git(self) -> str:
        """Copies in the notes that were saved before `git init`. Returns why not, if they cannot be read."""
        path = self._workspace.folder_outside_git() / STORE_NAME
        if not os.path.isfile(path) or path == self._locate(create=False)[0].path:
            return ""
        source = f"{path} {stamp_at(str(path))[:2]}"
        with self.reading() as store:
            if store.has_imported(source):
                return ""
        try:
            with Database(path).reading() as db:
                earlier = NoteStore(db, "")
                notes, digest = earlier.newest()[::-1], earlier.digest()
        except StoreUnusable as error:
            return str(error)
        with self.writing() as store:
            merge(store, [_moved_under(note, store.root) for note in notes], digest)
            store.mark_imported(source)
        return ""

    def digest(self) -> Digest | None:
        """This root's digest. If the root was renamed, the digest saved under its old name is copied over."""
        with self.reading() as store:
            if digest := store.digest():
                return digest
            others = store.other_digests()
        here = self._workspace.root, store.root
        if digest := next((each for old, each in others.items() if was_saved_here(*here, old, each)), None):
            with suppress(StoreUnusable), self.writing() as store:  # A read-only store can still be read.
                merge(store, [], digest)
        return digest

    def has_unanchored(self) -> bool:
        with self.reading() as store:
            return store.has_unanchored()

    def anchor_pending(self, view: IndexView) -> None:
        """Anchors the notes and digest that were imported, or saved during a first index. The view must be complete."""
        from codepith.memory.anchoring import Anchorer
        from codepith.memory.digests import fingerprints_of

        with self.reading() as store:
            notes, digest = store.unanchored(), store.digest()
        if digest and digest.hashes is not None:
            digest = None
        anchorer = Anchorer(view, store.root)
        anchorings = [anchorer.anchor(note.text, seconds_of(note.updated)) for note in notes]
        hashes = fingerprints_of(view, digest.covers, seconds_of(digest.saved)) if digest else None
        with self.writing() as store:
            for note, anchoring in zip(notes, anchorings, strict=True):
                if store.note(note.id) == note:
                    store.put(note._replace(anchors=anchoring.anchors))
            if digest and store.digest() == digest:
                store.put_digest(digest._replace(hashes=hashes))

    def _import_slimdex(self, name: str) -> ImportResult:
        from codepith.memory.exchange.parsing import read_slimdex

        try:
            notes, digest, problems = read_slimdex(self._workspace.absolute(self._workspace.relative(name)))
        except UserError as error:
            return ImportResult(name, None, [str(error)])
        with self.writing() as store:
            merged = merge(store, notes, digest)
            if not problems:
                store.mark_imported(store.root + name)
        return ImportResult(name, merged, problems)

    def _locate(self, *, create: bool) -> tuple[Database, str]:
        workspace = self._workspace
        repository = workspace.git.repository
        in_git = repository.common_dir / "codepith" / STORE_NAME if repository else None
        # Notes in a git folder that has become read-only can still be read.
        if (
            in_git
            and os.path.isfile(in_git)
            and not (os.path.islink(in_git) or os.path.islink(in_git.parent))
        ):
            path = in_git
        else:
            path = workspace.shared_folder(create=create) / STORE_NAME
        root = workspace.git.prefix if path == in_git else ""
        return self._databases.setdefault(path, Database(path)), root


def _moved_under(note: Note, root: str) -> Note:
    anchors = note.anchors and tuple(anchor._replace(path=root + anchor.path) for anchor in note.anchors)
    return note._replace(anchors=anchors)
