import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from codepith.cli.options import root_option
from codepith.cli.running import opened
from codepith.errors import UserError
from codepith.memory.exchange import jsonl
from codepith.memory.exchange.merging import merge
from codepith.tools.core.context import Call
from codepith.tools.core.notebook import anchor_pending_notes, open_notes
from codepith.tools.core.runner import FAILURES, failure_text
from codepith.tools.wording import counted

_EPILOG = f"""FILE is {jsonl.DEFAULT_FILE} at the root unless named; - is standard output or input.

\b
Examples:
  codepith memory export
  codepith memory import ~/Downloads/notes.jsonl"""

_file_argument = click.argument("file", required=False)


@click.group("memory", epilog=_EPILOG)
def command() -> None:
    """Share notes through a file that a team can commit."""


@command.command("export", epilog=_EPILOG)
@_file_argument
@root_option
def export_notes(file: str | None, root: str | None) -> None:
    """Write the notes and the digest. Other people's notes in the file are kept."""
    with _request(root) as call:
        notebook, path = open_notes(call), _path_of(call, file)
        export = jsonl.Export([], {})
        if path and path.is_file():
            export = jsonl.read_export(path.read_bytes(), str(path), None)
        with notebook.reading() as store:
            export = jsonl.with_store(export, store)
    if path is None or (path.exists() and not path.is_file()):
        # A pipe or a device is written to, never replaced.
        with click.open_file(file or "-", "wb") as stream:
            stream.write(jsonl.export_text(export).encode())
        return
    jsonl.write_export(path, export)
    print(f"Wrote {counted(len(export.notes), 'note')}{' and the digest' * bool(export.digests)} to {path}")


@command.command("import", epilog=_EPILOG)
@_file_argument
@click.option("--restore", is_flag=True, help="Also bring back notes that were deleted here.")
@root_option
def import_notes(file: str | None, restore: bool, root: str | None) -> None:
    """Add the notes in a file, and take its corrections. Also reads slimdex-mcp's files."""
    with _request(root) as call:
        notebook, path = open_notes(call), _path_of(call, file)
        if path and not path.exists():
            raise UserError(f"{path} does not exist. Name the file that `codepith memory export` wrote.")
        raw = path.read_bytes() if path else sys.stdin.buffer.read()
        export = jsonl.read_export(raw, str(path or "standard input"), notebook.root())
        with notebook.writing() as store:
            merged = merge(store, export.notes, export.digests.get(store.root), restore=restore)
        anchor_pending_notes(call, notebook)
    digest = "; took the digest" * merged.digest
    print(
        f"Added {counted(merged.added, 'note')}, corrected {merged.updated}, already had {merged.known}{digest}."
    )
    if merged.deleted_here:
        print(
            f"Left out {counted(merged.deleted_here, 'note')} that you deleted. --restore brings back such notes."
        )


@contextmanager
def _request(root: str | None) -> Iterator[Call]:
    with opened(root) as engine:
        call = Call(engine.services, engine.session)
        try:
            yield call
        except FAILURES as error:
            raise UserError(failure_text(error)) from error
        finally:
            call.release_index()
            for line in call.notices:
                print(line, file=sys.stderr)


def _path_of(call: Call, file: str | None) -> Path | None:
    if file is None:  # Through the guard: the repository could make that name a link to anywhere.
        return call.workspace.absolute(call.workspace.relative(jsonl.DEFAULT_FILE))
    if Path(file).is_dir():
        raise UserError(f"{file} is a folder. Name a file.")
    return None if file == "-" else Path(os.path.expanduser(file))
