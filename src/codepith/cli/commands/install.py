import os
from pathlib import Path

import click

from codepith.cli.client_changes import carry_out, client_argument, dry_run_option, scope_option
from codepith.cli.options import named_root, resolve_root, root_option
from codepith.clients.catalog import CLIENTS, Host, client_named
from codepith.clients.guidance import guidance_path, plan_guidance
from codepith.clients.hook_settings import hook_path, plan_hook
from codepith.clients.registration import Scope, earlier_choices, plan_install, served_folder
from codepith.clients.state import client_states
from codepith.errors import UserError
from codepith.tools.core.launcher import launcher
from codepith.tools.core.profiles import PROFILES
from codepith.workspace.root import is_too_broad

_EPILOG = f"""Clients: {", ".join(client.name for client in CLIENTS)}.

\b
Examples:
  codepith install claude-code --hook --guidance
  codepith install cursor --scope project --dry-run"""


@click.command("install", epilog=_EPILOG)
@client_argument
@scope_option
@click.option(
    "--guidance", is_flag=True, help="Also add advice for agents to AGENTS.md, or the client's own."
)
@click.option("--hook", is_flag=True, help="Also add the hook that advises on large reads and edits.")
@click.option(
    "--pin/--no-pin",
    default=None,
    help="Always serve this root. The default for clients that do not say which folder is open.",
)
@click.option(
    "--profile", type=click.Choice(PROFILES), default=None, help="Which tools to list. For a new entry: core."
)
@dry_run_option
@root_option
def command(
    client_name: str | None,
    scope: Scope,
    guidance: bool,
    hook: bool,
    pin: bool | None,
    profile: str | None,
    dry_run: bool,
    root: str | None,
) -> None:
    """Register codepith with an editor or agent. With no client, list those found."""
    host, project = Host.current(), resolve_root(root, to_index=False)
    in_project = bool(named_root(root)) or not is_too_broad(project)
    client = client_named(client_name) if client_name else None
    if client is None and not (guidance or hook):
        _list_clients(project, host)
        return
    advice = guidance_path(client, scope, host, project) if guidance else None
    if not in_project and (scope == "project" or pin or (advice and advice.parent == project)):
        raise UserError(f"{project} is not a project. Change to a project's folder, or pass -C ROOT.")
    # Everything is planned before anything is written, so that one invalid file stops it all.
    changes, remarks = [], []
    if client:
        folder = served_folder(client, scope, project, pin)
        is_kept = pin is None and (folder != str(project) or not in_project)
        earlier = next(iter(earlier_choices(client, scope, host, project).roots), "")
        if is_kept and earlier != folder and os.path.isdir(os.path.expanduser(earlier)):
            folder = earlier
            remarks.append(f"It still serves {earlier}. --no-pin undoes that.")
        elif folder == str(project) and not in_project:
            folder = ""
            remarks.append(
                f"{client.title} may not say which folder is open: run this again in your project."
            )
        elif folder == str(project):
            remarks.append(f"It serves {project}. Run this in another project to serve that instead.")
        changes.append(plan_install(client, scope, host, project, folder, profile or ""))
        if changes[0].is_needed and not dry_run:
            remarks.append(f"Restart {client.title} to load it.")
        remarks += filter(None, [client.remark])
    if hook:
        changes.append(plan_hook(hook_path(client or client_named("claude-code"), scope, host, project)))
    if advice:
        changes.append(plan_guidance(advice))
    carry_out(changes, project, removing=False, dry_run=dry_run)
    if client and "archive-v0" in Path(launcher()[0]).parts:
        remarks.append("This copy lies in uv's cache, which can be emptied. Prefer `uv tool install`.")
    for remark in remarks:
        print(remark)


def _list_clients(root: Path, host: Host) -> None:
    states = client_states(root, host)
    for state in states:
        if state.found:
            installed = f"installed ({', '.join(state.installed)})" if state.installed else "found"
            print(f"{state.name:<15} {installed}", *(f"  {problem}" for problem in state.problems), sep="\n")
    if missing := [state.name for state in states if not state.found]:
        print(f"Not found: {', '.join(missing)}")
    print("To register one: codepith install CLIENT")
