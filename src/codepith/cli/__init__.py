"""The terminal. In a pipe, a tool's command prints exactly what an agent would read."""

import gc
import sys


def main() -> None:
    # A command builds many small objects and few cycles. At the default, collecting is a tenth of its time.
    gc.set_threshold(200_000)
    from codepith.cli.app import run

    status = run(sys.argv[1:])
    gc.freeze()  # Or the exit collects them once more.
    sys.exit(status)
