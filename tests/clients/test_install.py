import json
import os
import stat
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

from codepith.cli.app import run
from codepith.clients import jsonc
from codepith.clients.catalog import CLIENTS, Host, client_named
from codepith.clients.guidance import GUIDANCE
from codepith.clients.state import client_states
from codepith.tools.core.launcher import launcher
from tests.systems import posix_only
from tests.trees import write

OTHERS_JSON = """// My settings.
{
  "theme": "é", /* inline */
  "%s": {
    "other": {"command": "x", "env": {"TOKEN": "hunter2"}}, // keep
  },
}
"""
OTHERS_TOML = (
    "# Mine.\nmodel = \"é\"  # why\n\n[mcp_servers.other]\ncommand = 'C:\\x'\n\n# Next.\n[tui]\nbell = true\n"
)
OTHERS_YAML = (
    "# Mine.\nextensions:\n  other:\n    args:\n    - é  # why\n    cmd: x\n\n# Next.\nGOOSE_MODEL: 'x'\n"
)
SCOPES = [(c, scope) for c in CLIENTS for scope in ("user", "project") if scope == "user" or c.project_file]


@pytest.fixture
def codepith(root, capsys):
    def invoke(*arguments):
        status = run([*arguments, "-C", str(root)])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return invoke


def settings_path(client, scope, root):
    return client.user_files(Host.current())[0] if scope == "user" else root / client.project_file


def parsed(path):
    text = path.read_text("utf-8-sig")
    return {".toml": tomllib.loads, ".yaml": yaml.safe_load}.get(path.suffix, jsonc.loads)(text)


def files_under(*folders):
    return {path: path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("client", "scope"), SCOPES, ids=lambda value: getattr(value, "name", value))
def test_only_our_entry_comes_and_goes(codepith, root, home, client, scope):
    path = settings_path(client, scope, root)
    original = {"codex": OTHERS_TOML, "goose": OTHERS_YAML}.get(
        client.name, OTHERS_JSON % client.container
    ).encode()
    write(path.parent, {path.name: original})
    before = parsed(path)

    status, printed = codepith("install", client.name, "--scope", scope)
    assert status == 0
    after = parsed(path)
    entry = after[client.container].pop("codepith")
    assert after == before
    command, *arguments = client.command_line(entry)
    assert Path(command).is_absolute() and Path(command).is_file()
    assert "serve" in arguments
    backup = Path(printed.partition("(backup: ")[2].partition(")\n")[0])
    assert backup.read_bytes() == original and not backup.is_relative_to(root)

    written = files_under(root, home)
    assert codepith("install", client.name, "--scope", scope)[1].startswith(f"{path} already has the server.")
    assert files_under(root, home) == written

    assert codepith("uninstall", client.name, "--scope", scope)[0] == 0
    assert path.read_bytes() == original


@pytest.mark.parametrize(
    ("name", "scope", "tail"),
    [
        ("claude-code", "user", []),
        ("codex", "project", []),
        ("cursor", "user", ["--path", "${workspaceFolder}"]),
        ("vscode", "project", ["--path", "${workspaceFolder}"]),
        ("claude-desktop", "user", ["--path", "ROOT"]),
    ],
)
def test_the_entry_says_which_folder_only_where_the_client_does_not(codepith, root, name, scope, tail):
    client = client_named(name)
    codepith("install", name, "--scope", scope)
    arguments = parsed(settings_path(client, scope, root))[client.container]["codepith"]["args"]
    assert arguments[arguments.index("serve") + 1 : -2] == [word.replace("ROOT", str(root)) for word in tail]


@pytest.mark.parametrize(
    ("name", "linux", "darwin", "win32"),
    [
        ("claude-desktop", ".config/Claude", "Library/Application Support/Claude", "AppData/Roaming/Claude"),
        ("vscode", ".config/Code/User", "Library/Application Support/Code/User", "AppData/Roaming/Code/User"),
        ("zed", ".config/zed", ".config/zed", "AppData/Roaming/Zed"),
        ("cline", *[".cline/data/settings"] * 3),
        ("antigravity", *[".gemini/config"] * 3),
        ("copilot", *[".copilot"] * 3),
        ("opencode", *[".config/opencode"] * 3),
        ("goose", ".config/goose", ".config/goose", "AppData/Roaming/Block/goose/config"),
    ],
)
def test_folders_on_each_system(home, name, linux, darwin, win32):
    found = [
        client_named(name).user_files(Host(home, system, {}))[0] for system in ("linux", "darwin", "win32")
    ]
    assert [path.parent for path in found] == [home / linux, home / darwin, home / win32]


