import click

from codepith.cli.client_changes import carry_out, dry_run_option
from codepith.cli.options import resolve_root, root_option
from codepith.clients.catalog import Host, client_named
from codepith.clients.hook_settings import HOOK_CLIENTS, HookScope, hook_path, plan_hook, plan_hook_removal


@click.command("hook", epilog="\b\nExample:\n  codepith hook install --scope local")
@click.argument("action", type=click.Choice(["install", "uninstall"]))
@click.option("--client", type=click.Choice(HOOK_CLIENTS), default=HOOK_CLIENTS[0], show_default=True)
@click.option(
    "--scope",
    type=click.Choice(["user", "project", "local"]),
    default="user",
    show_default=True,
    help="Every project; this project; or this project, in the file that is not committed.",
)
@dry_run_option
@root_option
def command(action: str, client: str, scope: HookScope, dry_run: bool, root: str | None) -> None:
    """Add or remove the hook that advises an agent on large reads and edits. It never blocks."""
    project = resolve_root(root, to_index=False)
    path = hook_path(client_named(client), scope, Host.current(), project)
    change = plan_hook(path) if action == "install" else plan_hook_removal(path)
    carry_out([change], project, removing=action == "uninstall", dry_run=dry_run)
    if action == "uninstall" and not change.is_needed:
        print(f"The hook is not in {path}.")
