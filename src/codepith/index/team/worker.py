"""The child process that runs LanceDB: answers calls on one `Table`, over its standard streams."""

import os
import sys
import threading
from queue import SimpleQueue
from typing import Any

from codepith.index.processes import pipe_to_parent, receive, send
from codepith.index.team.address import MISSING_EXTRA, StoreFailed, cause_of


def _listen(calls: "SimpleQueue[Any]") -> None:
    """Ends the process when the parent goes, even in the middle of a call that hangs."""
    try:
        while True:
            calls.put(receive(sys.stdin.buffer))
    finally:
        os._exit(0)


def main() -> None:
    replies = pipe_to_parent()
    calls: SimpleQueue[Any] = SimpleQueue()
    listener = threading.Thread(target=_listen, args=(calls,), daemon=True)
    if sys.platform != "win32":  # There, importing numpy hangs while another thread reads stdin.
        listener.start()
    try:
        from codepith.index.team.table import Table
    except ImportError:
        send(replies, (MISSING_EXTRA, None))
        os._exit(0)
    if listener.ident is None:
        listener.start()

    table = None
    while True:
        method, arguments = calls.get()
        try:
            if method == "open":
                table, method, arguments = Table(*arguments), "count", ()
            send(replies, ("", getattr(table, method)(*arguments)))
        except StoreFailed as error:
            send(replies, (str(error), None))
        except Exception as error:  # LanceDB has no exception types of its own.
            send(replies, (cause_of(f"{type(error).__name__}: {error}", os.environ), None))


if __name__ == "__main__":
    main()
