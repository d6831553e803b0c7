"""Reads a file that belongs to the user, and replaces it in one step, after a backup."""

import codecs
import difflib
import itertools
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from codepith.errors import UserError

_ENCODINGS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "utf-8"),
)


@dataclass(frozen=True)
class UserFile:
    """A file as it was read. `encode(text)` gives its bytes back exactly, whatever their encoding."""

    path: Path
    raw: bytes | None  # None if there is no such file.
    text: str
    bom: bytes = b""
    encoding: str = "utf-8"

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.encoding, "surrogateescape")


@dataclass(frozen=True)
class Change:
    subject: str  # What is added or removed, such as "the server".
    file: UserFile
    text: str | None  # None removes the file.

    @property
    def is_needed(self) -> bool:
        return self.text != self.file.text

    def diff(self) -> str:
        # No lines of context: a neighbouring entry may hold a token.
        old, new, name = self.file.text.splitlines(), (self.text or "").splitlines(), str(self.file.path)
        return "\n".join(difflib.unified_diff(old, new, name, name, n=0, lineterm=""))


def refusal(path: Path, problem: str) -> UserError:
    return UserError(f"{path} {problem}. Nothing was changed. Mend the file, then run this again.")


def read(path: Path) -> UserFile:
    try:
        if not path.exists():
            return UserFile(path, None, "")
        if not path.is_file():
            raise refusal(path, "is not a regular file")
        raw = path.read_bytes()
        bom, encoding = next(pair for pair in _ENCODINGS if raw.startswith(pair[0]))
        return UserFile(path, raw, raw[len(bom) :].decode(encoding, "surrogateescape"), bom, encoding)
    except (OSError, UnicodeError) as error:
        raise refusal(path, f"cannot be read ({error})") from error


def within(root: Path, relative: str) -> Path:
    """A project's file. The repository is not trusted to point it elsewhere."""
    path = root / relative
    if not Path(os.path.realpath(path)).is_relative_to(root.resolve()):
        raise refusal(path, "is a link that leaves the project")
    return path


def apply(change: Change, backup_folder: Path | None = None) -> Path | None:
    """Returns the backup, which lies beside the file unless a folder is given. A new file has none."""
    file = change.file
    target = Path(os.path.realpath(file.path))  # A link, as into a dotfiles repository, stays a link.
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        if file.raw is not None and not os.access(target, os.W_OK):
            raise refusal(file.path, "is read-only")
        target.parent.mkdir(parents=True, exist_ok=True)
        backup = None if file.raw is None else _back_up(file.raw, file.path, backup_folder)
        if change.text is not None:
            _create(draft, file.encode(change.text), private=file.raw is not None)
            if file.raw is not None:
                shutil.copymode(target, draft)
        if read(file.path).raw != file.raw:
            raise UserError(f"{file.path} was just changed by another program. Run this again.")
        if change.text is None:
            target.unlink()
        else:
            os.replace(draft, target)
    except OSError as error:
        raise UserError(f"{file.path} could not be written, and is as it was: {error}") from error
    finally:
        if os.path.exists(draft):
            draft.unlink()
    return backup


def _back_up(raw: bytes, path: Path, folder: Path | None) -> Path:
    folder = folder or path.parent
    folder.mkdir(parents=True, exist_ok=True)
    names = (folder / f"{path.name}.codepith-{number}.bak" for number in itertools.count(1))
    backup = next(name for name in names if not name.exists() or name.read_bytes() == raw)
    if not backup.exists():
        _create(backup, raw, private=True)
    return backup


def _create(path: Path, content: bytes, *, private: bool) -> None:
    mode = 0o600 if private else 0o666
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
