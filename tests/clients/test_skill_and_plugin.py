"""The Agent Skill and the Claude Code plugin, and the tools that our advice names."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from codepith import __version__
from codepith.cli.app import run
from codepith.clients import hook
from codepith.clients.guidance import GUIDANCE
from codepith.clients.skill import SKILL
from codepith.tools.core.profiles import PROFILES, listed_names
from codepith.tools.core.table import tool_names
from tests.released.recording import SHOP
from tests.servers import Server
from tests.systems import posix_only
from tests.trees import commit, write

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture
def on_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


def test_the_skill_keeps_to_its_format():
    front = yaml.safe_load(SKILL.read_text("utf-8").split("---\n")[1])
    assert front.keys() == {"name", "description", "license", "compatibility"}
    assert front["name"] == SKILL.parent.name
    assert len(front["description"]) <= 1024 and len(front["compatibility"]) <= 500


@posix_only
def test_every_command_of_the_skill_works_as_printed(root, on_path):
    write(root, SHOP)
    commit(root)
    script = "".join(re.findall(r"```sh\n(.*?)```", SKILL.read_text("utf-8"), re.DOTALL))
    done = subprocess.run(["sh", "-exc", script], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "return -int(-amount // 1)" in (root / "shop/money.py").read_text()
    undo = re.findall(r"undo=(\w+)", done.stdout)[-1]
    subprocess.run(["codepith", "undo-edit", undo], cwd=root, check=True)
    assert not (root / "shop/money.py").exists()


@pytest.mark.parametrize(
    ("words", "folder"),
    [
        ([], "home/.agents"),
        (["--client", "claude"], "home/.claude"),
        (["--scope", "project"], "repo/.agents"),
    ],
)
def test_the_skill_comes_and_goes(root, words, folder):
    path = root.parent / folder / "skills/codepith/SKILL.md"
    assert run(["skill", "install", *words, "-C", str(root)]) == 0
    assert path.read_text("utf-8") == SKILL.read_text("utf-8")
    assert run(["skill", "uninstall", *words, "-C", str(root)]) == 0
    assert not path.exists()


def test_the_plugin_starts_this_version(root, on_path):
    [listed] = json.loads((CHECKOUT / ".claude-plugin/marketplace.json").read_text())["plugins"]
    plugin = json.loads((CHECKOUT / listed["source"] / ".claude-plugin/plugin.json").read_text())
    assert (plugin["name"], plugin["version"]) == (listed["name"], __version__)
    entry = plugin["mcpServers"]["codepith"]
    assert entry["args"][0] == "serve"
    with Server(None, *entry["args"][1:], cwd=root, command=[entry["command"]]) as server:
        tools = server.request("tools/list")["result"]["tools"]
    assert {tool["name"] for tool in tools} == listed_names("core")


@pytest.mark.parametrize(
    "advice", [GUIDANCE, Path(hook.__file__).read_text("utf-8")], ids=["guidance", "hook"]
)
def test_advice_names_only_tools_that_every_profile_lists(advice):
    named = set(re.findall(r"\w+", advice)) & set(tool_names())
    assert "replace_symbol" in named
    assert all(named <= listed_names(profile) for profile in PROFILES)
