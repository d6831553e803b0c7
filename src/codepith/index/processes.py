"""Work beside the requests: the cores that it may use, its priority, and child processes."""

import marshal
import math
import os
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

GONE = (EOFError, OSError, ValueError)
_NICENESS = 15
_MACOS_QOS_UTILITY = 0x11
_WINDOWS_LOWEST = -2


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for files in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):  # No container, or one without a limit.
            words: list[str] = []
            for name in files:
                with open(f"/sys/fs/cgroup/{name}", encoding="ascii") as stream:
                    words += stream.read().split()
            quota, period = map(int, words)
            if quota > 0:
                return min(cores, math.ceil(quota / period))
    return cores


class Child:
    """A module of this package, run in another process, that is sent messages and replies."""

    def __init__(self, module: str, environ: Mapping[str, str]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**environ, "PYTHONPATH": _import_path()},
            process_group=0,  # Ctrl-C is the parent's to handle.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.kill = self._process.kill

    def ask(self, message: Any) -> Any:
        """Raises one of `GONE` if the process has died."""
        self.send(message)
        return self.receive()

    def send(self, message: Any) -> None:
        assert self._process.stdin
        send(self._process.stdin, message)

    def receive(self) -> Any:
        assert self._process.stdout
        return receive(self._process.stdout)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for stream in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                stream.close()


def pipe_to_parent() -> IO[bytes]:
    """In a child, the stream for its replies. Whatever a library prints afterwards goes to stderr."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return replies


def send(stream: IO[bytes], message: Any) -> None:
    data = marshal.dumps(message)
    stream.write(len(data).to_bytes(8))
    stream.write(data)
    stream.flush()


def receive(stream: IO[bytes]) -> Any:
    """Raises `EOFError` once the other side is gone."""
    return marshal.loads(stream.read(int.from_bytes(stream.read(8))))


def _import_path() -> str:
    """The parent's import path, less the current folder, which may be the untrusted repository."""
    package_home = str(Path(__file__).parents[2])
    inherited = [
        entry for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if os.path.isabs(entry)
    ]
    # An installed package is found anyway, and its folder must not come before the standard library.
    is_installed = os.path.basename(package_home) in ("site-packages", "dist-packages")
    return os.pathsep.join(inherited if is_installed else [package_home, *inherited])


def return_free_memory() -> None:
    """glibc keeps each thread's heap at the most that it ever held, so a server's size would only creep up."""
    if sys.platform == "linux":
        import ctypes

        with suppress(OSError, AttributeError):  # musl has no such function, and no need of one.
            ctypes.CDLL(None).malloc_trim(0)


def lower_thread_priority() -> None:
    """Cannot be undone, so it is for threads that do nothing else."""
    with suppress(OSError, AttributeError):  # Priority is a courtesy; a sandbox may refuse it.
        if sys.platform == "linux":
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)
        elif sys.platform == "darwin":
            import ctypes

            ctypes.CDLL(None).pthread_set_qos_class_self_np(_MACOS_QOS_UTILITY, 0)
        elif sys.platform == "win32":
            import ctypes

            current_thread = ctypes.c_void_p(-2)
            ctypes.windll.kernel32.SetThreadPriority(current_thread, _WINDOWS_LOWEST)
