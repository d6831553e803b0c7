import click

from codepith.cli.options import from_here, root_option
from codepith.errors import UserError


@click.command(
    "debug", hidden=True, epilog="\b\nExamples:\n  codepith debug pay.py\n  codepith debug pay.py:4:17"
)
@click.argument("place", metavar="PATH[:LINE:COLUMN]")
@root_option
def command(place: str, root: str | None) -> None:
    """For codepith's developers: print a file's facts, or how the name at one place resolves."""
    from codepith.cli.running import opened
    from codepith.graph.edges import Location
    from codepith.graph.explain import describe_facts, explain_resolution
    from codepith.graph.relations import Graph

    path, *numbers = place.rsplit(":", 2)
    if len(numbers) != 2 or not all(each.isdecimal() for each in numbers):
        path, numbers = place, []
    with opened(root) as engine, engine.services.index.view() as view:
        relations = Graph().over(view)
        file = view.files.get(view.workspace.relative(from_here(path, view.workspace.root)))
        if file is None or not relations.is_resolved(file):
            raise UserError(
                f"No facts are indexed for {path}. Give a file of code, as PATH or PATH:LINE:COLUMN."
            )
        location = Location(file, *map(int, numbers)) if numbers else None
        print(
            *explain_resolution(relations, location) if location else describe_facts(relations, file),
            sep="\n",
        )
