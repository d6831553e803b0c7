"""What a client is told about the server: its instructions and its tools."""

import re
from typing import Any

from codepith.tools.core.parameters import schema_of
from codepith.tools.core.table import Effect, Tool, all_tools, tool_names

_READING = (
    "codepith returns only the code that matters, always fresh from disk. Prefer it to grep and to reading files "
    "whole.\n"
    "Start with brief. For a question about the code, context_pack. To locate: code_search (meaning), search_code "
    "(exact text), repo_map. To read: get_file_skeleton, then get_symbol_context (several names at once) or "
    "read_lines. Before a change: get_context or find_references; hits under `possible` are guesses."
)
_WRITING = (
    "To edit: replace_symbol (send only the new code, with the hash you read), "
    "rename_symbol, move_symbol, undo_edit."
)
_CLOSING = (
    "Afterwards, changed_files shows what broke. Keep lasting conclusions with memory_save; memory_search finds them.\n"
    "Name a symbol as name, Class.method or path:Class.method. pathPrefix narrows to a folder."
)
_UNLISTED = "More tools, through batch. Most take name, path or query, and a wrong call lists the arguments:"


def listed_tools(profile: str, *, read_only: bool) -> list[dict[str, Any]]:
    offered = [tool for tool in all_tools() if not (read_only and tool.effect is Effect.WRITES_SOURCE)]
    return [_describe(tool) for tool in offered if tool.lean or profile == "full"]


def instructions(profile: str, *, read_only: bool) -> str:
    """Part of the handshake, so it imports no tool. The lean tools are those that the workflow names."""
    text = " ".join([_READING, *[_WRITING] * (not read_only), _CLOSING])
    if profile == "full":
        return text
    taught = set(re.findall(r"\w+", " ".join([_READING, _WRITING, _CLOSING, _UNLISTED])))
    return f"{text}\n{_UNLISTED} {', '.join(name for name in tool_names() if name not in taught)}."


def _describe(tool: Tool) -> dict[str, Any]:
    hints = {"readOnlyHint": tool.effect is Effect.READS}
    if tool.effect is not Effect.READS:  # The protocol gives this hint no meaning on a read-only tool.
        hints["destructiveHint"] = tool.effect is not Effect.STORES
    return {
        "name": tool.name,
        "description": tool.description,
        "inputSchema": schema_of(tool.arguments),
        "annotations": hints,
    }
