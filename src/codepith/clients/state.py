"""Which clients are on this machine, and whether each can start codepith."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from codepith.clients import formats
from codepith.clients.catalog import CLIENTS, Client, Host
from codepith.clients.change import read
from codepith.clients.registration import SERVER_NAME, Scope, settings_files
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
        if missing := _missing_part(entry.get("command"), entry.get("args"), host):
            problems.append(f"{path} names {missing}. Run: codepith install {client.name} --scope {scope}")
    found = bool(installed or problems) or _is_present(client, root, host)
    return ClientState(client.name, client.title, found, tuple(installed), tuple(problems))


def _missing_part(command: object, arguments: object, host: Host) -> str:
    if not isinstance(command, str) or not shutil.which(command, path=host.environ.get("PATH", "")):
        return f"a command that is not there, {command}"
    if isinstance(arguments, list) and "--path" in arguments[:-1]:
        folder = str(arguments[arguments.index("--path") + 1])
        if os.path.isabs(folder) and not os.path.isdir(folder):
            return f"a folder that is not there, {folder}"
    return ""


def _is_present(client: Client, root: Path, host: Host) -> bool:
    if client.program and shutil.which(client.program, path=host.environ.get("PATH", "")):
        return True
    if client.project_file and os.path.exists(root / client.project_file):
        return True
    return any(
        os.path.exists(path if path.parent == host.home else path.parent) for path in client.user_files(host)
    )
