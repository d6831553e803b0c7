"""The clients we know: where each keeps its settings, and how it tells a server which folder to serve."""

import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Any

from codepith.errors import UserError


@dataclass(frozen=True)
class Host:
    """The user's machine, as far as it decides where settings lie."""

    home: Path
    platform: str
    environ: Mapping[str, str]

    @classmethod
    def current(cls) -> "Host":
        return cls(Path.home(), sys.platform, os.environ)

    def path(self, variable: str, default: Path) -> Path:
        value = self.environ.get(variable, "").strip()
        return Path(os.path.expanduser(value)).absolute() if value else default

    @property
    def application_settings(self) -> Path:
        if self.platform == "win32":
            return self.path("APPDATA", self.home / "AppData/Roaming")
        if self.platform == "darwin":
            return self.home / "Library/Application Support"
        return self.dot_config

    @property
    def dot_config(self) -> Path:
        """Some clients use this on every system."""
        return self.path("XDG_CONFIG_HOME", self.home / ".config")

    @property
    def claude_folder(self) -> Path:
        return self.path("CLAUDE_CONFIG_DIR", self.home / ".claude")

    @property
    def codex_folder(self) -> Path:
        return self.path("CODEX_HOME", self.home / ".codex")

    @property
    def copilot_folder(self) -> Path:
        return self.path("COPILOT_HOME", self.home / ".copilot")

    @property
    def gemini_folder(self) -> Path:
        return self.path("GEMINI_CLI_HOME", self.home) / ".gemini"


class Rooting(Enum):
    """How the server learns its root."""

    AUTOMATIC = auto()  # The client starts it in the project, or answers a request for roots.
    VARIABLE = auto()  # The client expands ${workspaceFolder}.
    PINNED = auto()  # Neither can be relied on, so the entry names one folder.


@dataclass(frozen=True, kw_only=True)
class Client:
    name: str
    title: str
    user_files: Callable[[Host], list[Path]]  # The first is written. The rest are earlier homes of the entry.
    project_file: str = ""
    reads_jsonc: bool = False  # The project's file may end in .jsonc instead.
    container: str = "mcpServers"
    command_key: str = "command"
    arguments_key: str = "args"  # Empty if the command is one list, with its arguments.
    fields: Mapping[str, Any] = field(default_factory=dict)  # What else an entry needs.
    user_rooting: Rooting = Rooting.AUTOMATIC
    project_rooting: Rooting = Rooting.AUTOMATIC
    servers_only: bool = False  # The file is nothing but servers, and is expected to keep its container.
    program: str = ""
    guidance_files: tuple[str, ...] = ("AGENTS.md",)  # It reads only the first of these that exists.
    user_guidance_folder: Callable[[Host], Path] | None = None
    skills_parent: str = ".agents"  # Holds `skills`, in the home folder and in a project.
    aliases: tuple[str, ...] = ()
    remark: str = ""

    def command_line(self, entry: Mapping[str, Any]) -> list[str]:
        parts = (entry.get(self.command_key, ""), entry.get(self.arguments_key, []))
        return [str(word) for part in parts for word in (part if isinstance(part, list) else [part])]

    def command_fields(self, words: list[str]) -> dict[str, Any]:
        if not self.arguments_key:
            return {self.command_key: words}
        return {self.command_key: words[0], self.arguments_key: words[1:]}


def _in_use_first(*paths: Path) -> list[Path]:
    return sorted(paths, key=lambda path: (not os.path.exists(path), not os.path.isdir(path.parent)))


def json_or_jsonc(path: Path) -> list[Path]:
    return _in_use_first(path, path.with_suffix(".jsonc"))


def _claude_desktop_files(host: Host) -> list[Path]:
    name = "Claude/claude_desktop_config.json"
    # Windows gives a packaged application a private copy of the roaming folder.
    packages = host.path("LOCALAPPDATA", host.home / "AppData/Local") / "Packages"
    packaged = packages.glob("Claude_*/LocalCache/Roaming") if host.platform == "win32" else ()
    return _in_use_first(*(folder / name for folder in packaged), host.application_settings / name)


def _cline_files(host: Host) -> list[Path]:
    name = "settings/cline_mcp_settings.json"
    data = host.path("CLINE_DATA_DIR", host.path("CLINE_DIR", host.home / ".cline") / "data")
    shared = host.path("CLINE_MCP_SETTINGS_PATH", data / name)
    extension = host.application_settings / "Code/User/globalStorage/saoudrizwan.claude-dev" / name
    return _in_use_first(shared, extension) if shared == host.home / ".cline/data" / name else [shared]


def _zed_files(host: Host) -> list[Path]:
    if host.platform == "darwin":
        return [host.home / ".config/zed/settings.json"]
    return [host.application_settings / ("Zed" if host.platform == "win32" else "zed") / "settings.json"]


def _antigravity_files(host: Host) -> list[Path]:
    folder = host.home / ".gemini"
    return _in_use_first(folder / "config/mcp_config.json", folder / "antigravity/mcp_config.json")


def _windsurf_files(host: Host) -> list[Path]:
    """Windsurf has become Devin Desktop. Until that has made its own file, the old one is written."""
    folder = host.application_settings if host.platform == "win32" else host.dot_config
    old, new = host.home / ".codeium/windsurf/mcp_config.json", folder / "devin/mcp_config.json"
    return [new, old] if os.path.exists(new) else _in_use_first(old, new)


