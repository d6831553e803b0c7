"""Plans copying the Agent Skill, which teaches the terminal commands, to where clients look for skills."""

from pathlib import Path

from codepith.clients.catalog import Client, Host
from codepith.clients.change import Change, read, within
from codepith.clients.registration import Scope

SKILL = Path(__file__).parent / "skills/codepith/SKILL.md"
_PLACE = "skills/codepith/SKILL.md"


def skill_path(client: Client | None, scope: Scope, host: Host, root: Path) -> Path:
    folder = client.skills_parent if client else ".agents"
    if scope == "project":
        return within(root, f"{folder}/{_PLACE}")
    return (host.claude_folder if folder == ".claude" else host.home / folder) / _PLACE


def plan_skill(path: Path) -> Change:
    return Change("the skill", read(path), SKILL.read_text("utf-8"))


def plan_skill_removal(path: Path) -> Change:
    file = read(path)
    return Change("the skill", file, file.text if file.raw is None else None)
