"""Other people's parsers, to judge what our syntax check lets through. Each takes many texts at once."""

import ast
import re
import shutil
import subprocess
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Judge(NamedTuple):
    command: Sequence[str]
    extension: str
    one_at_a_time: bool = False  # It tells by its exit status. Otherwise it names the files that it rejects.


_TSC = ("tsc", "--noEmit", "--noCheck", "--noResolve", "--allowJs", "--target", "esnext", "--jsx", "preserve")
_PARSE_ONLY = ("-XDshould-stop.ifNoError=PARSE", "-XDshould-stop.ifError=PARSE", "-proc:none")
JUDGES = {
    "python": Judge(("ast",), ".py"),
    "javascript": Judge(_TSC, ".js"),
    "typescript": Judge(_TSC, ".ts"),
    "tsx": Judge(_TSC, ".tsx"),
    "go": Judge(("gofmt", "-e"), ".go"),
    "java": Judge(("javac", "-encoding", "UTF-8", "-Xmaxerrs", "1000000", *_PARSE_ONLY), ".java"),
    "bash": Judge(("bash", "-n"), ".sh", one_at_a_time=True),
    "lua": Judge(("luac", "-p"), ".lua", one_at_a_time=True),
    "php": Judge(("php", "-l"), ".php", one_at_a_time=True),
    "ruby": Judge(("ruby", "--disable-gems", "-c"), ".rb", one_at_a_time=True),
}


def has_judge(language: str) -> bool:
    return language == "python" or (language in JUDGES and bool(shutil.which(JUDGES[language].command[0])))


def accepted(language: str, texts: Sequence[bytes]) -> list[bool]:
    """Whether each text, in UTF-8, is free of syntax errors."""
    if language == "python":
        return [_parses(text) for text in texts]
    command, extension, one_at_a_time = JUDGES[language]
    with tempfile.TemporaryDirectory() as folder:
        names = [f"case{number}{extension}" for number in range(len(texts))]
        for name, text in zip(names, texts, strict=True):
            Path(folder, name).write_bytes(text)

        def run(*files: str) -> subprocess.CompletedProcess[bytes]:
            return subprocess.run([*command, *files], cwd=folder, capture_output=True)

        if one_at_a_time or not texts:
            return [run(name).returncode == 0 for name in names]
        done = run(*names)
    complaints = done.stdout if command[0] == "tsc" else done.stderr
    rejected = set(map(int, re.findall(rb"(?m)^case(\d+)\.\w+[:(](?!\d+: warning)", complaints)))
    if done.returncode and not rejected:
        raise RuntimeError(f"{command[0]} failed: {complaints.decode(errors='replace')[:500]}")
    return [number not in rejected for number in range(len(texts))]


def _parses(text: bytes) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text.decode())
    except SyntaxError:
        return False
    return True
