"""A small repository and an empty home folder, in which a client runs with usage reports and update checks off."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.client import CODEPITH

SOURCES = {
    "cart.py": "def total(prices):\n    return sum(prices)\n",
    "pay.py": "from cart import total\n\n\ndef checkout(prices):\n    return total(prices)\n",
    "test_pay.py": "from pay import checkout\n\n\ndef test_checkout():\n    assert checkout([]) == 0\n",
    "codepith-notes.jsonl": '{"id": "aaaa1111", "text": "checkout() is idempotent."}\n',
}
_QUIET = {
    "DO_NOT_TRACK": "1",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "COPILOT_OFFLINE": "true",
    "COPILOT_AUTO_UPDATE": "false",
    "OPENCODE_DISABLE_AUTOUPDATE": "1",
    "OPENCODE_DISABLE_MODELS_FETCH": "1",
    "OPENCODE_DISABLE_DEFAULT_PLUGINS": "1",
    "AMP_SKIP_UPDATE_CHECK": "1",
}
_QUIET_FILES = {
    ".gemini/settings.json": """// A comment.
{
  "privacy": {"usageStatisticsEnabled": false},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}
}
""",
    ".codex/config.toml": """check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
""",
}


class Sandbox(NamedTuple):
    root: Path
    home: Path
    modules: Path

    def run(self, *command: str | Path, stdin: str = "", **variables: str) -> str:
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "CODEPITH_MODEL": "none"}
        done = subprocess.run(
            command,
            cwd=self.root,
            env=environment | _QUIET | variables,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=200,
        )
        if done.returncode:
            raise SystemExit(f"{command} failed:\n{done.stdout}{done.stderr}")
        return done.stdout or done.stderr

    def program(self, name: str) -> Path:
        return self.modules / ".bin" / name


@contextmanager
def sandbox(modules: Path) -> Iterator[Sandbox]:
    with tempfile.TemporaryDirectory() as scratch:
        box = Sandbox(Path(scratch, "shop"), Path(scratch, "home"), modules)
        for folder, files in ((box.root, SOURCES), (box.home, _QUIET_FILES)):
            for name, text in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(text)
        for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Open the shop"]):
            box.run("git", "-c", "user.name=check", "-c", "user.email=check@example.invalid", *command)
        box.run(*CODEPITH, "memory", "import")
        yield box
