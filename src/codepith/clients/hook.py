"""The PreToolUse hook: `python -m codepith.clients.hook`. It advises, and never decides.

It runs before every read and edit, so nothing of ours is imported until a call looks worth a remark.
"""

import json
import os
import sys

LARGE_FILE_BYTES = 12_000
MAX_FILE_BYTES = 2_000_000
WHOLE_READ_LINES = 500  # A range this long is as good as the whole file.
RESENT_SYMBOL_LINES = 5  # Resending less costs no more than this advice.

# Claude Code's names, then VS Code's.
_READS = ("Read", "read_file")
_EDITS = ("Edit", "MultiEdit", "replace_string_in_file")


def advice(event: dict[str, object]) -> str:
    arguments = event.get("tool_input")
    if not isinstance(arguments, dict):
        return ""
    path = arguments.get("file_path") or arguments.get("filePath")
    if not isinstance(path, str):
        return ""
    path = os.path.join(str(event.get("cwd") or ""), path)
    if not os.path.isfile(path) or (size := os.path.getsize(path)) > MAX_FILE_BYTES:
        return ""
    if event.get("tool_name") in _READS and size >= LARGE_FILE_BYTES:
        lines = arguments.get("limit") or arguments.get("endLine", 0) + 1 - arguments.get("startLine", 1)
        is_range = int(lines) < WHOLE_READ_LINES if lines else int(arguments.get("offset") or 0) > 1
        return "" if is_range else _advise_on_read(path)
    if event.get("tool_name") in _EDITS:
        edits = arguments.get("edits") or [arguments]
        resent = [edit.get("old_string") or edit.get("oldString") or "" for edit in edits]
        resent = [old for old in resent if old.count("\n") + 1 >= RESENT_SYMBOL_LINES]
        return _advise_on_edit(path, resent) if resent else ""
    return ""


def _code_in(path: str) -> tuple[bytes, str]:
    """The file's clean text and its language, which is empty unless it is code."""
    from codepith.syntax.registry import detect_language, language_named
    from codepith.workspace.text import decode

    with open(path, "rb") as stream:
        text = decode(stream.read()).text
    language = language_named(detect_language(os.path.basename(path), text))
    return text, language.name if language and language.is_code else ""


def _advise_on_read(path: str) -> str:
    text, language = _code_in(path)
    if not language:
        return ""
    return (
        f"{os.path.basename(path)} has {len(text.splitlines()):,} lines. codepith's get_symbol_context reads "
        "just the functions that you name, and search_code finds them, in far fewer tokens."
    )


def _advise_on_edit(path: str, resent: list[str]) -> str:
    text, language = _code_in(path)
    if not language:
        return ""
    from codepith.model import NOT_INDEXED, File
    from codepith.syntax.extract import extract_symbols

    symbols = extract_symbols(File(NOT_INDEXED, path, language), text)
    for old in resent:
        wanted = old.replace("\r\n", "\n").encode()
        start = text.find(wanted)
        for symbol in symbols if start >= 0 else ():
            is_whole = start <= symbol.start and symbol.end <= start + len(wanted)
            if is_whole and symbol.end_line - symbol.start_line + 1 >= RESENT_SYMBOL_LINES:
                return (
                    f"This edit resends all of {symbol.qualified} only to locate it. codepith's "
                    "replace_symbol takes just the new lines, and checks them."
                )
    return ""


def main() -> None:
    try:
        remark = advice(json.loads(sys.stdin.buffer.read()))
    except Exception as error:  # Whatever went wrong, the agent's own call must go ahead.
        print(f"codepith hook: no advice ({error!r})", file=sys.stderr)
        return
    if remark:
        # No permissionDecision: "allow" would skip the user's own permission prompt.
        print(
            json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": remark}})
        )


if __name__ == "__main__":
    main()
