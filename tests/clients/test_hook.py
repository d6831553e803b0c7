import json
import os
import shutil
import subprocess
import sys

import pytest

from codepith.cli.app import run
from codepith.clients.hook import advice
from codepith.clients.hook_settings import hook_settings
from tests.trees import write

needs_sh = pytest.mark.skipif(os.name == "nt", reason="runs the command with sh")

SHELLS = ["sh", "powershell" if os.name == "nt" else "pwsh"]
FUNCTION = (
    "def total(items):\n    result = 0\n    for item in items:\n        result += item\n    return result\n"
)
LARGE = FUNCTION + "".join(f"def f{number}():\n    return {number}\n" for number in range(600))
READ_ADVICE = (
    "big.py has 1,205 lines. codepith's get_symbol_context reads just the functions that you name, "
    "and search_code finds them, in far fewer tokens."
)
EDIT_ADVICE = (
    "This edit resends all of total only to locate it. "
    "codepith's replace_symbol takes just the new lines, and checks them."
)


@pytest.fixture(autouse=True)
def files(root):
    crlf = FUNCTION.replace("\n", "\r\n").encode()
    write(
        root,
        {
            "big.py": LARGE,
            "crlf.py": crlf,
            "big.md": LARGE,
            "big.log": LARGE,
            "image.png": b"\x89PNG\0" * 5000,
        },
    )


def event(root, tool, **arguments):
    return {"hook_event_name": "PreToolUse", "cwd": str(root), "tool_name": tool, "tool_input": arguments}


def run_hook(command, stdin):
    return subprocess.run(command, input=stdin, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("tool", "arguments", "expected"),
    [
        ("Read", {"file_path": "big.py"}, READ_ADVICE),
        ("Read", {"file_path": "big.py", "offset": 1, "limit": 2000}, READ_ADVICE),
        ("read_file", {"filePath": "big.py", "startLine": 1, "endLine": 1205}, READ_ADVICE),
        ("Read", {"file_path": "big.py", "offset": 100, "limit": 40}, ""),
        ("read_file", {"filePath": "big.py", "startLine": 7, "endLine": 7}, ""),
        ("Read", {"file_path": "crlf.py"}, ""),
        ("Read", {"file_path": "big.md"}, ""),
        ("Read", {"file_path": "big.log"}, ""),
        ("Read", {"file_path": "missing.py"}, ""),
        ("Edit", {"file_path": "big.py", "old_string": FUNCTION}, EDIT_ADVICE),
        ("Edit", {"file_path": "crlf.py", "old_string": FUNCTION.strip()}, EDIT_ADVICE),
        (
            "MultiEdit",
            {"file_path": "big.py", "edits": [{"old_string": "x"}, {"old_string": FUNCTION}]},
            EDIT_ADVICE,
        ),
        ("Edit", {"file_path": "big.py", "old_string": FUNCTION.partition("\n")[2] + "def f0"}, ""),
        ("Edit", {"file_path": "big.md", "old_string": FUNCTION}, ""),
        ("Write", {"file_path": "big.py", "content": FUNCTION}, ""),
    ],
)
def test_when_it_speaks(root, tool, arguments, expected):
    assert advice(event(root, tool, **arguments)) == expected


def command_of(hook, shell):
    if shell == "none":
        return [hook["command"], *hook["args"]]
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    return (
        ["sh", "-c", hook["bash"]] if shell == "sh" else [shell, "-NoProfile", "-Command", hook["powershell"]]
    )


@pytest.mark.parametrize("shell", ["none", *SHELLS])
def test_the_installed_command_advises_without_deciding(root, home, shell):
    assert run(["hook", "install", "-C", str(root)]) == 0
    [entry] = json.loads((home / ".claude/settings.json").read_text())["hooks"]["PreToolUse"]
    assert "||" not in json.dumps(entry)  # Windows PowerShell 5.1 cannot parse it.
    stdin = json.dumps(event(root, "Read", file_path=str(root / "big.py")))
    done = run_hook(command_of(entry["hooks"][0], shell), stdin)
    output = {"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": READ_ADVICE}}
    assert (done.returncode, json.loads(done.stdout)) == (0, output)


def test_a_hook_of_the_first_release_is_replaced(root, home):
    old = {"type": "command", "command": "/gone/python -P -m codepith.clients.hook 2>/dev/null || true"}
    write(home, {".claude/settings.json": json.dumps({"hooks": {"PreToolUse": [{"hooks": [old]}]}})})
    run(["hook", "install", "-C", str(root)])
    [entry] = json.loads((home / ".claude/settings.json").read_text())["hooks"]["PreToolUse"]
    assert [hook["args"][-1] for hook in entry["hooks"]] == ["codepith.clients.hook"]


@needs_sh
def test_bad_input_and_files_that_are_not_code_never_block(root):
    os.mkfifo(root / "pipe.py")
    inputs = [
        "",
        "[",
        "[]",
        *(json.dumps(event(root, "Read", file_path=name)) for name in ("image.png", "pipe.py")),
    ]
    for stdin in inputs:
        done = subprocess.run(
            [sys.executable, "-m", "codepith.clients.hook"], input=stdin.encode(), capture_output=True
        )
        assert (done.returncode, done.stdout) == (0, b"")


@needs_sh
@pytest.mark.parametrize("shell", SHELLS)
def test_a_broken_install_never_blocks(root, shell):
    write(root, {"it's broken": "#!/bin/sh\necho oops >&2\nexit 2\n"})
    (root / "it's broken").chmod(0o755)
    for python in ("it's broken", "removed"):
        done = run_hook(command_of(hook_settings(str(root / python), without_shell=True), shell), "{}")
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_other_hooks_are_kept(root, home):
    theirs = {"matcher": "Bash", "hooks": [{"type": "command", "command": "lint"}]}
    original = json.dumps({"hooks": {"PreToolUse": [theirs], "Stop": [theirs]}}, indent=4)
    path = home / ".claude/settings.json"
    write(home, {".claude/settings.json": original.encode()})
    for _ in range(2):
        run(["hook", "install", "-C", str(root)])
    assert [entry["matcher"] for entry in json.loads(path.read_text())["hooks"]["PreToolUse"]] == [
        "Bash",
        "Read|Edit|MultiEdit",
    ]
    run(["hook", "uninstall", "-C", str(root)])
    assert path.read_text() == original


def test_a_hook_that_shares_our_group_is_kept(root, home):
    theirs, ours = {"command": "lint"}, hook_settings("/old/python", without_shell=True)
    write(home, {".claude/settings.json": json.dumps({"hooks": {"PreToolUse": [{"hooks": [ours, theirs]}]}})})
    run(["hook", "uninstall", "-C", str(root)])
    assert json.loads((home / ".claude/settings.json").read_text()) == {
        "hooks": {"PreToolUse": [{"hooks": [theirs]}]}
    }


@pytest.mark.parametrize(
    ("scope", "written"),
    [
        ("claude-global", "home/.claude/settings.json"),
        ("claude-local", "repo/.claude/settings.local.json"),
        ("project", "repo/.claude/settings.json"),
        ("copilot-global", "home/.copilot/hooks/codepith.json"),
        ("copilot-project", "repo/.github/hooks/codepith.json"),
    ],
)
def test_the_tool_only_gives_the_command(project, root, home, scope, written):
    command = project.call("install_hook", scope=scope).data["command"]
    assert not (root.parent / written).exists()
    subprocess.run(command, shell=True, check=True, cwd=home, capture_output=True)
    assert "codepith.clients.hook" in (root.parent / written).read_text()
