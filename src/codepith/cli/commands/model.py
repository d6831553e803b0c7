import os

import click

from codepith.cli.options import resolve_root, root_option


@click.command("model", epilog='\b\nExample:\n  cp -r "$(codepith model)" /media/stick/model')
@root_option
def command(root: str | None) -> None:
    """Fetch the embedding model ahead of time, and print its folder.

    On a machine with no network, set CODEPITH_MODEL to a copy of that folder.
    """
    from codepith.embedding.models import download, model_source
    from codepith.errors import UserError
    from codepith.workspace.workspace import Workspace

    workspace = Workspace(resolve_root(root, to_index=False), os.environ)
    source = model_source(workspace.settings.model, workspace.cache_folder())
    if source is None:
        raise UserError(
            "CODEPITH_MODEL is none, so there is no model to fetch. Unset it for the default model."
        )
    download(source)
    print(source.folder)
