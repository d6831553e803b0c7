"""Options that every command shares."""

import os
import re
from pathlib import Path

import click

from codepith.errors import UserError

root_option = click.option(
    "-C",
    "root",
    metavar="ROOT",
    help="The source tree. Default: the git work tree around the current folder.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def named_root(given: str | None) -> str | None:
    """What `-C` said, after the command or before it."""
    return given or click.get_current_context().find_root().obj or None


def resolve_root(given: str | None, *, to_index: bool = True) -> Path:
    from codepith.workspace import root as roots

    if named := named_root(given):
        return roots.existing_folder(Path(os.path.expanduser(named)))
    root = roots.find_root(Path.cwd(), os.environ)
    if to_index and roots.is_too_broad(root) and not roots.named_root(os.environ):
        raise UserError(
            f"{root} is too broad to index unasked. Change to a project's folder, or pass -C ROOT."
        )
    return root


def from_here(written: str, root: Path) -> str:
    """A path as a shell would complete it. One that a reply printed, which is from the root, is left alone."""
    here = Path(os.path.realpath(os.curdir))
    if here == root or not here.is_relative_to(root):
        return written
    is_dotted = written.replace("\\", "/").partition("/")[0] in (".", "..")
    file = re.sub(r"(?::|#L)\d[-:L\d]*$", "", written)  # It may name lines too.
    is_only_here = os.path.lexists(here / file) and not os.path.lexists(root / file)
    return os.path.normpath(here / written) if is_dotted or is_only_here else written
