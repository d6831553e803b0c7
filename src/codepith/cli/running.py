"""Opens a root for one command, and prints a reply."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from codepith.cli.options import resolve_root
from codepith.tools.core.context import Session
from codepith.tools.core.engine import Engine
from codepith.tools.core.runner import Reply
from codepith.workspace.workspace import Workspace


@contextmanager
def opened(root: str | None) -> Iterator[Engine]:
    workspace = Workspace(resolve_root(root))
    for warning in workspace.settings.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    with ExitStack() as stack:
        progress = None
        if sys.stderr.isatty():
            from codepith.cli.terminal import ProgressBars

            progress = stack.enter_context(closing(ProgressBars()))
        yield stack.enter_context(closing(Engine(workspace, Session(), progress=progress)))


def print_reply(reply: Reply, *, as_json: bool) -> int:
    """Returns the exit status, as grep would."""
    if as_json:
        print(json.dumps(reply.data(), ensure_ascii=False, indent=2 if sys.stdout.isatty() else None))
    elif sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        from codepith.cli.terminal import print_highlighted

        print_highlighted(reply.text)
    else:
        print(reply.text)
    return 0 if reply.result else 1
