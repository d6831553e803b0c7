"""A short block for an agent's instruction file, between marks so that it can be renewed or removed."""

import os
import re
from pathlib import Path

from codepith.clients.catalog import Client, Host
from codepith.clients.change import Change, UserFile, read, refusal, within
from codepith.clients.registration import Scope

_BEGIN, _END = "<!-- codepith:begin -->", "<!-- codepith:end -->"

# Clients with different profiles can share one file, so this names only the tools that every profile lists.
GUIDANCE = f"""{_BEGIN}
## Working with codepith

- Find code by meaning with `code_search`, and by exact text with `search_code`.
- Read functions by name with `get_symbol_context`, and ranges with `read_lines`, instead of whole files.
- Before changing a symbol, ask `find_references`. Hits under `possible` are guesses.
- Edit with `replace_symbol`, which reports what the edit broke.
- `batch` reaches the other tools, which find tests, review a diff and keep notes between conversations.
- In another git worktree, pass its path as `project`.
{_END}"""


def guidance_path(client: Client | None, scope: Scope, host: Host, root: Path) -> Path:
    """The user's own file if the client has one, else the project's.

    That is the one which the client reads today: a new CLAUDE.md would hide the project's AGENTS.md.
    """
    names = client.guidance_files if client else ("AGENTS.md",)
    if client and scope == "user" and client.user_guidance_folder:
        return client.user_guidance_folder(host) / names[0]
    return within(root, next((name for name in names if os.path.lexists(root / name)), names[0]))


def plan_guidance(path: Path) -> Change:
    file = read(path)
    newline = "\r\n" if "\r\n" in file.text else "\n"
    block = GUIDANCE.replace("\n", newline)
    if span := _block_span(file):
        return Change("the guidance", file, file.text[: span[0]] + block + file.text[span[1] :])
    return Change("the guidance", file, file.text + (newline if file.text else "") + block + newline)


def plan_guidance_removal(path: Path) -> Change:
    file = read(path)
    span = _block_span(file)
    if span is None:
        return Change("the guidance", file, file.text)
    before, after = file.text[: span[0]], re.sub(r"\A\r?\n", "", file.text[span[1] :])
    if not after or before.endswith(("\n\n", "\n\r\n")):
        before = re.sub(r"\r?\n\Z", "", before)
    text = before + after
    return Change("the guidance", file, text if text or path.is_symlink() else None)


def _block_span(file: UserFile) -> tuple[int, int] | None:
    marks = list(re.finditer(f"^(?:{_BEGIN}|{_END})", file.text, re.MULTILINE))
    if not marks:
        return None
    if [mark[0] for mark in marks] != [_BEGIN, _END]:
        raise refusal(file.path, f"should have one {_BEGIN} and one {_END} after it")
    return marks[0].start(), marks[1].end()
