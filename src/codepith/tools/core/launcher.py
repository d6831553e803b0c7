"""The command that starts this installation of codepith."""

import sys
import sysconfig
from pathlib import Path


def launcher() -> list[str]:
    """An absolute command: clients start servers with a PATH of their own. Links are not resolved,
    since a virtual environment's interpreter is one."""
    script = Path(sysconfig.get_path("scripts")) / ("codepith.exe" if sys.platform == "win32" else "codepith")
    return [str(script)] if script.is_file() else [sys.executable, "-P", "-m", "codepith"]
