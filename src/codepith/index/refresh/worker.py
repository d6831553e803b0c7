"""A worker process: reads batches of files for its parent, over its standard streams."""

import faulthandler
import gc
import os
import signal
import sys
import time

from codepith.index.processes import lower_thread_priority, pipe_to_parent, receive, send

_HANG_SECONDS = 20  # Of CPU time, so that a busy machine fails no file.
_STALL_SECONDS = 120  # By the clock, for a read that never returns, and for Windows, which has no CPU timer.
_IDLE_STALL_FACTOR = 30  # At low priority, a busy machine gives a worker very little time.
_RENEW_SECONDS = 0.1


def main() -> None:
    replies = pipe_to_parent()
    parent = os.getppid()

    import numpy  # noqa: F401  Now, while the parent may still be listing files.

    from codepith.index.refresh.entries import ReadOptions
    from codepith.index.refresh.reading import read_ahead, read_entry

    gc.freeze()
    gc.disable()
    while True:
        settings, wanted, is_idle = receive(sys.stdin.buffer)
        if is_idle:
            lower_thread_priority()
        options = ReadOptions(*settings)
        read_ahead(options.root, wanted)
        entries, renew_at = [], 0.0
        for path, parts in wanted.items():
            # Setting the alarm starts a thread, which is too dear for every file.
            if (now := time.monotonic()) >= renew_at:
                if os.getppid() != parent:
                    return
                _set_alarms(_STALL_SECONDS * (_IDLE_STALL_FACTOR if is_idle else 1))
                renew_at = now + _RENEW_SECONDS
            entries.append(tuple(read_entry(options, path, parts)))
        faulthandler.cancel_dump_traceback_later()
        send(replies, entries)
        gc.collect()  # Cycles can hold whole parse trees, whose size the collector cannot see.


def _set_alarms(stall_seconds: float) -> None:
    """A grammar can loop for ever while holding the GIL, so both alarms end the process from outside Python."""
    faulthandler.dump_traceback_later(stall_seconds, exit=True)
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, _HANG_SECONDS)


if __name__ == "__main__":
    main()
