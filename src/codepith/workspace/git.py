"""Finds git's folders without running git, and runs git so that the repository cannot run anything."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from codepith.errors import UserError
from codepith.workspace.stamps import read_regular

_TIMEOUT_SECONDS = 120
_SAFE_CONFIG = {
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "core.quotePath": "false",
    "color.ui": "false",
    "diff.autoRefreshIndex": "false",  # `git diff` would take index.lock even without optional locks.
    "diff.submodule": "short",
    "gc.auto": "0",
    "log.follow": "false",
    "log.showSignature": "false",
    "maintenance.auto": "false",
    "status.submoduleSummary": "false",
    "submodule.recurse": "false",
}
_SAFE_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "none",  # A partial clone would fetch, through a command that its config names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
# Any other GIT_ variable may come from a hook that started us, and point at another repository.
_INHERITED = ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_EXEC_PATH")
_NO_DIFF_PROGRAMS = ("--no-ext-diff", "--no-textconv")
# To see whether a submodule is dirty, git would run there with that repository's own filters.
_NO_SUBMODULE_VISITS = "--ignore-submodules=dirty"
_SAFE_OPTIONS = {
    **dict.fromkeys(("diff", "diff-files", "diff-index"), (*_NO_DIFF_PROGRAMS, _NO_SUBMODULE_VISITS)),
    **dict.fromkeys(("diff-tree", "log", "show"), _NO_DIFF_PROGRAMS),
    "blame": ("--no-textconv",),
    "status": (_NO_SUBMODULE_VISITS,),
}
_NEVER_FILTER = frozenset({"config", "ls-tree", "merge-base", "rev-list", "rev-parse", "symbolic-ref"})


class GitError(UserError):
    """Git is missing, this is no repository, or a command failed."""

    def __init__(self, message: str, output: bytes = b"") -> None:
        super().__init__(message)
        self.output = output  # What the command had printed by then.


class GitTimeout(GitError):
    """A command was stopped at its deadline."""


class Repository(NamedTuple):
    top: Path
    git_dir: Path  # This worktree's own.
    common_dir: Path  # Shared by all worktrees.


def repository_at(folder: Path) -> Repository | None:
    """The repository whose work tree starts exactly at `folder`."""
    git_dir = folder / ".git"
    if not os.path.isdir(git_dir):
        pointer = _first_line(git_dir)
        if not pointer.startswith("gitdir: "):
            return None
        git_dir = folder / pointer.removeprefix("gitdir: ")
    git_dir = Path(os.path.realpath(git_dir))
    common = _first_line(git_dir / "commondir")
    common_dir = Path(os.path.realpath(git_dir / common)) if common else git_dir
    if not os.path.lexists(git_dir / "HEAD") or not os.path.isdir(common_dir / "objects"):
        return None
    return Repository(folder, git_dir, common_dir)


def find_repository(start: Path) -> Repository | None:
    return next(filter(None, map(repository_at, (start, *start.parents))), None)


def _first_line(path: Path) -> str:
    try:
        return os.fsdecode(read_regular(path, 4096)).partition("\n")[0].partition("\0")[0].strip()
    except (OSError, UnicodeError):
        return ""


class Git:
    """Read-only git commands, run in the root. Pathspecs are literal unless they say otherwise."""

    def __init__(self, root: Path, environ: Mapping[str, str]) -> None:
        self.root = root
        self._environ = environ

    @property
    def repository(self) -> Repository | None:
        """Looked up each time, since `git init` can happen under a running server."""
        return find_repository(self.root)

    @property
    def prefix(self) -> str:
        """The root as a path from git's top: "" or "packages/api/"."""
        repository = self.repository
        if repository is None or repository.top == self.root:
            return ""
        return self.root.relative_to(repository.top).as_posix() + "/"

    def inside(self, folder: Path) -> "Git":
        """The same, run in another folder, such as a submodule."""
        return Git(folder, self._environ)

    def run(
        self,
        command: str,
        *arguments: str,
        stdin: bytes = b"",
        globs: bool = False,
        seconds: float = _TIMEOUT_SECONDS,
    ) -> bytes:
        """The command's output. Raises GitError if it fails."""
        status, output, complaint = self._run(command, arguments, stdin, globs, seconds)
        if status:
            raise GitError(f"git {command} failed: {complaint or f'exit status {status}'}", output)
        return output

    def ask(self, command: str, *arguments: str) -> str | None:
        """The stripped output, or None if the command fails or there is no git or no repository."""
        try:
            return self.run(command, *arguments).decode(errors="replace").strip()
        except GitError:
            return None

    def commit(self, revision: str) -> str | None:
        """The id of the commit that a user's words name. Pass only such ids on to other commands."""
        if not revision or revision.startswith(("-", "^")) or "\0" in revision:
            return None
        status, output, _ = self._run("rev-parse", ("--verify", "--quiet", f"{revision}^{{commit}}"))
        return None if status else output.decode().strip()

    def branch(self) -> str:
        """The current branch, or "" on a detached head and outside git."""
        return self.ask("symbolic-ref", "--quiet", "--short", "HEAD") or ""

    def filters(self) -> set[str]:
        """The names of the configured clean and smudge filters, none of which is ever run."""
        _, keys, _ = self._run("config", ("--null", "--name-only", "--get-regexp", r"^filter\."))
        return {os.fsdecode(key).partition(".")[2].rpartition(".")[0] for key in keys.split(b"\0") if key}

    def has_several_worktrees(self) -> bool:
        repository = self.repository
        try:
            return repository is not None and bool(os.listdir(repository.common_dir / "worktrees"))
        except OSError:
            return False

    def _run(
        self,
        command: str,
        arguments: Sequence[str],
        stdin: bytes = b"",
        globs: bool = False,
        seconds: float = _TIMEOUT_SECONDS,
    ) -> tuple[int, bytes, str]:
        import subprocess

        if self.repository is None:
            raise GitError(f"{self.root} is not in a git repository, and this needs one. Run `git init`.")
        config = _SAFE_CONFIG if command in _NEVER_FILTER else _SAFE_CONFIG | self._filters_off()
        environment = self._environment(config) | ({} if globs else {"GIT_LITERAL_PATHSPECS": "1"})
        try:
            done = subprocess.run(
                [self._program(), "--no-pager", command, *_SAFE_OPTIONS.get(command, ()), *arguments],
                cwd=self.root,
                env=environment,
                input=stdin,
                capture_output=True,
                timeout=seconds,
            )
        except subprocess.TimeoutExpired as stopped:
            message = f"git {command} took over {seconds:.0f} s and was stopped."
            raise GitTimeout(message, stopped.stdout or b"") from None
        except (OSError, ValueError) as error:
            raise GitError(f"git could not be run: {error}") from None
        return done.returncode, done.stdout, " ".join(done.stderr.decode(errors="replace").split())[:400]

    def _program(self) -> str:
        # Windows would look in the current folder first, where the repository could keep a git.exe.
        name = "git.exe" if os.name == "nt" else "git"
        for folder in self._environ.get("PATH", os.environ.get("PATH", os.defpath)).split(os.pathsep):
            program = os.path.join(folder, name)
            if os.path.isabs(folder) and os.path.isfile(program) and os.access(program, os.X_OK):
                return program
        raise GitError("git is not installed, or not on PATH, and this needs it.")

    def _filters_off(self) -> dict[str, str]:
        """Git has no switch for this, so each configured filter is emptied by name."""
        emptied = {"clean": "", "smudge": "", "process": "", "required": "false"}
        return {f"filter.{name}.{key}": value for name in self.filters() for key, value in emptied.items()}

    def _environment(self, config: Mapping[str, str]) -> dict[str, str]:
        inherited = {**os.environ, **self._environ}
        kept = {
            key: value for key, value in inherited.items() if not key.startswith("GIT_") or key in _INHERITED
        }
        # Unlike -c, these variables can name a filter whose name holds "=".
        # Later entries win, so ours follow the user's.
        entries = [*_config_in(inherited), *config.items()]
        kept["GIT_CONFIG_COUNT"] = str(len(entries))
        for position, (key, value) in enumerate(entries):
            kept[f"GIT_CONFIG_KEY_{position}"] = key
            kept[f"GIT_CONFIG_VALUE_{position}"] = value
        return kept | _SAFE_ENVIRONMENT


def _config_in(environ: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The settings given through GIT_CONFIG_COUNT, which is how containers set `safe.directory`."""
    count = environ.get("GIT_CONFIG_COUNT", "").strip()
    for position in range(min(int(count), len(environ)) if count.isdecimal() else 0):
        if key := environ.get(f"GIT_CONFIG_KEY_{position}"):
            yield key, environ.get(f"GIT_CONFIG_VALUE_{position}", "")
