"""Has real clients call every tool, and real agents connect after `codepith install`. Exits 1 on a failure.

    npm install --prefix DIR @modelcontextprotocol/inspector@0.15.0 @modelcontextprotocol/sdk @google/gemini-cli \\
        opencode-ai @anthropic-ai/claude-code @openai/codex @github/copilot @sourcegraph/amp
    python -m benchmarks.clients DIR/node_modules

No check needs an account or the network. An agent that needs a model gets a scripted one, on this machine.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from benchmarks.client import CODEPITH
from benchmarks.clients_agents import AGENTS
from benchmarks.clients_sandbox import Sandbox, sandbox
from codepith.tools.core.table import tool_names

NEW_BODY = "def total(prices):\n    return round(sum(prices))"

# In order: each tool, its arguments, and text that its reply must hold.
CALLS: list[tuple[str, dict[str, Any], str]] = [
    ("index_repo", {"force": True}, "4 files"),
    ("code_search_reindex", {"forceFull": True}, "4 files"),
    ("code_search_status", {}, "READY"),
    ("code_search", {"query": "sum of prices", "limit": 3, "codeOnly": True}, "cart.py:1-2"),
    ("search_intent", {"query": "checkout"}, "pay.py:4"),
    ("search_code", {"pattern": "su[m]", "regex": True}, "cart.py:2:12"),
    ("find_definition", {"name": "total"}, "cart.py:1:5"),
    ("search_symbols", {"query": "tot"}, "cart.py:1:5"),
    ("repo_map", {"depth": 1}, "4 files"),
    ("outline_file", {"path": "pay.py"}, "checkout"),
    ("get_file_skeleton", {"path": "pay.py"}, "def checkout(prices)"),
    ("read_lines", {"path": "cart.py", "start": 2, "end": 2}, "2:     return sum(prices)"),
    ("get_symbol_context", {"names": ["total", "checkout"]}, "note aaaa1111"),
    ("context_pack", {"query": "checkout", "budget": 2000}, "5:     return total(prices)"),
    ("find_references", {"name": "total"}, "pay.py:5:12"),
    ("get_context", {"name": "total", "include": ["callers", "body"]}, "pay.py:5"),
    ("find_tests", {"name": "total"}, "test_pay.py:"),
    ("impact", {"name": "total"}, "checkout"),
    ("call_path", {"source": "test_checkout", "target": "total"}, "pay.py:5"),
    ("dep_graph", {"mode": "dependents", "target": "cart.py"}, "pay.py"),
    ("history", {"name": "total"}, "Open the shop"),
    ("replace_symbol", {"edits": [{"name": "total", "body": NEW_BODY}]}, "cart.py:1-2"),
    ("changed_files", {}, "total"),
    ("snapshot", {}, "1 "),
    ("undo_edit", {}, "cart.py"),
    ("rename_symbol", {"name": "total", "newName": "subtotal"}, "subtotal"),
    ("move_symbol", {"name": "subtotal", "to": "sums.py", "dryRun": True}, "sums.py"),
    ("memory_save", {"text": "subtotal() skips tax.", "tags": ["billing"]}, "tied to cart.py:subtotal"),
    ("memory_search", {"query": "tax", "tag": "billing"}, "current [billing]"),
    ("memory_list", {"full": True}, "stale (checkout changed)"),
    ("memory_get", {"ids": ["aaaa1111"]}, "checkout() is idempotent."),
    ("memory_delete", {"id": "aaaa1111"}, "deleted aaaa1111"),
    ("digest_save", {"text": "Carts, then payment.", "covers": ["cart.py"]}, "covering 1 file"),
    ("digest_get", {}, "cart.py unchanged"),
    ("recap", {"limit": 100}, "edited files: "),
    ("brief", {"detail": "full"}, "subtotal() skips tax."),
    ("batch", {"calls": [{"tool": "find_definition", "args": {"name": "checkout"}}]}, "pay.py:4:5"),
    ("stats", {}, "read_lines: 1 call"),
    ("install_hook", {"scope": "local"}, "hook install --scope local"),
]


def through_sdk(box: Sandbox) -> tuple[list[Any], list[Any]]:
    calls = [[name, arguments] for name, arguments, _ in CALLS]
    plan = {
        "modules": str(box.modules),
        "command": CODEPITH[0],
        "args": [*CODEPITH[1:], "serve", "--profile", "full"],
        "calls": calls,
    }
    reply = json.loads(box.run("node", Path(__file__).with_name("clients_sdk.mjs"), stdin=json.dumps(plan)))
    return reply["tools"], reply["results"]


def through_inspector(box: Sandbox) -> tuple[list[Any], list[Any]]:
    """It starts a server for each call, and sends every argument as a string."""
    server = Path(sys.executable).with_name("codepith")
    inspector = ["node", box.modules / "@modelcontextprotocol/inspector/cli/build/index.js", server, "serve"]
    results: list[Any] = []
    for name, arguments, _ in CALLS:
        if name == "undo_edit":  # A new connection has no last edit.
            edited = next(
                result for (tool, *_), result in zip(CALLS, results, strict=False) if tool == "replace_symbol"
            )
            arguments = {"id": edited["content"][0]["text"].rpartition("undo=")[2].split()[0]}
        pairs = [
            f"{key}={value if isinstance(value, str) else json.dumps(value)}"
            for key, value in arguments.items()
        ]
        options = ["--method", "tools/call", "--tool-name", name, *(["--tool-arg", *pairs] if pairs else [])]
        results.append(json.loads(box.run(*inspector, *options)))
    return json.loads(box.run(*inspector, "--method", "tools/list", CODEPITH_PROFILE="full"))[
        "tools"
    ], results


def faults_in(tools: list[Any], results: list[Any]) -> list[str]:
    listed, called = ({tool["name"] for tool in tools}, {name for name, _, _ in CALLS})
    faults = [f"{name} is not listed" for name in set(tool_names()) - listed]
    faults += [f"{name} has no call in this script" for name in listed - called]
    for (name, _, expected), result in zip(CALLS, results, strict=True):
        text = result["content"][0]["text"]
        if result.get("isError") or expected not in text:
            faults.append(f"{name} should give {expected!r}, but gave: {text[:300]}")
    return faults


def report(check: str, faults: list[str]) -> bool:
    print(f"{check}: {'FAILED' if faults else 'ok'}", *faults, sep="\n  ", flush=True)
    return not faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("modules", type=Path)
    checks = ["sdk", "inspector", *AGENTS]
    parser.add_argument("--only", nargs="+", choices=checks, default=checks)
    options = parser.parse_args()
    passed = []
    for name, through in {"sdk": through_sdk, "inspector": through_inspector}.items():
        if name in options.only:
            with sandbox(options.modules.resolve()) as box:
                passed.append(report(f"{name} lists and calls {len(CALLS)} tools", faults_in(*through(box))))
    for name, check in AGENTS.items():
        if name in options.only:
            with sandbox(options.modules.resolve()) as box:
                passed.append(report(f"{name}: {check.__doc__.rstrip('.')}", list(check(box))))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
