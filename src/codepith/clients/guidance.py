"""A short block for an agent's instruction file, between marks so that it can be renewed or removed."""

import re
from pathlib import Path

from codepith.clients.catalog import Client, Host
from codepith.clients.change import Change, UserFile, read, refusal, within
from codepith.clients.registration import Scope

_BEGIN, _END = "<!-- codepith:begin -->", "<!-- codepith:end -->"

GUIDANCE = f"""{_BEGIN}
## Working with codepith

- Start with `brief`. Check a note marked `stale` before you rely on it.
- Find code by meaning with `code_search`, by exact text with `search_code`, a whole topic with `context_pack`.
- Read `get_file_skeleton`, then `get_symbol_context`, instead of whole files.
- Before changing a symbol, ask `find_references`. Hits under `possible` are guesses.
- Rewrite with `replace_symbol`, rename with `rename_symbol`, and review with `changed_files`.
- Keep decisions and traps with `memory_save`. Name the symbols and files that they are about.
{_END}"""


def guidance_path(client: Client | None, scope: Scope, host: Host, root: Path) -> Path:
    """The user's own file if the client has one, else the project's."""
    if client and scope == "user" and client.user_guidance_folder:
        return client.user_guidance_folder(host) / client.guidance_file
    return within(root, client.guidance_file if client else "AGENTS.md")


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
