import click

from codepith.cli.options import json_option, root_option


@click.command("index", epilog="\b\nExample:\n  codepith index -C ~/code/shop")
@click.option("--force", is_flag=True, help="Parse every file again.")
@click.option(
    "--all", "everything", is_flag=True, help="Embed tests, docs and data too, and not only source."
)
@root_option
@json_option
def command(force: bool, everything: bool, root: str | None, as_json: bool) -> int:
    """Index the tree, fetch the model and embed its source, in the foreground."""
    from codepith.cli.running import opened, print_reply
    from codepith.embedding.loader import ModelState
    from codepith.index.roles import Role
    from codepith.index.vectors import Embedder, VectorStatus

    with opened(root) as engine:
        index = engine.services.index

        def report(status: VectorStatus) -> None:
            if index.progress and status.state == ModelState.DOWNLOADING:
                index.progress("Downloading the model", 0, 0)
            elif index.progress and status.total:
                index.progress("Embedding cards", status.done, status.total)

        engine.run("index_repo", {"force": force})
        embedder = engine.services.get(Embedder)
        embedder.ask_for(Role if everything else ())
        embedder.embed_pending(progress=report)
        reply = engine.run("code_search_status", {})
    return print_reply(reply, as_json=as_json)
