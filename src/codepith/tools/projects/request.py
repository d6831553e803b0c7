"""What a call's arguments say about its project."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from codepith.errors import UserError
from codepith.tools.core.arguments import from_json, spelling

# Arguments that may start with a path, as `name` does in `path:Class.method`. Any other may hold mere text.
PLACES = frozenset(
    {"path", "pathprefix", "pathfilter", "glob", "ranges", "covers", "scope", "root", "to"}
    | {"name", "names", "source", "target", "after", "before"}
)
_NESTING = frozenset({"edits", "calls", "args"})
# A body that has one of these is code, and no patch.
_TARGETS = frozenset({"name", "line", "create", "after", "before"})


@dataclass
class Request:
    """A call, with what it names at any depth: in its `edits` or patch, and in the calls of a `batch`."""

    tool: str
    arguments: dict[str, Any] = field(default_factory=dict)  # Without `project`.
    tools: list[str] = field(default_factory=list)
    projects: list[str] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)  # Only absolute ones.
    tokens: list[str] = field(default_factory=list)  # Hashes and ids, which some earlier reply gave.
    unplaced: list[str] = field(default_factory=list)  # The tools of a batch's calls that name no place.

    @classmethod
    def read(cls, tool: str, given: Mapping[str, Any]) -> "Request":
        request = cls(tool, tools=[tool])
        request.arguments = request._take(given)
        is_placed = any(spelling(str(name)) == "project" and value for name, value in given.items())
        for step in () if is_placed else _steps(given):
            alone = cls(tool)
            alone._take(step)
            request.unplaced += () if alone.names_a_place else alone.tools
        return request

    @property
    def names_a_place(self) -> bool:
        return bool(self.projects or self.paths)

    def _take(self, given: Any) -> Any:
        if isinstance(given, list | tuple):
            return [self._take(from_json(each, "{")) for each in given]
        if not isinstance(given, Mapping):
            return given
        kept = {}
        for name, value in given.items():
            key = spelling(str(name))
            if key != "project":
                kept[name] = self._take(from_json(value, "[{")) if key in _NESTING else value
            if value and key not in _NESTING:
                self._note(key, value)
        in_use = {spelling(str(name)): value for name, value in given.items() if value}
        if isinstance(in_use.get("body"), str) and _TARGETS.isdisjoint(in_use):
            self._note_patch(in_use["body"])
        return kept

    def _note_patch(self, body: str) -> None:
        from codepith.tools.render.patches import edits_in

        with suppress(UserError):  # The tool will say what is wrong with it.
            for edit in edits_in(body):
                if edit.hash and not os.path.isabs(edit.path):
                    self._note("hash", edit.hash)
                else:
                    self._note("path", edit.path)

    def _note(self, key: str, value: Any) -> None:
        if key in PLACES:
            items = from_json(value, "[")
            self.paths += filter(
                os.path.isabs, map(str, items if isinstance(items, list | tuple) else [items])
            )
        elif key == "project" and str(value).strip():
            self.projects.append(str(value).strip())
        elif key in ("hash", "id"):
            self.tokens.append(str(value).strip().rpartition("=")[2])
        elif key == "tool":
            self.tools.append(str(value).rpartition("__")[2].replace("-", "_"))


def _steps(given: Mapping[str, Any]) -> list[Any]:
    calls = next(
        (from_json(value, "[") for name, value in given.items() if spelling(str(name)) == "calls"), ()
    )
    return [from_json(each, "{") for each in calls] if isinstance(calls, list | tuple) else []
