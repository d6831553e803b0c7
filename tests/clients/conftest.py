import pytest

CLIENT_VARIABLES = (
    "APPDATA LOCALAPPDATA XDG_CONFIG_HOME CLAUDE_CONFIG_DIR CODEX_HOME GEMINI_CLI_HOME "
    "CLINE_DIR CLINE_DATA_DIR CLINE_MCP_SETTINGS_PATH COPILOT_HOME AMP_SETTINGS_FILE"
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test here may reach the developer's own clients."""
    folder = tmp_path.resolve() / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    for name in CLIENT_VARIABLES.split():
        monkeypatch.delenv(name, raising=False)
    return folder
