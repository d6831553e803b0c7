"""Says why a path is not indexed, and how to bring it back."""

import os
from collections.abc import Mapping

from codepith.workspace import skips
from codepith.workspace.rules import Rules
from codepith.workspace.workspace import Workspace

_FINAL = {
    skips.SECRET: "Files of this name usually hold secrets, and no setting brings them back.",
    skips.LINK: "Links are not followed. A target inside the root is indexed under its own path.",
    skips.SPECIAL: "Only regular files are read.",
    skips.UNREADABLE: "Check its permissions.",
    skips.WORKTREE: "To work on that checkout, start codepith there.",
}


def explain_skip(workspace: Workspace, path: str, skipped: Mapping[str, str], rules: Rules) -> str:
    """`rules` are those inside the deepest listed folder above `path`."""
    if not os.path.lexists(workspace.absolute(path)):
        return f"{path} does not exist."
    parts = path.split("/")
    candidates = ("/".join(parts[:depth]) + end for depth in range(1, len(parts) + 1) for end in ("/", ""))
    entry = next((candidate for candidate in candidates if candidate in skipped), None)
    if entry is None:
        return f"{path} is not indexed: it is a tool's own data, or its name cannot be shown."
    reason, bare = skipped[entry], entry.rstrip("/")
    subject = f"{path} is not indexed" if bare == path else f"{path} is not indexed, like all of {entry}"
    if reason == skips.TOO_LARGE:
        limit = workspace.settings.size_limit(bare)
        return f"{subject}: it is over {limit:,} bytes. Raise max_file_bytes in codepith.toml."
    if reason in _FINAL:
        return f"{subject}: {reason}. {_FINAL[reason]}"
    _, source, pattern = rules.judge(bare, bare.rpartition("/")[2], entry != bare)
    if pattern:
        source = f"{source}:{pattern.line}: {pattern.text}" if source else pattern.text
    detail = f" ({source})" if source else ""
    return f"{subject}: {reason}{detail}. To index it, add !/{entry} to .codepithignore."
