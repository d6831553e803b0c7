"""What the index holds and what it left out, as the status tools report it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from codepith.tools.core.context import Call
from codepith.tools.wording import counted
from codepith.workspace import skips

_NAMED_FILES = 10
_NAMED_SKIPS = (skips.TOO_LARGE, skips.UNREADABLE)


@dataclass(frozen=True)
class Health:
    root: str
    files: int
    symbols: int
    languages: Mapping[str, int]
    skipped: Mapping[str, int]  # By reason. A skipped folder counts once.
    problems: Mapping[str, str]  # Files that a user would expect to be parsed, and why they are not.
    watcher: str
    settings: Sequence[str]
    warnings: Sequence[str]


def skipped_paths(call: Call) -> dict[str, str]:
    """With the reason, whether that lies in the name or in the content."""
    for_content = call.index.skipped()  # First, since it refreshes.
    return {**call.services.index.planner.disk_status().skipped, **for_content}


def health_of(call: Call) -> Health:
    index, settings = call.index, call.workspace.settings
    disk = call.services.index.planner.disk_status()
    skipped = skipped_paths(call)
    problems = {path: f"text only: {why}" for path, why in index.problems.items()}
    problems |= {path: f"skipped: {why}" for path, why in skipped.items() if why in _NAMED_SKIPS}
    return Health(
        root=str(call.workspace.root),
        files=len(index.files),
        symbols=sum(file.symbols for file in index.files.values()),
        languages=_by_count([file.language or "text" for file in index.files.values()]),
        skipped=_by_count(list(skipped.values())),
        problems={path.encode(errors="replace").decode(): why for path, why in sorted(problems.items())},
        watcher=disk.watcher,
        settings=settings.sources,
        warnings=(*settings.warnings, *disk.warnings),
    )


def _by_count(names: Sequence[str]) -> dict[str, int]:
    return dict(Counter(sorted(names)).most_common())


def render_health(health: Health) -> Iterator[str]:
    yield f"{health.root}: {counted(health.files, 'file')}, {counted(health.symbols, 'symbol')}"
    for title, counts in (("languages", health.languages), ("skipped", health.skipped)):
        if counts:
            yield f"{title}: {', '.join(f'{name} {count}' for name, count in counts.items())}"
    for path, why in list(health.problems.items())[:_NAMED_FILES]:
        yield f"{path} is {why}"
    if len(health.problems) > _NAMED_FILES:
        yield f"showing {_NAMED_FILES} of {len(health.problems)} such files; `codepith status --json` lists all"
    yield f"watcher: {health.watcher}"
    yield f"settings: {'; '.join(health.settings) or 'defaults'}"
    yield from (f"warning: {warning}" for warning in health.warnings)
