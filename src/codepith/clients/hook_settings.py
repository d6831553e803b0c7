"""Plans adding our PreToolUse hook to the settings of Claude Code or VS Code, and taking it out."""

import re
import shlex
import sys
from pathlib import Path
from typing import Any, Literal

from codepith.clients import formats, jsonc
from codepith.clients.catalog import Client, Host
from codepith.clients.change import Change, UserFile, read, refusal, within
from codepith.errors import UserError

HookScope = Literal["user", "project", "local"]

HOOK_CLIENTS = ("claude-code", "vscode")
_MODULE = "codepith.clients.hook"
_EVENT: list[jsonc.Key] = ["hooks", "PreToolUse"]
_TIMEOUT_SECONDS = 5


def hook_path(client: Client, scope: HookScope, host: Host, root: Path) -> Path:
    if client.name not in HOOK_CLIENTS:
        raise UserError(f"There is no hook for {client.title}, only for {' and '.join(HOOK_CLIENTS)}.")
    if scope == "local":  # Both clients read this file.
        return within(root, ".claude/settings.local.json")
    if client.name == "vscode":
        user_file = host.home / ".copilot/hooks/codepith.json"
        return user_file if scope == "user" else within(root, ".github/hooks/codepith.json")
    return host.claude_folder / "settings.json" if scope == "user" else within(root, ".claude/settings.json")


def hook_settings(python: str, *, without_shell: bool) -> dict[str, Any]:
    """Claude Code can start the hook with no shell. Copilot CLI and VS Code read the same files, cannot, and
    may deny the agent's call if a hook fails. They get a command for each shell, which always exits with 0."""
    arguments = ["-P", "-m", _MODULE]
    posix = f"{shlex.join([python, *arguments])} 2>/dev/null; exit 0"
    quoted = re.sub("['‘’‚‛]", r"\g<0>\g<0>", python)
    powershell = f"try {{ & '{quoted}' {' '.join(arguments)} 2>$null }} catch {{}}; exit 0"
    plain = (
        {"command": python, "args": arguments} if without_shell else {"command": posix, "windows": powershell}
    )
    return {"type": "command", **plain, "bash": posix, "powershell": powershell, "timeout": _TIMEOUT_SECONDS}


def plan_hook(path: Path) -> Change:
    file = read(path)
    is_claudes = path.parent.name != "hooks"  # VS Code's own files list commands directly.
    hook = hook_settings(Path(sys.executable).as_posix(), without_shell=is_claudes)
    entry = {"matcher": "Read|Edit|MultiEdit", "hooks": [hook]} if is_claudes else hook
    entries = _entries(file)
    if ours := _our_places(entries):
        return Change("the hook", file, jsonc.put(file.text, [*_EVENT, *ours[0]], hook))
    return Change("the hook", file, jsonc.put(file.text, [*_EVENT, len(entries)], entry))


def plan_hook_removal(path: Path) -> Change:
    file = read(path)
    entries, text = _entries(file), file.text
    for place in reversed(_our_places(entries)):
        is_alone = len(place) > 1 and len(entries[int(place[0])]["hooks"]) == 1
        text = jsonc.remove(text, [*_EVENT, *(place[:1] if is_alone else place)], prune=True)
    return Change("the hook", file, text)


def _entries(file: UserFile) -> list[Any]:
    entries = formats.table_at(file, ["hooks"]).get("PreToolUse", [])
    if not isinstance(entries, list):
        raise refusal(file.path, 'has a "PreToolUse" that is not a list')
    return entries


def _our_places(entries: list[Any]) -> list[list[jsonc.Key]]:
    places: list[list[jsonc.Key]] = []
    for position, entry in enumerate(entries):
        if _is_ours(entry):
            places.append([position])
        elif isinstance(entry, dict) and isinstance(entry.get("hooks"), list):
            places += [[position, "hooks", n] for n, hook in enumerate(entry["hooks"]) if _is_ours(hook)]
    return places


def _is_ours(hook: Any) -> bool:
    return isinstance(hook, dict) and f"-m {_MODULE}" in f"{hook.get('command')} {hook.get('bash')}"
