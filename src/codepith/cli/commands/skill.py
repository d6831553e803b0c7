import click

from codepith.cli.client_changes import carry_out, dry_run_option, scope_option
from codepith.cli.options import resolve_root, root_option
from codepith.clients.catalog import Host, client_named
from codepith.clients.registration import Scope
from codepith.clients.skill import plan_skill, plan_skill_removal, skill_path


@click.command("skill", epilog="\b\nExample:\n  codepith skill install --client claude-code")
@click.argument("action", type=click.Choice(["install", "uninstall"]))
@click.option("--client", metavar="CLIENT", help="Default: .agents/skills, which most clients read.")
@scope_option
@dry_run_option
@root_option
def command(action: str, client: str | None, scope: Scope, dry_run: bool, root: str | None) -> None:
    """Add or remove the Agent Skill that teaches these commands to an agent with no MCP."""
    project = resolve_root(root, to_index=False)
    path = skill_path(client_named(client) if client else None, scope, Host.current(), project)
    change = plan_skill(path) if action == "install" else plan_skill_removal(path)
    carry_out([change], project, removing=action == "uninstall", dry_run=dry_run)
    if action == "uninstall" and not change.is_needed:
        print(f"There is no skill at {path}.")
