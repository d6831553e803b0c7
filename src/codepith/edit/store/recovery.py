"""The check for an interrupted edit that every start pays for. It imports nothing more unless there is one."""

import os

from codepith.edit.store.files import PENDING_MARK
from codepith.errors import UserError
from codepith.workspace.workspace import Workspace


def recover(workspace: Workspace) -> list[str]:
    """Makes an interrupted edit all old or all new. Returns lines for the user, usually none."""
    folder = workspace.worktree_folder(create=False)
    if not os.path.lexists(folder):
        folder = workspace.folder_outside_git()  # From before `git init`. Finding it costs an import.
    if not os.path.lexists(folder / PENDING_MARK):
        return []
    from codepith.edit.store.history import locked_history
    from codepith.edit.store.transaction import settle

    try:
        with locked_history(workspace) as history:
            return settle(history)
    except (UserError, OSError) as error:
        return [f"An interrupted edit could not be rolled back: {error}"]
