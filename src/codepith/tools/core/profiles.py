"""Which tools a client is shown. Every tool can be called in every profile."""

from collections.abc import Mapping
from typing import NamedTuple

from codepith.tools.core.table import Effect, all_tools

PROFILES = ("core", "lean", "full")


class Abridged(NamedTuple):
    """A tool as `core` lists it. The arguments that are left out still work."""

    description: str
    arguments: str  # Their names. Those of a list's items are written `edits.path`.
    notes: Mapping[str, str] = {}  # By argument.


# An agent pays for these in every conversation, so each word must change what it does.
CORE = {
    "code_search": Abridged(
        "Find code by meaning, when you know no exact name. Paste the task or trace.", "query limit"
    ),
    "search_code": Abridged(
        "grep. Names each match's function; source first.",
        "pattern regex ignoreCase glob before after filesOnly",
    ),
    "get_symbol_context": Abridged(
        "Read functions by name, with their callers. Also routes and libraries.",
        "names focus",
        {"names": "f, Class.f, file:f or file:line", "focus": "Only lines near these words"},
    ),
    "read_lines": Abridged("Read ranges of files.", "ranges", {"ranges": "file:10-20,40-45"}),
    "find_references": Abridged("Uses of a symbol, without its namesakes.", "name"),
    "replace_symbol": Abridged(
        "Edit files, all or nothing; reports what broke. Cheapest: the file's hash (no path), start, end, new. "
        "Numbers are as read; hash carries on; end=start-1 inserts. Or path, old, new.",
        "edits edits.hash edits.start edits.end edits.new edits.path edits.old edits.all edits.imports",
    ),
    "batch": Abridged(
        "Other tools: rename_symbol(name,newName), move_symbol(name|path,to), undo_edit, changed_files, "
        "find_tests(name), history(name), get_file_skeleton(path), memory_save(text), memory_search(query).",
        "calls calls.tool calls.args",
    ),
}


def listed_names(profile: str, read_only: bool = False) -> set[str]:
    offered = [tool for tool in all_tools() if not (read_only and tool.effect is Effect.WRITES_SOURCE)]
    if profile == "core":
        return {tool.name for tool in offered} & CORE.keys()
    return {tool.name for tool in offered if tool.lean or profile == "full"}
