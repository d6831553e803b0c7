import click

from codepith.cli.client_changes import carry_out, client_argument, dry_run_option, scope_option
from codepith.cli.options import resolve_root, root_option
from codepith.clients.catalog import Host, client_named
from codepith.clients.guidance import guidance_path, plan_guidance_removal
from codepith.clients.hook_settings import HOOK_CLIENTS, hook_path, plan_hook_removal
from codepith.clients.registration import Scope, plan_uninstall
from codepith.clients.state import client_states
from codepith.errors import UserError


@click.command("uninstall", epilog="\b\nExample:\n  codepith uninstall claude-code --guidance")
@client_argument
@scope_option
@click.option("--guidance", is_flag=True, help="Also remove the advice for agents, which clients can share.")
@click.option("--hook", is_flag=True, hidden=True)  # The hook always goes with the server.
@dry_run_option
@root_option
def command(
    client_name: str | None, scope: Scope, guidance: bool, hook: bool, dry_run: bool, root: str | None
) -> None:
    """Take codepith, and its hook, out of a client's settings."""
    host, project = Host.current(), resolve_root(root, to_index=False)
    client = client_named(client_name) if client_name else None
    installed = {state.name: state.installed for state in client_states(project, host) if state.installed}
    if client is None and not guidance:
        raise UserError(f"Name the client. codepith is installed in: {', '.join(installed) or 'none'}.")
    changes = plan_uninstall(client, scope, host, project) if client else []
    if client and client.name in HOOK_CLIENTS:
        changes.append(plan_hook_removal(hook_path(client, scope, host, project)))
    if guidance:
        changes.append(plan_guidance_removal(guidance_path(client, scope, host, project)))
    carry_out(changes, project, removing=True, dry_run=dry_run)
    if not any(change.is_needed for change in changes):
        print(f"Nothing of codepith is in {changes[0].file.path}.")
        if client and client.remark:
            print(client.remark)
    for other in installed.get(client.name, ()) if client else ():
        if other != scope:
            print(f"It is still installed with --scope {other}.")
