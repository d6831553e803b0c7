"""Plans adding our server to a client's settings, and taking it out."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from codepith.clients import formats
from codepith.clients.catalog import Client, Host, Rooting, json_or_jsonc
from codepith.clients.change import Change, read, within
from codepith.errors import UserError
from codepith.tools.core.launcher import launcher
from codepith.workspace.settings import load_settings

Scope = Literal["user", "project"]

SERVER_NAME = "codepith"
_PREDECESSORS = re.compile(r"slimdex|code-search", re.IGNORECASE)


class Choices(NamedTuple):
    """What an entry's arguments say. Installing again must not drop them."""

    roots: list[str]
    profile: str
    flags: list[str]


def settings_files(client: Client, scope: Scope, host: Host, root: Path) -> list[Path]:
    if scope == "user":
        return client.user_files(host)
    if not client.project_file:
        raise UserError(f"{client.title} has no settings per project. Use --scope user.")
    paths = json_or_jsonc(root / client.project_file) if client.reads_jsonc else [root / client.project_file]
    return [within(root, path.relative_to(root).as_posix()) for path in paths]


def served_folder(client: Client, scope: Scope, root: Path, pin: bool | None) -> str:
    """What follows `--path` in the entry. Empty when the server finds its root alone."""
    rooting = client.user_rooting if scope == "user" else client.project_rooting
    if pin or (pin is None and rooting is Rooting.PINNED):
        return str(root)
    return "${workspaceFolder}" if rooting is Rooting.VARIABLE else ""


def earlier_choices(client: Client, scope: Scope, host: Host, root: Path) -> Choices:
    file = read(settings_files(client, scope, host, root)[0])
    return choices_in(client.command_line(formats.table_at(file, [client.container, SERVER_NAME])))


def plan_install(client: Client, scope: Scope, host: Host, root: Path, folder: str, profile: str) -> Change:
    file = read(settings_files(client, scope, host, root)[0])
    keys = [client.container, SERVER_NAME]
    entry = formats.table_at(file, keys)
    earlier = choices_in(client.command_line(entry))
    profile = profile or earlier.profile
    if not (profile or entry or _has_settled_profile(client, formats.table_at(file, keys[:1]), host, root)):
        profile = "core"
    words = [*launcher(), "serve", *(["--path", folder, *earlier.roots[1:]] if folder else [])]
    words += [*(["--profile", profile] if profile else []), *earlier.flags]
    missing = {key: value for key, value in client.fields.items() if key not in entry}
    return Change("the server", file, formats.with_fields(file, keys, missing | client.command_fields(words)))


def plan_uninstall(client: Client, scope: Scope, host: Host, root: Path) -> list[Change]:
    files = [read(path) for path in settings_files(client, scope, host, root)]
    # Claude Code calls a .mcp.json without its table an error.
    prune = not (client.servers_only or files[0].path.name == ".mcp.json")
    return [
        Change("the server", f, formats.without(f, client.container, SERVER_NAME, prune=prune)) for f in files
    ]


def choices_in(words: list[str]) -> Choices:
    roots: list[str] = []
    flags: list[str] = []
    profile = ""
    rest = iter(words[words.index("serve") + 1 :] if "serve" in words else ())
    for word in rest:
        option, _, value = word.partition("=")
        if option in ("--path", "-C"):
            roots.insert(0, value or next(rest, ""))
        elif option == "--profile":
            profile = value or next(rest, "")
        else:
            (flags if word.startswith("-") else roots).append(word)
    return Choices(roots, profile, flags)


def _has_settled_profile(client: Client, servers: Mapping[str, Any], host: Host, root: Path) -> bool:
    """Whether a setting names a profile, or a predecessor is in use, whose tools `core` would not list."""
    settings = load_settings(root, host.environ)
    entries = (client.command_line(entry) for entry in servers.values() if isinstance(entry, dict))
    return (
        settings.profile != "lean"
        or any("profile" in source.lower() for source in settings.sources)
        or any(_PREDECESSORS.search(word) for words in (servers, *entries) for word in map(str, words))
    )