def test_an_older_location_is_used_while_it_is_the_only_one(codepith, home):
    write(home, {".gemini/antigravity/mcp_config.json": "{}"})
    codepith("install", "antigravity")
    assert list(parsed(home / ".gemini/antigravity/mcp_config.json")["mcpServers"]) == ["codepith"]
    write(home, {".gemini/config/mcp_config.json": "{}"})
    codepith("uninstall", "antigravity")
    assert parsed(home / ".gemini/antigravity/mcp_config.json") == {"mcpServers": {}}


def test_claude_config_dir_moves_everything(codepith, home, tmp_path, monkeypatch):
    folder = tmp_path / "work profile"
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(folder))
    assert codepith("install", "claude-code", "--hook", "--guidance")[0] == 0
    assert sorted(path.name for path in folder.iterdir()) == [".claude.json", "CLAUDE.md", "settings.json"]
    assert files_under(home) == {}
    codepith("uninstall", "claude-code", "--guidance")
    assert (parsed(folder / ".claude.json"), parsed(folder / "settings.json")) == ({}, {})
    assert not (folder / "CLAUDE.md").exists()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".claude.json", '{"mcpServers": {'),
        (".claude.json", "[]"),
        (".claude.json", '{"mcpServers": []}'),
        (".claude/settings.json", "{oops}"),
        (".claude/settings.json", '{"hooks": {"PreToolUse": {}}}'),
        (".claude/CLAUDE.md", "<!-- codepith:begin -->\nmine"),
        (".codex/config.toml", "[mcp_servers"),
    ],
)
@pytest.mark.parametrize("action", ["install", "uninstall"])
def test_one_invalid_file_stops_every_change(codepith, root, home, name, content, action):
    write(home, {name: content})
    before = files_under(home, root)
    client = ["codex"] if name.endswith("toml") else ["claude-code", "--hook"]
    status, printed = codepith(action, *client, "--guidance")
    assert (status, files_under(home, root)) == (2, before)
    assert printed.startswith(str(home / name)) and "Nothing was changed." in printed


def test_a_dry_run_writes_nothing_and_shows_no_neighbour(codepith, root, home):
    write(home, {".cursor/mcp.json": OTHERS_JSON % "mcpServers"})
    before = files_under(home, root)
    status, printed = codepith("install", "cursor", "--guidance", "--dry-run")
    assert (status, files_under(home, root)) == (0, before)
    assert '+    "codepith": {' in printed and "hunter2" not in printed


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("latin-1", "\n")]
)
def test_encodings_and_line_ends_are_kept(codepith, home, encoding, newline):
    path, original = home / ".gemini/settings.json", (OTHERS_JSON % "mcpServers").replace("\n", newline)
    write(path.parent, {path.name: original.encode(encoding)})
    codepith("install", "gemini")
    text = path.read_bytes().decode(encoding)
    assert list(jsonc.loads(text)["mcpServers"]) == ["other", "codepith"]
    assert text.count("\n") == text.count(newline)
    codepith("uninstall", "gemini")
    assert path.read_bytes() == original.encode(encoding)


def test_installing_again_keeps_what_the_user_added(codepith, home):
    ours = {
        "command": "/gone/codepith",
        "args": ["serve", "/old", "--profile", "full", "--read-only"],
        "trust": True,
    }
    write(home, {".gemini/settings.json": json.dumps({"mcpServers": {"codepith": ours}})})
    codepith("install", "gemini")
    entry = parsed(home / ".gemini/settings.json")["mcpServers"]["codepith"]
    assert (entry["args"][-4:], entry["trust"]) == (["serve", "--profile", "full", "--read-only"], True)
    assert Path(entry["command"]).is_file()


@pytest.mark.parametrize(
    "content",
    [
        "",
        'model = "x"',
        'prompt = """\n[mcp_servers.codepith]\n# note\n"""\n',
        'mcp_servers = { other = { command = "x" } }  # note\n',
        'mcp_servers.other.command = "x"  # note\n',
        '[mcp_servers.codepith]\ncommand = "old"\n[mcp_servers.codepith.env]\nA = "1"\n\n# note\n[tui]\na = 1\n',
        '[mcp_servers.a]\nb = 1\n[tui]\n[mcp_servers."codepith"]\nargs = [\n["x"]]\n# note\n[mcp_servers.z]\n',
        '[mcp_servers.codepith]\r\ncommand = "old"\r\n\r\n# note\r\n',
    ],
)
def test_every_way_to_write_a_toml_table(codepith, home, content):
    path = home / ".codex/config.toml"
    write(path.parent, {path.name: content.encode()})
    expected = parsed(path)
    servers = {name: entry for name, entry in expected.pop("mcp_servers", {}).items() if name != "codepith"}
    assert codepith("install", "codex")[0] == 0
    assert parsed(path)["mcp_servers"]["codepith"]["args"].count("serve") == 1
    assert codepith("uninstall", "codex")[0] == 0
    left = parsed(path)
    assert (left.pop("mcp_servers", {}), left) == (servers, expected)
    assert path.read_text().count("# note") == content.count("# note")


