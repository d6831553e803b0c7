import os
from contextlib import suppress
from pathlib import Path

import click

from codepith.cli.options import named_root, root_option
from codepith.tools.core.profiles import PROFILES


@click.command("serve", epilog="\b\nExample:\n  codepith serve ~/code/shop ~/code/billing --profile full")
@click.argument("folders", metavar="[ROOT]...", nargs=-1)
@click.option("--path", metavar="ROOT", help="The same as a first ROOT.")
@click.option("--profile", type=click.Choice(PROFILES), help="Which tools to list. Default: lean.")
@click.option("--read-only", is_flag=True, help="Offer no tool that writes to source.")
@root_option
def command(
    folders: tuple[str, ...], path: str | None, profile: str | None, read_only: bool, root: str | None
) -> None:
    """Serve MCP on standard input and output. Calls run in the first ROOT, unless their `project` names another."""
    import gc

    # The SDK builds hundreds of classes on import, and none of them is garbage.
    gc.disable()
    environ = {**os.environ, "CODEPITH_PROFILE": profile} if profile else dict(os.environ)
    named = [path or "", *folders] if path or folders else [named_root(root) or ""]
    _begin_reading(next(filter(None, named), ""), environ)
    from codepith.server.roots import RootChoice
    from codepith.server.stdio import serve

    gc.freeze()
    # Requests build many small objects and few cycles. At the default, collecting is a large part of their time.
    gc.set_threshold(20_000)
    gc.enable()
    serve(RootChoice(named, Path.cwd(), environ), read_only=read_only)


def _begin_reading(named: str, environ: dict[str, str]) -> None:
    """Starts on a new tree before the SDK has loaded, if the root does not depend on the client."""
    from codepith.errors import UserError
    from codepith.index import head_start
    from codepith.workspace import root as roots
    from codepith.workspace.git import repository_at

    with suppress(UserError):  # The first call reports it.
        found = roots.find_root(Path.cwd(), {"CODEPITH_ROOT": named} if named else environ)
        if named or roots.named_root(environ) or (repository_at(found) and not roots.is_too_broad(found)):
            head_start.begin(found, environ)
