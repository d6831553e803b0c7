"""What install, uninstall and hook share: their options, and carrying out planned changes."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from codepith.clients.change import Change, apply
from codepith.workspace.folders import folder_for_root, user_folder

client_argument = click.argument("client_name", metavar="[CLIENT]", required=False)
scope_option = click.option(
    "--scope",
    type=click.Choice(["user", "project"]),
    default="user",
    show_default=True,
    help="Your own settings, for every project; or this project's.",
)
dry_run_option = click.option("--dry-run", is_flag=True, help="Show the changes, and write nothing.")


def carry_out(changes: Sequence[Change], root: Path, *, removing: bool, dry_run: bool) -> None:
    verb, done, joint = ("remove", "Removed", "from") if removing else ("write", "Wrote", "to")
    for change in changes:
        path = change.file.path
        if not change.is_needed:
            if not removing:
                print(f"{path} already has {change.subject}.")
        elif dry_run:
            print(f"Would {verb} {change.subject} {joint} {path}:\n{change.diff()}")
        else:
            backup = apply(change, _backup_folder(path, root))
            print(f"{done} {change.subject} {joint} {path}" + (f" (backup: {backup})" if backup else ""))


def _backup_folder(path: Path, root: Path) -> Path | None:
    """A backup inside a project could be committed, with any token that the ignored original holds."""
    if path.is_relative_to(root) and not Path.home().resolve().is_relative_to(root):
        return folder_for_root(user_folder("data", os.environ), root) / "backups"
    return None