@posix_only
def test_a_linked_private_file_stays_linked_and_private(codepith, home):
    write(home, {"dotfiles/claude.json": "{}"})
    (home / "dotfiles/claude.json").chmod(0o600)
    (home / ".claude.json").symlink_to("dotfiles/claude.json")
    codepith("install", "claude")
    assert (home / ".claude.json").is_symlink() and "mcpServers" in parsed(home / "dotfiles/claude.json")
    modes = [
        stat.S_IMODE((home / name).stat().st_mode) for name in (".claude.json", ".claude.json.codepith-1.bak")
    ]
    assert modes == [0o600, 0o600]


@posix_only
def test_a_project_cannot_redirect_the_write(codepith, root, home):
    write(home, {"mine.json": "{}"})
    (root / ".mcp.json").symlink_to(home / "mine.json")
    assert codepith("install", "claude-code", "--scope", "project")[0] == 2
    assert (home / "mine.json").read_text() == "{}"


@pytest.mark.parametrize("original", [b"# Rules\n", b"# Rules", b"# R\xe8gles\r\n\r\n"])
def test_guidance_is_added_once_and_removed_exactly(codepith, root, original):
    write(root, {"AGENTS.md": original})
    for _ in range(2):
        codepith("install", "--guidance")
    assert (root / "AGENTS.md").read_bytes().replace(b"\r", b"").count(GUIDANCE.encode()) == 1
    codepith("uninstall", "--guidance")
    assert (root / "AGENTS.md").read_bytes() == original


def test_states_name_what_is_found_and_what_is_broken(codepith, root, home, monkeypatch):
    monkeypatch.setenv("PATH", "")
    write(
        home, {".codex/config.toml": '[mcp_servers.codepith]\ncommand = "/gone"', ".cursor/argv.json": "{}"}
    )
    codepith("install", "zed", "--scope", "project")
    found = {state.name: (state.installed, state.problems) for state in client_states(root) if state.found}
    problem = (
        f"{home / '.codex/config.toml'} names a command that is not there, /gone. Run: codepith install codex"
    )
    assert found == {
        "codex": (("user",), (f"{problem} --scope user",)),
        "cursor": ((), ()),
        "zed": (("project",), ()),
    }
    assert codepith("install")[1].splitlines()[2:4] == [
        "cursor          found",
        "zed             installed (project)",
    ]


def test_mistakes_are_explained(codepith):
    assert codepith("install", "emacs")[1].startswith(
        "No client is called 'emacs'. Choose from: claude-code,"
    )
    refusal = "Windsurf has no settings per project. Use --scope user.\n"
    assert codepith("install", "windsurf", "--scope", "project") == (2, refusal)


def test_the_registered_command_serves_with_no_path_variable(codepith, root, home):
    codepith("install", "claude-desktop")
    entry = parsed(settings_path(client_named("claude-desktop"), "user", root))["mcpServers"]["codepith"]
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello})
    environment = {**os.environ, "PATH": "" if sys.platform != "win32" else os.environ["PATH"]}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([entry["command"], *entry["args"]], cwd=home, env=environment, **pipes) as server:
        print(request, file=server.stdin, flush=True)
        assert json.loads(server.stdout.readline())["result"]["serverInfo"]["name"] == "codepith"


def test_installing_again_keeps_a_pinned_root_until_told_otherwise(codepith, root, home):
    def served(*words):
        codepith("install", "claude-code", *words)
        return parsed(home / ".claude.json")["mcpServers"]["codepith"]["args"][-3]

    assert [served("--pin"), served("--hook"), served("--no-pin")] == [str(root), str(root), "serve"]


@pytest.mark.parametrize(
    ("name", "file", "container", "entry"),
    [
        ("opencode", ".config/opencode/opencode.json", "mcp", {"type": "local", "command": ["CMD", "ARGS"]}),
        (
            "copilot",
            ".copilot/mcp-config.json",
            "mcpServers",
            {"type": "local", "tools": ["*"], "command": "CMD", "args": ["ARGS"]},
        ),
        ("kiro", ".kiro/settings/mcp.json", "mcpServers", {"command": "CMD", "args": ["ARGS"]}),
        ("amp", ".config/amp/settings.json", "amp.mcpServers", {"command": "CMD", "args": ["ARGS"]}),
        (
            "goose",
            ".config/goose/config.yaml",
            "extensions",
            {"name": "codepith", "description": "", "type": "stdio", "enabled": True, "timeout": 300}
            | {"cmd": "CMD", "args": ["ARGS"]},
        ),
    ],
)
def test_each_clients_own_shape(codepith, home, name, file, container, entry):
    codepith("install", name)
    command, *arguments = [*launcher(), "serve", "--profile", "core"]
    expected = json.dumps(entry).replace('"ARGS"', json.dumps(arguments)[1:-1])
    assert parsed(home / file) == {
        container: {"codepith": json.loads(expected.replace('"CMD"', json.dumps(command)))}
    }


