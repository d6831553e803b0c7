"""Keeps background embedding out of the user's way."""

import os
import sys
import threading
from contextlib import suppress

_NICENESS = 15
_MACOS_QOS_UTILITY = 0x11
_WINDOWS_LOWEST = -2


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
