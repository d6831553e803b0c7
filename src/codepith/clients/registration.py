"""Plans adding our server to a client's settings, and taking it out."""

import os
from pathlib import Path
from typing import Any, Literal

from codepith.clients import formats
from codepith.clients.catalog import Client, Host, Rooting
from codepith.clients.change import Change, read, within
from codepith.errors import UserError
from codepith.tools.core.launcher import launcher

Scope = Literal["user", "project"]

SERVER_NAME = "codepith"


def settings_files(client: Client, scope: Scope, host: Host, root: Path) -> list[Path]:
    if scope == "user":
        return client.user_files(host)
    if not client.project_file:
        raise UserError(f"{client.title} has no settings per project. Use --scope user.")
    return [within(root, client.project_file)]


def served_folder(client: Client, scope: Scope, root: Path, pin: bool | None) -> str:
    """What follows `--path` in the entry. Empty when the server finds its root alone."""
    rooting = client.user_rooting if scope == "user" else client.project_rooting
    if pin or (pin is None and rooting is Rooting.PINNED):
        return str(root)
    return "${workspaceFolder}" if rooting is Rooting.VARIABLE else ""


def earlier_folder(client: Client, scope: Scope, host: Host, root: Path) -> str:
    """The root that the present entry names, unless that folder is gone."""
    file = read(settings_files(client, scope, host, root)[0])
    folder, _ = _users_choices(formats.table_at(file, [client.container, SERVER_NAME]).get("args"))
    return folder if os.path.isdir(os.path.expanduser(folder)) else ""


def plan_install(client: Client, scope: Scope, host: Host, root: Path, folder: str) -> Change:
    file = read(settings_files(client, scope, host, root)[0])
    keys = [client.container, SERVER_NAME]
    command, *arguments = launcher()
    arguments += ["serve", *(["--path", folder] if folder else [])]
    arguments += _users_choices(formats.table_at(file, keys).get("args"))[1]
    fields = {**client.fields, "command": command, "args": arguments}
    return Change("the server", file, formats.with_fields(file, keys, fields))


def plan_uninstall(client: Client, scope: Scope, host: Host, root: Path) -> list[Change]:
    files = [read(path) for path in settings_files(client, scope, host, root)]
    prune = not client.servers_only
    return [
        Change("the server", f, formats.without(f, client.container, SERVER_NAME, prune=prune)) for f in files
    ]


def _users_choices(arguments: Any) -> tuple[str, list[str]]:
    """An earlier entry's root, and options such as `--read-only`. Installing again must not drop them."""
    if not isinstance(arguments, list) or "serve" not in arguments:
        return "", []
    folder, kept = "", []
    rest = iter(map(str, arguments[arguments.index("serve") + 1 :]))
    for argument in rest:
        if argument in ("--path", "-C"):
            folder = next(rest, "")
        elif argument == "--profile":
            kept += [argument, next(rest, "lean")]
        elif argument.startswith("-") and not argument.startswith("--path="):
            kept.append(argument)
        else:
            folder = argument.removeprefix("--path=")
    return folder, kept
