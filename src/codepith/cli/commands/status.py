import json
import os
from typing import TYPE_CHECKING

import click

from codepith.cli.options import from_here, json_option, root_option

if TYPE_CHECKING:
    from codepith.index.index import Index

_CONTENT_SKIPS = {
    "binary": "its content is binary.",
    "minified": "most of it is in lines of over 5,000 characters, as in minified code. read_lines still shows it.",
    "unreadable": "it cannot be read. Check its permissions.",
}


@click.command("status", epilog="\b\nExamples:\n  codepith status\n  codepith status build/main.js")
@click.argument("path", required=False)
@root_option
@json_option
def command(path: str | None, root: str | None, as_json: bool) -> int:
    """Show the state of the index, or why PATH is or is not in it."""
    from codepith.cli.running import opened, print_reply

    with opened(root) as engine:
        if not path:
            reply = engine.run("code_search_status", {})
        else:
            workspace = engine.workspace
            written = from_here(path, workspace.root)
            # The guard would follow a link, and the question is about the link itself.
            folder, name = (
                os.path.split(written) if os.path.islink(workspace.root / written) else (written, "")
            )
            indexed, text = _verdict(engine.services.index, f"{workspace.relative(folder)}/{name}".strip("/"))
    if not path:
        return print_reply(reply, as_json=as_json)
    print(json.dumps({"indexed": indexed, "reason": text}, ensure_ascii=False) if as_json else text)
    return 0 if indexed else 1


def _verdict(index: "Index", path: str) -> tuple[bool, str]:
    from codepith.tools.wording import counted

    with index.view() as view:
        if file := view.files.get(path):
            facts = [
                file.language or "plain text",
                counted(file.lines, "line"),
                counted(file.symbols, "symbol"),
            ]
            problem = f" Text only: it {why}." if (why := view.problems.get(path)) else ""
            return True, f"{path} is indexed: {', '.join([*facts, *['a test'] * file.is_test])}.{problem}"
        if reason := view.skipped().get(path):
            return False, f"{path} is not indexed: {_CONTENT_SKIPS[reason]}"
        if explanation := index.planner.explain(path):
            return False, explanation
        count = sum(other.startswith(f"{path}/" if path else "") for other in view.files)
        return count > 0, f"{path or '.'} is a folder with {counted(count, 'indexed file')}."