@pytest.mark.parametrize(
    ("name", "file"),
    [("windsurf", ".config/devin/mcp_config.json"), ("opencode", ".config/opencode/opencode.jsonc")],
)
def test_the_file_in_use_is_the_one_written(codepith, home, name, file):
    write(home, {file: "{}", ".codeium/windsurf/mcp_config.json": "{}"})
    codepith("install", name)
    assert [path for path, content in files_under(home).items() if b"serve" in content] == [home / file]


@pytest.mark.parametrize(
    "content",
    [
        "",
        "A: 1  # note",
        "# note\nextensions:\nB: 2\n",
        "extensions: {}\n# note\n",
        "extensions: {other: {cmd: x}}\n# note\n",
        "extensions:\n    other:\n        text: |\n            a\n\n# note\nB: 2",
        "extensions:\r\n  codepith:\r\n    cmd: old\r\n    envs: {}\r\n  # note\r\n  other:\r\n    cmd:",
    ],
)
def test_every_way_to_write_a_yaml_table(codepith, home, content):
    path = home / ".config/goose/config.yaml"
    write(path.parent, {path.name: content.encode()})
    expected = parsed(path) or {}
    servers = {
        name: entry for name, entry in (expected.pop("extensions", 0) or {}).items() if name != "codepith"
    }
    assert codepith("install", "goose")[0] == 0
    assert "serve" in parsed(path)["extensions"]["codepith"]["args"]
    assert codepith("uninstall", "goose")[0] == 0
    assert parsed(path) == {**expected, "extensions": servers}
    assert path.read_text().count("# note") == content.count("# note")


@pytest.mark.parametrize("content", ["extensions: [a]", "token: hunter2: [", "{A: 1}"])
def test_yaml_that_cannot_be_edited_is_left_alone(codepith, home, content):
    write(home, {".config/goose/config.yaml": content})
    status, printed = codepith("install", "goose")
    assert (status, list(files_under(home).values())) == (2, [content.encode()])
    assert "Nothing was changed" in printed and "hunter2" not in printed


@pytest.mark.parametrize(
    ("files", "servers", "words", "tail"),
    [
        ({}, {}, [], ["--profile", "core"]),
        ({}, {}, ["--profile", "full"], ["--profile", "full"]),
        ({"codepith.toml": 'profile = "lean"'}, {}, [], []),
        ({".slimdex.json": "{}"}, {}, [], []),
        ({}, {"code": {"command": "npx", "args": ["slimdex-mcp"]}}, [], []),
        ({}, {"codepith": {"command": "old", "args": ["serve"]}}, [], []),
    ],
)
def test_a_new_entry_lists_the_core_tools_unless_something_says_otherwise(
    codepith, root, home, files, servers, words, tail
):
    write(root, files)
    write(home, {".claude.json": json.dumps({"mcpServers": servers})})
    codepith("install", "claude-code", *words)
    arguments = parsed(home / ".claude.json")["mcpServers"]["codepith"]["args"]
    assert arguments[arguments.index("serve") + 1 :] == tail


def test_installing_again_keeps_further_roots_and_a_choice_of_tools(codepith, root, home):
    ours = {"command": "old", "args": ["serve", str(root), "/b", "--profile=lean"], "tools": ["read_lines"]}
    write(home, {".copilot/mcp-config.json": json.dumps({"mcpServers": {"codepith": ours}})})
    codepith("install", "copilot")
    entry = parsed(home / ".copilot/mcp-config.json")["mcpServers"]["codepith"]
    assert entry["args"][-5:] == ["--path", str(root), "/b", "--profile", "lean"]
    assert entry["tools"] == ["read_lines"]


@pytest.mark.parametrize(
    ("name", "present", "written"),
    [
        ("claude-code", ["AGENTS.md"], "AGENTS.md"),
        ("claude-code", ["AGENTS.md", "CLAUDE.md"], "CLAUDE.md"),
        ("claude-code", [], "CLAUDE.md"),
        ("opencode", ["CLAUDE.md"], "CLAUDE.md"),
    ],
)
def test_guidance_never_hides_the_projects_own(codepith, root, name, present, written):
    write(root, dict.fromkeys(present, "# Rules\n"))
    codepith("install", name, "--guidance", "--scope", "project")
    assert {path.name for path in root.glob("*.md")} == {*present, written}
    assert GUIDANCE in (root / written).read_text()


def test_a_file_of_servers_keeps_its_table(codepith, root):
    for action in ("install", "uninstall"):
        codepith(action, "claude-code", "--scope", "project")
    assert parsed(root / ".mcp.json") == {"mcpServers": {}}
