"""A worker process: reads batches of files for its parent, over its standard streams."""

import faulthandler
import gc
import importlib
import marshal
import os
import sys
import time
from typing import IO, Any

# A grammar can loop for ever while holding the GIL. Only faulthandler's native thread can end that.
_HANG_SECONDS = 20
_RENEW_SECONDS = 0.1


def send(stream: IO[bytes], message: Any) -> None:
    data = marshal.dumps(message)
    stream.write(len(data).to_bytes(8))
    stream.write(data)
    stream.flush()


def receive(stream: IO[bytes]) -> Any:
    """Raises `EOFError` once the other side is gone."""
    return marshal.loads(stream.read(int.from_bytes(stream.read(8))))


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not reach the parent's pipe.
    parent = os.getppid()

    from codepith.index.refresh.entries import ReadOptions
    from codepith.index.refresh.reading import read_ahead, read_entry

    for name in ("numpy", "codepith.syntax.extract"):  # Now, while the parent may still be listing files.
        importlib.import_module(name)

    gc.freeze()
    gc.disable()
    while True:
        settings, paths = receive(sys.stdin.buffer)
        options = ReadOptions(*settings)
        read_ahead(options.root, paths)
        entries, renew_at = [], 0.0
        for path in paths:
            # Setting the alarm starts a thread, which is too dear for every file.
            if (now := time.monotonic()) >= renew_at:
                if os.getppid() != parent:
                    return
                faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
                renew_at = now + _RENEW_SECONDS
            entries.append(tuple(read_entry(options, path)))
        faulthandler.cancel_dump_traceback_later()
        send(replies, entries)
        gc.collect()  # Cycles can hold whole parse trees, whose size the collector cannot see.


if __name__ == "__main__":
    main()
