import os
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from codepith.tools.core.context import Call
from codepith.tools.core.launcher import launcher
from codepith.tools.core.table import Group, tool

Scope = Literal[
    "user",
    "project",
    "local",
    "claude-global",
    "claude-project",
    "claude-local",
    "copilot-global",
    "copilot-project",
]


@dataclass(frozen=True, kw_only=True)
class InstallHook:
    """The command for the user to run, to add or remove the client hook that advises on reads and edits."""

    scope: Scope = "user"
    uninstall: bool = False


@dataclass(frozen=True)
class HookCommand:
    command: str


def render(result: HookCommand) -> Iterator[str]:
    yield "Nothing was changed: a tool call never edits a client's settings. Ask the user to run:"
    yield result.command


@tool(render=render, group=Group.RUN, example="--scope project")
def install_hook(call: Call, args: InstallHook) -> HookCommand:
    client, _, scope = args.scope.replace("global", "user").rpartition("-")
    words = [*launcher(), "hook", "uninstall" if args.uninstall else "install", "--scope", scope]
    if client == "copilot":
        words += ["--client", "vscode"]
    if scope != "user":
        words += ["-C", str(call.workspace.root)]
    return HookCommand(subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))
