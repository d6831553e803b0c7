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
    "code_search": Abridged("Find code by meaning.", "query", {"query": "A question, task or trace"}),
    "search_code": Abridged(
        "grep. Source first, with each match's function.",
        "pattern regex ignoreCase glob before after",
        {"glob": "As a.py or !tests"},
    ),
    "get_symbol_context": Abridged(
        "Read functions, with their callers. A file gives its outline.",
        "names focus",
        {"names": "f, Class.f, file:line, file, or a URL", "focus": "Only statements with these words"},
    ),
    "read_lines": Abridged("Read ranges.", "ranges", {"ranges": "file:10-20,40-45"}),
    "find_references": Abridged("Uses of a symbol, without namesakes.", "name"),
    "replace_symbol": Abridged(
        "Edit, and be told what broke. Send only body, one patch for all files:\n"
        "HASH:12-14\n+replaces those lines as read, or with no + deletes. Lines need the HASH\n"
        "20+\n+goes after line 20, same file\n"
        "FILE\n-a few words, unique (FILE:all for every one)\n+their replacement\n"
        "FILE:import\n+added if missing\n"
        "FILE:new\n+a new file",
        "body path old new",
    ),
    "batch": Abridged(
        "Other tools: rename_symbol(name,newName), move_symbol(name,to), undo_edit, changed_files, "
        "find_tests(name), history(name), memory_save(text), memory_search(query).",
        "calls calls.tool calls.args",
    ),
}


def listed_names(profile: str, read_only: bool = False) -> set[str]:
    offered = [tool for tool in all_tools() if not (read_only and tool.effect is Effect.WRITES_SOURCE)]
    if profile == "core":
        return {tool.name for tool in offered} & CORE.keys()
    return {tool.name for tool in offered if tool.lean or profile == "full"}
