import json
from datetime import datetime

import click

from codepith.cli.options import json_option, resolve_root, root_option
from codepith.workspace.workspace import Workspace


@click.group("snapshots")
def command() -> None:
    """List and restore saved copies of uncommitted files."""


@command.command("list")
@click.argument("snapshot_id", metavar="[ID]", default="")
@click.option("--edits", is_flag=True, help="List edits instead. Each holds the files that it overwrote.")
@json_option
@root_option
def list_snapshots(snapshot_id: str, edits: bool, as_json: bool, root: str | None) -> int:
    """List snapshots, newest first, or the files of one."""
    from codepith.edit.store.history import State
    from codepith.edit.store.snapshots import find_record, list_records
    from codepith.tools.wording import counted

    workspace = Workspace(resolve_root(root, to_index=False))
    if snapshot_id:
        records = [find_record(workspace, snapshot_id)]
    else:
        records = list_records(workspace, State.DONE if edits else State.SNAPSHOT)
    rows = []
    for record in records:
        created = datetime.fromtimestamp(record.created).astimezone()
        paths = [entry.path for entry in record.entries if entry.saved]
        rows.append(
            {"id": record.id, "created": created.isoformat(), "summary": record.summary, "paths": paths}
        )
        if not as_json:
            print(f"{record.id} {created:%Y-%m-%d %H:%M} {counted(len(paths), 'file')}, {record.summary}")
            print("".join(f"{path}\n" for path in paths if snapshot_id), end="")
    if as_json:
        print(json.dumps(rows, ensure_ascii=False))
    elif not rows:
        print("No edits yet." if edits else "No snapshots yet. `codepith snapshot` takes one.")
    return 0 if rows else 1


@command.command("restore")
@click.argument("snapshot_id", metavar="ID")
@click.argument("paths", nargs=-1)
@root_option
def restore_snapshot(snapshot_id: str, paths: tuple[str, ...], root: str | None) -> None:
    """Put back a snapshot's files, or only PATHS from the root. What they overwrite is saved first."""
    from codepith.edit.undo import restore

    restored = restore(Workspace(resolve_root(root, to_index=False)), snapshot_id, paths)
    if not restored.undo_id:
        print(f"The files are already as in {snapshot_id}.")
        return
    for write in restored.writes:
        print(f"restored {write.path}")
    print(f"To take this back: codepith undo-edit {restored.undo_id}")
