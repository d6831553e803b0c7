"""What a client is told about the server: its instructions and its tools."""

from typing import Any

from codepith.tools.parameters import schema_of
from codepith.tools.table import Effect, Tool, all_tools

_READING = (
    "codepith returns only the code that matters, always fresh from disk. Prefer it to grep and to reading files "
    "whole.\n"
    "Start with brief. For a question about the code, context_pack. To locate: code_search (meaning), search_code "
    "(exact text). To read: get_file_skeleton, then get_symbol_context (several names at once) or read_lines. "
    "Before a change: get_context or find_references; hits under `possible` are guesses."
)
_WRITING = "To edit: replace_symbol (send only the new code, with the hash you read) or rename_symbol."
_CLOSING = (
    "Afterwards, changed_files shows what broke. Keep lasting conclusions with memory_save.\n"
    "Name a symbol as name, Class.method or path:Class.method. pathPrefix narrows to a folder."
)


def offered_tools(*, read_only: bool) -> list[Tool]:
    return [tool for tool in all_tools() if not (read_only and tool.effect is Effect.WRITES_SOURCE)]


def listed_tools(profile: str, *, read_only: bool) -> list[dict[str, Any]]:
    return [_describe(tool) for tool in offered_tools(read_only=read_only) if tool.lean or profile == "full"]


def instructions(profile: str, *, read_only: bool) -> str:
    text = " ".join([_READING, *[_WRITING] * (not read_only), _CLOSING])
    if profile == "full":
        return text
    unlisted = ", ".join(_call_form(tool) for tool in offered_tools(read_only=read_only) if not tool.lean)
    return f"{text}\nMore tools, through batch: {unlisted}."


def _call_form(tool: Tool) -> str:
    required = schema_of(tool.arguments).get("required")
    return f"{tool.name}({', '.join(required)})" if required else tool.name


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
