"""What a child process of ours can count on: the cores, and the way to this package."""

import math
import os
from contextlib import suppress
from pathlib import Path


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


def import_path() -> str:
    package_home = str(Path(__file__).parents[2])
    inherited = [
        entry for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if os.path.isabs(entry)
    ]
    # An installed package is found anyway, and its folder must not come before the standard library.
    is_installed = os.path.basename(package_home) in ("site-packages", "dist-packages")
    return os.pathsep.join(inherited if is_installed else [package_home, *inherited])
