"""The terminal. In a pipe, a tool's command prints exactly what an agent would read."""

import sys


def main() -> None:
    from codepith.cli.app import run

    sys.exit(run(sys.argv[1:]))
