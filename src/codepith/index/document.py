"""One file as it is on disk now, whether or not the index has reached it."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cached_property

from codepith.errors import UserError
from codepith.index.refresh.entries import Entry, count_lines, read_content
from codepith.index.view import ChangedMeanwhile, IndexView
from codepith.model import NOT_INDEXED, File, Symbol
from codepith.syntax.source_file import split_lines
from codepith.workspace.text import NotText, content_hash
from codepith.workspace.workspace import Workspace

_MOST_BYTES = 64_000_000

Snapshot = Callable[[], AbstractContextManager[IndexView]]


class Document:
    """Its symbols come from the index if that holds this very content. Otherwise it is parsed on first use."""

    def __init__(
        self, workspace: Workspace, path: str, snapshot: Snapshot, parse: Callable[[str, int], Entry]
    ) -> None:
        self.path, self._workspace, self._snapshot, self._parse = path, workspace, snapshot, parse
        absolute = workspace.absolute(path)
        if os.path.isdir(absolute):
            raise UserError(
                f"{path or 'The root'} is a folder. Give a file; repo_map lists what a folder holds."
            )
        if workspace.is_secret(path):
            raise UserError(f"{path} is a kind of file that holds secrets, so codepith does not read it.")
        try:
            if os.path.getsize(absolute) > _MOST_BYTES:
                raise UserError(
                    f"{path} is over {_MOST_BYTES // 1_000_000} MB, the most that codepith reads."
                )
            self._raw = read_content(str(workspace.root), path).raw
            self.text = workspace.decode(path, self._raw).text
        except (FileNotFoundError, NotADirectoryError):
            raise UserError(f"There is no file {path}.{_similar_paths(snapshot, path)}") from None
        except NotText:
            raise UserError(f"{path} is binary, not text.") from None
        except OSError as error:
            raise UserError(f"{path} cannot be read: {error.strerror or error}.") from None

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def hash(self) -> bytes:
        return content_hash(self._raw)

    @property
    def file(self) -> File:
        return self._parsed[0]

    @property
    def symbols(self) -> list[Symbol]:
        return self._parsed[1]

    @property
    def problem(self) -> str:
        """Why it has no symbols, if something kept it from being parsed."""
        return self._parsed[2]

    @cached_property
    def _parsed(self) -> tuple[File, list[Symbol], str]:
        digest, size = self.hash, len(self._raw)
        with self._snapshot() as view:
            file = view.files.get(self.path)
            if file and file.hash == digest:
                return file, view.symbols_in(file), view.problems.get(self.path, "")
        if size > self._workspace.settings.size_limit(self.path):
            entry = Entry(self.path, hash=digest, problem="is over the size limit")
        else:
            entry = self._parse(self.path, size)
        if entry.hash != digest:
            raise ChangedMeanwhile(self.path)
        counts = (size, count_lines(self.text), len(entry.symbol_rows))
        file = File(NOT_INDEXED, self.path, entry.language, digest, *counts, entry.is_test)
        symbols = [Symbol(file, ordinal, *fields) for ordinal, fields in enumerate(entry.symbol_rows)]
        return file, symbols, f"is {entry.skipped}" if entry.skipped else entry.problem


def _similar_paths(snapshot: Snapshot, path: str) -> str:
    from rapidfuzz import fuzz, process

    with snapshot() as view:
        paths = sorted(view.files)
    name = "/" + path.rpartition("/")[2]
    same_name = [other for other in paths if f"/{other}".endswith(name)]
    found = process.extract(
        path, same_name or paths, scorer=fuzz.ratio, limit=3, score_cutoff=0 if same_name else 80
    )
    return (
        f" Near paths: {', '.join(match[0] for match in found)}." if found else " repo_map lists the files."
    )
