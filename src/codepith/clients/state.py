"""Which clients are on this machine, and whether each can start codepith."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from codepith.clients import formats
from codepith.clients.catalog import CLIENTS, Client, Host
from codepith.clients.change import read
from codepith.clients.registration import SERVER_NAME, Scope, choices_in, settings_files
from codepith.errors import UserError


@dataclass(frozen=True)
class ClientState:
    name: str  # As `codepith install` takes it.
    title: str
    found: bool
    installed: tuple[Scope, ...]
    problems: tuple[str, ...]  # Each ends with its fix.


def client_states(root: Path, host: Host | None = None) -> list[ClientState]:
    return [_state(client, root, host or Host.current()) for client in CLIENTS]


def _state(client: Client, root: Path, host: Host) -> ClientState:
    scopes: tuple[Scope, ...] = ("user", "project") if client.project_file else ("user",)
    installed, problems = [], []
    for scope in scopes:
        try:
            path = settings_files(client, scope, host, root)[0]
            entry = formats.table_at(read(path), [client.container, SERVER_NAME])
        except UserError as error:
            problems.append(str(error).replace(" Nothing was changed.", ""))
            continue
        if not entry:
            continue
        installed.append(scope)
        if missing := _missing_part(client.command_line(entry) or [""], host):
            problems.append(f"{path} names {missing}. Run: codepith install {client.name} --scope {scope}")
    found = bool(installed or problems) or _is_present(client, root, host)
    return ClientState(client.name, client.title, found, tuple(installed), tuple(problems))


def _missing_part(words: list[str], host: Host) -> str:
    if not shutil.which(words[0], path=host.environ.get("PATH", "")):
        return f"a command that is not there, {words[0]}"
    gone = [each for each in choices_in(words).roots[:1] if os.path.isabs(each) and not os.path.isdir(each)]
    return f"a folder that is not there, {gone[0]}" if gone else ""


def _is_present(client: Client, root: Path, host: Host) -> bool:
    if client.program and shutil.which(client.program, path=host.environ.get("PATH", "")):
        return True
    if client.project_file and os.path.exists(root / client.project_file):
        return True
    return any(
        os.path.exists(path if path.parent == host.home else path.parent) for path in client.user_files(host)
    )
