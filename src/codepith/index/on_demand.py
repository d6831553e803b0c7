"""The files of one snapshot that the index has not parsed yet. Each is parsed when a question may depend on it."""

import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from typing import NamedTuple

from codepith.cancellation import checkpoint
from codepith.index.file_table import ChangedMeanwhile, FileTable
from codepith.index.refresh.entries import Entry, Job, Part, ReadOptions, merged
from codepith.model import File
from codepith.syntax.possible_names import PossibleName, may_have_uses, may_imply_names
from codepith.workspace.stamps import read_regular
from codepith.workspace.text import content_hash, decode_file

Parse = Callable[[Sequence[Job]], Generator[list[Entry], None, None]]
Spelling = Callable[[str], list[File]]  # The files that may hold a whole word.

_MOST_KEPT_BYTES = 32_000_000


class Patience(NamedTuple):
    """How long searches by name may parse in all. After that they answer from the files that are parsed."""

    seconds: float
    give_up: Callable[[int], None]  # Told how many files a search left out.


class OnDemand:
    """The snapshot cannot see later commits, so what is parsed for it is held here."""

    def __init__(
        self,
        options: ReadOptions,
        table: FileTable,
        parse: Parse,
        patience: Patience | None,
    ) -> None:
        self._options, self._parse, self._patience = options, parse, patience
        self._files, self._files_by_id = table.files, table.files_by_id
        self.lacking = table.lacking
        self.problems = dict(table.problems)
        self._entries: dict[int, Entry] = {}
        self._unparsed: dict[int, dict[int, File]] = {}  # By part, then by id.
        self._implying: dict[int, list[File]] = {}  # By part: those that can have a name without spelling it.
        self._holders: dict[tuple[str, int], list[File]] = {}
        self._texts: dict[int, bytes] = {}
        self._kept_bytes, self._seconds_spent = 0, 0.0

    def lacks(self, file: File, part: int) -> bool:
        return bool(self.lacking.get(file.id, 0) & part)

    def entry(self, file: File, part: int) -> Entry | None:
        """With that part filled in. None if the snapshot has the part itself."""
        if not self.lacks(file, part):
            return None
        self.load([self._files_by_id[file.id]], part)
        return self._entries[file.id]

    def holding(self, name: str, part: int, spelling: Spelling) -> list[tuple[File, Entry]]:
        """The files that lack this part in the snapshot and may have the name in it, now parsed."""
        if not self.lacking:
            return []
        if (name, part) not in self._holders:
            started = time.monotonic()
            deadline = started + self._patience.seconds - self._seconds_spent if self._patience else None
            files = self._candidates(PossibleName(name), part, spelling, deadline)
            self.load(files, part, deadline)
            self._seconds_spent += time.monotonic() - started
            loaded = self._holders[name, part] = [file for file in files if not self._wanted(file, part)]
            if self._patience and len(loaded) < len(files):
                self._patience.give_up(len(files) - len(loaded))
        return [(file, self._entries[file.id]) for file in self._holders[name, part]]

    def load(self, files: Iterable[File], parts: int, deadline: float | None = None) -> None:
        # Uses are extracted from the declarations, so those come with them.
        jobs = [
            Job(file.path, file.size, self._wanted(file, parts | Part.DECLARATIONS), file.hash)
            for file in files
            if self._wanted(file, parts)
        ]
        if not jobs or _is_past(deadline):
            return
        with closing(self._parse(jobs)) as batches:
            for batch in batches:
                for entry in batch:
                    self._keep(entry)
                if _is_past(deadline):
                    return

    def _wanted(self, file: File, parts: int) -> int:
        held = self._entries[file.id].parts if file.id in self._entries else 0
        return self.lacking.get(file.id, 0) & parts & ~held

    def _keep(self, entry: Entry) -> None:
        file = self._files[entry.path]
        if entry.hash != file.hash:
            raise ChangedMeanwhile(file.path)
        entry = entry._replace(terms=None)
        self._entries[file.id] = merged(self._entries[file.id], entry) if file.id in self._entries else entry
        if entry.problem:
            self.problems[file.path] = entry.problem

    def _candidates(
        self, name: PossibleName, part: int, spelling: Spelling, deadline: float | None
    ) -> list[File]:
        """Source first. Past the deadline no text is read, so the filters alone decide."""
        if part not in self._unparsed:
            self._unparsed[part] = {
                file.id: file
                for file_id, lacking in self.lacking.items()
                if lacking & part and (file := self._files_by_id[file_id]).language
                if part != Part.USES or may_have_uses(file.language)
            }
            self._implying[part] = [
                each for each in self._unparsed[part].values() if may_imply_names(each.language)
            ]
        unparsed = self._unparsed[part]
        found = set(name.implied_by(self._implying[part]))
        for file in spelling(name.word) if name.word and unparsed else unparsed.values():
            checkpoint()
            if file.id in unparsed and (
                not self._wanted(file, part)
                or _is_past(deadline)
                or name.is_in(self._text(file), file.language)
            ):
                found.add(file)
        return sorted(found, key=lambda file: (file.is_test, file.path))

    def _text(self, file: File) -> bytes:
        if file.id not in self._texts:
            try:
                raw = read_regular(f"{self._options.root}/{file.path}")
            except OSError as error:
                raise ChangedMeanwhile(file.path) from error
            if content_hash(raw) != file.hash:
                raise ChangedMeanwhile(file.path)
            if self._kept_bytes > _MOST_KEPT_BYTES:
                self._texts, self._kept_bytes = {}, 0
            self._texts[file.id] = decode_file(file.path, raw, self._options.encodings).text
            self._kept_bytes += file.size
        return self._texts[file.id]


def _is_past(deadline: float | None) -> bool:
    return deadline is not None and time.monotonic() > deadline