def _amp_files(host: Host) -> list[Path]:
    usual = host.dot_config / "amp/settings.json"
    named = host.path("AMP_SETTINGS_FILE", usual)
    return json_or_jsonc(usual) if named == usual else [named]


def _goose_files(host: Host) -> list[Path]:
    if host.platform == "win32":
        return [host.application_settings / "Block/goose/config/config.yaml"]
    return [host.dot_config / "goose/config.yaml"]


CLIENTS = (
    Client(
        name="claude-code",
        title="Claude Code",
        user_files=lambda host: [host.path("CLAUDE_CONFIG_DIR", host.home) / ".claude.json"],
        project_file=".mcp.json",
        fields={"type": "stdio"},
        program="claude",
        guidance_files=("CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", ".claude/AGENTS.md"),
        user_guidance_folder=lambda host: host.claude_folder,
        skills_parent=".claude",
        aliases=("claude",),
    ),
    Client(
        name="claude-desktop",
        title="Claude Desktop",
        user_files=_claude_desktop_files,
        user_rooting=Rooting.PINNED,
    ),
    Client(
        name="codex",
        title="Codex",
        user_files=lambda host: [host.codex_folder / "config.toml"],
        project_file=".codex/config.toml",
        container="mcp_servers",
        program="codex",
        user_guidance_folder=lambda host: host.codex_folder,
    ),
    Client(
        name="cursor",
        title="Cursor",
        user_files=lambda host: [host.home / ".cursor/mcp.json"],
        project_file=".cursor/mcp.json",
        user_rooting=Rooting.VARIABLE,
        project_rooting=Rooting.VARIABLE,
        servers_only=True,
        program="cursor",
    ),
    Client(
        name="windsurf",
        title="Windsurf",
        user_files=_windsurf_files,
        user_rooting=Rooting.PINNED,
        servers_only=True,
        program="windsurf",
        aliases=("devin-desktop",),
    ),
    Client(
        name="vscode",
        title="VS Code",
        user_files=lambda host: [host.application_settings / "Code/User/mcp.json"],
        project_file=".vscode/mcp.json",
        container="servers",
        fields={"type": "stdio"},
        project_rooting=Rooting.VARIABLE,
        servers_only=True,
        program="code",
        aliases=("vs-code", "code"),
    ),
    Client(
        name="cline",
        title="Cline",
        user_files=_cline_files,
        user_rooting=Rooting.PINNED,
        servers_only=True,
        program="cline",
    ),
    Client(
        name="zed",
        title="Zed",
        user_files=_zed_files,
        project_file=".zed/settings.json",
        container="context_servers",
        program="zed",
    ),
    Client(
        name="gemini",
        title="Gemini CLI",
        user_files=lambda host: [host.gemini_folder / "settings.json"],
        project_file=".gemini/settings.json",
        program="gemini",
        guidance_files=("GEMINI.md",),
        user_guidance_folder=lambda host: host.gemini_folder,
        aliases=("gemini-cli",),
    ),
    Client(
        name="antigravity",
        title="Antigravity",
        user_files=_antigravity_files,
        user_rooting=Rooting.PINNED,
        servers_only=True,
        program="agy",
        aliases=("agy",),
    ),
    Client(
        name="opencode",
        title="opencode",
        user_files=lambda host: json_or_jsonc(host.dot_config / "opencode/opencode.json"),
        project_file="opencode.json",
        reads_jsonc=True,
        container="mcp",
        arguments_key="",
        fields={"type": "local"},
        program="opencode",
        guidance_files=("AGENTS.md", "CLAUDE.md"),
    ),
    Client(
        name="copilot",
        title="Copilot CLI",
        user_files=lambda host: [host.copilot_folder / "mcp-config.json"],
        project_file=".github/mcp.json",
        fields={"type": "local", "tools": ["*"]},
        servers_only=True,
        program="copilot",
        aliases=("copilot-cli",),
        remark="For Copilot in VS Code, the client is vscode.",
    ),
    Client(
        name="kiro",
        title="Kiro",
        user_files=lambda host: [host.home / ".kiro/settings/mcp.json"],
        project_file=".kiro/settings/mcp.json",
        servers_only=True,
        program="kiro-cli",
        skills_parent=".kiro",
        aliases=("kiro-cli",),
    ),
    Client(
        name="amp",
        title="Amp",
        user_files=_amp_files,
        project_file=".amp/settings.json",
        reads_jsonc=True,
        container="amp.mcpServers",
        program="amp",
        guidance_files=("AGENTS.md", "AGENT.md", "CLAUDE.md"),
    ),
    Client(  # No program: a database tool has the same name.
        name="goose",
        title="Goose",
        user_files=_goose_files,
        container="extensions",
        command_key="cmd",
        fields={"name": "codepith", "description": "", "type": "stdio", "enabled": True, "timeout": 300},
    ),
)


def client_named(name: str) -> Client:
    wanted = name.strip().lower().replace(" ", "-").replace("_", "-")
    for client in CLIENTS:
        if wanted == client.name or wanted in client.aliases:
            return client
    raise UserError(f"No client is called {name!r}. Choose from: {', '.join(c.name for c in CLIENTS)}.")
