"""Opens a root for one command, and prints a reply."""

import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from codepith.cli.options import resolve_root
from codepith.tools.core.context import Session
from codepith.tools.core.engine import Engine
from codepith.tools.core.runner import Reply
from codepith.tools.core.shown import log_files
from codepith.tools.projects.pool import ProjectPool
from codepith.tools.projects.request import Request
from codepith.tools.projects.roots import Roots


@contextmanager
def opened(root: str | None) -> Iterator[Engine]:
    with _pool() as pool:
        yield _open(pool, resolve_root(root))


def run_tool(root: Path, tool: str, arguments: Mapping[str, Any]) -> Reply:
    """An absolute path in another worktree takes the call there."""
    with _pool() as pool:
        _open(pool, root)
        try:
            return pool.run(Roots(root), Request.read(tool, arguments))
        finally:  # A refusal shows hashes too.
            for engine in pool.engines:
                log_files(engine.workspace, engine.session.shown)


@contextmanager
def _pool() -> Iterator[ProjectPool]:
    with ExitStack() as stack:
        progress = None
        if sys.stderr.isatty():
            from codepith.cli.terminal import ProgressBars

            progress = stack.enter_context(closing(ProgressBars()))
        yield stack.enter_context(closing(ProjectPool(Session, progress=progress)))


def _open(pool: ProjectPool, root: Path) -> Engine:
    engine = pool.open(root)
    for warning in engine.workspace.settings.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    return engine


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
