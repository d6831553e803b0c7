"""What a client is told about the server: its instructions and its tools."""

import re
from typing import Any

from codepith.tools.core.parameters import schema_of
from codepith.tools.core.profiles import CORE, Abridged, listed_names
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
_CORE = (
    "Cheaper than grep, cat and sed if you ask narrowly. Locate first: search_code with no context, or code_search. "
    "Then read only what you will change: a few lines, or a function with focus. In reads and patches, an existing "
    "file's unique ending will do for its path."
)
_CORE_WRITING = "Make every edit with replace_symbol, even of one word: sed fails silently."
_WRITERS = re.compile(r"rename_symbol.*undo_edit, ")
_PROJECT = "In a git worktree, pass its path as project."
_UNLISTED = "More tools, through batch. Most take name, path or query, and a wrong call lists the arguments:"


def listed_tools(profile: str, *, read_only: bool) -> list[dict[str, Any]]:
    names = listed_names(profile, read_only)
    tools = [tool for tool in all_tools() if tool.name in names]
    if profile == "core":
        return [_abridge(tool, CORE[tool.name], read_only) for tool in tools]
    return [_describe(tool, tool.effect) for tool in tools]


def instructions(profile: str, *, read_only: bool) -> str:
    """Part of the handshake, so it imports no tool. The lean tools are those that the workflow names."""
    if profile == "core":
        return f"{_CORE} {'This server is read-only.' if read_only else _CORE_WRITING} {_PROJECT}"
    text = " ".join([_READING, *[_WRITING] * (not read_only), _CLOSING, _PROJECT])
    if profile == "full":
        return text
    taught = set(re.findall(r"\w+", " ".join([_READING, _WRITING, _CLOSING, _UNLISTED])))
    return f"{text}\n{_UNLISTED} {', '.join(name for name in tool_names() if name not in taught)}."


def _describe(tool: Tool, effect: Effect) -> dict[str, Any]:
    hints = {"readOnlyHint": effect is Effect.READS}
    if effect is not Effect.READS:
        # Codex asks before every call of a writing tool that may reach outside.
        hints |= {"destructiveHint": effect is not Effect.STORES, "openWorldHint": False}
    schema = schema_of(tool.arguments)
    schema["properties"]["project"] = {"type": "string"}
    return {"name": tool.name, "description": tool.description, "inputSchema": schema, "annotations": hints}


def _abridge(tool: Tool, abridged: Abridged, read_only: bool) -> dict[str, Any]:
    """Here `batch` is the way to the other tools that write, and its hints say so."""
    whole = _describe(tool, Effect.WRITES_SOURCE if tool.runs_others and not read_only else tool.effect)
    return whole | {
        "description": _WRITERS.sub("", abridged.description) if read_only else abridged.description,
        "inputSchema": _abridge_schema(whole["inputSchema"], abridged, ""),
        "_meta": {"anthropic/alwaysLoad": True},
    }


def _abridge_schema(schema: dict[str, Any], abridged: Abridged, prefix: str) -> dict[str, Any]:
    kept = {}
    for name, member in schema["properties"].items():
        if prefix + name in (*abridged.arguments.split(), "project"):
            description = member.pop("description", "")
            if "properties" in member.get("items", ()):
                member["items"] = _abridge_schema(member["items"], abridged, f"{name}.")
            note = abridged.notes.get(prefix + name, description * (name in schema.get("required", ())))
            kept[name] = member | {"description": note} if note else member
    return schema | {"properties": kept}
