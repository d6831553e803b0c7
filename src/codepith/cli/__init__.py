"""The terminal. In a pipe, a tool's command prints exactly what an agent would read.

For `codepith find-references Cart.total`, `app` imports that one tool, `tool_commands` makes a command from
its declaration, and `running` opens the root and prints the reply. What is not a tool is in `commands`.
"""

import gc
import sys


def main() -> None:
    # A command builds many small objects and few cycles. At the default, collecting is a tenth of its time.
    gc.set_threshold(200_000)
    from codepith.cli.app import run

    status = run(sys.argv[1:])
    gc.freeze()  # Or the exit collects them once more.
    sys.exit(status)
