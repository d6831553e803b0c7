"""What each agent must do after `codepith install`. A check yields its faults."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.client import CODEPITH
from benchmarks.clients_model import Model, ToolCall, scripted_model
from benchmarks.clients_sandbox import Sandbox

_CHECKOUT = Path(__file__).parents[1]
_SEARCH = {"pattern": "sum("}
_FOUND = "cart.py:2"
_ADVICE = "big.py has 2,000 lines"


def _listing_faults(box: Sandbox, client: str, sign: str, *command: str, **variables: str) -> Iterator[str]:
    for scope in ("user", "project"):
        box.run(*CODEPITH, "install", client, "--scope", scope)
        listing = box.run(box.program(client), *command, **variables)
        if not any("codepith" in line and sign in line for line in listing.splitlines()):
            yield f"with {scope} scope: {listing}"
        box.run(*CODEPITH, "uninstall", client, "--scope", scope)
    if "codepith" in (listing := box.run(box.program(client), *command, **variables)):
        yield f"after uninstall: {listing}"


def _untold(model: Model, *texts: str) -> Iterator[str]:
    for text in texts:
        if not model.was_told(text):
            yield f"the model was not told {text!r}: {model.requests[-1][:1500] if model.requests else 'no request'}"


def _big_file(box: Sandbox) -> str:
    (box.root / "big.py").write_text("".join(f"def f{n}():\n    return 'body{n}'\n" for n in range(1000)))
    return str(box.root / "big.py")


def gemini(box: Sandbox) -> Iterator[str]:
    """Says Connected, in both scopes."""
    return _listing_faults(box, "gemini", "Connected", "mcp", "list", GEMINI_CLI_TRUST_WORKSPACE="true")


def opencode(box: Sandbox) -> Iterator[str]:
    """Says connected, in both scopes."""
    return _listing_faults(box, "opencode", "connected", "mcp", "list")


def amp(box: Sandbox) -> Iterator[str]:
    """Says connected."""
    box.run(*CODEPITH, "install", "amp")
    with scripted_model() as model:  # Stands in for its service, of which it asks the account's servers.
        listing = box.run(box.program("amp"), "mcp", "doctor", AMP_URL=model.address, AMP_API_KEY="none")
    if not any("codepith" in line and "connected" in line for line in listing.splitlines()):
        yield listing


def _run_claude(box: Sandbox, model: Model, *options: str) -> str:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [box.program("claude"), "-p", "Go.", "--output-format", "stream-json", "--verbose", *options]
    return box.run(
        *command,
        ANTHROPIC_BASE_URL=model.address,
        ANTHROPIC_API_KEY="none",
        PATH=path,
        MCP_CONNECTION_NONBLOCKING="false",
    )


def claude_code(box: Sandbox) -> Iterator[str]:
    """Says connected, calls a tool, runs the hook, and still reads AGENTS.md."""
    (box.root / "AGENTS.md").write_text("Prices are in florins.\n")
    box.run(*CODEPITH, "install", "claude-code", "--hook")
    box.run(*CODEPITH, "install", "claude-code", "--guidance", "--scope", "project")
    box.run(*CODEPITH, "uninstall", "claude-code", "--scope", "project")
    calls = ToolCall("mcp__codepith__search_code", _SEARCH), ToolCall("Read", {"file_path": _big_file(box)})
    with scripted_model(*calls) as model:
        events = _run_claude(box, model, "--allowedTools", "mcp__codepith")
    # `claude mcp list` starts no server in a folder that no person has trusted.
    if '"name":"codepith","status":"connected"' not in events:
        yield events[:1500]
    yield from _untold(model, _FOUND, _ADVICE, "body999", "Prices are in florins", "Working with codepith")


def worktree(box: Sandbox) -> Iterator[str]:
    """After Claude Code enters a worktree, an edit that names no project lands there."""
    box.run(*CODEPITH, "install", "claude-code")
    calls = (
        ToolCall("mcp__codepith__search_code", _SEARCH),
        ToolCall("EnterWorktree", {"name": "fix"}),
        ToolCall("mcp__codepith__replace_symbol", {"body": "cart.py\n-sum(\n+max("}),
    )
    with scripted_model(*calls) as model:
        _run_claude(box, model, "--allowedTools", "mcp__codepith", "EnterWorktree")
    edited = [path.parent.name for path in box.root.rglob("cart.py") if "max(" in path.read_text()]
    if edited != ["fix"]:
        yield f"the edit landed in {edited}"


def plugin(box: Sandbox) -> Iterator[str]:
    """Claude Code validates and installs it, calls a tool through it, and finds the skill."""
    for words in (
        ["validate", _CHECKOUT],
        ["marketplace", "add", _CHECKOUT],
        ["install", "codepith@codepith"],
    ):
        box.run(box.program("claude"), "plugin", *words)
    box.run(*CODEPITH, "skill", "install", "--client", "claude-code")
    with scripted_model(ToolCall("mcp__plugin_codepith_codepith__search_code", _SEARCH)) as model:
        _run_claude(box, model, "--allowedTools", "mcp__plugin_codepith_codepith")
    yield from _untold(model, _FOUND, "with the codepith command")


def copilot(box: Sandbox) -> Iterator[str]:
    """Calls a tool in both scopes, finds the skill, and is not blocked by either form of the hook."""
    box.run(*CODEPITH, "skill", "install")
    calls = (
        ToolCall("codepith-search_code", _SEARCH),
        ToolCall("view", {"path": _big_file(box), "view_range": [1, 9]}),
    )
    for scope, hook in (("user", "vscode"), ("project", "claude-code")):
        box.run(*CODEPITH, "install", "copilot", "--scope", scope)
        box.run(*CODEPITH, "hook", "install", "--client", hook, "--scope", scope)
        with scripted_model(*calls) as model:
            provider = {"COPILOT_PROVIDER_BASE_URL": model.address, "COPILOT_PROVIDER_TYPE": "anthropic"}
            provider |= {"COPILOT_MODEL": "claude-sonnet-4", "COPILOT_ALLOW_ALL": "true"}
            box.run(box.program("copilot"), "-p", "Go.", **provider)
        yield from _untold(model, _FOUND, "body3", "with the codepith command")
        box.run(*CODEPITH, "uninstall", "copilot", "--scope", scope)
        box.run(*CODEPITH, "hook", "uninstall", "--client", hook, "--scope", scope)


def codex(box: Sandbox) -> Iterator[str]:
    """Calls a tool, and saves a note without asking for approval."""
    box.run(*CODEPITH, "install", "codex", "--profile", "lean")
    calls = [("search_code", _SEARCH), ("memory_save", {"text": "total() skips tax."})]
    with scripted_model(*(ToolCall(*call, "mcp__codepith") for call in calls)) as model:
        provider = f'model_providers.scripted={{name="scripted", base_url="{model.address}"}}'
        settings = [
            provider,
            "model_provider=scripted",
            "model=scripted",
            "mcp_servers.codepith.required=true",
        ]
        box.run(box.program("codex"), "exec", *(word for each in settings for word in ("-c", each)), "Go.")
    yield from _untold(model, _FOUND, "tied to cart.py:total")


AGENTS = {
    each.__name__.replace("_", "-"): each
    for each in (gemini, opencode, claude_code, worktree, plugin, codex, copilot, amp)
}
