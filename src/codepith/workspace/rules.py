"""Decides whether a name in a folder is indexed.

In order: .codepithignore and .codesearchignore, the settings, git's ignore files, the built-in list.
"""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from codepith.workspace import skips
from codepith.workspace.git import Git, Repository
from codepith.workspace.patterns import Pattern, Patterns, compile_patterns
from codepith.workspace.settings import Settings
from codepith.workspace.stamps import Stamp, read_regular, settled_stamp_at
from codepith.workspace.text import NotText, decode

OWN_IGNORE_FILES = (".codesearchignore", ".codepithignore")
IGNORE_FILES = (".gitignore", *OWN_IGNORE_FILES)
_MAX_IGNORE_BYTES = 2_000_000


class Layer(NamedTuple):
    """One ignore file, and how a path from the root becomes a path from that file's folder."""

    source: str
    patterns: Patterns
    strip: int = 0
    prepend: str = ""


class Verdict(NamedTuple):
    reason: str  # Empty if the entry is indexed.
    source: str = ""
    pattern: Pattern | None = None


_INDEXED = Verdict("")


class Rules(NamedTuple):
    """All that applies inside one folder. Layers come nearest first."""

    settings: Settings
    own: tuple[Layer, ...] = ()
    git: tuple[Layer, ...] = ()
    top: Path | None = None  # Of the repository that holds the folder.
    ignore_case: bool = False

    def judge(self, path: str, name: str, is_folder: bool, inherited: str = "") -> Verdict:
        """`inherited` is why the folder itself is skipped, if it is entered only for some exception."""
        if not is_folder and skips.is_secret(path):
            return Verdict(skips.SECRET)
        if self.own and (verdict := _first_match(self.own, path, name, is_folder, skips.EXCLUDED)):
            return verdict
        settings = self.settings
        if settings.exclude_parts and any(part in path + "/" * is_folder for part in settings.exclude_parts):
            return Verdict(skips.EXCLUDED, "exclude in .slimdex.json")
        if inherited:
            return Verdict(inherited)
        if (verdict := _first_match(self.git, path, name, is_folder, skips.IGNORED)) and verdict.reason:
            return verdict
        return self.judge_by_name(name, is_folder)

    def judge_by_name(self, name: str, is_folder: bool) -> Verdict:
        settings = self.settings
        if is_folder:
            reason = skips.folder_reason(name)
        elif (lower_name := name.lower()).endswith(settings.search_suffixes):
            reason = skips.MINIFIED if skips.file_reason(lower_name) == skips.MINIFIED else ""
        elif settings.only_suffixes and not lower_name.endswith(settings.only_suffixes):
            return Verdict(skips.EXCLUDED, f"only {', '.join(settings.only_suffixes)} files are indexed")
        else:
            reason = skips.file_reason(lower_name)
        return Verdict(reason) if reason else _INDEXED

    def brings_back_under(self, folder: str) -> bool:
        return any(layer.patterns.brings_back_under(folder[layer.strip :]) for layer in self.own)

    def with_files(self, folder: str, texts: Mapping[str, str]) -> "Rules":
        """Adds the ignore files of a folder."""
        rules, start = self, folder + "/" if folder else ""
        for name in IGNORE_FILES:
            if texts.get(name):
                layer = Layer(start + name, compile_patterns(texts[name], self.ignore_case), len(start))
                if name in OWN_IGNORE_FILES:
                    rules = rules._replace(own=(layer, *rules.own))
                else:
                    rules = rules._replace(git=(layer, *rules.git))
        return rules

    def with_repository(self, folder: str, state: "RepositoryRules") -> "Rules":
        """Enters a repository, where the ignore files of an outer one no longer apply."""
        top, ignore_case, files = state
        strip = len(folder) + 1 if folder else 0
        layers = (Layer(name, compile_patterns(text, ignore_case), strip, lead) for name, text, lead in files)
        return self._replace(git=tuple(layers), top=Path(top), ignore_case=ignore_case)


def rules_from_settings(settings: Settings) -> Rules:
    if not settings.exclude:
        return Rules(settings)
    return Rules(settings, own=(Layer("", compile_patterns("\n".join(settings.exclude))),))


def _first_match(
    layers: Iterable[Layer], path: str, name: str, is_folder: bool, reason: str
) -> Verdict | None:
    for source, patterns, strip, prepend in layers:
        if pattern := patterns.match(prepend + path[strip:], name, is_folder):
            return Verdict("" if pattern.negated else reason, source, pattern)
    return None


def read_ignore_file(path: str) -> str:
    """Like git, this does not follow a link, and an unreadable file has no patterns."""
    try:
        return decode(read_regular(path, _MAX_IGNORE_BYTES)).text.decode()
    except (OSError, NotText):
        return ""


# Plain values, so that they can be saved: git's top, core.ignoreCase, and the ignore files from outside the
# folder, nearest first, each with its text and the path from it to the folder.
RepositoryRules = tuple[str, bool, tuple[tuple[str, str, str], ...]]


def read_repository_rules(
    folder: Path, repository: Repository, environ: Mapping[str, str]
) -> tuple[RepositoryRules, dict[str, Stamp]]:
    """What git applies on entering `folder`, and the stamps of the files that this was read from."""
    home = environ.get("HOME") or os.path.expanduser("~")
    user_config = os.path.join(environ.get("XDG_CONFIG_HOME") or os.path.join(home, ".config"), "git")
    configs = [str(repository.common_dir / "config"), os.path.join(user_config, "config")]
    configs.append(environ.get("GIT_CONFIG_GLOBAL") or os.path.join(home, ".gitconfig"))
    inputs = {path: settled_stamp_at(path) for path in configs if path != os.devnull}
    answer = Git(folder, environ).ask("config", "--get-regexp", r"^core\.(excludesfile|ignorecase)$") or ""
    config = dict(line.partition(" ")[::2] for line in answer.splitlines())
    ignore_case = config.get("core.ignorecase", "false").lower() in ("true", "yes", "on", "1", "")
    user_file = config.get("core.excludesfile", os.path.join(user_config, "ignore"))
    user_file = home + user_file[1:] if user_file.startswith("~/") else user_file

    above = [parent for parent in folder.parents if parent.is_relative_to(repository.top)]
    places = [(str(parent / ".gitignore"), parent) for parent in above]
    for path in (repository.common_dir / "info" / "exclude", repository.top / user_file):
        places.append((os.path.realpath(path), repository.top))
    files = []
    for place, base in places:
        inputs[place] = settled_stamp_at(place)
        lead = "".join(part + "/" for part in folder.relative_to(base).parts)
        files.append((place, read_ignore_file(place), lead))
    if _ignores_itself(files, folder.relative_to(repository.top).parts, ignore_case):
        files = []  # The user chose this root, so it is no part of the repository that disowns it.
    return (str(repository.top), ignore_case, tuple(file for file in files if file[1])), inputs


def _ignores_itself(files: list[tuple[str, str, str]], parts: tuple[str, ...], ignore_case: bool) -> bool:
    for depth, name in enumerate(parts, 1):
        for _, text, lead in files:
            first = len(parts) - lead.count("/")
            patterns = compile_patterns(text, ignore_case)
            if first < depth and (pattern := patterns.match("/".join(parts[first:depth]), name, True)):
                if not pattern.negated:
                    return True
                break
    return False
